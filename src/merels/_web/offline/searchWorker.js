/** Runs the search, which `tools/wasm` has compiled. `_engine/runtime/webassembly.py` lays out its memory. */

/** @import { Hiring, Order } from "./search.js" */

const PAGE_BYTES = 65_536;

/** @type {{memory: WebAssembly.Memory, search_root(...given: bigint[]): bigint} | undefined} */
let search;
let deadline = 0;

/** @param {ArrayBuffer} wasm @param {Order} order */
function run(wasm, { afresh, writes, given, seconds, read }) {
  deadline = performance.now() + 1000 * seconds;
  const env = { is_late: () => performance.now() >= deadline };
  search ??= /** @type {any} */ (new WebAssembly.Instance(new WebAssembly.Module(wasm), { env }).exports);
  const { memory, search_root } = /** @type {NonNullable<typeof search>} */ (search);
  if (afresh) new Uint8Array(memory.buffer).fill(0);
  for (const [address, bytes] of writes) {
    const lacking = address + bytes.length - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
    new Uint8Array(memory.buffer).set(bytes, address);
    structuredClone(null, { transfer: [bytes.buffer] }); // Or megabytes would pile up as garbage.
  }
  const score = Number(search_root(...given.map(BigInt)));
  return { score, bytes: new Uint8Array(memory.buffer, ...read).slice() };
}

onmessage = (/** @type {MessageEvent<Hiring>} */ { data: { wasm, line } }) => {
  line.onmessage = ({ data }) => {
    if (!data) return line.close(), close();
    try {
      line.postMessage(run(wasm, data));
    } catch (error) {
      line.postMessage({ failure: `${error}` });
    }
  };
};
