/** A game's live channel. It connects again by itself, and a move sent through it is played once. */

import * as backend from "../api/backend.js";
import { ApiError } from "../api/errors.js";
import { parseMove } from "../board/notation.js";
import { SERVERLESS } from "../core/addresses.js";
import { recall, remember } from "../core/prefs.js";

/** @import { Action, ErrorView, GameView as Game } from "../api/schema.js" */

/** @typedef {{move: string, seq: number, ply: number}} Pending a move, and where it was made */

const PING_EVERY = 10_000;
const PATIENCE = 5000;
const LONGEST_WAIT = 3000;

/**
 * @param {Pending} pending
 * @param {Game} game
 */
function wasPlayed({ move, ply }, { frames }) {
  const [meant, played] = [parseMove(move), frames.at(ply)?.move];
  return meant.origin === played?.origin && meant.target === played.target;
}

export class Connection {
  /** @type {Game | undefined} the whole game, as last heard */
  game;
  /** @type {Pending | undefined} not yet answered, and kept over a reload */
  pending;
  connected = false;
  /** @type {import("../api/transport.js").Channel | undefined} */
  #channel;
  #id;
  #listener;
  #failures = 0;
  #timer = 0;
  #closed = false;
  #heard = 0;
  #unanswered = "";

  /**
   * @param {string} id
   * @param {object} listener
   * @param {() => void} listener.changed the game, or `connected`
   * @param {(error: ApiError) => void} listener.refused
   * @param {(move: string) => void} listener.overtaken the game moved on without a pending move
   * @param {(error: ApiError) => void} listener.gone
   * @param {AbortSignal} signal ends the connection
   */
  constructor(id, listener, signal) {
    this.#id = id;
    this.#listener = listener;
    const kept = recall(`unsent.${id}`, { move: "", seq: 0, ply: 0 });
    if (kept.move) this.pending = kept;
    const check = () => document.hidden || (this.connected ? this.#ping() : this.reopen());
    document.addEventListener("visibilitychange", check, { signal });
    addEventListener("online", check, { signal });
    addEventListener("offline", check, { signal });
    signal.addEventListener("abort", () => this.#end());
    this.reopen();
  }

  /** The milliseconds since `game` was heard. */
  get age() {
    return performance.now() - this.#heard;
  }

  /** @param {Action} action */
  send(action) {
    if (!this.connected) return this.#listener.refused(new ApiError("no-connection"));
    if (this.#unanswered === (this.#unanswered = JSON.stringify(action))) return;
    this.#channel?.send(action);
    this.#expectAnswer(PATIENCE);
  }

  /**
   * Without a connection the move waits. Its `seq` keeps a second copy from being played.
   * @param {string} move
   */
  move(move) {
    const { seq, frames } = /** @type {Game} */ (this.game);
    this.#keep({ move, seq, ply: frames.length });
    if (this.connected) this.#sendPending();
    else this.#listener.changed();
  }

  /** @param {Pending} [pending] */
  #keep(pending) {
    this.pending = pending;
    remember(`unsent.${this.#id}`, pending ?? null);
  }

  #sendPending() {
    if (!this.pending) return;
    this.send({ type: "move", move: this.pending.move, seq: this.pending.seq, id: "move" });
  }

  reopen() {
    if (this.#closed) return;
    this.#drop();
    this.#channel = backend.watchGame(this.#id, {
      hear: (message) => this.#receive(message),
      closed: (gone) => {
        if (!gone) return this.#lost();
        this.#end();
        this.#keep();
        this.#listener.gone(new ApiError("no-such-game"));
      },
    });
    this.#expectAnswer(2 * PATIENCE);
  }

  /**
   * A worker may be slow to start, but it says so itself if it has ended.
   * @param {number} patience
   */
  #expectAnswer(patience) {
    if (!SERVERLESS) this.#after(patience, () => this.#lost());
  }

  /**
   * One timer serves whichever comes next: a ping, giving up on an answer, or a new attempt.
   * @param {number} delay
   * @param {() => void} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  /** A sleeping phone's socket dies without a word, so silence has to be noticed. */
  #ping() {
    this.send({ type: "ping" });
  }

  /** @param {{type: string, id?: string, game: Game, error: ErrorView}} message */
  #receive({ type, id, game, error }) {
    this.#after(PING_EVERY, () => this.#ping());
    this.#unanswered = "";
    if (type === "state") this.#update(game);
    if (type !== "error") return;
    if (id === "move") this.#keep();
    if (error.code === "doubled-move") this.#listener.changed();
    else this.#listener.refused(ApiError.from(error));
  }

  /** @param {Game} game */
  #update(game) {
    const kept = this.game?.frames.slice(0, game.frames_from) ?? [];
    this.game = { ...game, frames_from: 0, frames: [...kept, ...game.frames] };
    this.#heard = performance.now();
    const { pending } = this;
    if (pending && (pending.seq !== game.seq || game.result)) this.#keep();
    const fresh = !this.connected;
    this.connected = true;
    this.#failures = 0;
    if (fresh) this.#sendPending();
    this.#listener.changed();
    if (fresh && pending && !this.pending && !wasPlayed(pending, this.game)) {
      this.#listener.overtaken(pending.move);
    }
  }

  #lost() {
    this.#drop();
    // The random share keeps a classroom from coming back in one instant.
    const wait = Math.min(LONGEST_WAIT, 250 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#after(wait, () => this.reopen());
    this.#listener.changed();
  }

  #drop() {
    this.connected = false;
    this.#unanswered = "";
    this.#channel?.close();
    this.#channel = undefined;
  }

  #end() {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.#drop();
  }
}
