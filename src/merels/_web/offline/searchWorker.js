/** Runs the search, which `tools/wasm` has compiled. `_engine/runtime/webassembly.py` lays out its memory. */

/** @typedef {import("./search.js").Order} Order */

const PAGE_BYTES = 65_536;

/** @type {{memory: WebAssembly.Memory, search_root(...given: bigint[]): bigint} | undefined} */
let search;
let deadline = 0;

onmessage = (/** @type {MessageEvent<Order>} */ { data: { module, tray, writes, given, seconds, read } }) => {
  deadline = performance.now() + 1000 * seconds;
  const env = { is_late: () => performance.now() >= deadline };
  search ??= /** @type {any} */ (new WebAssembly.Instance(module, { env }).exports);
  const { memory, search_root } = /** @type {NonNullable<typeof search>} */ (search);
  for (const [address, start, end] of writes) {
    const lacking = address + end - start - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
    new Uint8Array(memory.buffer).set(tray.subarray(start, end), address);
  }
  const score = Number(search_root(...given.map(BigInt)));
  tray.set(new Uint8Array(memory.buffer, ...read));
  postMessage({ score, tray }, { transfer: [tray.buffer] });
};
