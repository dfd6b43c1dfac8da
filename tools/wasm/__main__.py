"""Compile the search to WebAssembly, for `_web/offline/searchWorker.js`.

Numba turns the kernels into LLVM's language, LLVM optimises that for WebAssembly, and Zig's copy
of LLVM's linker makes a module of it. It takes a process of its own, as it reconfigures Numba.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from merels._engine.compiled import thread as at
from merels._engine.runtime.webassembly import STACK_BYTES, THREAD
from merels._kernels import target

from .cache import MODULE, RELAXED_MODULE

_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+sign-ext,+mutable-globals"
_ARGUMENTS = ", ".join(f"i64 %argument{number}" for number in range(8))
_WATCH_EVERY = 4_096
"""Nodes, which take a millisecond or a few."""
_NODES, _NODE_LIMIT, _WATCH, _NEXT_WATCH = (
    f"ptr inttoptr (i32 {THREAD + 8 * word} to ptr)"
    for word in (at.NODES, at.NODE_LIMIT, at.WATCH, at.NEXT_WATCH)
)
_ENTRY = f"""
declare i32 @is_late()

define void @watch() {{
  %nodes = load i64, {_NODES}
  %next = add i64 %nodes, {_WATCH_EVERY}
  store i64 %next, {_NEXT_WATCH}
  %answer = call i32 @is_late()
  %late = icmp ne i32 %answer, 0
  %limit = load i64, {_NODE_LIMIT}
  %left = select i1 %late, i64 0, i64 %limit
  store i64 %left, {_NODE_LIMIT}
  ret void
}}

define i64 @search_root({_ARGUMENTS}) {{
  %watch = ptrtoint ptr @watch to i64
  store i64 %watch, {_WATCH}
  store i64 0, {_NEXT_WATCH}
  %result = alloca i64
  %exception = alloca ptr
  call i32 @KERNEL(ptr %result, ptr %exception, {_ARGUMENTS})
  %score = load i64, ptr %result
  ret i64 %score
}}
"""
"""A C function around the kernel, which gives its result through a pointer, as Numba's all do.

No other thread can halt the search, so it asks the worker now and then whether its time is up.
"""


def _lower() -> str:
    """The search in LLVM's language, not yet optimised for any processor."""
    os.environ.update(MERELS_PORTABLE="1", NUMBA_CPU_NAME="generic", NUMBA_OPT="0")
    os.environ.update(NUMBA_LOOP_VECTORIZE="0", NUMBA_SLP_VECTORIZE="0")
    target.WEBASSEMBLY = True

    from llvmlite import binding
    from numba import types

    from merels._engine.compiled import network, search
    from merels._kernels.jit import routine

    # Numba links a copy for this processor too. It is never run, so any address will do.
    binding.add_symbol(network.WEIGH_INPUTS, 1)
    cached: Any = search.search_root
    kernel, word = routine(cached.py_func), types.int64
    signature = word, types.UniTuple(word, 4), word, word, word
    kernel.compile(signature)
    entry = _ENTRY.replace("KERNEL", kernel.overloads[signature].fndesc.mangled_name)
    return str(kernel.inspect_llvm(signature)) + entry


def _compile(code: str, relaxed: bool) -> bytes:
    """An object file that exports `search_root` alone."""
    from llvmlite import binding

    from .layer import hidden_layer

    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    machine = binding.Target.from_triple(_TRIPLE).create_target_machine(
        features=_FEATURES + ",+relaxed-simd" * relaxed, opt=3, reloc="static", codemodel="default"
    )
    header = f'target triple = "{_TRIPLE}"\ntarget datalayout = "{machine.target_data}"\n'
    module, layer = (
        binding.parse_assembly(header + re.sub("^target .*", "", part, flags=re.MULTILINE))
        for part in (code, hidden_layer(relaxed))
    )
    module.link_in(layer)
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != "search_root":
            symbol.linkage = "internal"
    module.verify()
    options = binding.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = False
    passes = binding.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return bytes(machine.emit_object(module))


def _link(code: bytes, module: Path) -> None:
    with tempfile.TemporaryDirectory(dir=module.parent) as folder:
        source, linked = Path(folder, "search.o"), Path(folder, module.name)
        source.write_bytes(code)
        linker = [sys.executable, "-m", "ziglang", "wasm-ld"]
        flags = ["--no-entry", "--strip-all", "--export=search_root", "--import-undefined"]
        flags += ["--stack-first", "-z", f"stack-size={STACK_BYTES}"]
        subprocess.run([*linker, *flags, source, "-o", linked], check=True)
        linked.replace(module)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.wasm", description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the modules")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    code = _lower()
    for name in (MODULE, RELAXED_MODULE):
        _link(_compile(code, relaxed=name == RELAXED_MODULE), folder / name)


if __name__ == "__main__":
    main()
