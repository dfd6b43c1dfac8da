/** The list of moves, and the buttons that step through it. */

import { iconButton } from "../core/controls.js";
import { assign, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { written } from "../study/words.js";

/** @import { FrameView as Frame, MoveView as Move } from "../api/schema.js" */

/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/**
 * The buttons that step through a line. Keys do the same, unless a field or the board has a better use for them.
 * @param {(plies: number) => void} step
 * @param {() => void} flip
 * @param {AbortSignal} signal
 */
export function stepper(step, flip, signal) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const typing = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    const taken = typing || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
    if (taken || !KEYS[event.key]) return;
    event.preventDefault();
    step(KEYS[event.key]);
  };
  document.addEventListener("keydown", onKey, { signal });
  // A button is deaf while its handler runs, and the work that a step begins can take seconds.
  const by = (/** @type {number} */ plies) => () => void step(plies);
  return h(
    "div",
    { class: "stepper" },
    iconButton("flip", t("game.flip"), flip),
    iconButton("first", t("game.step.first"), by(-Infinity)),
    iconButton("back", t("game.step.back"), by(-1)),
    iconButton("forward", t("game.step.forward"), by(1)),
    iconButton("last", t("game.step.last"), by(Infinity)),
  );
}

export class MoveList {
  list = h("ol", { class: "moves", "aria-label": t("game.moves") });
  #show;
  #drawn = "";

  /** @param {import("./view.js").GameView} view */
  constructor(view) {
    this.#show = view.show.bind(view);
    this.bar = stepper((plies) => view.show(view.ply + plies), () => view.flip(), view.signal);
    // The list shrinks when the result and its buttons appear beneath it.
    new ResizeObserver(() => this.#centre()).observe(this.list);
  }

  /**
   * @param {Frame[]} frames
   * @param {number} ply the one shown
   */
  update(frames, ply) {
    const [, ...steps] = this.bar.querySelectorAll("button");
    steps.forEach((step, index) =>
      assign(step, { "aria-disabled": `${ply === (index < 2 ? 0 : frames.length - 1)}` }),
    );
    const drawn = `${ply} ${frames.map(({ move }) => move?.notation)}`;
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const cells = frames.flatMap(({ move }, at) => (move ? this.#cell(move, at, ply) : []));
    const columns = frames[0].turn === "black" && cells.length ? [h("span"), ...cells] : cells;
    const rows = Array.from({ length: Math.ceil(columns.length / 2) }, (_, row) =>
      h("li", {}, h("span", { class: "number" }, row + 1), columns.slice(2 * row, 2 * row + 2)),
    );
    const focused = this.list.contains(document.activeElement);
    fill(this.list, rows);
    const current = this.list.querySelector("[aria-current]");
    if (focused && current instanceof HTMLElement) current.focus({ preventScroll: true });
    requestAnimationFrame(() => this.#centre());
  }

  #centre() {
    const shown = this.list.querySelector("[aria-current]");
    const top = shown instanceof HTMLElement ? shown.offsetTop : 0;
    this.list.scrollTop = top - this.list.clientHeight / 2;
  }

  /**
   * The list is one tab stop, however long the game.
   * @param {Move} move
   * @param {number} at
   * @param {number} ply
   */
  #cell(move, at, ply) {
    const attributes = {
      type: "button",
      class: move.removals.length > 0 && "capture",
      tabindex: at === Math.max(ply, 1) ? 0 : -1,
      "data-key": `ply${at}`,
      "aria-current": at === ply && "step",
      onclick: () => this.#show(at),
    };
    return h("button", attributes, written(move.notation));
  }
}
