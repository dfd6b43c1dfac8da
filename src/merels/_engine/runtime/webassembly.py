"""The search as `tools.wasm` compiles it: a shared library in Pyodide's own memory.

There is one thread, so the search calls back every few thousand nodes to have the time checked.
"""

import ctypes
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from ..compiled import thread as at
from ..settings import Pieces, Stop

LIBRARY = Path(__file__).with_name("search.wasm")
RELAXED_LIBRARY = Path(__file__).with_name("search-relaxed.wasm")
"""Where the host puts what the build made. The second is faster, and has the same results."""

_WATCH_EVERY = 4_096
"""Nodes, which take a millisecond or a few."""


class WebAssembly:
    """The `Runtime` of Pyodide."""

    def __init__(self) -> None:
        try:
            self.library = RELAXED_LIBRARY
            self._search_root = ctypes.CDLL(str(self.library)).search_root
        except OSError:  # Not every browser has relaxed SIMD.
            self.library = LIBRARY
            self._search_root = ctypes.CDLL(str(self.library)).search_root
        self._search_root.argtypes = [ctypes.c_int64] * 8
        self._search_root.restype = ctypes.c_int64
        self._watch: Callable[[], None] = lambda: None
        # Made once, because each callback compiles a small module of its own.
        self._callback = ctypes.CFUNCTYPE(None)(lambda: self._watch())

    def allocate(self, size: int) -> memoryview:
        return memoryview(bytearray(size))

    def search_root(self, t: int, root: Pieces, depth: int, alpha: int, beta: int) -> int:
        return int(self._search_root(t, *root, depth, alpha, beta))

    def supervise(
        self, run: Callable[[int], None], threads: Sequence[memoryview], deadline: float, stop: Stop
    ) -> None:
        words = threads[0]
        failures: list[BaseException] = []

        def watch() -> None:
            words[at.NEXT_WATCH] = words[at.NODES] + _WATCH_EVERY
            try:
                over = time.perf_counter() >= deadline or stop.is_set()
            except BaseException as error:  # ctypes would print it and let the search go on.
                failures.append(error)
                over = True
            if over:
                words[at.NODE_LIMIT] = 0

        self._watch = watch
        words[at.WATCH] = ctypes.cast(self._callback, ctypes.c_void_p).value or 0
        words[at.NEXT_WATCH] = 0
        try:
            run(0)
        finally:
            self._watch = lambda: None  # Lets go of the thread's memory.
        if failures:
            raise failures[0]
