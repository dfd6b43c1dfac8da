/** The workers in which the engine searches, so that the one that answers the page never does. */

/**
 * @typedef {object} Order
 * @property {boolean} afresh whether to clear the memory first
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
 * @param {(hiring: import("./searchHiring.js").Hiring, transfer: MessagePort[]) => void} hire has the page start one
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
    const [line, control] = [new MessageChannel(), new MessageChannel()];
    hire({ url, wasm, line: line.port2, control: control.port2 }, [line.port2, control.port2]);
    return {
      tray: new Uint8Array(),
      /** @param {Order} order @returns {Promise<{score: number, tray: Uint8Array<ArrayBuffer>}>} */
      ask: (order) =>
        new Promise((resolve, reject) => {
          line.port1.onmessage = ({ data }) => resolve(data);
          // A port holds its messages until somebody listens, so an earlier failure is heard too.
          control.port1.onmessage = ({ data }) => reject(new Error(data));
          line.port1.postMessage(order, [order.tray.buffer]);
        }),
      end: () => (control.port1.postMessage("end"), line.port1.close()),
    };
  }

  /** @type {ReturnType<typeof start> | undefined} One worker serves search after search, and leaves no garbage. */
  let idle = start();

  return () => {
    const worker = idle ?? start();
    let [afresh, searching] = [true, false];
    /** @type {Order["writes"]} */
    const writes = [];
    idle = undefined;
    return {
      write(address, bytes) {
        const view = bytes.getBuffer();
        const at = writes.at(-1)?.[2] ?? 0;
        const end = at + view.data.length;
        if (end > worker.tray.length) {
          const smaller = worker.tray;
          (worker.tray = new Uint8Array(2 * end)).set(smaller);
        }
        worker.tray.set(view.data, at);
        view.release();
        writes.push([address, at, end]);
      },
      async search(text) {
        const order = { ...JSON.parse(text), afresh, tray: worker.tray, writes: writes.splice(0) };
        [afresh, searching] = [false, true];
        const { score, tray } = await worker.ask(order);
        [worker.tray, searching] = [tray, false];
        return { score, bytes: tray.subarray(0, order.read[1]) };
      },
      dismiss() {
        if (searching || idle) worker.end();
        else idle = worker;
        idle ??= start();
      },
    };
  };
}
