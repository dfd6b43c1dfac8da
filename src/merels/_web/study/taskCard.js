/** The card beside a puzzle or a lesson: what to find, how the last try went, and where next. */

import { hrefOf } from "../core/addresses.js";
import { button } from "../core/controls.js";
import { assign, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Exercise } from "./exercise.js" */

/**
 * A page with a board and cards beside it.
 * @param {string} title
 * @param {[address: string, name: string, ...facts: Child[]]} list where its kind is listed
 * @param {Element} board
 * @param {Element[]} cards
 */
export function exercisePage(title, [address, name, ...facts], board, ...cards) {
  const back = h("p", { class: "note row" }, h("a", { href: hrefOf(address) }, name), ...facts);
  const header = h("header", {}, h("h1", {}, title), back);
  return h("div", { class: "study exercise" }, header, board, h("div", { class: "aside" }, cards));
}

export class TaskCard {
  #heading = h("h2");
  #aim = h("p", { class: "why" });
  #feedback = h("p", { class: "feedback" });
  #closing = h("div", { class: "words" });
  #buttons = h("div", { class: "answers" });
  #count = h("span", { class: "tag" });
  element = h(
    "section",
    { class: "pane moment" },
    h("div", { class: "verdict" }, this.#heading, this.#count),
    h("div", { class: "words", role: "status" }, this.#aim, this.#feedback, this.#closing),
    this.#buttons,
  );
  #exercise;
  #steps;

  /**
   * @param {Exercise} exercise
   * @param {number} steps
   */
  constructor(exercise, steps) {
    this.#exercise = exercise;
    this.#steps = steps;
  }

  /**
   * @param {Child} heading
   * @param {string} aim
   * @param {string} wrong what to say after a wrong move
   * @param {boolean} [reveals] whether the move can be asked for
   */
  ask(heading, aim, wrong, reveals = false) {
    const { phase, lineBoard, at } = this.#exercise;
    const { entry } = lineBoard.board;
    const said = {
      asking: "",
      done: "",
      right: t("learn.right"),
      removal: t("learn.removal"),
      wrong,
    };
    const entering = !entry.complete && Boolean(entry.origin ?? entry.target);
    const slipped = !entering && (phase === "wrong" || phase === "removal");
    assign(this.element, { "data-mood": slipped ? "bad" : "" });
    fill(this.#heading, heading);
    fill(this.#count, `${at + 1} / ${this.#steps}`);
    this.#count.hidden = this.#steps < 2;
    fill(this.#aim, aim);
    fill(this.#feedback, (!entering && said[phase]) || lineBoard.instruction);
    const once = (/** @type {string} */ key) => ({ "data-key": key, "data-once": true });
    fill(
      this.#buttons,
      button([icon("hint"), t("game.hint")], () => this.#exercise.hint(), once("main")),
      reveals && button([icon("eye"), t("learn.reveal")], () => this.#exercise.reveal(), once("reveal")),
    );
  }

  /**
   * @param {string} heading
   * @param {Child} words
   * @param {Child} buttons
   */
  finish(heading, words, buttons) {
    assign(this.element, { "data-mood": "good" });
    fill(this.#heading, icon("check"), heading);
    for (const part of [this.#count, this.#aim, this.#feedback]) part.hidden = true;
    fill(this.#closing, words);
    fill(this.#buttons, buttons);
  }
}
