/** The explorer's panel: each move's value, its pressure and the visitor's results with it. */

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { resultName } from "../core/words.js";
import { ranked } from "../study/marks.js";
import { pressureBar } from "../study/movePane.js";
import { guessTag, limitNote, standing, worthTag, written } from "../study/words.js";

/** @import { ExplorerMessage, ResultsView } from "../api/schema.js" */
/** @import { LineBoard } from "../study/lineBoard.js" */
/** @typedef {import("../study/types.js").Analysis & ExplorerMessage & {groups: string[][]}} Opening */

/** @param {ResultsView | undefined} results */
function resultsBar(results) {
  if (!results) return h("span");
  const label = t("openings.results", { ...results });
  const part = (/** @type {string} */ tone, /** @type {number} */ count) =>
    count > 0 && h("i", { class: tone, "--count": count }, count);
  const parts = [part("good", results.win), part("even", results.draw), part("bad", results.loss)];
  return h("span", { class: "results", role: "img", "aria-label": label, title: label }, parts);
}

export function openingColumns() {
  const keys = ["openings.move", "openings.value", "openings.pressure", "openings.mine"];
  return h("div", { class: "columns note" }, keys.map((key) => h("span", {}, t(key))));
}

/**
 * @param {import("../study/movePane.js").MovePane} pane
 * @param {LineBoard} lineBoard
 * @param {Opening} opening
 */
export function drawOpening(pane, lineBoard, opening) {
  const { described, board } = lineBoard;
  const { worth, covered, groups, lines = [], pressure = {}, results = {} } = opening;
  const result = described?.result;
  const stands = worth ? standing(worth, board.entry.position.turn) : t("openings.unknown");
  const heading = h("h2", {}, result ? resultName(result) : stands);
  const mirrors = new Map(groups.map(([move, ...others]) => [move, others]));
  const values = new Map(ranked(opening).map((value) => [value.move, value]));
  const guesses = new Map(lines.map((guess) => [guess.line[0], guess]));
  const sound = [...values.keys()].filter((move) => values.get(move)?.value !== "loss");
  const open = [...mirrors.keys()].filter((move) => !values.has(move));
  const listed = new Set([...sound, ...guesses.keys(), ...open, ...values.keys()]);
  const rows = [...listed].flatMap((move) => {
    const [others, value, guess] = [mirrors.get(move), values.get(move), guesses.get(move)];
    if (!others) return [];
    const row = pane.row(move, [
      value ? worthTag(value) : guess ? guessTag(guess) : h("span"),
      h("small", {}, pressureBar(pressure[move])),
      resultsBar(results[move]),
    ]);
    const title = t("openings.mirrors", { moves: others.map(written).join(" ") });
    if (others.length) row.firstElementChild?.append(h("small", { title }, ` +${others.length}`));
    return row;
  });
  const beyond = opening.tables === "away" ? t("study.tables.away") : t("openings.beyond");
  const note = covered ? t("openings.legend") : beyond;
  const footnote = limitNote([worth, ...opening.moves]);
  pane.show(heading, rows, [!result && h("p", { class: "note" }, note), footnote]);
}
