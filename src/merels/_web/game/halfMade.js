/** A mill that awaits its removal, kept over a reload or a look at an earlier position. */

import { recall, remember } from "../core/prefs.js";
import { lastFrame } from "./status.js";

/** @import { GameView as Game } from "../api/schema.js" */

/** @param {Game} game */
const placeOf = (game) => `${game.id} ${game.frames.length} ${lastFrame(game).position}`;

/** @param {Game} game The clicks that were made in its present position. */
export function halfMade(game) {
  const { place, clicks } = recall("halfMade", { place: "", clicks: /** @type {string[]} */ ([]) });
  return place === placeOf(game) ? clicks : [];
}

/**
 * @param {Game} game
 * @param {import("../board/entry.js").Entry} entry
 */
export function keepHalfMade(game, { origin, target, removals, removable }) {
  if (target && removable.length) {
    remember("halfMade", { place: placeOf(game), clicks: [origin ?? [], target, removals].flat() });
  } else if (halfMade(game).length) remember("halfMade", null);
}
