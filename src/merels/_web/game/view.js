/** The game page's parts, drawn from the game that the connection last heard. */

import * as backend from "../api/backend.js";
import { explain } from "../api/errors.js";
import { BoardView } from "../board/board.js";
import { COLOURS, formatMove, prettyMove } from "../board/notation.js";
import { TableView } from "../board/tabletop.js";
import { pageLink } from "../core/controls.js";
import { assign, fill, h, own } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { setting } from "../core/settings.js";
import { play, sound } from "../core/sound.js";
import { changedRules, clockName, variantName } from "../core/words.js";
import { tools } from "./actions.js";
import { halfMade, keepHalfMade } from "./halfMade.js";
import { overlayOf } from "./overlay.js";
import { prompts } from "./prompts.js";
import { MoveList } from "./record.js";
import { Seat } from "./seat.js";
import { fortune, lastFrame, mayMove, narrate, news, situation } from "./status.js";

/** @import { Refusal } from "../board/entry.js" */
/** @import { Action, GameView as Game, VariantView as Variant } from "../api/schema.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Extension } from "./extensions.js" */

const CALLOUT_TIME = 1800;

export class GameView {
  seats = COLOURS.map((colour) => new Seat(colour));
  /** @type {number | null} the ply being looked at, or null to follow the game */
  looking = null;
  /** @type {{kind: string, seq: number} | null} an offer that ended unanswered, and in which state */
  lapsed = null;
  #headline = h("strong");
  #detail = h("span");
  #news = h("span", { class: "news" });
  #prompts = h("div", { class: "prompts" });
  #tools = h("div", { class: "tools" });
  #about = h("div", { class: "about" });
  #overlay = h("div", { class: "overlay", hidden: true });
  #spoken = h("p", { class: "unseen", "aria-live": "polite" });
  #status = h("div", { class: "status" });
  /** @type {{text: string, tone: "bad" | "info"} | null} shown until the next click or move */
  #notice = null;
  /** @type {ReturnType<typeof overlayOf>} */
  #covered = null;
  /** @type {AbortController | null} while an extension holds a move; aborting withdraws it */
  #asking = null;
  #table;
  #moves;
  #extensions;

  /**
   * @param {Connection} connection
   * @param {Variant} variant
   * @param {((view: GameView) => Extension)[]} extensions
   * @param {AbortSignal} signal aborts when the view is left or replaced
   * @param {{looking: number | null, board: BoardView}} [earlier] the view to carry on from, in another language
   */
  constructor(connection, variant, extensions, signal, earlier) {
    this.signal = signal;
    this.connection = connection;
    this.variant = variant;
    this.looking = earlier?.looking ?? null;
    this.board = new BoardView({
      layout: variant,
      automatic: !variant.chooses_removals,
      confirms: setting("confirmMoves"),
      hooks: true,
      flipped: earlier?.board.flipped ?? this.game.you[0] === "black",
      onMove: (move) => this.#move(move),
      onRefuse: (refusal) => this.#refuse(refusal),
      onEntry: (entry) => {
        if (entry.complete) sound(formatMove(entry));
        else if (entry.removable.length) play("mill");
        keepHalfMade(this.game, entry);
        this.#notice = null;
        this.#drawWords();
        if (!entry.complete || setting("confirmMoves")) this.drawButtons();
      },
    });
    this.#table = new TableView(variant, this.board);
    this.#table.element.append(this.#overlay);
    this.#moves = new MoveList(this);
    const words = h("p", { role: "status" }, this.#headline, " ", this.#detail, " ", this.#news);
    this.#status.append(words, this.#prompts);
    this.element = h(
      "div",
      { class: "game" },
      this.#spoken,
      this.#table.element,
      this.seats.map((seat) => seat.element),
      this.#status,
      this.#tools,
      h("div", { class: "record" }, this.#about, this.#moves.list),
      this.#moves.bar,
    );
    this.#extensions = extensions.map((extend) => extend(this));
    this.draw();
    if (earlier) this.board.entry = earlier.board.entry;
  }

  /** @returns {Game} */
  get game() {
    return /** @type {Game} */ (this.connection.game);
  }

  /** Whether the board shows the latest position. */
  get live() {
    return this.looking === null;
  }

  get ply() {
    return this.looking ?? this.game.frames.length - 1;
  }

  /** The colour that the visitor acts for: on one screen, the side to move. */
  get colour() {
    return this.game.you.length === 1 ? this.game.you[0] : lastFrame(this.game).turn;
  }

  /** Whether the board shows a move that the game does not have yet. */
  get holdsMove() {
    return this.#asking !== null || this.connection.pending !== undefined;
  }

  /** @param {number} ply */
  show(ply) {
    this.looking = ply >= this.game.frames.length - 1 ? null : Math.max(0, ply);
    this.clear();
    this.draw();
  }

  flip() {
    this.board.flipped = !this.board.flipped;
    this.draw();
  }

  /**
   * Send an action of docs/api.md, with whose it is and the state that is shown.
   * @param {Action["type"]} type
   * @param {Partial<Action>} [about]
   */
  act(type, about = {}) {
    this.#notice = null;
    this.connection.send({ type, colour: this.colour, seq: this.game.seq, ...about });
  }

  /** A pause is meant whatever has just been played. */
  pause() {
    this.act("pause", { seq: undefined });
  }

  /**
   * Put a sentence into the status line until the next click or move.
   * @param {string} text
   * @param {"bad" | "info"} [tone]
   */
  say(text, tone = "info") {
    this.#notice = { text, tone };
    if (tone === "bad") play("refuse");
    this.draw();
  }

  /** @param {string} text for screen readers alone */
  announce(text) {
    // A new node, so that the same words are spoken again.
    fill(this.#spoken, own(new Text(text)));
  }

  /**
   * Show a word for a moment, beside a point of the board.
   * @param {string} text
   * @param {string} point
   */
  callOut(text, point) {
    const table = this.#table.element;
    const [at, all] = [table.querySelector(`[data-point=${point}]`) ?? table, table].map((one) =>
      one.getBoundingClientRect(),
    );
    const place = {
      "--x": (at.left + at.width / 2 - all.left) / all.width,
      "--y": `${at.top - all.top}px`,
    };
    const word = table.appendChild(h("p", { class: "callout", "aria-hidden": "true", ...place }, text));
    setTimeout(() => word.remove(), CALLOUT_TIME);
  }

  /** Forget the notice and the marks, which were about another position. */
  clear() {
    this.#notice = null;
    this.board.setOverlay({});
  }

  async hint() {
    this.#asking?.abort();
    this.#asking = null;
    this.show(Infinity);
    this.say(t("game.hintWait"));
    const { move, seq } = await backend.hint(this.game.id).finally(() => {
      this.#notice = null;
      this.draw();
    });
    if (seq !== this.game.seq || !this.live) return;
    const { origin, target, removals } = move;
    this.board.cancel();
    this.board.setOverlay({
      arrows: origin && target ? [{ from: origin, to: target }] : [],
      rings: [origin ?? target, ...removals].flatMap((point) => (point ? { point } : [])),
    });
    this.say(t("game.hintIs", { move: prettyMove(move.notation) }));
  }

  draw() {
    const { game, ply } = this;
    const frame = game.frames[ply];
    const { entry } = this.board;
    // A move on its way stays on the board until the server has answered, and one that is half
    // made outlasts a pause.
    const resting = game.paused === "player" && this.live && entry.target !== null;
    this.board.element.inert = resting;
    if (entry.complete ? !this.holdsMove : !resting) {
      this.board.set({
        position: frame.position,
        legal: this.live && mayMove(game) ? game.legal.map((move) => move.notation) : [],
        last: frame.move?.notation,
        strikes: frame.move?.strikes.map((strike) => strike.points),
        result: game.result && (game.result.winner ?? "draw"),
      });
      if (this.board.entry.legal.length) this.board.takeUp(halfMade(game));
    }
    for (const seat of this.seats) {
      seat.update(game, frame, (seat.colour === "white") === this.board.flipped);
    }
    this.#moves.update(game.frames, ply);
    this.element.classList.toggle("over", Boolean(game.result));
    this.drawButtons();
    this.#drawAbout();
    this.#drawOverlay();
    this.#drawWords();
    for (const extension of this.#extensions) extension.update?.();
  }

  drawButtons() {
    fill(this.#tools, tools(this), ...this.#extensions.map((one) => one.actions?.()));
    fill(this.#prompts, prompts(this), ...this.#extensions.map((one) => one.prompts?.()));
  }

  #drawWords() {
    const { game } = this;
    let [headline, detail] = situation(game, this.board.entry);
    if (!this.live) {
      if (!game.result) headline = t("game.looking");
      detail = narrate(game.frames[this.ply]) || t("game.start");
    }
    const { connected, pending } = this.connection;
    const unsent = !connected && pending;
    if (!connected) headline = t("game.lost");
    if (unsent) detail = t("game.unsent", { move: prettyMove(unsent.move) });
    else if (!connected) detail = t(game.clock && !game.result ? "game.lostClock" : "game.lostHow");
    this.board.element.classList.toggle("unsent", Boolean(unsent));
    fill(this.#headline, headline);
    fill(this.#detail, this.#notice?.text ?? detail);
    const lapsed = this.lapsed?.seq === game.seq && t(`game.lapsed.${this.lapsed.kind}`);
    fill(this.#news, news(game) || lapsed);
    const urgent = this.board.entry.removable.length > 0;
    const ending = { won: "won", lost: "calm", neither: "over" }[fortune(game) ?? "neither"];
    const mood = game.result ? ending : urgent ? "mill" : mayMove(game) ? "yours" : "calm";
    assign(this.#status, { "data-mood": connected ? mood : "lost" });
    assign(this.#detail, { class: this.#notice?.tone });
    this.#table.update();
  }

  #drawAbout() {
    const { game, variant } = this;
    const facts = [
      game.by_link ? t("common.byLink") : clockName(game.clock),
      game.online && !game.by_link && t(game.rated ? "common.rated" : "common.casual"),
      !game.you.length && game.status !== "waiting" && t("game.spectator"),
      ...changedRules(variant, game.rules),
    ];
    // The rules open in another tab, where the player would not see a local game's clock run.
    const stopClock = () => !this.game.online && this.game.clock?.running && this.pause();
    const link = { target: "_blank", onclick: stopClock, onauxclick: stopClock };
    // A game of one's own may be a friend's, or its file may have changed since.
    const query = variant.definition ? `?${new URLSearchParams({ definition: variant.definition })}` : "";
    const title = pageLink(`/rules/${variant.name}${query}`, variantName(variant), link);
    const words = [h("h1", {}, title), h("p", { class: "muted small" }, facts.filter(Boolean).join(" · "))];
    fill(
      this.#about,
      h("div", { class: "grow" }, words),
      ...this.#extensions.map((one) => one.tools?.()),
    );
  }

  #drawOverlay() {
    const make = overlayOf(this);
    if (make === this.#covered) return;
    this.#covered = make;
    if (this.#overlay.contains(document.activeElement)) this.board.focus();
    fill(this.#overlay).hidden = !make;
    make?.(this).then(
      (card) => this.#covered === make && fill(this.#overlay, card),
      (error) => this.say(explain(error), "bad"),
    );
  }

  /** @param {string} move */
  async #move(move) {
    const { seq } = this.game;
    let allowed = true;
    const { signal } = (this.#asking = new AbortController());
    try {
      for (const { allow } of this.#extensions) if (allow) allowed &&= await allow(move, signal);
    } finally {
      if (!signal.aborted) this.#asking = null;
    }
    if (signal.aborted) return;
    if (allowed && seq === this.game.seq) this.connection.move(move);
    else this.draw();
  }

  /** @param {Refusal} refusal */
  #refuse({ cause, point, origin }) {
    const { game } = this;
    // Only the server knows which rule forbids a step, so it is asked.
    if (cause === "unreachable") {
      this.connection.send({ type: "move", move: `${origin}-${point}`, seq: game.seq });
    } else {
      const placing = lastFrame(game).phase[lastFrame(game).turn] === "placing";
      const why = cause === "pick-own" && placing ? "occupied" : cause;
      this.say(t(`game.refusal.${why}`, { point }), "bad");
    }
  }
}
