/** A whole game as a piece of an address: its JSON form, compressed, in URL-safe base64. */

import { showReplay } from "../api/backend.js";
import { ApiError } from "../api/errors.js";

/** @import { ReplayView } from "../api/schema.js" */
/** @import { Sheet, Turn } from "../study/tree.js" */
/** @typedef {Sheet & {variant: string, rules: Record<string, string>, start: string}} SharedGame */
/** @typedef {{game: SharedGame, replay: ReplayView}} Link */

/** Begins every packed game, so that a later form can be told from this one. */
const FORM = "1";
const MOST = { bytes: 1_000_000, moves: 10_000, plies: 2000, nesting: 50 };
/** A browser inflates all that it is handed at once, and a byte can become a thousand. */
const SLICE = 1000;

/** Leaves out what is empty, and writes a move without notes as its text. @param {string} key @param {any} value */
function brief(key, value) {
  const empty = (/** @type {any} */ part) => part === "" || part?.length === 0;
  if (value?.move && Object.entries(value).every(([name, part]) => name === "move" || empty(part))) return value.move;
  return key !== "moves" && empty(value) ? undefined : value;
}

/**
 * Undo `brief` for a game's moves, and refuse more of them than a page can show.
 * @param {any[]} moves
 */
function spelledOut(moves) {
  let count = 0;
  /**
   * @param {any[]} line
   * @param {number} first the ply before it
   * @param {number} depth
   * @returns {Turn[]}
   */
  function spell(line, first, depth) {
    if (first + line.length > MOST.plies) throw new ApiError("game-too-long", { most: MOST.plies });
    if ((count += line.length) > MOST.moves) throw new ApiError("game-too-large", { most: MOST.moves });
    if (depth > MOST.nesting) throw new ApiError("too-deep", { most: MOST.nesting });
    return line.map((item, at) => {
      const turn = typeof item === "string" ? { move: item } : item;
      const variations = [...(turn.variations ?? [])].map((other) => spell(other, first + at, depth + 1));
      return { ...turn, move: `${turn.move}`, comment: `${turn.comment ?? ""}`, variations };
    });
  }
  return spell(moves, 0, 0);
}

/** @param {Sheet} game */
export async function pack(game) {
  spelledOut(game.moves);
  const text = new Blob([JSON.stringify({ ...game, replay: await showReplay(game) }, brief)]);
  if (text.size > MOST.bytes) throw new ApiError("file-too-large", { most: MOST.bytes });
  const bytes = await new Response(text.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const letters = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  return FORM + btoa(letters).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
async function inflate(packed) {
  const letters = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  let [at, size] = [0, 0];
  const slices = new ReadableStream({
    pull(stream) {
      if (at >= letters.length) return stream.close();
      stream.enqueue(Uint8Array.from(letters.slice(at, (at += SLICE)), (letter) => letter.charCodeAt(0)));
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let part; (part = (await reader.read()).value); parts.push(part)) {
    if ((size += part.length) > MOST.bytes) throw new ApiError("file-too-large", { most: MOST.bytes });
  }
  return JSON.parse(await new Blob(parts).text());
}

/**
 * The game in a link. The compression's checksum tells of one that was cut or altered on its way.
 * @param {string} packed
 * @returns {Promise<Link>}
 */
export async function unpack(packed) {
  let game, replay;
  try {
    // Chat programs take the mark after a link for a part of it.
    const [, form, rest] = /^(.)([\w-]+)/.exec(packed) ?? [];
    if (form !== FORM) throw new RangeError();
    ({ replay, ...game } = await inflate(rest));
    game = { ...game, comment: `${game.comment ?? ""}`, moves: spelledOut(game.moves) };
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError("bad-link");
  }
  // An empty list was left out.
  if (replay?.own) replay.own = { presets: [], ...replay.own };
  // A link need not carry its replay, and then waits for the backend.
  return { game, replay: replay ?? (await showReplay(game)) };
}
