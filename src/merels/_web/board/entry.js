/** Building one move out of clicks, guided by nothing but the list of legal moves. */

import { parseMove } from "./notation.js";

/** @import { Position } from "./notation.js" */

/**
 * Why a click did nothing.
 * @typedef {object} Refusal
 * @property {"occupied" | "pick-own" | "stuck" | "unreachable" | "pick-enemy" | "protected"} cause
 * @property {string} point
 * @property {string | null} origin the selected piece
 */

export class Entry {
  /** @type {string | null} */
  origin = null;
  /** @type {string | null} set once the piece has arrived */
  target = null;
  /** @type {string[]} */
  removals = [];
  /** @type {string | null} where the move was made: its target, or the click that a turn without a step takes */
  spot = null;

  /**
   * @param {Position} position
   * @param {string[]} legal
   * @param {boolean} automatic whether removals follow from the step, without a choice
   * @param {boolean} [asks] whether a whole move has yet to be confirmed
   */
  constructor(position, legal, automatic, asks = false) {
    this.position = position;
    this.legal = legal.map(parseMove);
    this.automatic = automatic;
    this.asks = asks;
  }

  /** The legal moves that agree with the clicks so far. */
  get #candidates() {
    return this.legal.filter(
      (move) =>
        move.origin === this.origin &&
        (!this.target || move.target === this.target) &&
        this.removals.every((point) => move.removals.includes(point)),
    );
  }

  /** Whether the turn moves no piece: it only removes one, or passes. */
  get stepless() {
    return this.legal[0]?.target === null;
  }

  get #whole() {
    return this.spot !== null && this.removable.length === 0;
  }

  /** Whether the clicks make a move that is to be played. */
  get complete() {
    return this.#whole && !this.asks;
  }

  /** Whether they make one that waits for another click on its piece. */
  get unconfirmed() {
    return this.#whole && this.asks;
  }

  get movable() {
    return this.target ? [] : this.legal.flatMap((move) => move.origin ?? []);
  }

  get targets() {
    return this.target ? [] : this.#candidates.flatMap((move) => move.target ?? []);
  }

  get removable() {
    const points = this.target || this.stepless ? this.#candidates.flatMap((move) => move.removals) : [];
    return points.filter((point) => !this.removals.includes(point));
  }

  reset() {
    this.origin = this.target = this.spot = null;
    this.removals = [];
  }

  /**
   * @param {string} point
   * @returns {Refusal["cause"] | undefined}
   */
  click(point) {
    const piece = this.position.pieces.get(point);
    const own = piece === this.position.turn;
    if (this.unconfirmed && point === this.spot) this.asks = false;
    else if (this.unconfirmed) {
      // Any other click thinks again, and may itself begin the other move.
      this.reset();
      this.click(point);
    } else if (this.stepless) {
      if (this.removable.includes(point)) this.removals.push(point);
      else if (this.removable.length) return piece && !own ? "protected" : "pick-enemy";
      this.spot = point;
    } else if (this.target) {
      if (this.removable.includes(point)) this.removals.push(point);
      else if (point === this.target || point === this.origin) this.reset();
      else return piece && !own && !this.removals.includes(point) ? "protected" : "pick-enemy";
    } else if (this.targets.includes(point)) {
      this.target = this.spot = point;
      if (this.automatic) this.removals = [...this.#candidates[0].removals];
    } else if (this.movable.includes(point)) {
      this.origin = this.origin === point ? null : point;
    } else if (!this.movable.length || this.position.marked.includes(point)) return "occupied";
    else if (own) return "stuck";
    else if (this.origin) return piece ? "occupied" : "unreachable";
    else return "pick-own";
  }
}
