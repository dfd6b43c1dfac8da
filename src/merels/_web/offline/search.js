/**
 * The workers in which the engine searches, so that the one that answers the page never does.
 *
 * The page starts them, since Firefox now and then freezes a worker that starts another. Each ends
 * itself after its present call, since WebKit's tab crashes if one is ended in the middle of that.
 */

/**
 * @typedef {object} Hiring
 * @property {string} url of `searchWorker.js`
 * @property {ArrayBuffer} wasm as bytes, since Firefox loses a compiled module that travels with a port
 * @property {MessagePort} line takes an `Order`, or null as the last
 */

/**
 * @typedef {object} Order
 * @property {boolean} afresh whether to clear the memory first
 * @property {[address: number, bytes: Uint8Array][]} writes of which the last is read back
 * @property {number[]} given the arguments of `search_root`
 * @property {number} seconds
 */

/**
 * What `_engine/runtime/webassembly.py` has of one.
 * @typedef {object} SearchWorker
 * @property {(address: number, bytes: any) => void} write a buffer of Python's, with the next search
 * @property {(order: string) => Promise<{score: number, bytes: Uint8Array}>} search
 * @property {() => void} dismiss
 */

/**
 * @param {(name: string) => Promise<Response>} get fetches a file of this folder
 * @param {(hiring: Hiring) => void} hire has the page start a worker, and send it this
 * @returns {Promise<() => SearchWorker>} gives one whose memory is all 0
 */
export async function loadSearch(get, hire) {
  const bytesOf = async (/** @type {string} */ name) => (await get(name)).arrayBuffer();
  const [wasm, script] = await Promise.all([
    // Not every browser has relaxed SIMD, which is faster and has the same results.
    bytesOf("search-relaxed.wasm").then((bytes) => (WebAssembly.validate(bytes) ? bytes : bytesOf("search.wasm"))),
    // Kept here, since a search may begin when the network has gone.
    get("searchWorker.js").then(async (response) => new Blob([await response.text()], { type: "text/javascript" })),
  ]);
  const url = URL.createObjectURL(script);

  function start() {
    const { port1, port2 } = new MessageChannel();
    hire({ url, wasm, line: port2 });
    return port1;
  }

  /** @type {MessagePort | undefined} One worker serves search after search. */
  let idle = start();
  /** @type {Uint8Array[]} These travel to and fro, since new ones would pile up as garbage. */
  const spareTrays = [];

  return () => {
    const line = idle ?? start();
    let [afresh, searching] = [true, false];
    /** @type {Order["writes"]} */
    const writes = [];
    /** @type {Uint8Array[]} not spare until Python has read its answer */
    const returned = [];
    idle = undefined;
    return {
      write(address, bytes) {
        const view = bytes.getBuffer();
        spareTrays.push(...returned.splice(0));
        const fitting = spareTrays.findIndex(({ length }) => length === view.data.length);
        const tray = fitting < 0 ? new Uint8Array(view.data.length) : spareTrays.splice(fitting, 1)[0];
        tray.set(view.data);
        writes.push([address, tray]);
        view.release();
      },
      search: (text) =>
        new Promise((resolve, reject) => {
          line.onmessage = ({ data }) => {
            if (data.failure) return reject(new Error(data.failure));
            searching = false;
            returned.push(...data.trays);
            resolve({ score: data.score, bytes: data.trays.at(-1) });
          };
          const buffers = writes.map(([, bytes]) => bytes.buffer);
          line.postMessage({ ...JSON.parse(text), afresh, writes: writes.splice(0) }, buffers);
          [afresh, searching] = [false, true];
        }),
      dismiss() {
        spareTrays.push(...returned.splice(0));
        if (searching || idle) line.postMessage(null);
        else idle = line;
        idle ??= start();
      },
    };
  };
}
