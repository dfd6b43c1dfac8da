/** The moves of a tree as text to click on, with each variation set in under its move. */

import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { numberOf, written } from "./words.js";

/** @import { Branch } from "./tree.js" */

export class Notation {
  element = h("div", { class: "notation", role: "group", "aria-label": t("game.moves") });
  #start;
  #go;

  /**
   * @param {string} start the position before the first move
   * @param {(branch: Branch) => void} go
   */
  constructor(start, go) {
    this.#start = start;
    this.#go = go;
  }

  /** @param {Branch} current */
  draw(current) {
    const root = current.step(-Infinity);
    const focused = this.element.contains(document.activeElement);
    const [first] = root.children;
    const hint = h("p", { class: "note" }, t("study.noMoves"));
    const stop = current.parent ? current : first;
    fill(this.element, this.#comment(root), first ? this.#line(first, current, stop) : hint);
    const shown = this.element.querySelector("button[aria-current]");
    if (!(shown instanceof HTMLElement)) return void (this.element.scrollTop = 0);
    if (focused) shown.focus({ preventScroll: true });
    requestAnimationFrame(() => {
      this.element.scrollTop = shown.offsetTop - this.element.clientHeight / 2;
    });
  }

  /** @param {Branch} branch */
  #comment({ comment }) {
    return comment ? [h("bdi", { class: "remark" }, comment)] : [];
  }

  /**
   * @param {Branch} first
   * @param {Branch} current
   * @param {Branch} stop the list is one tab stop
   * @returns {HTMLElement[]}
   */
  #line(first, current, stop) {
    const parts = [];
    let fresh = true;
    for (let at = first; at; at = at.children[0]) {
      const branch = at;
      const { black, text } = numberOf(this.#start, branch.ply - 1);
      const attributes = {
        type: "button",
        tabindex: branch === stop ? 0 : -1,
        "aria-current": branch === current && "step",
        onclick: () => this.#go(branch),
      };
      const number = (fresh || !black) && h("span", { class: "number" }, text);
      parts.push(h("button", attributes, number, written(branch.move)), ...this.#comment(branch));
      const [main, ...others] = branch.parent?.children ?? [];
      const variations = main === branch ? others : [];
      for (const other of variations) {
        parts.push(h("div", { class: "variation" }, this.#line(other, current, stop)));
      }
      fresh = variations.length > 0 || branch.comment !== "";
    }
    return parts;
  }
}
