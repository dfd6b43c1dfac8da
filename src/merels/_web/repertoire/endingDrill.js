/** One ending against perfect play: the visitor's moves, the replies, and the slips. */

import * as backend from "../api/backend.js";
import { parseMove, parsePosition } from "../board/notation.js";
import { complain } from "../core/controls.js";
import { play, sound } from "../core/sound.js";
import { pause } from "../core/time.js";
import { LineBoard, pointAt } from "../study/lineBoard.js";

/** @import { EndingStateView, EndingView, VariantView as Variant } from "../api/schema.js" */

const BEAT = 450;

export class EndingDrill {
  /** @type {string[]} */
  moves = [];
  /** @type {EndingStateView | null} null until the first answer */
  standing = null;
  /** Whether a slip or a hint has come. */
  helped = false;
  busy = false;
  #options;

  /**
   * @param {object} options
   * @param {Variant} options.variant
   * @param {EndingView} options.ending
   * @param {number} options.number which of its positions, from 0
   * @param {() => void} options.onChange
   * @param {AbortSignal} options.signal
   */
  constructor(options) {
    const { variant, ending, number, onChange } = (this.#options = options);
    const position = ending.positions[number];
    this.colour = parsePosition(position).turn;
    this.lineBoard = new LineBoard(
      variant,
      { variant: variant.name, rules: {}, position },
      {
        flipped: this.colour === "black",
        onMove: (move) => this.#change([...this.moves, move]),
        onEntry: onChange,
      },
    );
  }

  /**
   * Take up a drill where it was left. This counts no try, as that was done then.
   * @param {string[]} moves
   */
  async resume(moves) {
    await this.#settle(moves, await this.#ask(moves));
  }

  hint() {
    const best = this.standing?.best;
    if (this.busy || !best) return;
    this.lineBoard.board.cancel();
    this.lineBoard.board.setOverlay(pointAt([best, "info"]));
    this.#count(false);
    this.#options.onChange();
  }

  /** Undo the visitor's last move, and any reply to it. */
  takeBack() {
    return this.#change(this.moves.slice(0, this.moves.length % 2 ? -1 : -2));
  }

  /** Undo a slip, and point at a right move. */
  async reveal() {
    await this.takeBack();
    this.hint();
  }

  /** A new try, which no earlier slip or hint counts against. */
  restart() {
    if (this.busy) return;
    this.helped = false;
    this.lineBoard.board.cancel();
    return this.#change([]);
  }

  /** @param {string[]} moves */
  #ask(moves) {
    const { variant, ending, number } = this.#options;
    return backend.playEnding(variant.name, ending.name, { number, moves });
  }

  /** @param {string[]} moves */
  async #change(moves) {
    if (this.busy) return;
    const { lineBoard } = this;
    this.busy = true;
    lineBoard.board.setOverlay({});
    this.#options.onChange();
    try {
      const [standing] = await Promise.all([this.#ask(moves), lineBoard.show(moves, false)]);
      if (standing.reply && standing.state !== "slipped") await pause(BEAT);
      if (this.#options.signal.aborted) return;
      if (standing.state === "playing" && standing.reply) sound(standing.reply);
      if (standing.state !== "playing") {
        play(standing.state === "done" ? "win" : "refuse");
        this.#count(standing.state === "done");
      }
      await this.#settle(moves, standing);
    } catch (error) {
      complain(error);
      await lineBoard.present(this.moves, this.standing?.state === "playing");
    }
    this.busy = false;
    this.#options.onChange();
  }

  /**
   * Show the reply, or else the slip with the answer that punishes it.
   * @param {string[]} moves
   * @param {EndingStateView} standing
   */
  async #settle(moves, standing) {
    const { state, reply } = (this.standing = standing);
    this.moves = reply && state !== "slipped" ? [...moves, reply] : moves;
    await this.lineBoard.show(this.moves, state === "playing");
    if (state !== "slipped") return;
    const { badges = [], ...pointers } = reply ? pointAt([reply, "bad"]) : {};
    const point = `${parseMove(moves[moves.length - 1]).target}`;
    this.lineBoard.board.setOverlay({
      ...pointers,
      badges: [{ point, text: "?", tone: "bad" }, ...badges],
    });
  }

  /**
   * A try counts once: at its first slip or hint, or at an end that came without one.
   * @param {boolean} clean
   */
  #count(clean) {
    if (this.helped) return;
    this.helped = !clean;
    const { variant, ending } = this.#options;
    backend.countEnding(variant.name, ending.name, clean).catch(complain);
  }
}
