/** Reading and writing the notation of moves and positions. Nothing here judges either. */

/** @typedef {"white" | "black"} Colour */
/** @typedef {Colour | "marked"} Stone */
/** @typedef {{origin: string | null, target: string | null, removals: string[]}} Move */
/**
 * @typedef {object} Position
 * @property {Colour} turn
 * @property {Map<string, Colour>} pieces by point
 * @property {Record<Colour, number>} hand
 * @property {string[]} marked the points that taken pieces still block
 */

/** The x before a removed point. A file follows it, where a rank follows the x of a point x1. */
const REMOVAL = /x(?=[a-z])/g;

/** @type {Colour[]} */
export const COLOURS = ["white", "black"];

/**
 * @param {Colour} colour
 * @returns {Colour}
 */
export const opponent = (colour) => (colour === "white" ? "black" : "white");

/**
 * @param {string} text such as "d2-d3xa1"
 * @returns {Move}
 */
export function parseMove(text) {
  if (text === "pass") return { origin: null, target: null, removals: [] };
  const [step, ...removals] = text.split(REMOVAL);
  const [target, origin = null] = step.split("-").reverse();
  return { origin, target: target || null, removals };
}

/** @param {string} text a move, given back as players read it: "d2-d3×a1" */
export const prettyMove = (text) => text.replace(REMOVAL, "×");

/** @param {string} text a move, given back without its removals */
export const stepOf = (text) => text.split(REMOVAL)[0];

/** @param {Move} move */
export function formatMove({ origin, target, removals }) {
  const step = origin ? `${origin}-${target}` : (target ?? "");
  return [step, ...[...removals].sort()].join("x") || "pass";
}

/**
 * @param {string} text such as "W:Wa1,d1:Bb2:H7,8"
 * @returns {Position}
 */
export function parsePosition(text) {
  const [turn, ...fields] = text.split(":");
  const lists = fields.map((field) => field.slice(1).split(",").filter(Boolean));
  const [white, black, hands, marked = []] = lists;
  /** @type {Map<string, Colour>} */
  const pieces = new Map();
  for (const point of white) pieces.set(point, "white");
  for (const point of black) pieces.set(point, "black");
  const hand = { white: Number(hands[0]), black: Number(hands[1]) };
  return { turn: turn === "W" ? "white" : "black", pieces, hand, marked };
}

/**
 * All that stands on the board, by point.
 * @param {Position} position
 * @returns {Map<string, Stone>}
 */
export const stonesOf = ({ pieces, marked }) =>
  new Map([...pieces, ...marked.map((point) => /** @type {[string, Stone]} */ ([point, "marked"]))]);

/**
 * @param {Position} position
 * @param {Colour} colour
 */
export function pointsOf({ pieces }, colour) {
  return [...pieces.keys()].filter((point) => pieces.get(point) === colour).sort();
}

/** @param {Position} position */
export function formatPosition(position) {
  const [white, black] = COLOURS.map((colour) => pointsOf(position, colour).join(","));
  const { turn, hand } = position;
  const marked = position.marked.length ? `:X${[...position.marked].sort()}` : "";
  return `${turn[0].toUpperCase()}:W${white}:B${black}:H${hand.white},${hand.black}${marked}`;
}
