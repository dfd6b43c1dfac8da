/** Moves to find on a board, with the opponent's replies between them: a puzzle or a lesson. */

import * as backend from "../api/backend.js";
import { parseMove, stepOf } from "../board/notation.js";
import { complain } from "../core/controls.js";
import { play, sound } from "../core/sound.js";
import { today } from "./curriculum.js";
import { LineBoard, pointAt } from "./lineBoard.js";
import { pause } from "../core/time.js";

/** @import { VariantView as Variant } from "../api/schema.js" */
/** @import { State, Step } from "./types.js" */

/** @typedef {"asking" | "right" | "wrong" | "removal" | "done"} Phase */
/** @typedef {{state: State | null, save: (state: State) => Promise<unknown>}} Progress */

const BEAT = 550;
const RETRY_PAUSE = 4000;

/**
 * The progress in one of the puzzles or lessons that come with Merels.
 * @param {Variant} variant
 * @param {"puzzle" | "lesson"} kind
 * @param {string} item
 * @param {State | null} state
 * @returns {Progress}
 */
export const progressIn = ({ name }, kind, item, state) => ({
  state,
  save(reached) {
    const days = reached === "tried" ? [] : [today()];
    return backend.saveProgress({ variant: name, kind, item, state: reached, days });
  },
});

export class Exercise {
  /** @type {Phase} "removal" is a right mill that took the wrong piece */
  phase = "asking";
  at = 0;
  /** Whether a wrong move or a hint came before the end. */
  helped = false;
  /** @type {string[]} */
  moves = [];
  /** The last move that was tried, right or wrong. */
  tried = "";
  #hints = 0;
  #busy = false;
  #options;

  /**
   * @param {object} options
   * @param {Variant} options.variant
   * @param {string} options.position
   * @param {Record<string, string>} [options.rules]
   * @param {Step[]} options.steps
   * @param {string[]} [options.sequel] played out once all is found
   * @param {Progress} options.progress
   * @param {() => void} options.onChange
   * @param {AbortSignal} options.signal
   */
  constructor(options) {
    const { variant, position, onChange, progress } = (this.#options = options);
    this.length = options.steps.length;
    this.helped = progress.state === "tried" || progress.state === "helped";
    this.lineBoard = new LineBoard(
      variant,
      { variant: variant.name, rules: options.rules ?? {}, position },
      { flipped: position.startsWith("B"), onMove: (move) => this.#try(move), onEntry: onChange },
    );
  }

  begin() {
    return this.lineBoard.show([], true);
  }

  /** First the piece or the point, then the whole move. */
  hint() {
    if (this.#busy || this.phase === "done") return;
    const move = this.#answer();
    const { origin, target } = parseMove(move);
    const vague = { rings: [{ point: `${origin ?? target}` }] };
    this.lineBoard.board.cancel();
    this.lineBoard.board.setOverlay(this.#hints++ ? pointAt([move, "info"]) : vague);
    this.#slip();
  }

  /** Play the move asked for. */
  reveal() {
    if (this.#busy || this.phase === "done") return;
    const move = this.#answer();
    this.#slip();
    sound(move);
    this.#try(move);
  }

  /** A lesson accepts several moves, and an earlier choice may have ruled some of them out. */
  #answer() {
    const { accept } = this.#options.steps[this.at];
    const legal = this.lineBoard.described?.legal.map(({ notation }) => notation);
    return accept.find((move) => legal?.includes(move)) ?? accept[0];
  }

  #slip() {
    if (!this.helped) this.#store("tried");
    this.helped = true;
  }

  /** @param {State} state */
  #store(state) {
    return this.#options.progress.save(state).catch((error) => {
      complain(error);
      if (error.code === "no-connection") setTimeout(() => this.#store(state), RETRY_PAUSE);
    });
  }

  /** @param {Phase} phase */
  #enter(phase) {
    this.phase = phase;
    this.#options.onChange();
  }

  /** @param {string} move */
  async #try(move) {
    const { lineBoard } = this;
    const { steps, sequel = [], signal } = this.#options;
    const { accept, replies } = steps[this.at];
    const right = accept.includes(move);
    const target = `${parseMove(move).target}`;
    this.#busy = true;
    this.tried = move;
    lineBoard.board.setOverlay({
      badges: [{ point: target, text: right ? "✓" : "✕", tone: right ? "good" : "bad" }],
    });
    const shown = await lineBoard.present([...this.moves, move], false);
    if (!right || !shown) {
      if (!right) {
        play("refuse");
        this.#slip();
        this.#enter(accept.map(stepOf).includes(stepOf(move)) ? "removal" : "wrong");
      }
      await pause(1.5 * BEAT);
    } else {
      this.moves.push(move);
      const last = this.at === steps.length - 1;
      if (last) await this.#store(this.helped ? "helped" : "solved");
      else this.#enter("right");
      if (last) this.#enter("done");
      if (last) play("win");
      const reply = replies.filter((one) => shown.legal.some(({ notation }) => notation === one));
      for (const next of [...reply.slice(0, 1), ...(last ? sequel : [])]) {
        await pause(last ? 1.5 * BEAT : BEAT);
        if (signal.aborted) return;
        lineBoard.board.setOverlay({});
        this.moves.push(next);
        sound(next);
        await lineBoard.present(this.moves, false);
      }
      if (last) return;
      this.at++;
      this.#hints = 0;
    }
    lineBoard.board.setOverlay({});
    while (!signal.aborted && !(await lineBoard.present(this.moves, true))) {
      await pause(RETRY_PAUSE);
    }
    this.#busy = false;
    this.#options.onChange();
  }
}
