/**
 * The views of games that the page can show while Python is still on its way: a new game's, which the
 * build wrote, and the last of each running game. `_browser/starts.py` is the other end.
 */

import { fileUrl } from "../core/addresses.js";
import { readJson } from "../core/files.js";
import { recall, remember } from "../core/prefs.js";

/** @import { GameView as Game, NewGame } from "../api/schema.js" */
/** @typedef {{levels: string[], longest: Record<string, number>, views: Game[]}} Starts */

const MOST_KEPT = 3;
/** Another version's views may have another shape. */
const VERSION = fileUrl("");

/** @type {Promise<Starts> | undefined} */
let starts;

/** The last views of running games, newest first. */
export function keptViews() {
  const { version, games } = recall("lastViews", { version: "", games: /** @type {Game[]} */ ([]) });
  return version === VERSION ? games : [];
}

/** @param {string} [id] without one, all are forgotten */
export function forgetView(id) {
  remember("lastViews", { version: VERSION, games: keptViews().filter((game) => id && game.id !== id) });
}

/**
 * Keep a whole view, with its clock stopped.
 * @param {Game} game
 * @param {number} [age] in milliseconds
 */
export function keepView(game, age = 0) {
  if (game.result) return forgetView(game.id);
  const { clock } = game;
  const used = clock?.running && { [clock.running]: Math.max(0, clock[clock.running] - age) };
  const stopped = { ...game, clock: clock && { ...clock, ...used, running: null } };
  const others = keptViews().filter(({ id }) => id !== game.id);
  remember("lastViews", { version: VERSION, games: [stopped, ...others].slice(0, MOST_KEPT) });
}

/** @param {string} id */
export function keptView(id) {
  const game = keptViews().find((one) => one.id === id);
  // A move that was made before a reload is still on its way.
  return game && recall(`unsent.${id}`, { move: "" }).move ? { ...game, legal: [] } : game;
}

/**
 * A new game as Python will show it, if the build has written its start and Python will not refuse it.
 * @param {NewGame} wish
 * @returns {Promise<{game: Game, wish: NewGame} | undefined>} with the colour that chance has chosen
 */
export async function firstView(wish) {
  starts ??= readJson("starts.json");
  const { levels, longest, views } = await starts;
  const { opponent = "", clock: timing } = wish;
  const ofVariant = views.filter(({ variant }) => variant === wish.variant);
  const rules = Object.entries({ ...ofVariant[0]?.rules, ...wish.rules });
  const start = ofVariant.find((view) => rules.every(([key, value]) => view.rules[key] === value));
  const colour = wish.colour === "random" ? (Math.random() < 0.5 ? "white" : "black") : wish.colour;
  const seconds = timing?.move_seconds ?? timing?.total_seconds ?? 0;
  const timed = seconds >= 1 && Object.entries(timing ?? {}).every(([key, value]) => Number(value) >= 0 && Number(value) <= longest[key]);
  if (!start || wish.position || !(timing === null || timed) || !(colour === "white" || colour === "black")) return;
  if (opponent !== "human" && !levels.includes(opponent)) return;

  const bytes = crypto.getRandomValues(new Uint8Array(9));
  const id = btoa(String.fromCharCode(...bytes)).replaceAll("+", "-").replaceAll("/", "_");
  const game = { ...structuredClone(start), id, created: Date.now(), updated: Date.now() };
  if (timing) {
    const sides = { white: 1000 * seconds, black: 1000 * seconds, running: null };
    game.clock = { move_seconds: null, total_seconds: null, increment_seconds: 0, ...timing, ...sides };
  }
  if (opponent !== "human") {
    Object.assign(game.players[colour === "white" ? "black" : "white"] ?? {}, { level: opponent, present: true });
    game.you = [colour];
  }
  return { game, wish: { ...wish, colour } };
}
