/** The worker in which Python answers the page. `_browser/session.py` reads its messages. */

import { announce, get, urgently } from "./downloads.js";
import { mountPacks } from "./packs.js";
import { startPython } from "./python.js";
import { loadSearch } from "./search.js";
import { openStorage } from "./storage.js";
import { tables } from "./tables.js";

/** Announces a share to the nearest fiftieth, since the page draws each anew. @param {string} name */
function gauge(name) {
  /** @type {number | null} */
  let shown = null;
  return (/** @type {number | null} */ share) => {
    if (shown !== (shown = share && Math.round(share * 50) / 50)) announce({ [name]: shown });
  };
}

async function start() {
  const ask = openStorage({
    changed: (games) => deliver({ type: "changed", games }),
    troubled: (trouble) => announce({ trouble }),
  });
  const opening = ask('["get", "games", []]'); // The database opens while Python starts.
  const search = () => loadSearch((name) => get(`offline/${name}`), (hiring) => postMessage(hiring, { transfer: [hiring.line] }));
  const [{ pyodide, packs }, hire] = await urgently(() => Promise.all([startPython(gauge("loaded")), search()]));
  const files = mountPacks(pyodide.FS, packs, gauge("fetched"));
  const receive = pyodide.pyimport("merels._browser.start").start(ask, postMessage.bind(globalThis), files, hire);
  pyodide.pyimport("merels._browser.tables").connect(tables);
  await opening;
  announce({ started: true });
  setTimeout(() => deliver({ type: "tidy" }), 10_000);
  return receive;
}

const started = start();
started.catch((error) => announce({ failed: error instanceof TypeError ? "no-connection" : `${error}` }));

/**
 * @param {object} message
 * @param {Uint8Array} [body]
 */
function deliver(message, body) {
  started.then((receive) => receive(JSON.stringify(message), body), () => {});
}

onmessage = ({ data: { body, ...message } }) => deliver(message, body);
