/** A game with its variations and comments. */

/**
 * A move as the routes for game files give it. Its variations are played instead of it.
 * @typedef {{move: string, comment?: string, variations?: Turn[][]}} Turn
 */
/**
 * @typedef {object} Sheet a game as those routes give it
 * @property {Turn[]} moves
 * @property {string} [comment]
 * @property {string} [result]
 * @property {Record<string, string>} [tags]
 */

export class Branch {
  /** @type {Branch[]} the main line's move first */
  children = [];
  ply = 0;
  comment = "";
  /** What a file says besides, such as a clock or the players, kept for the way back. */
  extras = /** @type {Record<string, any>} */ ({});
  /** The main line to which the result among a root's extras belongs. */
  played = "";

  /**
   * @param {Branch | null} parent
   * @param {string} move
   */
  constructor(parent = null, move = "") {
    this.parent = parent;
    this.move = move;
    this.ply = parent ? parent.ply + 1 : 0;
  }

  /** The branches from the first move to this one. */
  get path() {
    /** @type {Branch[]} */
    const path = [];
    for (let at = /** @type {Branch} */ (this); at.parent; at = at.parent) path.push(at);
    return path.reverse();
  }

  get moves() {
    return this.path.map(({ move }) => move);
  }

  /** Whether this lies off the main line. */
  get aside() {
    return this.path.some((branch) => branch.parent?.children[0] !== branch);
  }

  /** @param {string} move */
  child(move) {
    return this.children.find((child) => child.move === move);
  }

  /**
   * The last branch along these moves that is there.
   * @param {string[]} moves
   */
  reach(moves) {
    let at = /** @type {Branch} */ (this);
    for (const move of moves) {
      const next = at.child(move);
      if (!next) break;
      at = next;
    }
    return at;
  }

  /**
   * The branch at the end of these moves, which are added where they are new.
   * @param {string[]} moves
   */
  follow(moves) {
    let at = /** @type {Branch} */ (this);
    for (const move of moves) {
      const known = at.child(move);
      if (!known) at.children.push(new Branch(at, move));
      at = known ?? at.children[at.children.length - 1];
    }
    return at;
  }

  /** @param {number} plies forward along the first choices, or back if negative */
  step(plies) {
    let at = /** @type {Branch} */ (this);
    for (let left = Math.abs(plies); left > 0; left--) {
      const next = plies > 0 ? at.children[0] : at.parent;
      if (!next) break;
      at = next;
    }
    return at;
  }

  /** @param {number} by the same ply in the next variation, or the one before */
  sibling(by) {
    const choices = this.parent?.children ?? [];
    return choices[choices.indexOf(this) + by] ?? this;
  }

  /** Make the way here the main line. */
  promote() {
    for (const branch of this.path) {
      branch.remove();
      branch.parent?.children.unshift(branch);
    }
  }

  /** @param {Sheet} sheet whose game, players and result this root takes */
  describe({ comment, moves, ...extras }) {
    this.extras = extras;
    this.played = `${moves.map(({ move }) => move)}`;
  }

  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((one) => one !== this);
  }

  /** This branch and all that follow it, each after its parent. */
  all() {
    /** @type {Branch[]} */
    const found = [this];
    for (const branch of found) found.push(...branch.children);
    return found;
  }
}

/**
 * The root of a game file's tree.
 * @param {Sheet} sheet
 */
export function readSheet(sheet) {
  /**
   * @param {Branch} from
   * @param {Turn[]} line
   */
  function grow(from, line) {
    for (const { move, comment = "", variations = [], ...extras } of line) {
      const branch = Object.assign(new Branch(from, move), { comment, extras });
      from.children.push(branch);
      for (const variation of variations) grow(from, variation);
      from = branch;
    }
  }
  const root = Object.assign(new Branch(), { comment: sheet.comment ?? "" });
  root.describe(sheet);
  grow(root, sheet.moves);
  return root;
}

/**
 * @param {Branch} root
 * @returns {Sheet}
 */
export function writeSheet(root) {
  /**
   * @param {Branch | undefined} first
   * @returns {Turn[]}
   */
  function line(first) {
    const turns = [];
    for (let at = first; at; at = at.children[0]) {
      const [main, ...others] = at.parent?.children ?? [];
      const variations = main === at ? others.map(line) : [];
      turns.push({ ...at.extras, move: at.move, comment: at.comment, variations });
    }
    return turns;
  }
  /** @type {Sheet} */
  const sheet = { ...root.extras, comment: root.comment, moves: line(root.children[0]) };
  if (`${sheet.moves.map(({ move }) => move)}` === root.played) return sheet;
  // How the game ended says nothing of another main line.
  const { Termination, ...tags } = sheet.tags ?? {};
  return { ...sheet, result: "*", tags };
}
