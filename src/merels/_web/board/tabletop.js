/** A board with both players' unused pieces to its left. */

import { chip } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { colourName } from "../core/words.js";
import { COLOURS, parsePosition } from "./notation.js";

/** @import { VariantView as Variant } from "../api/schema.js" */
/** @import { BoardView } from "./board.js" */

export class TableView {
  #board;
  #start;
  #rail = h("div", { class: "rail" });

  /**
   * @param {Variant} variant
   * @param {BoardView} board
   */
  constructor(variant, board) {
    this.#board = board;
    this.#start = parsePosition(variant.start).hand;
    this.element = h("div", { class: "table" }, this.#start.white > 0 && this.#rail, board.element);
  }

  /** Call after the board changed. */
  update() {
    const { hand, turn } = this.#board.shown;
    const trays = COLOURS.map((colour) => {
      const count = hand[colour];
      const label = t("common.hand", { colour: colourName(colour), count });
      const named = { role: "img", "aria-label": label, title: label, "data-hand": colour, "data-key": colour };
      const pile = h("span", { class: "pile" }, Array.from({ length: count }, () => chip(colour)));
      const tray = h("div", { class: "hand", "--most": this.#start[colour], ...named }, h("b", {}, count), pile);
      tray.classList.toggle("far", (colour === "white") === this.#board.flipped);
      tray.classList.toggle("spent", count === 0);
      tray.classList.toggle("due", colour === turn && count > 0);
      return tray;
    });
    fill(this.#rail, trays);
  }
}
