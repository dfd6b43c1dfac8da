/** The page's end of the worker: it starts the worker, and hands each message to whoever awaits it. */

import { fileUrl, reload } from "../core/addresses.js";
import { reloadIfReplaced } from "../core/files.js";

/**
 * @typedef {object} Reply one of these fields, of which any but `part` comes last
 * @property {any} [part]
 * @property {any} [answer]
 * @property {{code: string}} [error]
 * @property {string} [failed] why the worker has ended
 */

/** What status.js shows. Each change is followed by a "change" event on `changes`. */
export const state = {
  started: false,
  /** Whether the visitor has asked for something that Python must answer. */
  awaited: false,
  /** The share of Python that has been downloaded. */
  loaded: 0,
  /** @type {number | null} the same for a file that Python waits for */
  fetched: null,
  /** @type {import("./storage.js").Trouble | undefined} */
  trouble: undefined,
  /** @type {"coming" | "ready" | "failed" | "impossible"} whether the site works with no network */
  offline: "coming",
  installable: false,
};
export const changes = new EventTarget();

/** @type {Map<number, (reply: Reply) => void>} */
const listeners = new Map();
/** @type {Worker | undefined} */
let worker;
let lastId = 0;

/** @param {Partial<typeof state>} news */
export function note(news) {
  Object.assign(state, news);
  changes.dispatchEvent(new Event("change"));
}

/** Settles when Python is first up. */
export const started = new Promise((resolve) => changes.addEventListener("change", () => state.started && resolve(null)));

/** The next message starts another worker. @param {string} cause */
async function fail(cause) {
  worker?.terminate();
  await reloadIfReplaced();
  worker = undefined;
  note({ started: false, awaited: false, loaded: 0, fetched: null });
  if (cause !== "no-connection") console.error(cause);
  const waiting = [...listeners.values()];
  listeners.clear();
  for (const hear of waiting) hear({ failed: cause });
}

/** @param {string} url @param {WorkerOptions} [options] */
function startWorker(url, options) {
  const one = new Worker(url, options);
  one.onerror = (event) => fail(event.message ?? "no-connection");
  return one;
}

/** @param {MessageEvent<string | import("./search.js").Hiring>} event */
function receive({ data }) {
  if (typeof data !== "string") return startWorker(data.url).postMessage(data, [data.line]);
  const { id, news, ...reply } = JSON.parse(data);
  // A reload would lose what could not be stored.
  if (news?.missed) return state.trouble || reloadIfReplaced();
  if (news) return news.failed ? fail(news.failed) : note(news);
  const hear = listeners.get(id);
  if (!("part" in reply)) listeners.delete(id);
  hear?.(reply);
}

/** @param {boolean} hidden */
const tellSight = (hidden) => worker?.postMessage({ type: "hidden", since: hidden ? Date.now() : null });
const isHidden = () => document.hidden || document.visibilityState === "hidden";

export function start() {
  if (!worker) {
    worker = startWorker(fileUrl("offline/worker.js"), { type: "module" });
    worker.onmessage = receive;
    if (isHidden()) tellSight(true);
  }
  return worker;
}

/**
 * Begin a request or a channel.
 * @param {object} message
 * @param {(reply: Reply) => void} hear
 */
export function begin(message, hear) {
  const id = ++lastId;
  listeners.set(id, hear);
  start().postMessage({ id, ...message });
  return {
    /** @param {object} more */
    say: (more) => worker?.postMessage({ id, ...more }),
    /** @param {"abort" | "close"} type */
    end(type) {
      listeners.delete(id);
      worker?.postMessage({ id, type });
    },
  };
}

for (const type of ["visibilitychange", "resume"]) {
  document.addEventListener(type, () => tellSight(isHidden()));
}
document.addEventListener("freeze", () => tellSight(true));
// Safari freezes a page that is left, for the sake of Back. A transaction that its worker had open
// would then block every later page for good. So the page begins anew, as in other browsers.
addEventListener("pagehide", ({ persisted }) => {
  if (!persisted || state.trouble) return tellSight(true);
  worker?.terminate();
  addEventListener("pageshow", reload);
});
addEventListener("pageshow", ({ persisted }) => persisted && tellSight(isHidden()));
