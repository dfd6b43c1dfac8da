/**
 * Import Merels under Pyodide, and write a snapshot of Python's memory.
 *
 *     node snapshot.mjs APP OUT
 *
 * APP holds the packages. OUT gets `memory`, `memory.json` and `prepared.json`. The same packages
 * always give the same bytes, so that visitors need not fetch them again.
 */

import crypto from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { loadPyodide } from "pyodide";
import createModule from "pyodide/pyodide.asm.mjs";
import { PAGE_BYTES, toggleFresh, trampolineAt, watchingFreshMemory } from "../../src/merels/_web/offline/snapshot.js";

const [app, out] = process.argv.slice(2);
// Docstrings and the columns of tracebacks would only swell the snapshot.
const env = { MERELS_HOME: "/home/pyodide", PYTHONOPTIMIZE: "2", PYTHONNODEBUGRANGES: "1", TZ: "UTC" };
const PREPARE = "from merels._browser.start import prepare; prepare()";

// Node would first print the line at fault, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.stack ?? error);
  process.exit(1);
});

// Whatever Python learns of the time, of chance and of this machine stays in its memory.
process.env.TZ = "UTC";
Date.now = performance.now = () => 0;
crypto.randomFillSync = (bytes) => bytes.fill(1);
Object.defineProperty(globalThis, "navigator", { value: undefined });
Object.defineProperty(process, "version", { value: "v0" });

/** Python, with files that lie in its own memory, and so have the same order and dates anywhere. */
async function start(files, options) {
  const pyodide = await loadPyodide({ env: { ...env }, _sysExecutable: "/python", ...options });
  for (const path of Object.keys(files).sort()) {
    pyodide.FS.mkdirTree(path.replace(/[^/]+$/, ""));
    pyodide.FS.writeFile(path, files[path]);
  }
  pyodide.runPython(`
import sys
sys.path.insert(0, "/app")
sys.dont_write_bytecode, sys.pycache_prefix = False, "/bytecode"
`);
  return pyodide;
}

const files = {};
for (const name of readdirSync(app, { recursive: true })) {
  const file = join(app, name);
  if (statSync(file).isFile()) files[`/app/${name.replaceAll(sep, "/")}`] = readFileSync(file);
}

// The compiler leaves megabytes of litter in memory, so a first Python compiles for the second.
const first = await start(files, {});
first.runPython(PREPARE);
for (const path of first.runPython(readFileSync(new URL("compiling.py", import.meta.url), "utf8"))) {
  files[path] = first.FS.readFile(path);
}
writeFileSync(`${out}/compiled.zip`, first.FS.readFile("/compiled.zip"));

let fresh;
const second = await start(files, {
  stdLibURL: `${out}/compiled.zip`,
  createPyodideModule: watchingFreshMemory(createModule, (memory) => (fresh = memory.buffer.slice(0))),
  _makeSnapshot: true,
});
writeFileSync(`${out}/prepared.json`, second.runPython(PREPARE));
second.runPython(`
sys.dont_write_bytecode, sys.pycache_prefix = True, None
# The worker has the whole library in the place of compiled.zip.
for finder in filter(None, sys.path_importer_cache.values()):
    finder.invalidate_caches()
`);
second._module.HEAP32[trampolineAt(second._module)] = 0;
// What lies beyond the top of the stack is litter, and differs between versions of Node.
second._module.HEAPU8.fill(0, second._module._emscripten_stack_get_end(), second._module.stackSave());
const snapshot = second.makeMemorySnapshot();
const header = snapshot.subarray(0, snapshot.length - second._module.HEAP8.length);
const memory = snapshot.subarray(header.length);
const numbers = [...Array(memory.length / PAGE_BYTES).keys()];
toggleFresh(memory, numbers, fresh);
const page = (number) => memory.subarray(number * PAGE_BYTES, (number + 1) * PAGE_BYTES);
const pages = numbers.filter((number) => page(number).some(Boolean));
writeFileSync(`${out}/memory`, Buffer.concat(pages.map(page)));
writeFileSync(`${out}/memory.json`, JSON.stringify({ header: [...header], pages, size: numbers.length }));
