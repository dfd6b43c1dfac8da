/** Hearing of a tournament's changes, through lost connections and a sleeping phone. */

import * as backend from "../api/backend.js";
import { pause } from "../core/time.js";

/** @import { TournamentSummaryView as Summary, TournamentView as Tournament } from "../api/schema.js" */

const RETRY = 1500;
const BREATH = 700;

/**
 * @param {string} id
 * @param {(summary: Summary | null) => void} hear null once the tournament has been deleted
 * @param {AbortSignal} signal
 */
export function watchSummary(id, hear, signal) {
  /** @type {ReturnType<typeof backend.watchTournament> | undefined} */
  let channel;
  let timer = 0;
  function end() {
    clearTimeout(timer);
    channel?.close();
  }
  function connect() {
    end();
    if (signal.aborted) return;
    channel = backend.watchTournament(id, {
      hear,
      closed: (gone) => (gone ? hear(null) : (timer = setTimeout(connect, RETRY))),
    });
  }
  // A sleeping phone's socket dies without a word.
  document.addEventListener("visibilitychange", () => document.hidden || connect(), { signal });
  addEventListener("online", connect, { signal });
  signal.addEventListener("abort", end);
  connect();
}

/**
 * Hand on each newer version of the whole tournament, but not so often that a large one floods.
 * @param {Tournament} first
 * @param {(tournament: Tournament) => void} show
 * @param {() => void} gone
 * @param {AbortSignal} signal
 * @returns {(tournament: Tournament) => void} takes a version that an action has answered with
 */
export function watchWhole(first, show, gone, signal) {
  let [shown, heard, busy] = [first.version, first.version, false];

  /** @param {Tournament} tournament */
  function take(tournament) {
    if (tournament.version < shown || signal.aborted) return;
    shown = tournament.version;
    show(tournament);
  }

  async function catchUp() {
    if (busy) return;
    busy = true;
    while (heard > shown && !signal.aborted) {
      await backend.getTournament(first.id).then(take, () => {});
      await pause(BREATH);
    }
    busy = false;
  }

  /** @param {Summary | null} summary */
  function hear(summary) {
    if (!summary) return gone();
    heard = summary.version;
    catchUp();
  }

  watchSummary(first.id, hear, signal);
  return take;
}
