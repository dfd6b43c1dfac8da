/**
 * The page starts and ends the workers of `search.js`. Firefox now and then freezes for good a worker
 * that starts another.
 */

/**
 * @typedef {object} Hiring
 * @property {string} url of `searchWorker.js`
 * @property {ArrayBuffer} wasm as bytes, since Firefox loses a compiled module that travels with a port
 * @property {MessagePort} line for the new worker's orders and answers
 * @property {MessagePort} control tells of its failure, and ends it at any message
 */

/** @type {Set<Worker>} */
const hired = new Set();

/** @param {Hiring} hiring */
export function hire({ url, wasm, line, control }) {
  const worker = new Worker(url);
  hired.add(worker);
  worker.postMessage({ wasm, line }, [line]);
  worker.onerror = (event) => (event.preventDefault(), control.postMessage(event.message));
  control.onmessage = () => (worker.terminate(), hired.delete(worker), control.close());
}

export function dismissAll() {
  for (const worker of hired) worker.terminate();
  hired.clear();
}
