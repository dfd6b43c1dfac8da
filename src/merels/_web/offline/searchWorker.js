/** Runs the search, which `tools/wasm` has compiled. `_engine/runtime/webassembly.py` lays out its memory. */

/** @import { Hiring, Order } from "./search.js" */

const PAGE_BYTES = 65_536;

/** @type {{memory: WebAssembly.Memory, search_root(...given: bigint[]): bigint} | undefined} */
let search;
let deadline = 0;

/** @param {ArrayBuffer} wasm @param {Order} order */
function run(wasm, { afresh, writes, given, seconds }) {
  deadline = performance.now() + 1000 * seconds;
  const env = { is_late: () => performance.now() >= deadline };
  search ??= /** @type {any} */ (new WebAssembly.Instance(new WebAssembly.Module(wasm), { env }).exports);
  const { memory, search_root } = /** @type {NonNullable<typeof search>} */ (search);
  if (afresh) new Uint8Array(memory.buffer).fill(0);
  for (const [address, bytes] of writes) {
    const lacking = address + bytes.length - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
    new Uint8Array(memory.buffer).set(bytes, address);
  }
  const score = Number(search_root(...given.map(BigInt)));
  const [address, last] = writes[writes.length - 1];
  last.set(new Uint8Array(memory.buffer, address, last.length));
  return { score, trays: writes.map(([, bytes]) => bytes) };
}

onmessage = (/** @type {MessageEvent<Hiring>} */ { data: { wasm, line } }) => {
  line.onmessage = ({ data }) => {
    if (!data) return line.close(), close();
    try {
      const answer = run(wasm, data);
      line.postMessage(answer, answer.trays.map(({ buffer }) => buffer));
    } catch (error) {
      line.postMessage({ failure: `${error}` });
    }
  };
};
