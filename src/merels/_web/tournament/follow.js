/** Takes a player to their board when a round starts, from whichever page they are on. */

import { here } from "../core/addresses.js";
import { recall, remember } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { play } from "../core/sound.js";
import { watchSummary } from "./watch.js";

/** The result of a match's first game stays on screen this long. */
const BETWEEN_GAMES = 5000;

let following = { id: "", stop: new AbortController() };

/** @param {string} id of the tournament in which this browser's visitor plays */
export function followTournament(id) {
  if (following.id === id) return;
  following.stop.abort();
  const { stop } = (following = { id, stop: new AbortController() });
  remember("tournament", id);
  // Whoever has left their board on purpose is not sent back by a reload.
  let sentTo = recall("tournamentGame", "");
  let playing = false;

  /** @param {string} game */
  function go(game) {
    const { path } = here();
    if (game !== sentTo || path === `/game/${game}` || path.endsWith("/screen")) return;
    remember("tournamentGame", game);
    play("notify");
    navigate(`/game/${game}`);
  }

  /** @param {import("../api/schema.js").TournamentSummaryView | null} summary */
  function hear(summary) {
    if (!summary?.you.nickname || summary.status === "over") {
      stop.abort();
      following.id = "";
      return remember("tournament", "");
    }
    const { game } = summary.you;
    if (game && game !== sentTo) setTimeout(go, playing ? BETWEEN_GAMES : 0, (sentTo = game));
    playing = game !== null;
  }

  watchSummary(id, hear, stop.signal);
}
