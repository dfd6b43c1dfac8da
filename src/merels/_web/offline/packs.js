/** Python's files, which come in packs when they are first opened. `_browser/packs.py` is the other end. */

import { announce, counted, get, urgently, urlOf } from "./downloads.js";

/** @typedef {Record<string, [path: string, size: number][]>} Index the files of each pack, in their order */
/** @typedef {{done: Promise<boolean>, stop: AbortController, users: number, loaded: number, size: number}} Download */

const EIO = 29;

/** The page then looks whether its version has left the host. */
const missed = () => announce({ missed: true });

// While it waits in `getNow`, Safari tells Pyodide of garbage, in the middle of Python's read.
globalThis.FinalizationRegistry = new Proxy(FinalizationRegistry, {
  construct: (Registry, [release]) => new Registry((held) => setTimeout(release, 0, held)),
});

/**
 * The last resort, for a read that could not be repeated and so cannot wait for a promise.
 * @param {string} name
 */
function getNow(name) {
  const request = new XMLHttpRequest();
  request.open("GET", urlOf(`python/${name}`), false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`failed to fetch ${name}`);
  return /** @type {ArrayBuffer} */ (request.response);
}

/**
 * Make the files.
 * @param {any} FS
 * @param {Index} index
 * @param {(share: number | null) => void} report how far the downloads are, or null once there is none
 */
export function mountPacks(FS, index, report) {
  /** @type {Record<string, ArrayBuffer>} */
  const fetched = {};
  /** @type {Map<string, string>} */
  const packOf = new Map();
  /** @type {Map<string, Download>} */
  const downloads = new Map();

  for (const [name, files] of Object.entries(index)) {
    const folder = files[0][0].replace(/\/[^/]+$/, "");
    FS.mkdirTree(folder);
    const parent = FS.lookupPath(folder).node;
    let end = 0;
    for (const [path, size] of files) {
      const start = end;
      end += size;
      const read = () => {
        try {
          return new Uint8Array((fetched[name] ??= getNow(name)), start, size);
        } catch {
          missed();
          throw new FS.ErrnoError(EIO);
        }
      };
      const base = path.slice(folder.length + 1);
      const node = parent.contents[base] ?? parent.node_ops.mknod(parent, base, 0o100444, 0);
      Object.defineProperties(node, { usedBytes: { value: size }, contents: { get: read } });
      packOf.set(path, name);
    }
  }

  function tell() {
    const sum = (/** @type {"loaded" | "size"} */ field) =>
      [...downloads.values()].reduce((total, one) => total + one[field], 0);
    report(downloads.size ? sum("loaded") / sum("size") : null);
  }

  /** @param {string} name */
  function begin(name) {
    const stop = new AbortController();
    const take = async () => {
      const body = counted(await get(`python/${name}`, stop.signal), (bytes) => ((download.loaded += bytes), tell()));
      const bytes = await new Response(body).arrayBuffer();
      if (bytes.byteLength === size) fetched[name] = bytes;
      return name in fetched;
    };
    const size = index[name].reduce((total, [, bytes]) => total + bytes, 0);
    const done = urgently(take).catch(() => false);
    done.then((whole) => whole || stop.signal.aborted || missed());
    /** @type {Download} */
    const download = { done, stop, users: 0, loaded: 0, size };
    downloads.set(name, download);
    tell();
    return download;
  }

  return {
    /** The pack that must come before a file can be read, if any. @param {string} path */
    lacking(path) {
      const name = packOf.get(path);
      return name && !fetched[name] ? name : "";
    },
    /** The download ends early once all who asked for it have left. @param {string} name */
    fetch(name) {
      const download = downloads.get(name) ?? begin(name);
      download.users++;
      const leave = () => {
        if (--download.users) return;
        download.stop.abort();
        downloads.delete(name);
        tell();
      };
      return { done: download.done, leave };
    },
  };
}
