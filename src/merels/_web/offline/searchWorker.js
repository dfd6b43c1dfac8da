/** Runs the search, which `tools/wasm` has compiled. `_engine/runtime/webassembly.py` lays out its memory. */

/** @typedef {import("./search.js").Order} Order */

const PAGE_BYTES = 65_536;

onmessage = (/** @type {MessageEvent<import("./searchHiring.js").Hiring>} */ { data: { wasm, line } }) => {
  let deadline = 0;
  const env = { is_late: () => performance.now() >= deadline };
  /** @type {{memory: WebAssembly.Memory, search_root(...given: bigint[]): bigint}} */
  const { memory, search_root } = /** @type {any} */ (new WebAssembly.Instance(new WebAssembly.Module(wasm), { env }).exports);

  line.onmessage = (/** @type {MessageEvent<Order>} */ { data: { afresh, tray, writes, given, seconds, read } }) => {
    deadline = performance.now() + 1000 * seconds;
    if (afresh) new Uint8Array(memory.buffer).fill(0);
    for (const [address, start, end] of writes) {
      const lacking = address + end - start - memory.buffer.byteLength;
      if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
      new Uint8Array(memory.buffer).set(tray.subarray(start, end), address);
    }
    const score = Number(search_root(...given.map(BigInt)));
    tray.set(new Uint8Array(memory.buffer, ...read));
    line.postMessage({ score, tray }, [tray.buffer]);
  };
};
