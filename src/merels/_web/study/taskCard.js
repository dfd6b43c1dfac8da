/** The card beside a puzzle or a lesson: what to find, how the last try went, and where next. */

import { button, pageLink } from "../core/controls.js";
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
  const back = h("p", { class: "note row" }, pageLink(address, name), ...facts);
  const header = h("header", {}, h("h1", {}, title), back);
  return h("div", { class: "study exercise" }, header, board, h("div", { class: "aside" }, cards));
}

/** @type {(address: string, label: string) => Element} The link to the next task, which takes over the focus of Hint. */
export const onwardLink = (address, label) => pageLink(address, label, { class: "button primary", "data-key": "main" });

/** @type {(key: string, label: Child, action: () => unknown, primary?: boolean) => Element} */
export const taskButton = (key, label, action, primary) =>
  button(label, action, { class: primary ? "button primary" : "button", "data-key": key, "data-once": true });

export class TaskCard {
  element = h("section", { class: "pane moment" });

  /** @param {{mood: string, heading: Child, tag?: Child, words: Child, buttons: Child}} parts */
  show({ mood, heading, tag, words, buttons }) {
    fill(
      assign(this.element, { "data-mood": mood }),
      h("div", { class: "verdict" }, h("h2", {}, heading), tag),
      h("div", { class: "words", role: "status" }, words),
      h("div", { class: "answers" }, buttons),
    );
  }

  /**
   * @param {Exercise} exercise
   * @param {Child} heading
   * @param {string} aim
   * @param {string} wrong what to say after a wrong move
   * @param {boolean} [reveals] whether the move can be asked for
   */
  ask(exercise, heading, aim, wrong, reveals = false) {
    const { phase, lineBoard, at, length } = exercise;
    const { entry } = lineBoard.board;
    const said = { asking: "", done: "", right: t("learn.right"), removal: t("learn.removal"), wrong };
    const entering = !entry.complete && Boolean(entry.origin ?? entry.target);
    const slipped = !entering && (phase === "wrong" || phase === "removal");
    const feedback = (!entering && said[phase]) || lineBoard.instruction;
    this.show({
      mood: slipped ? "bad" : "",
      heading,
      tag: h("span", { class: "tag", hidden: length < 2 }, `${at + 1} / ${length}`),
      words: [h("p", { class: "why" }, aim), h("p", { class: "feedback" }, feedback)],
      buttons: [
        taskButton("main", [icon("hint"), t("game.hint")], () => exercise.hint()),
        reveals && taskButton("reveal", [icon("eye"), t("learn.reveal")], () => exercise.reveal()),
      ],
    });
  }

  /** @type {(heading: string, words: Child, buttons: Child) => void} */
  finish = (heading, words, buttons) => this.show({ mood: "good", heading: [icon("check"), heading], words, buttons });
}
