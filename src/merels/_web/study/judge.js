/** Asking the coach about one move. */

import * as backend from "../api/backend.js";

/** @import { Mistake, Start, Tables, Worth } from "./types.js" */

/**
 * What the last of these moves is worth, and the case against it.
 * @param {Start} start
 * @param {string[]} moves
 * @param {AbortSignal} [signal]
 * @param {() => void} [onPreparing] the engine is still being compiled
 */
export async function judge(start, moves, signal, onPreparing) {
  const answer = /** @type {{worth: Worth, mistake: Mistake | null, tables: Tables}} */ ({});
  const hear = (/** @type {any} */ message) =>
    message.preparing ? onPreparing?.() : Object.assign(answer, message);
  await backend.coach({ ...start, moves }, hear, signal);
  return answer;
}
