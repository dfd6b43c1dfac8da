/** The analysis board's panel: how the position stands, and what each move is worth. */

import { formatPosition } from "../board/notation.js";
import { pageLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { resultName, resultReason } from "../core/words.js";
import { tablesAddress } from "../tables/address.js";
import { ranked } from "./marks.js";
import { pressureBar } from "./movePane.js";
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
  const link = tables === "missing" && pageLink(tablesAddress(variant, start.rules), t("study.toTables"));
  return h("p", { class: "note" }, t(`study.tables.${tables}`), " ", link);
}

/**
 * @param {import("./movePane.js").MovePane} pane
 * @param {LineBoard} lineBoard
 * @param {Analysis} analysis
 */
export function drawVerdicts(pane, lineBoard, analysis) {
  const { described, board } = lineBoard;
  const { worth, lines = [], covered, replies, pressure = {}, depth = 0 } = analysis;
  const shown = worth ?? lines[0];
  const result = described?.result;
  const waiting = t(analysis.preparing ? "study.preparing" : "study.thinking");
  const title = result
    ? resultName(result)
    : shown
      ? standing(shown, board.entry.position.turn)
      : waiting;
  const heading = [h("h2", {}, title), !result && shown && sourceTag(shown.exact)];
  const proven = ranked(analysis).map(({ move, ...value }) => {
    const [losing, all] = replies[move] ?? [];
    const traps = all ? t("study.replies", { count: losing, all }) : "";
    const detail = h("small", {}, pressureBar(pressure[move]), h("span", {}, traps));
    return pane.row(move, [worthTag(value), detail]);
  });
  const guessed = lines.map(({ line, ...value }) => {
    const detail = h("small", {}, line.slice(1, 8).map(written).join(" "));
    return pane.row(line[0], [guessTag(value), detail], "line");
  });
  const known =
    !covered && proven.length > 0 && h("p", { class: "note" }, t("study.provenMoves"));
  pane.show(heading, [guessed, known, proven], [
    result && h("p", {}, resultReason(result, formatPosition(board.entry.position))),
    !result && covered && h("p", { class: "note" }, t("study.legend")),
    lines.length > 0 && h("p", { class: "note" }, t("study.depth", { depth })),
    !covered && tablesNote(analysis.tables, lineBoard),
    limitNote([worth, ...analysis.moves]),
  ]);
}
