/** The card beside a puzzle or a lesson: what to find, how the last try went, and where next. */

import { button } from "../core/controls.js";
import { assign, fill, h, setText } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Exercise } from "./exercise.js" */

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
   * @param {Child} [extra] a button beside the hint's
   */
  ask(heading, aim, wrong, extra) {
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
    setText(this.#count, `${at + 1} / ${this.#steps}`);
    this.#count.hidden = this.#steps < 2;
    setText(this.#aim, aim);
    setText(this.#feedback, (!entering && said[phase]) || lineBoard.instruction);
    const hint = button([icon("hint"), t("game.hint")], () => this.#exercise.hint(), {
      "data-key": "main",
      "data-once": true,
    });
    fill(this.#buttons, hint, extra);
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
