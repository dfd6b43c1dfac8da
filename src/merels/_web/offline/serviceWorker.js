/**
 * Keeps one whole version of the site, and serves it with or without a network.
 *
 * A version's files lie in a folder named for their digest, so that no two versions can mix. A new
 * version is used once all of it is here, from the next load on. An old one stays for as long as
 * a page of it is open. The build puts this file at the site's top, after a line that sets BUILD.
 */

/** @type {{version: string, files: Record<string, string>}} each file's digest, as `integrity` takes it */
// @ts-expect-error
const { version, files } = BUILD;
const worker = /** @type {any} */ (globalThis);
const ROOT = new URL("./", location.href).href;
const PREFIX = `merels ${ROOT} `;
const AT_ONCE = 3;
const LINE = "merels line";
/** @type {Record<string, string>} The types of the files that are kept inflated, for `python.js`. */
const COMPRESSED = {
  "python/memory.bin": "application/octet-stream",
  "python/runtime.bin": "application/wasm",
  "python/script.bin": "text/javascript",
};

const ourCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));

/**
 * Download with the lock that `downloads.js` takes away for what a player waits for, and then again.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} download
 * @returns {Promise<T>}
 */
async function givingWay(download) {
  const stop = new AbortController();
  try {
    return await navigator.locks.request(LINE, { mode: "shared" }, () => download(stop.signal));
  } catch (error) {
    stop.abort();
    if (/** @type {Error} */ (error).name !== "AbortError") throw error;
    return givingWay(download);
  }
}

/**
 * A file from a version that is already here, if it has not changed since, or from the network.
 * @param {string} path
 * @param {string[]} kept the names of our caches
 */
async function obtain(path, kept) {
  const digest = files[path];
  for (const cacheName of kept) {
    const url = `${ROOT}${cacheName.slice(PREFIX.length)}/${path}`;
    const found = await caches.match(url, { cacheName });
    if (found?.headers.get("X-Digest") === digest) return found;
  }
  // Some hosts add a line of their own to every page.
  const integrity = path.endsWith(".html") ? "" : digest;
  return givingWay(async (signal) => {
    const response = await fetch(`${ROOT}${version}/${path}`, { integrity, signal });
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "", "X-Digest": digest };
    if (!(path in COMPRESSED)) return new Response(await response.blob(), { headers });
    const inflated = await new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).blob();
    return new Response(inflated, { headers: { ...headers, "Content-Type": COMPRESSED[path], "X-Inflated": "yes" } });
  });
}

/** What an interrupted attempt has fetched is kept for the next. */
async function install() {
  const cache = await caches.open(PREFIX + version);
  const kept = await ourCaches();
  const paths = Object.keys(files);
  const work = async () => {
    for (let path; (path = paths.pop()); ) {
      await cache.put(`${ROOT}${version}/${path}`, await obtain(path, kept));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  await worker.skipWaiting();
}

/** Each open page holds a lock that is named as its version's cache is. */
async function forgetUnused() {
  const { held = [] } = await navigator.locks.query();
  const names = await ourCaches();
  // Caches are listed as they were made, so any after ours is an update, which may have been cut off.
  const older = names.slice(0, names.indexOf(PREFIX + version));
  const used = held.map(({ name }) => name);
  await Promise.all(older.filter((name) => !used.includes(name)).map((name) => caches.delete(name)));
}

/** @param {Request} request */
async function serve(request) {
  const { origin, pathname } = new URL(request.url);
  const path = (origin + pathname).slice(ROOT.length) || "index.html";
  const url = ROOT + (path in files ? `${version}/${path}` : path);
  return (await caches.match(url)) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  const ours = request.url.startsWith(ROOT) && !request.url.startsWith(`${ROOT}tables/`);
  if (request.method === "GET" && ours) event.respondWith(serve(request));
};

/** A page asks whether all is here. Whatever the browser has cleared away since is fetched again. */
worker.onmessage = (/** @type {any} */ event) => {
  const check = async () => {
    const stored = await (await caches.open(PREFIX + version)).keys();
    if (stored.length < Object.keys(files).length) await install();
    await worker.clients.claim();
    event.source.postMessage("ready");
    await forgetUnused();
  };
  event.waitUntil(check().catch(() => event.source.postMessage("failed")));
};
