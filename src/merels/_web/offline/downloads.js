/** The worker's downloads. What a player waits for goes ahead of those for offline play. */

/** The service worker holds this lock while it downloads, and stops when it is taken away. */
const LINE = "merels line";

let waiting = 0;
let leaveLine = () => {};

/**
 * Have the network to oneself for a while.
 * @template T
 * @param {() => Promise<T>} work
 */
export async function urgently(work) {
  if (!waiting++) {
    const left = new Promise((resolve) => (leaveLine = () => resolve(null)));
    navigator.locks?.request(LINE, { steal: true }, () => left).catch(() => {});
  }
  try {
    return await work();
  } finally {
    if (!--waiting) leaveLine();
  }
}

/** @param {object} news for bridge.js */
export const announce = (news) => postMessage(JSON.stringify({ news }));

/** @param {string} name a path in the version's folder */
export const urlOf = (name) => new URL(`../${name}`, import.meta.url).href;

/**
 * A file of this version. A worker that is older than the service worker may not be served by that,
 * so it looks on the device by itself.
 * @param {string} name
 * @param {AbortSignal} [signal]
 */
export async function get(name, signal) {
  const kept = await globalThis.caches?.match(urlOf(name)).catch(() => undefined);
  return kept ?? checked(await fetch(urlOf(name), { signal }));
}

/** @param {Response} response */
export function checked(response) {
  if (!response.ok) throw new TypeError(`failed to fetch ${response.url}: ${response.status}`);
  return response;
}

/**
 * The body of a response, as it comes.
 * @param {Response} response
 * @param {(bytes: number) => void} count
 */
export function counted({ body }, count) {
  const transform = (/** @type {Uint8Array} */ chunk, /** @type {TransformStreamDefaultController} */ stream) => {
    count(chunk.length);
    stream.enqueue(chunk);
  };
  return /** @type {ReadableStream} */ (body).pipeThrough(new TransformStream({ transform }));
}
