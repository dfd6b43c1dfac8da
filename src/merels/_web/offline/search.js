/** The workers in which the engine searches, so that the one that answers the page never does. */

/**
 * @typedef {object} Order
 * @property {WebAssembly.Module} module
 * @property {Uint8Array} tray travels to and fro, since new buffers would pile up as garbage
 * @property {[address: number, start: number, end: number][]} writes where its parts belong
 * @property {number[]} given the arguments of `search_root`
 * @property {number} seconds
 * @property {[address: number, length: number]} read what it takes back
 */

/**
 * What `_engine/runtime/webassembly.py` has of one.
 * @typedef {object} SearchWorker
 * @property {(address: number, bytes: any) => void} write a buffer of Python's, with the next search
 * @property {(order: string) => Promise<{score: number, bytes: Uint8Array}>} search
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
  // Only the end of a worker gives its memory back. The next is started ahead, and has none yet.
  let next = new Worker(url);
  let spareTray = new Uint8Array();

  return () => {
    const worker = next;
    let tray = spareTray;
    [next, spareTray] = [new Worker(url), new Uint8Array()];
    /** @type {Order["writes"]} */
    const writes = [];
    return {
      write(address, bytes) {
        const view = bytes.getBuffer();
        const at = writes.at(-1)?.[2] ?? 0;
        const end = at + view.data.length;
        if (end > tray.length) {
          const smaller = tray;
          (tray = new Uint8Array(2 * end)).set(smaller);
        }
        tray.set(view.data, at);
        view.release();
        writes.push([address, at, end]);
      },
      search: (text) =>
        new Promise((resolve, reject) => {
          const order = JSON.parse(text);
          worker.onmessage = ({ data }) => {
            tray = data.tray;
            resolve({ score: data.score, bytes: tray.subarray(0, order.read[1]) });
          };
          worker.onerror = (event) => (event.preventDefault(), reject(new Error(event.message)));
          worker.postMessage({ ...order, module, tray, writes: writes.splice(0) }, [tray.buffer]);
        }),
      dismiss() {
        worker.terminate();
        if (tray.length > spareTray.length) spareTray = tray;
      },
    };
  };
}
