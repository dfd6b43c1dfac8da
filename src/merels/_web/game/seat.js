/** One player's bar: name, presence, the pieces taken, and the clock. */

import { opponent } from "../board/notation.js";
import { chip } from "../core/controls.js";
import { assign, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { colourName, playerName, timeLeft } from "../core/words.js";

/** @import { FrameView as Frame, GameView as Game, PlayerView as Player } from "../api/schema.js" */
/** @import { Colour } from "../board/notation.js" */

export const HURRY = 10_000;

/** @param {Player} player */
function rating({ rating, rating_change: change }) {
  if (rating == null) return [];
  const signed = new Intl.NumberFormat("en", { signDisplay: "always", maximumFractionDigits: 0 });
  return [
    h("span", { class: "muted small" }, Math.round(rating)),
    change != null &&
      h("span", { class: `tag ${change < 0 ? "bad" : "good"}` }, signed.format(change)),
  ];
}

export class Seat {
  #name = h("div", { class: "who" });
  #taken = h("div", { class: "captured", role: "img" });
  #clock = h("div", { class: "clock", role: "timer" });
  #full = 0;

  /** @param {Colour} colour */
  constructor(colour) {
    this.colour = colour;
    const about = h("div", { class: "grow" }, this.#name, this.#taken);
    const attributes = { class: "seat", "data-seat": colour };
    this.element = h("div", attributes, chip(colour), about, this.#clock);
  }

  /**
   * @param {Game} game
   * @param {Frame} frame the one that the board shows
   * @param {boolean} far whether this player sits at the top
   */
  update(game, frame, far) {
    const { colour } = this;
    const player = game.players[colour];
    const away = game.online && !game.by_link && player && !player.present && !game.you.includes(colour);
    fill(
      this.#name,
      h("bdi", {}, playerName(game, colour)),
      player && rating(player),
      away && h("span", { class: "tag bad" }, t("game.offline")),
    );
    const count = frame.lost[opponent(colour)];
    fill(
      this.#taken,
      Array.from({ length: count }, () => chip(opponent(colour))),
    );
    const taken = t("game.captured", { colour: colourName(colour), count });
    assign(this.#taken, { hidden: !count, "aria-label": taken, title: taken });
    const label = t("game.clock", { colour: colourName(colour) });
    assign(this.#clock, { hidden: !game.clock, "aria-label": label });
    this.#full = 1000 * (game.clock?.total_seconds ?? game.clock?.move_seconds ?? 0);
    this.element.classList.toggle("far", far);
    const turn = game.frames[game.frames.length - 1].turn;
    this.element.classList.toggle("due", game.status === "playing" && turn === colour);
  }

  /**
   * @param {number} left milliseconds
   * @param {boolean} running
   */
  showTime(left, running) {
    fill(this.#clock, timeLeft(left));
    this.element.classList.toggle("hurry", running ? left < HURRY : left === 0);
    assign(this.element, { "--left": running ? Math.min(1, left / this.#full).toFixed(3) : 0 });
  }
}
