/**
 * Starts Python from the memory that it had, with Merels imported, when the site was built.
 * `tools/site/snapshot.mjs` took that snapshot.
 */

import { checked, counted, get, urlOf } from "./downloads.js";
import { PAGE_BYTES, toggleFresh, trampolineAt, watchingFreshMemory } from "./snapshot.js";

/**
 * What the build says of its files, in python/contents.json.
 * @typedef {object} Contents
 * @property {object} lock what Pyodide wants to know of its own release
 * @property {number} size of the files that Python needs to start
 * @property {{header: number[], pages: number[], size: number}} memory which pages memory.bin holds, of how many
 * @property {import("./packs.js").Index} packs
 */

/**
 * A file that the build compressed, since a plain host may not. The service worker keeps it
 * inflated, which spares each later visit that work.
 * @param {string} name
 * @param {string} type
 * @param {(bytes: number) => void} count
 */
async function inflated(name, type, count) {
  const response = checked(await fetch(urlOf(`python/${name}`)));
  if (response.headers.has("X-Inflated")) return response;
  const bytes = counted(response, count).pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes, { headers: { "Content-Type": type } });
}

/**
 * Pyodide's `createPyodideModule`, made to put the snapshot in place.
 * @param {(settings: any) => Promise<unknown>} createModule
 * @param {Contents["memory"]} memory
 * @param {Promise<ArrayBuffer>} arriving its pages
 */
const restoring = (createModule, { pages: numbers, size }, arriving) => async (/** @type {any} */ settings) => {
  const pages = new Uint8Array(await arriving);
  /** @type {any} */
  const module = await watchingFreshMemory(createModule, (memory) => {
    memory.grow(size - memory.buffer.byteLength / PAGE_BYTES);
    toggleFresh(pages, numbers, memory.buffer);
  })(settings);
  const trampoline = module.HEAP32[trampolineAt(module)];
  numbers.forEach((number, place) =>
    module.HEAPU8.set(pages.subarray(place * PAGE_BYTES, (place + 1) * PAGE_BYTES), number * PAGE_BYTES),
  );
  module.HEAP32[trampolineAt(module)] = trampoline;
  // Pyodide keeps its options, and with them megabytes that are of no more use.
  structuredClone(null, { transfer: [pages.buffer] });
  return module;
};

/** @param {(share: number) => void} report how much of the download is done */
export async function startPython(report) {
  let [loaded, total] = [0, Infinity];
  const count = (/** @type {number} */ bytes) => report((loaded += bytes) / total);
  /** @type {Promise<Contents>} */
  const described = get("python/contents.json").then((response) => response.json());
  described.then(({ size }) => (total = size), () => {});
  const pages = inflated("memory.bin", "", count).then((response) => response.arrayBuffer());
  const [{ lock, memory, packs }, { loadPyodide }, { default: createModule }, module] = await Promise.all([
    described,
    import(urlOf("python/pyodide.js")),
    inflated("script.bin", "text/javascript", count)
      .then((response) => response.blob())
      .then((script) => import(URL.createObjectURL(script))),
    WebAssembly.compileStreaming(inflated("runtime.bin", "application/wasm", count)),
    pages,
  ]);

  // Pyodide fetches its runtime and its library by fixed names, and takes them in no other way.
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  const indexURL = urlOf("python/unused/");
  globalThis.fetch = async (url, options) => (`${url}`.startsWith(indexURL) ? new Response() : fetch(url, options));
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  try {
    /** @type {any} */
    const pyodide = await loadPyodide({
      indexURL,
      lockFileContents: lock,
      createPyodideModule: restoring(createModule, memory, pages),
      _loadSnapshot: new Uint8Array(memory.header),
    });
    return { pyodide, packs };
  } finally {
    Object.assign(globalThis, { fetch });
    Object.assign(WebAssembly, { instantiateStreaming });
  }
}
