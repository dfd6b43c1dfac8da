/** A shared game to step through. It asks no backend, so it is there at once, and can be embedded. */

import { ApiError } from "../api/errors.js";
import { BoardView } from "../board/board.js";
import { formatPosition, opponent, parseMove, parsePosition, preview } from "../board/notation.js";
import { TableView } from "../board/tabletop.js";
import { h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { findVariant } from "../core/variants.js";
import { variantName } from "../core/words.js";
import { stepper } from "../study/lineBoard.js";
import { Notation } from "../study/variations.js";
import { readSheet } from "../study/tree.js";

/** @import { Position } from "../board/notation.js" */
/** @import { Branch } from "../study/tree.js" */

/**
 * The position after each move of a tree. Only the backend knows whether the moves are legal, but
 * a piece on no point of the board cannot even be drawn.
 * @param {Branch} root
 * @param {string} start
 * @param {import("../api/schema.js").VariantView} variant
 */
function positionsOf(root, start, variant) {
  const points = new Set(variant.lines.flat());
  /** @type {Map<Branch | null, Position>} */
  const positions = new Map();
  if (!/^[WB]:W[\w,]*:B[\w,]*:H\d\d?,\d\d?(:|$)/.test(start)) throw new ApiError("bad-link");
  for (const branch of root.all()) {
    const [before, move] = [positions.get(branch.parent), parseMove(branch.move)];
    const position = before ? { ...preview(before, move), turn: opponent(before.turn) } : parsePosition(start);
    const named = [...position.pieces.keys(), ...move.removals, ...(move.origin ? [move.origin] : [])];
    if (!named.every((point) => points.has(point))) throw new ApiError("bad-link");
    positions.set(branch, position);
  }
  return positions;
}

/**
 * @param {import("./packing.js").SharedGame} game
 * @param {import("../api/schema.js").CatalogueView} catalogue
 * @param {AbortSignal} signal
 * @param {import("../core/dom.js").Child} ways the links and buttons that lead on from here
 */
export function replay(game, catalogue, signal, ways) {
  const variant = findVariant(catalogue, game.variant);
  const root = readSheet(game);
  const positions = positionsOf(root, game.start, variant);
  const board = new BoardView({ layout: variant, hooks: true });
  const table = new TableView(variant, board);
  const notation = new Notation(game.start, go);
  const remark = h("p", { class: "remark", role: "status", dir: "auto" });
  let current = root;

  /** @param {Branch} branch */
  function go(branch) {
    current = branch;
    const position = formatPosition(/** @type {Position} */ (positions.get(branch)));
    board.set({ position, last: branch.move || null });
    table.update();
    notation.draw(branch);
    setText(remark, branch.comment);
  }

  function flip() {
    board.flipped = !board.flipped;
    table.update();
  }

  go(root);
  const { White: white, Black: black } = game.tags ?? {};
  const players = (white || black) && t("share.players", { white: white || "?", black: black || "?" });
  const result = game.result && game.result !== "*" && `${game.result}`.replaceAll("1/2", "½");
  const facts = [players && variantName(variant), result].filter(Boolean).join(" · ");
  const title = players || variantName(variant);
  const element = h(
    "div",
    { class: "study replay" },
    h("header", {}, h("h1", {}, title), h("p", { class: "note" }, facts)),
    table.element,
    h(
      "div",
      { class: "aside" },
      stepper((plies) => go(current.step(plies)), flip, signal),
      h("section", { class: "pane" }, remark, notation.element),
      h("div", { class: "row" }, ways),
    ),
  );
  return { element, title };
}
