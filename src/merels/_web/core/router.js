/** Shows the page that the address names, and follows links without loading the shell again. */

import * as backend from "../api/backend.js";
import { ApiError, explain } from "../api/errors.js";
import { reloadIfReplaced } from "./files.js";
import { DOOR, ROUTES } from "../routes.js";
import { addressIn, here, hereWith, hrefOf, SERVERLESS } from "./addresses.js";
import { closeDialogs, pageLink } from "./controls.js";
import { fill, h, own } from "./dom.js";
import { loadAreas, setLanguage, t } from "./i18n.js";

/**
 * What a page's `mount` is handed. It answers with the page's content.
 * @typedef {object} Visit
 * @property {Record<string, string>} params the ":name" segments of the path
 * @property {URLSearchParams} query
 * @property {import("../api/schema.js").CatalogueView} catalogue
 * @property {AbortSignal} signal aborts when the visitor leaves
 * @property {(title: string) => void} setTitle
 * @property {(redraw: () => void) => void} onLanguage without one, a new language mounts anew
 */

const main = /** @type {HTMLElement} */ (document.getElementById("main"));
let visit = new AbortController();
/** @type {(() => void) | undefined} */
let redraw;
let drawFrame = () => {};
let shownAddress = "";
let [pageTitle, waiting] = ["Merels", 0];

function showTitle(title = pageTitle) {
  pageTitle = title;
  document.title = waiting ? `(${waiting}) ${title}` : title;
}

/** @param {number} count of the games that wait for the visitor, shown before every page's title */
export function countInTitle(count) {
  waiting = count;
  showTitle();
}
/** @type {Map<string, number>} how far each address was scrolled when it was left */
const places = new Map();

/**
 * The browser tells of a file that it could not fetch with a TypeError.
 * @param {unknown} error
 * @returns {Promise<never>}
 */
async function unreachable(error) {
  if (!(error instanceof TypeError && /fetch|load|import/i.test(error.message))) throw error;
  await reloadIfReplaced();
  throw new ApiError("no-connection");
}

function findRoute() {
  const { path } = here();
  for (const route of ROUTES) {
    const found = new RegExp(`^${route.path.replace(/:(\w+)/g, "(?<$1>[^/]+)")}$`).exec(path);
    if (found && route.server && SERVERLESS) throw new ApiError("needs-server");
    if (found) return { route, params: { ...found.groups } };
  }
  throw new ApiError("no-page");
}

/** @param {AbortSignal} signal */
const mountHere = async (signal) =>
  mountPage(findRoute(), signal).catch((error) => {
    if (error.code !== "invitation-needed") throw error;
    return mountPage({ route: DOOR, params: {} }, signal);
  });

/**
 * @param {ReturnType<typeof findRoute>} found
 * @param {AbortSignal} signal
 */
async function mountPage({ route, params }, signal) {
  const [page, known] = await Promise.all([
    import(`../pages/${route.page}.js`),
    backend.catalogue(),
    route.open || backend.identify(),
    loadAreas(route.areas ?? []),
  ]).catch(unreachable);
  signal.throwIfAborted();
  /** @type {Visit} */
  const handed = {
    params,
    query: here().query,
    catalogue: known,
    signal,
    setTitle: (title) => signal.aborted || showTitle(`${title} · Merels`),
    onLanguage: (handler) => signal.aborted || (redraw = handler),
  };
  return page.mount(handed);
}

/** @param {unknown} error */
export function failurePage(error) {
  showTitle("Merels");
  // The target makes it a fresh load, which forgets any module that failed to arrive.
  const home = pageLink("/", t("common.home"), { class: "button primary", target: "_self" });
  const words = [h("h1", {}, t("common.sorry")), h("p", { role: "alert" }, explain(error))];
  return h("div", { class: "page narrow" }, h("div", { class: "empty" }, words, home));
}

/** Mount the page of the current address, again if it is already shown. */
export async function refresh() {
  visit.abort();
  closeDialogs();
  // The page that was left stays in sight until the next is there, but nothing behind it answers.
  main.firstElementChild?.setAttribute("inert", "");
  const { signal } = (visit = new AbortController());
  redraw = undefined;
  places.set(shownAddress, scrollY);
  shownAddress = hereWith();
  drawFrame();
  const content = await mountHere(signal).catch((error) => signal.aborted || failurePage(error));
  if (!signal.aborted) fill(main, own(content));
}

/**
 * @param {string} address
 * @param {{replace?: boolean}} [options]
 */
export async function navigate(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", hrefOf(address));
  await refresh();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
}

/**
 * Change the address, and leave the page as it is.
 * @param {string} address
 */
export function replaceAddress(address) {
  history.replaceState(null, "", hrefOf(address));
  shownAddress = hereWith();
}

export const focusMain = () => main.focus();

/** @param {string} code */
export async function switchLanguage(code) {
  await setLanguage(code).catch(unreachable);
  replaceAddress(hereWith({ lang: null }));
  if (!redraw) return refresh();
  drawFrame();
  redraw();
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const plain = !(event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!link || !plain || event.defaultPrevented) return;
  const address = addressIn(link);
  if (!address || link.target || link.hasAttribute("download")) return;
  event.preventDefault();
  navigate(address);
}

/** @param {() => void} frame draws what surrounds every page */
export function startRouter(frame) {
  drawFrame = frame;
  document.addEventListener("click", followLink);
  // The browser would scroll before the page is there.
  history.scrollRestoration = "manual";
  addEventListener("popstate", async () => {
    const address = hereWith();
    if (address === shownAddress) return;
    await refresh();
    if (address === shownAddress) scrollTo(0, places.get(address) ?? 0);
  });
  refresh();
}
