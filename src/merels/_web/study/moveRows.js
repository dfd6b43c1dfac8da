/** A list of moves to point at and to play, on the analysis board and in the opening explorer. */

import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { written } from "./words.js";

/** @import { Child } from "../core/dom.js" */

/** @param {number | undefined} percent */
export function pressureBar(percent) {
  if (percent === undefined) return null;
  const label = t("study.pressure", { percent });
  const attributes = { class: "pressure", role: "img", "aria-label": label, title: label };
  return h("span", { ...attributes, "--percent": percent }, percent);
}

export class MoveRows {
  element = h("div", { class: "rows" });
  /** While a row is pressed, new rows wait, since a click needs its button to stay. */
  #pressed = false;
  #catchUp = () => {};
  #play;
  #hover;

  /**
   * @param {(move: string) => void} play
   * @param {(move: string | null) => void} hover
   */
  constructor(play, hover) {
    this.#play = play;
    this.#hover = hover;
    this.element.addEventListener("pointerdown", () => (this.#pressed = true));
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      this.element.addEventListener(type, () => setTimeout(() => this.#release()));
    }
  }

  #release() {
    this.#pressed = false;
    this.#catchUp();
  }

  /** @param {Child[]} rows */
  show(...rows) {
    this.#catchUp = () => {
      this.#catchUp = () => {};
      fill(this.element, ...rows);
    };
    if (!this.#pressed) this.#catchUp();
  }

  /**
   * @param {string} move
   * @param {Child} cells what follows the move
   */
  row(move, cells, kind = "move") {
    const attributes = {
      type: "button",
      "data-key": `${kind}:${move}`,
      "data-once": true,
      onclick: () => this.#play(move),
      onpointerenter: (/** @type {PointerEvent} */ event) =>
        event.pointerType === "mouse" && this.#hover(move),
      onpointerleave: () => this.#hover(null),
    };
    return h("button", attributes, h("b", {}, written(move)), cells);
  }
}
