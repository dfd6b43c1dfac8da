/** The pane of moves to point at and to play, on the analysis board and in the opening explorer. */

import { explain } from "../api/errors.js";
import { button } from "../core/controls.js";
import { assign, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { sound } from "../core/sound.js";
import { written } from "./words.js";

/** @import { Child } from "../core/dom.js" */

/** @param {number | undefined} percent */
export function pressureBar(percent) {
  if (percent === undefined) return null;
  const label = t("study.pressure", { percent });
  const attributes = { class: "pressure", role: "img", "aria-label": label, title: label };
  return h("span", { ...attributes, "--percent": percent }, percent);
}

export class MovePane {
  #heading = h("div", { class: "verdict", role: "status" });
  #rows = h("div", { class: "rows" });
  #notes = h("div", { class: "notes" });
  /** While a row is pressed, new rows wait, since a click needs its button to stay. */
  #pressed = false;
  #catchUp = () => {};
  #asking = new AbortController();
  #play;
  #hover;

  /**
   * @param {(move: string) => void} play
   * @param {(move: string | null) => void} hover
   * @param {AbortSignal} signal
   * @param {Child} [columns] their titles
   */
  constructor(play, hover, signal, columns) {
    this.#play = play;
    this.#hover = hover;
    this.element = h("section", { class: "pane values" }, this.#heading, columns, this.#rows, this.#notes);
    signal.addEventListener("abort", () => this.#asking.abort());
    this.#rows.addEventListener("pointerdown", () => (this.#pressed = true));
    for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
      this.#rows.addEventListener(type, () => setTimeout(() => this.#release()));
    }
  }

  /**
   * Ask about another position. What is shown takes no click meanwhile, and a failure takes its place.
   * @param {(overtaken: AbortSignal) => Promise<void>} ask
   */
  async load(ask) {
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    assign(this.element, { "aria-busy": "true", inert: true });
    await ask(signal).catch((error) => {
      if (signal.aborted) return;
      this.show(h("span", { class: "muted" }, explain(error)), [], button(t("study.retry"), () => this.load(ask)));
    });
    if (!signal.aborted) assign(this.element, { "aria-busy": false, inert: false });
  }

  #release() {
    this.#pressed = false;
    this.#catchUp();
  }

  /**
   * @param {Child} heading
   * @param {Child} rows
   * @param {Child} notes
   */
  show(heading, rows, notes) {
    this.element.inert = false;
    fill(this.#heading, heading);
    fill(this.#notes, notes);
    this.#catchUp = () => {
      this.#catchUp = () => {};
      fill(this.#rows, rows);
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
      onclick: () => {
        sound(move);
        this.#play(move);
      },
      onpointerenter: (/** @type {PointerEvent} */ event) =>
        event.pointerType === "mouse" && this.#hover(move),
      onpointerleave: () => this.#hover(null),
    };
    return h("button", attributes, h("b", {}, written(move)), cells);
  }
}
