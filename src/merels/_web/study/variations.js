/** The moves of a tree as text to click on, with each variation set in under its move. */

import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { numberOf, written } from "./words.js";

/** @import { Branch } from "./tree.js" */

/** PGN's numbered marks, as they are printed. Any other shows as its number. */
const GLYPHS = /** @type {Record<number, string>} */ ({
  ...{ 1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: " □" },
  ...{ 10: " =", 13: " ∞", 14: " +=", 15: " =+", 16: " ±", 17: " ∓", 18: " +−", 19: " −+" },
});

/** @param {Branch} branch */
const glyphs = ({ extras }) => [extras.nags ?? []].flat().map((nag) => GLYPHS[Number(nag)] ?? ` $${Number(nag)}`).join("");

/** @param {unknown} text */
const remark = (text) => (text ? [h("bdi", { class: "remark" }, `${text}`)] : []);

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
    fill(this.element, remark(root.comment), first ? this.#line(first, current, stop) : hint);
    const shown = this.element.querySelector("button[aria-current]");
    if (!(shown instanceof HTMLElement)) return void (this.element.scrollTop = 0);
    if (focused) shown.focus({ preventScroll: true });
    requestAnimationFrame(() => {
      this.element.scrollTop = shown.offsetTop - this.element.clientHeight / 2;
    });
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
      const number = (fresh || !black || branch.extras.before) && h("span", { class: "number" }, text);
      const move = h("button", attributes, number, written(branch.move), glyphs(branch));
      parts.push(...remark(branch.extras.before), move, ...remark(branch.comment));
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
