/** The workers in which the engine searches, so that the one that answers the page never does. */

/**
 * What `_engine/runtime/webassembly.py` has of one.
 * @typedef {object} SearchWorker
 * @property {(address: number, bytes: {toJs(): Uint8Array}) => void} write with the next search
 * @property {(order: string) => Promise<unknown>} search
 * @property {() => void} dismiss which ends a search at once
 */

/**
 * @param {(name: string) => Promise<Response>} get fetches a file of this folder
 * @returns {Promise<() => SearchWorker>} gives one whose memory is all 0
 */
export async function loadSearch(get) {
  const compile = async (/** @type {string} */ name) => WebAssembly.compile(await (await get(name)).arrayBuffer());
  const [module, script] = await Promise.all([
    // Not every browser has relaxed SIMD, which is faster and has the same results.
    compile("search-relaxed.wasm").catch(() => compile("search.wasm")),
    // Kept here, since a search may begin when the network has gone.
    get("searchWorker.js").then(async (response) => new Blob([await response.text()], { type: "text/javascript" })),
  ]);
  const url = URL.createObjectURL(script);
  /** @type {Worker | undefined} */
  let idle = new Worker(url);

  return () => {
    const worker = idle ?? new Worker(url);
    idle = undefined;
    /** @type {import("./searchWorker.js").Order["writes"]} */
    const writes = [];
    let [fresh, busy] = [true, false];
    return {
      write: (address, bytes) => void writes.push([address, bytes.toJs()]),
      search: (order) =>
        new Promise((resolve, reject) => {
          worker.onmessage = ({ data }) => ((busy = false), resolve(data));
          worker.onerror = (event) => (event.preventDefault(), reject(new Error(event.message)));
          const transfer = writes.map(([, bytes]) => bytes.buffer);
          worker.postMessage({ ...JSON.parse(order), module, fresh, writes: writes.splice(0) }, transfer);
          [fresh, busy] = [false, true];
        }),
      dismiss() {
        if (busy || idle) worker.terminate();
        idle ??= busy ? new Worker(url) : worker;
      },
    };
  };
}
