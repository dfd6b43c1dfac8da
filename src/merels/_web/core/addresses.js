/**
 * The router's view of the address bar, and the only module that knows where the page is served.
 * Everywhere else an address is a path of routes.js with its query, such as "/analysis?ply=3".
 */

/** Whether this is the edition that runs in the browser alone, from a plain web host. */
export const SERVERLESS = "serverless" in document.documentElement.dataset;

/** A plain host knows only the shell's own path, so there an address follows a "#". */
const SHELL = SERVERLESS ? location.pathname : "/";

/**
 * The `href` of a link to an address.
 * @param {string} address
 */
export const hrefOf = (address) =>
  !SERVERLESS ? address : address === "/" ? SHELL : `${SHELL}#${address}`;

/**
 * An address in full, to hand on to another person.
 * @param {string} address
 */
export const urlOf = (address) => new URL(hrefOf(address), location.href).href;

/**
 * The address that a link leads to, or null if it leads out of the page. A server reads the form
 * with "#" too, so that one link opens on either.
 * @param {HTMLAnchorElement | Location} link
 */
export function addressIn({ origin, pathname, search, hash }) {
  if (origin !== location.origin || (SERVERLESS && pathname !== SHELL)) return null;
  if (pathname === SHELL && hash.startsWith("#/")) return hash.slice(1);
  return (SERVERLESS ? "/" : pathname) + search + hash;
}

/** The parts of the address that is shown. */
export function here() {
  const { pathname, searchParams, hash } = new URL(location.origin + (addressIn(location) ?? "/"));
  // The language may stand before the "#" too.
  const language = new URLSearchParams(location.search).get("lang");
  if (language && !searchParams.has("lang")) searchParams.set("lang", language);
  return { path: pathname.replace(/(.)\/$/, "$1"), query: searchParams, fragment: hash.slice(1) };
}

/**
 * The address that is shown, with these parameters set, or removed by null.
 * @param {Record<string, string | null>} [changes]
 */
export function hereWith(changes = {}) {
  const { path, query, fragment } = here();
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) query.delete(name);
    else query.set(name, value);
  }
  return path + (`${query}` && `?${query}`) + (fragment && `#${fragment}`);
}

/**
 * Where one of the page's own files is.
 * @param {string} name such as "assets/icon.svg"
 */
export const fileUrl = (name) => new URL(`../${name}`, import.meta.url).href;

export const reload = () => location.reload();
