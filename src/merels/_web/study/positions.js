/** The positions that the backend has told of, by the moves that lead to them. */

export class Positions {
  /** @type {Map<string, Positions>} */
  #next = new Map();

  /**
   * @param {string} position
   * @param {string} [last] the move that led to it
   */
  constructor(position, last, ply = 0) {
    this.position = position;
    this.last = last;
    this.ply = ply;
  }

  /**
   * Note where a move leads from here, and go there.
   * @param {string} move
   * @param {string} position
   */
  learn(move, position) {
    const after = this.#next.get(move) ?? new Positions(position, move, this.ply + 1);
    this.#next.set(move, after);
    return after;
  }

  /**
   * The last position along these moves that is known.
   * @param {string[]} moves
   */
  reach(moves) {
    let at = /** @type {Positions} */ (this);
    for (const move of moves) {
      const after = at.#next.get(move);
      if (!after) break;
      at = after;
    }
    return at;
  }
}
