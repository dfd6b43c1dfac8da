/** A board that shows any line of play from one start, and lets the reader move in it. */

import * as backend from "../api/backend.js";
import { BoardView } from "../board/board.js";
import { parseMove } from "../board/notation.js";
import { TableView } from "../board/tabletop.js";
import { complain, toast } from "../core/controls.js";
import { assign } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { play, sound } from "../core/sound.js";
import { pause } from "../core/time.js";
import { instruction } from "../game/status.js";
import { Positions } from "./positions.js";

/** @import { Overlay, Tone } from "../board/drawing.js" */
/** @import { Refusal } from "../board/entry.js" */
/** @import { DescribedView as Board, VariantView as Variant } from "../api/schema.js" */
/** @import { Start } from "./types.js" */

/** A reader who steps faster than this is passing through, so the server is not asked. */
const HURRY = 130;
const REMEMBERED = 200;

/**
 * Moves as arrows and rings.
 * @param {...[move: string, tone: Tone]} moves
 * @returns {Overlay}
 */
export function pointAt(...moves) {
  const parsed = moves.map(([move, tone]) => ({ ...parseMove(move), tone }));
  return {
    arrows: parsed.flatMap(({ origin, target, tone }) =>
      origin && target ? { from: origin, to: target, tone } : [],
    ),
    rings: parsed.flatMap(({ origin, target, tone }) =>
      !origin && target ? { point: target, tone } : [],
    ),
    badges: parsed.flatMap(({ removals, tone }) =>
      removals.map((point) => ({ point, tone, text: "×" })),
    ),
  };
}

/**
 * A mistake and the better move. Two rings would differ by colour alone, so they get signs.
 * @param {import("./types.js").Mistake} mistake
 */
export function contrast({ move, better }) {
  const { arrows, rings = [], badges = [] } = pointAt([move, "bad"], [better[0], "good"]);
  const signs = rings.map((ring) => ({ ...ring, text: ring.tone === "bad" ? "?" : "!" }));
  return { arrows, rings, badges: [...badges, ...signs] };
}

/**
 * Where a reason's line begins: with the reply once the mistake is on the board, or else with the
 * better move in the position before it.
 * @param {import("./types.js").Mistake} mistake
 */
export function marksOf(mistake) {
  if (mistake.reason.stance !== "allows") return contrast(mistake);
  return mistake.refutation.length ? pointAt([mistake.refutation[0], "bad"]) : {};
}

export class LineBoard {
  /** @type {Board | null} the server's account of the line shown, once it has come */
  described = null;
  /** @type {Map<string, Board>} */
  #known = new Map();
  #positions;
  #asked = 0;
  #askedAt = 0;
  #table;

  /**
   * @param {Variant} variant
   * @param {Start} start
   * @param {{flipped?: boolean, onMove?: (move: string) => void, onEntry?: () => void}} options
   */
  constructor(variant, start, { flipped, onMove, onEntry }) {
    this.variant = variant;
    this.start = start;
    this.#positions = new Positions(start.position);
    this.board = new BoardView({
      layout: variant,
      automatic: !variant.chooses_removals,
      hooks: true,
      flipped,
      onMove: (move) => {
        sound(move);
        onMove?.(move);
      },
      onEntry: (entry) => {
        if (entry.target && !entry.complete) play("mill");
        this.#table.update();
        onEntry?.();
      },
      onRefuse: (refusal) => this.#refuse(refusal),
    });
    this.#table = new TableView(variant, this.board);
    this.element = this.#table.element;
  }

  /** What the next click is for. */
  get instruction() {
    const frame = this.described?.frames.at(-1);
    return instruction(this.board.entry, frame?.phase[frame.turn] === "flying");
  }

  /** @param {string[]} moves */
  async #describe(moves) {
    const described = await backend.describe({ ...this.start, moves });
    moves.reduce((at, move, ply) => at.learn(move, described.frames[ply + 1].position), this.#positions);
    return described;
  }

  /** @param {string[]} moves */
  async positionAfter(moves) {
    if (this.#positions.reach(moves).ply < moves.length) await this.#describe(moves);
    return this.#positions.reach(moves).position;
  }

  /**
   * Fetch the positions of a line that the reader may step through, so that no step has to wait.
   * @param {string[]} moves
   */
  foresee(moves) {
    this.positionAfter(moves).catch(() => {}); // `show` asks again, and tells of a failure.
  }

  /**
   * Show the end of a line. Answers null if another was asked for in the meantime.
   * @param {string[]} moves
   * @param {boolean} playable
   */
  async show(moves, playable) {
    const asked = ++this.#asked;
    const hurried = performance.now() - this.#askedAt < HURRY && !this.board.entry.complete;
    this.#askedAt = performance.now();
    const key = `${moves}`;
    let described = this.#known.get(key);
    if (!described) {
      this.described = null;
      assign(this.element, { "data-ready": false });
      const { position, last, ply } = this.#positions.reach(moves);
      const foreseen = ply === moves.length;
      // A move just entered stays as it is, so that the board keeps the clicks that follow it.
      if (!this.board.entry.complete || (foreseen && !playable)) this.board.set({ position, last });
      this.#table.update();
      if (hurried && foreseen) await pause(HURRY);
      if (asked !== this.#asked) return null;
      described = await this.#describe(moves).catch((error) => {
        if (asked === this.#asked) this.board.set({ position, last });
        throw error;
      });
      if (this.#known.size > REMEMBERED) this.#known.clear();
      this.#known.set(key, { ...described, frames: described.frames.slice(-1) });
      if (asked !== this.#asked) return null;
    }
    const { frames, legal, result } = (this.described = described);
    this.board.set({
      position: frames[frames.length - 1].position,
      last: moves.at(-1),
      legal: playable ? legal.map((move) => move.notation) : [],
      strikes: frames.at(-1)?.move?.strikes.map((strike) => strike.points),
      result: result && (result.winner ?? "draw"),
    });
    this.#table.update();
    assign(this.element, { "data-ready": playable ? "playable" : "shown" });
    return asked === this.#asked ? described : null;
  }

  /**
   * `show` for a caller that needs no answer: a failure becomes a toast.
   * @param {string[]} moves
   * @param {boolean} playable
   */
  present(moves, playable) {
    return this.show(moves, playable).catch(complain);
  }

  flip() {
    this.board.flipped = !this.board.flipped;
    this.#table.update();
  }

  /** @param {Refusal} refusal */
  #refuse({ cause, point }) {
    play("refuse");
    toast(
      cause === "unreachable"
        ? t("study.unreachable", { point })
        : t(`game.refusal.${cause}`, { point }),
    );
  }
}
