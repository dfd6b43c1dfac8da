/** Has finished games reviewed while a page is open on which no move can be made. */

import * as backend from "../api/backend.js";
import { pause } from "../core/time.js";

const PAUSES = { settling: 600, disturbed: 2500, busy: 5000 };

/**
 * Review one game after another, until none is left or the signal aborts. A failure is not shown,
 * since the next such page tries again.
 * @param {AbortSignal} signal
 * @param {() => unknown} [onReviewed]
 */
export async function reviewWhileIdle(signal, onReviewed) {
  let attempt = new AbortController();
  // Without a server, what a click asks for would have to take turns with the review.
  const giveWay = () => attempt.abort();
  for (const type of ["click", "change"]) {
    document.addEventListener(type, giveWay, { capture: true, signal });
  }
  signal.addEventListener("abort", giveWay);
  for (let left = 1; left > 0 && !signal.aborted; ) {
    const wait = attempt.signal.aborted ? PAUSES.disturbed : PAUSES.settling;
    attempt = new AbortController();
    await pause(wait);
    if (attempt.signal.aborted || document.hidden) continue;
    try {
      await backend.reviewNext((message) => (left = message.left ?? left), attempt.signal);
      await onReviewed?.();
    } catch (error) {
      if (attempt.signal.aborted) continue;
      if (/** @type {{code?: string}} */ (error).code !== "engine-busy") return;
      await pause(PAUSES.busy);
    }
  }
}
