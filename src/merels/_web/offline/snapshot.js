/**
 * How a snapshot of Python's memory is stored. It repeats the megabytes of constants that the runtime
 * brings anyway, so it is XORed with the runtime's fresh memory, and pages of zeros are left out.
 */

export const PAGE_BYTES = 65_536;

/**
 * XOR is its own inverse, so this serves to store pages and to restore them.
 * @param {Uint8Array} pages one after the other
 * @param {number[]} numbers their places in memory
 * @param {ArrayBufferLike} fresh
 */
export function toggleFresh(pages, numbers, fresh) {
  const words = new Int32Array(pages.buffer, pages.byteOffset, pages.length / 4);
  const [mask, size] = [new Int32Array(fresh), PAGE_BYTES / 4];
  numbers.forEach((number, place) => {
    for (let word = 0; word < size; word++) words[place * size + word] ^= mask[number * size + word];
  });
}

/**
 * Pyodide's `createPyodideModule`, made to show its memory before any code has run in it.
 * @param {(settings: any) => Promise<unknown>} createModule
 * @param {(fresh: WebAssembly.Memory) => void} see
 */
export const watchingFreshMemory = (createModule, see) => (/** @type {any} */ settings) => {
  const { instantiateWasm } = settings;
  settings.instantiateWasm = (/** @type {any} */ imports, /** @type {any} */ done) =>
    instantiateWasm(imports, (/** @type {any} */ instance, /** @type {unknown} */ module) => {
      see(instance.exports.memory);
      done(instance, module);
    });
  return createModule(settings);
};

/**
 * The word of memory that names the function through which Python calls C. Each start sets it by
 * whether wasm-gc is at hand, so the build machine's must not reach a browser.
 * @param {any} module
 */
export const trampolineAt = (module) =>
  (module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
