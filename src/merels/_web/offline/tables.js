/**
 * The network and the cache through which Python reads published tables. It checks every byte.
 * `_browser/tables.py` is the other end.
 */

import { urgently } from "./downloads.js";
import { result } from "./storage.js";

const AT_ONCE = 12;
const STORE = "kept";

/**
 * A body of at most so many bytes. The rest of a longer one is never downloaded.
 * @param {Response} response
 * @param {number} most
 */
async function bodyOf(response, most) {
  const bytes = new Uint8Array(most);
  const reader = /** @type {ReadableStream} */ (response.body).getReader();
  let length = 0;
  for (let part; !(part = await reader.read()).done; length += part.value.length) {
    if (length + part.value.length > most) throw new Error("the host sends more than it was asked for");
    bytes.set(part.value, length);
  }
  return bytes.subarray(0, length);
}

/**
 * @param {[url: string, start: number | null, end: number]} span with no start, a whole file of at most `end` bytes
 * @param {AbortSignal} signal
 */
async function read([url, start, end], signal) {
  const whole = start === null;
  const response = await fetch(url, {
    headers: whole ? {} : { Range: `bytes=${start}-${end - 1}` },
    // Through the HTTP cache, the ranges of one file would wait for each other.
    cache: whole ? "no-cache" : "no-store",
    redirect: "error",
    credentials: "same-origin",
    referrerPolicy: "no-referrer",
    signal,
  });
  if (response.status === (whole ? 200 : 206)) return bodyOf(response, end - (start ?? 0));
  if (!whole && [404, 416].includes(response.status)) return new Uint8Array();
  throw new Error(response.ok ? "the host ignores ranges" : `the host answers ${response.status}`);
}

/**
 * Start requests. `done` gives their bodies, or the cause of the first failure, which ends the rest.
 * @param {string} listed the spans, in JSON
 * @param {number} seconds for each request
 */
function download(listed, seconds) {
  const spans = JSON.parse(listed);
  const all = new AbortController();
  const waiting = spans.entries();
  /** @type {Uint8Array[]} */
  const bodies = [];
  const work = async () => {
    for (const [at, span] of waiting) {
      const timer = setTimeout(() => all.abort(new Error("the host is too slow")), 1000 * seconds);
      bodies[at] = await read(span, all.signal).finally(() => clearTimeout(timer));
    }
  };
  const done = urgently(() => Promise.all(Array.from({ length: AT_ONCE }, work))).then(
    () => bodies,
    (error) => `${error.message}`,
  );
  return { done, leave: () => all.abort() };
}

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** A database of its own, since losing it loses nothing. @param {IDBTransactionMode} mode */
async function kept(mode) {
  if (!connection) {
    const request = indexedDB.open("merels-tables");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE).createIndex("mark", "mark");
    connection = result(request);
  }
  const database = await connection;
  database.onversionchange = () => database.close();
  return database.transaction(STORE, mode, { durability: "relaxed" }).objectStore(STORE);
}

/** @param {string} listed keys, in JSON @returns {Promise<string>} the texts that are kept, by key */
async function recall(listed) {
  const store = await kept("readonly");
  const entry = async (/** @type {string} */ key) => [key, (await result(store.get(key)))?.text];
  return JSON.stringify(Object.fromEntries(await Promise.all(JSON.parse(listed).map(entry))));
}

/**
 * A row's mark counts all that was ever added up to it, so the oldest rows are found without a sum.
 * @param {string} listed texts by key, in JSON
 * @param {number} most
 */
async function keep(listed, most) {
  const store = await kept("readwrite");
  const marks = store.index("mark");
  let mark = Number((await result(marks.openKeyCursor(null, "prev")))?.key ?? 0);
  for (const [key, text] of Object.entries(JSON.parse(listed))) {
    store.put({ mark: (mark += key.length + text.length), text }, key);
  }
  for (const key of await result(marks.getAllKeys(IDBKeyRange.upperBound(mark - most)))) store.delete(key);
}

/** Without a cache, blocks are fetched again. @param {string} fallback */
const failing = (fallback) => () => ((connection = undefined), fallback);

export const tables = {
  /** The build puts the address here, which may be relative to the version's folder, or empty. */
  address: "%TABLES%",
  base: new URL("../", import.meta.url).href,
  download,
  recall: (/** @type {string} */ listed) => recall(listed).catch(failing("{}")),
  keep: (/** @type {string} */ listed, /** @type {number} */ most) => void keep(listed, most).catch(failing("")),
};
