/** A board with both players' unused pieces to its left. */

import { chip } from "../core/controls.js";
import { assign, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { colourName } from "../core/words.js";
import { COLOURS, parsePosition } from "./notation.js";

/** @import { VariantView as Variant } from "../api/schema.js" */
/** @import { BoardView } from "./board.js" */

export class TableView {
  #board;
  #hands;

  /**
   * @param {Variant} variant
   * @param {BoardView} board
   */
  constructor(variant, board) {
    this.#board = board;
    const { hand } = parsePosition(variant.start);
    this.#hands = (hand.white ? COLOURS : []).map((colour) => {
      const count = h("b");
      const pile = h("span", { class: "pile" });
      const attributes = {
        class: "hand",
        role: "img",
        "data-hand": colour,
        "--most": hand[colour],
      };
      return { colour, count, pile, element: h("div", attributes, count, pile) };
    });
    const trays = this.#hands.map(({ element }) => element);
    const rail = trays.length > 0 && h("div", { class: "rail" }, trays);
    this.element = h("div", { class: "table" }, rail, board.element);
  }

  /** Call after the board changed. */
  update() {
    const { hand, turn } = this.#board.shown;
    for (const { colour, count, pile, element } of this.#hands) {
      fill(count, `${hand[colour]}`);
      fill(pile, Array.from({ length: hand[colour] }, () => chip(colour)));
      const label = t("common.hand", { colour: colourName(colour), count: hand[colour] });
      assign(element, { "aria-label": label, title: label });
      element.classList.toggle("far", (colour === "white") === this.#board.flipped);
      element.classList.toggle("spent", hand[colour] === 0);
      element.classList.toggle("due", colour === turn && hand[colour] > 0);
    }
  }
}
