/** A shared game to step through. It asks no backend, so it is there at once, and can be embedded. */

import { ApiError } from "../api/errors.js";
import { BoardView } from "../board/board.js";
import { COLOURS, parseMove, parsePosition, stonesOf } from "../board/notation.js";
import { TableView } from "../board/tabletop.js";
import { fill, h } from "../core/dom.js";
import { has, t } from "../core/i18n.js";
import { variantOf } from "../core/variants.js";
import { changedRules, colourName, levelName, resultName, resultReason, variantName } from "../core/words.js";
import { stepper } from "../game/record.js";
import { Notation } from "../study/variations.js";
import { Positions } from "../study/positions.js";
import { readSheet } from "../study/tree.js";

/** @import { Link } from "./packing.js" */
/** @import { Branch, Turn } from "../study/tree.js" */

const POSITION = /^[WB]:W[\w,]*:B[\w,]*:H\d\d?,\d\d?(:|$)/;

/**
 * The positions that a link carries. Only the backend knows whether they follow from the moves, but
 * a piece on no point of the board cannot even be drawn.
 * @param {Link} link
 * @param {import("../api/schema.js").VariantView} variant
 */
function positionsOf({ game, replay }, variant) {
  const points = new Set([null, ...variant.lines.flat()]);
  let taken = 0;

  function take(move = "pass") {
    const position = `${replay.positions?.[taken++]}`;
    const { origin, target, removals } = parseMove(move);
    const stones = POSITION.test(position) ? stonesOf(parsePosition(position)).keys() : [position];
    if (![...stones, origin, target, ...removals].every((point) => points.has(point))) throw new ApiError("bad-link");
    return position;
  }

  /**
   * @param {Positions} from
   * @param {Turn[]} line
   */
  function learn(from, line) {
    for (const { move, variations = [] } of line) {
      for (const variation of variations) learn(from, variation);
      from = from.learn(move, take(move));
    }
    return from;
  }

  const start = new Positions(take());
  return { start, end: learn(start, game.moves) };
}

/**
 * Who played, if the game names anybody. A side without a name goes by its colour.
 * @param {Record<string, string>} tags
 */
function playersOf(tags) {
  const names = [tags.White, tags.Black].map((name) => {
    const level = /^Merels (\w+)$/.exec(name)?.[1] ?? "";
    const ours = /^level\d+$/.test(level) || has(`common.level.${level}`);
    return ours ? t("common.computer", { level: levelName(level) }) : name;
  });
  const [white, black] = COLOURS.map((colour, side) => names[side] || colourName(colour));
  return names.some(Boolean) && t("share.players", { white, black });
}

/**
 * @param {Link} link
 * @param {import("../api/schema.js").CatalogueView} catalogue
 * @param {AbortSignal} signal
 * @param {import("../core/dom.js").Child} ways the links and buttons that lead on from here
 */
export function replay(link, catalogue, signal, ways) {
  const [game, ending] = [link.game, link.replay.ending];
  const variant = variantOf(catalogue, { ...link.replay, variant: game.variant });
  const root = readSheet(game);
  const { start, end } = positionsOf(link, variant);
  const board = new BoardView({ layout: variant, hooks: true });
  const table = new TableView(variant, board);
  const notation = new Notation(start.position, go);
  // The list of moves shows it too, so this is for screen readers.
  const remark = h("p", { class: "unseen", role: "status", dir: "auto" });
  let current = root;

  /** @param {Branch} branch */
  function go(branch) {
    current = branch;
    const shown = start.reach(branch.moves);
    const result = ending && shown === end ? (ending.winner ?? "draw") : null;
    board.set({ position: shown.position, last: shown.last, result });
    table.update();
    notation.draw(branch);
    fill(remark, branch.comment);
  }

  function flip() {
    board.flipped = !board.flipped;
    table.update();
  }

  go(root);
  const players = playersOf(game.tags ?? {});
  const facts = [players && variantName(variant), ...changedRules(variant, game.rules ?? {})].filter(Boolean).join(" · ");
  const told = ending && { result: resultName(ending), reason: resultReason(ending, end.position) };
  const outcome = told && (ending.reason === "recorded" ? told.result : t("game.because", told));
  const about = h("footer", {}, outcome && h("p", { class: "outcome" }, outcome), facts && h("p", { class: "note" }, facts));
  const title = players || variantName(variant);
  const element = h(
    "div",
    { class: "study replay" },
    h("header", {}, h("h1", {}, title)),
    table.element,
    h(
      "div",
      { class: "aside" },
      stepper((plies) => go(current.step(plies)), flip, signal),
      h("section", { class: "pane" }, remark, notation.element, about),
      h("div", { class: "row" }, ways),
    ),
  );
  return { element, title };
}
