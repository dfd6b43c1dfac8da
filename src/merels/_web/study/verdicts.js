/** The analysis board's panel: how the position stands, and what each move is worth. */

import { formatPosition } from "../board/notation.js";
import { hrefOf } from "../core/addresses.js";
import { button } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { resultName, resultReason } from "../core/words.js";
import { tablesAddress } from "../tables/address.js";
import { ranked } from "./marks.js";
import { MoveRows, pressureBar } from "./moveRows.js";
import { guessTag, limitNote, sourceTag, standing, worthTag, written } from "./words.js";

/** @import { LineBoard } from "./lineBoard.js" */
/** @import { Analysis, Tables } from "./types.js" */

/** How often to ask whether tables that are being built have come. */
export const BUILD_POLL = 3000;

/**
 * Why there are estimates, and what would replace them.
 * @param {Tables} tables
 * @param {LineBoard} lineBoard
 */
export function tablesNote(tables, { variant, start }) {
  const href = hrefOf(tablesAddress(variant, start.rules));
  const link = tables === "missing" && h("a", { href }, t("study.toTables"));
  return h("p", { class: "note" }, t(`study.tables.${tables}`), " ", link);
}

export class Verdicts {
  #heading = h("div", { class: "verdict", role: "status" });
  #rows;
  #notes = h("div", { class: "notes" });
  #said = "";
  #lineBoard;

  /**
   * @param {LineBoard} lineBoard
   * @param {(move: string) => void} play
   * @param {(move: string | null) => void} hover
   */
  constructor(lineBoard, play, hover) {
    this.#lineBoard = lineBoard;
    this.#rows = new MoveRows(play, hover);
    const parts = [this.#heading, this.#rows.element, this.#notes];
    this.element = h("section", { class: "pane values" }, parts);
  }

  /**
   * Say what went wrong, in place of any value.
   * @param {string} text
   * @param {() => unknown} retry
   */
  fail(text, retry) {
    this.#said = "";
    fill(this.#heading, h("span", { class: "muted" }, text));
    this.#rows.show();
    fill(this.#notes, button(t("study.retry"), retry));
  }

  /** @param {Analysis} analysis */
  draw(analysis) {
    const { described, board } = this.#lineBoard;
    const { worth, lines = [], covered, replies, pressure = {}, depth = 0 } = analysis;
    const shown = worth ?? lines[0];
    const result = described?.result;
    const waiting = t(analysis.preparing ? "study.preparing" : "study.thinking");
    const title = result
      ? resultName(result)
      : shown
        ? standing(shown, board.entry.position.turn)
        : waiting;
    // The heading is read aloud, so it is left alone while only the depth grows.
    if (this.#said !== (this.#said = `${title} ${shown?.exact}`)) {
      fill(this.#heading, h("h2", {}, title), !result && shown && sourceTag(shown.exact));
    }
    const proven = ranked(analysis).map(({ move, ...value }) => {
      const [losing, all] = replies[move] ?? [];
      const traps = all ? t("study.replies", { count: losing, all }) : "";
      const detail = h("small", {}, pressureBar(pressure[move]), h("span", {}, traps));
      return this.#rows.row(move, [worthTag(value), detail]);
    });
    const guessed = lines.map(({ line, ...value }) => {
      const detail = h("small", {}, line.slice(1, 8).map(written).join(" "));
      return this.#rows.row(line[0], [guessTag(value), detail], "line");
    });
    const known =
      !covered && proven.length > 0 && h("p", { class: "note" }, t("study.provenMoves"));
    this.#rows.show(guessed, known, proven);
    fill(
      this.#notes,
      result && h("p", {}, resultReason(result, formatPosition(board.entry.position))),
      !result && covered && h("p", { class: "note" }, t("study.legend")),
      lines.length > 0 && h("p", { class: "note" }, t("study.depth", { depth })),
      !covered && tablesNote(analysis.tables, this.#lineBoard),
      limitNote([worth, ...analysis.moves]),
    );
  }
}
