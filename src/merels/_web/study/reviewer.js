/** A finished review on screen: the graph, the mistakes, their lines, and a second try. */

import { explain } from "../api/errors.js";
import { button, chip, iconButton } from "../core/controls.js";
import { assign, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { play, sound } from "../core/sound.js";
import { pause } from "../core/time.js";
import { resultName, resultReason } from "../core/words.js";
import { narrate } from "../game/status.js";
import { movesOf, playFrom } from "./address.js";
import { Graph } from "./graph.js";
import { judge } from "./judge.js";
import { contrast, marksOf } from "./lineBoard.js";
import {
  limitNote,
  lineOf,
  numberOf,
  reasonText,
  sourceTag,
  standing,
  worthTag,
  written,
} from "./words.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Visit } from "../core/router.js" */
/** @import { DescribedView as Board } from "../api/schema.js" */
/** @import { LineBoard } from "./lineBoard.js" */
/** @import { Mistake, Review } from "./types.js" */

/** @typedef {"played" | "better"} Side */

const BEAT = 850;

export class Reviewer {
  ply = 0;
  card = h("section", { class: "pane moment" });
  /** @type {{side: Side, length: number} | null} how far into one of a mistake's lines */
  #aside = null;
  /** @type {Set<Side>} the lines that the reader wants to see beyond their point */
  #whole = new Set();
  /** Counts what the reader does, so that anything slow can tell that it was overtaken. */
  #turn = 0;
  #trying = false;
  #spoken = h("div", { class: "words", role: "status" });
  #rest = h("div", { class: "rest" });
  #lineBoard;
  #review;
  #board;
  #moves;
  #visit;
  #chips;

  /**
   * @param {LineBoard} lineBoard
   * @param {Review} review
   * @param {Board} board
   * @param {Visit} visit
   */
  constructor(lineBoard, review, board, visit) {
    this.#lineBoard = lineBoard;
    this.#review = review;
    this.#board = board;
    this.#moves = movesOf(board);
    this.#visit = visit;
    const turns = board.frames.map(({ turn }) => turn);
    this.graph = new Graph(review, turns, (ply) => this.go(ply));
    this.#chips = review.mistakes.map(({ ply, colour }) =>
      button([chip(colour), this.#name(ply)], () => this.go(ply), { class: "slip" }),
    );
    const named = { class: "slips", role: "group", "aria-label": t("review.mistakes") };
    this.list = h("div", named, this.#chips);
    this.card.append(this.#spoken, this.#rest);
  }

  /** Whether the reader is inside a line or a second try. */
  get busy() {
    return this.#aside !== null || this.#trying;
  }

  get #mistake() {
    return this.#review.mistakes.find(({ ply }) => ply === this.ply);
  }

  get #before() {
    return this.#moves.slice(0, this.ply);
  }

  /** @param {number} ply */
  go(ply) {
    this.ply = Math.max(0, Math.min(ply, this.#moves.length));
    this.#aside = null;
    this.#trying = false;
    this.#whole.clear();
    this.#turn++;
    this.#draw();
  }

  /** @param {number} plies along the line being looked at, or else along the game */
  step(plies) {
    const mistake = this.#mistake;
    if (!this.#aside || !mistake || !Number.isFinite(plies)) return this.go(this.ply + plies);
    const { side, length } = this.#aside;
    this.#turn++;
    if (length + plies > this.#shown(mistake, side).length) this.#whole.add(side);
    this.#enter(side, Math.min(length + plies, lineOf(mistake, side).length));
  }

  /** @param {string} move the reader's second try */
  async attempt(move) {
    const [mistake, turn, moves] = [this.#mistake, ++this.#turn, [...this.#before, move]];
    if (!mistake) return;
    this.#lineBoard.present(moves, false);
    this.#say("", h("p", { class: "muted" }, t("study.thinking")), []);
    const again = button(t("review.tryAgain"), () => this.#retry(), { "data-key": "main" });
    try {
      const { worth, mistake: wrong } = await judge(this.#lineBoard.start, moves, this.#visit.signal);
      if (turn !== this.#turn) return;
      const kept = worth.value === mistake.before.value || worth.value === "win";
      const holds = kept && worth.value !== "loss" && !wrong && move !== mistake.move;
      play(holds ? "win" : "refuse");
      const verdict = holds ? `${worth.value}${worth.exact ? "" : "-guess"}` : "no";
      const words = [
        h("h2", {}, t(`review.tried.${verdict}`, { move: written(move) })),
        h("p", { class: "change" }, worthTag(worth), sourceTag(worth.exact)),
        wrong && h("p", { class: "why" }, reasonText(wrong)),
        limitNote([worth]),
      ];
      if (wrong) {
        if (wrong.reason.stance !== "allows") this.#lineBoard.present(this.#before, false);
        this.#lineBoard.board.setOverlay(marksOf(wrong));
      }
      if (!holds) again.classList.add("primary");
      const onward = holds && [this.#playOn(moves), this.#next()];
      this.#say(holds ? "good" : "bad", words, this.#buttons(onward || [again, this.#back()]));
    } catch (error) {
      if (turn !== this.#turn || this.#visit.signal.aborted) return;
      this.#say("bad", h("p", {}, explain(error)), this.#buttons([again, this.#back()]));
    }
  }

  /** @param {number} ply */
  #name(ply) {
    return `${numberOf(this.#lineBoard.start.position, ply).text} ${written(this.#moves[ply])}`;
  }

  /**
   * @param {string} mood
   * @param {Child} words
   * @param {Child} rest
   */
  #say(mood, words, rest) {
    assign(this.card, { "data-mood": mood });
    fill(this.#spoken, words);
    fill(this.#rest, rest);
  }

  #draw() {
    const [mistake, aside, { ply }] = [this.#mistake, this.#aside, this];
    const { frames, result } = this.#board;
    const worth = this.#review.values[ply];
    const stands = standing(worth, frames[ply].turn);
    this.graph.point(ply, `${ply ? this.#name(ply - 1) : t("game.start")} ${stands}`);
    this.#review.mistakes.forEach((one, at) => {
      const slip = assign(this.#chips[at], { "aria-current": one === mistake && "step" });
      if (one !== mistake) return;
      requestAnimationFrame(() => {
        this.list.scrollLeft = slip.offsetLeft - (this.list.clientWidth - slip.offsetWidth) / 2;
      });
    });
    const detour = mistake && aside ? lineOf(mistake, aside.side).slice(0, aside.length) : [];
    this.#lineBoard.present([...this.#before, ...detour], false);
    const marked = mistake && !aside && contrast(mistake);
    this.#lineBoard.board.setOverlay(marked || {});
    if (mistake) return this.#drawMistake(mistake);
    const over = result && ply === this.#moves.length;
    const words = [
      h(
        "div",
        { class: "verdict" },
        h("h2", {}, over ? resultName(result) : stands),
        !over && sourceTag(worth.exact),
      ),
      h(
        "p",
        {},
        over ? resultReason(result, frames[ply].position) : narrate(frames[ply]) || t("game.start"),
      ),
      !over && limitNote([worth]),
    ];
    this.#say("", words, this.#buttons([this.#next()]));
  }

  /** @param {Mistake} mistake */
  #drawMistake(mistake) {
    const { before, after, keepers, exact, colour } = mistake;
    const heading = h("h2", {}, chip(colour), this.#name(this.ply), exact ? "?" : "?!");
    const arrow = h("span", { role: "img", "aria-label": t("review.becomes") }, "→");
    const words = [
      h(
        "div",
        { class: "verdict" },
        heading,
        sourceTag(exact),
        before.value !== after.value && h("p", { class: "change" }, worthTag(before), arrow, worthTag(after)),
      ),
      h("p", { class: "why" }, reasonText(mistake)),
    ];
    const retry = button([icon("again"), t("review.tryAgain")], () => this.#retry(), {
      class: "button primary",
      "data-key": "main",
      "data-once": true,
    });
    const kept =
      keepers && t(`review.keepers.${before.value}`, { count: keepers[0], all: keepers[1] });
    const rest = [
      this.#line(mistake, "played"),
      this.#line(mistake, "better"),
      kept && h("p", { class: "note" }, kept),
      limitNote([before, after]),
      this.#buttons([retry, this.#next()]),
    ];
    // While a line is walked, the words stay, so that a screen reader does not repeat them.
    if (this.#aside) fill(this.#rest, rest);
    else this.#say("", words, rest);
  }

  /**
   * A line up to its point, or whole once the reader has asked for that.
   * @param {Mistake} mistake
   * @param {Side} side
   */
  #shown(mistake, side) {
    const plies = this.#whole.has(side) ? Infinity : mistake.shown[Number(side === "better")];
    return lineOf(mistake, side).slice(0, plies);
  }

  /**
   * @param {Mistake} mistake
   * @param {Side} side
   */
  #line(mistake, side) {
    const moves = this.#shown(mistake, side).map((move, at) => {
      const current = this.#aside?.side === side && this.#aside.length === at + 1;
      const attributes = {
        type: "button",
        tabindex: at ? -1 : 0,
        "data-key": `${side}${at}`,
        "aria-current": current && "step",
        onclick: () => {
          this.#turn++;
          this.#enter(side, at + 1);
        },
      };
      return h("button", attributes, written(move));
    });
    const unfold = () => {
      this.#whole.add(side);
      this.#drawMistake(mistake);
    };
    const named = { title: t("review.more"), "aria-label": t("review.more") };
    const more =
      moves.length < lineOf(mistake, side).length &&
      button("…", unfold, { ...named, class: "more", "data-key": `${side}${moves.length}` });
    const row = h("div", { class: "walk" }, moves, more);
    const watch = () => void this.#watch(side, moves.length);
    return h(
      "div",
      { class: `line ${side}`, role: "group", "aria-label": t(`review.line.${side}`) },
      iconButton("play", t(`review.watch.${side}`), watch, { "data-key": side }),
      h("div", { class: "grow" }, h("span", { class: "caption" }, t(`review.line.${side}`)), row),
    );
  }

  /**
   * @param {Side} side
   * @param {number} length
   */
  #enter(side, length) {
    this.#aside = length > 0 ? { side, length } : null;
    this.#draw();
  }

  /**
   * @param {Side} side
   * @param {number} plies
   */
  async #watch(side, plies) {
    const [turn, mistake] = [++this.#turn, this.#mistake];
    if (this.#aside) {
      this.#enter(side, 0);
      await pause(BEAT);
    }
    for (let length = 1; length <= plies && mistake; length++) {
      if (turn !== this.#turn || this.#visit.signal.aborted) return;
      this.#enter(side, length);
      sound(lineOf(mistake, side)[length - 1]);
      await pause(BEAT);
    }
  }

  #retry() {
    const mistake = this.#mistake;
    if (!mistake) return;
    this.#aside = null;
    this.#trying = true;
    this.#turn++;
    this.#lineBoard.board.setOverlay({});
    this.#lineBoard.present(this.#before, true);
    const aim = mistake.exact ? mistake.before.value : "guess";
    const words = [
      h("h2", {}, chip(mistake.colour), t("common.yourTurn")),
      h("p", { class: "why" }, t(`review.find.${aim}`, { move: written(mistake.move) })),
    ];
    this.#say("yours", words, this.#buttons([this.#back("main"), this.#playOn(this.#before)]));
    this.#lineBoard.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Child[]} buttons */
  #buttons = (buttons) => h("div", { class: "answers" }, ...buttons);

  #back(key = "back") {
    const attributes = { "data-key": key, "data-once": true };
    return button(t("review.back"), () => this.go(this.ply), attributes);
  }

  #next() {
    const { mistakes } = this.#review;
    const later = mistakes.find(({ ply }) => ply > this.ply);
    const next = later ?? mistakes[0];
    if (!next) return null;
    const label = t(later ? "review.next" : "review.first");
    const here = next.ply === this.ply;
    return !here && button(label, () => this.go(next.ply), { "data-key": "next" });
  }

  /** @param {string[]} moves */
  #playOn(moves) {
    const start = async () => ({ ...this.#lineBoard.start, position: await this.#lineBoard.positionAfter(moves) });
    const colour = this.#board.frames[this.ply].turn;
    return button(t("study.playFrom"), async () => playFrom(this.#visit.catalogue, await start(), colour));
  }
}
