/** Having the service worker keep the site, and offering to put it on the home screen. */

import { fileUrl } from "../core/addresses.js";
import { note, started, state } from "./bridge.js";

const FOLDER = new URL(fileUrl(""));
const ROOT = new URL("../", FOLDER).href;
const VERSION = FOLDER.href.slice(ROOT.length, -1);

/** @type {(Event & {prompt(): Promise<unknown>}) | undefined} */
let invitation;

// The service worker keeps this version's files for as long as this is held.
navigator.locks?.request(`merels ${ROOT} ${VERSION}`, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

/** A newer version that is all here serves as well, since the next load would be of that one. */
async function keep() {
  const workers = navigator.serviceWorker;
  const ask = () => workers.controller?.postMessage("check");
  workers.onmessage = ({ data }) => note({ offline: data });
  workers.oncontrollerchange = ask;
  ask();
  // Without a network this fails too, and what is already kept goes on serving.
  const registration = await workers.register(`${ROOT}serviceWorker.js`).catch((error) => {
    if (!workers.controller) throw error;
  });
  if (workers.controller) return;
  // After a forced reload there is a service worker, which must be asked to serve this page.
  registration?.active?.postMessage("check");
  const coming = registration?.installing;
  coming?.addEventListener("statechange", () => {
    if (coming.state === "redundant" && !workers.controller) note({ offline: "failed" });
  });
}

const tryToKeep = () => keep().catch(() => note({ offline: navigator.serviceWorker ? "failed" : "impossible" }));

// The first game has the network to itself.
started.then(() => {
  tryToKeep();
  addEventListener("online", () => state.offline === "ready" || tryToKeep());
});

addEventListener("beforeinstallprompt", (event) => {
  invitation = /** @type {typeof invitation} */ (event);
  note({ installable: true });
});

/** Have the browser ask whether to install the site. It does so once. */
export async function install() {
  note({ installable: false });
  await invitation?.prompt();
}
