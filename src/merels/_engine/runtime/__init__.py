"""Where the compiled search runs: natively, or as WebAssembly under Pyodide.

All else about a search is the same Python in both.
"""

import ctypes
import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import Protocol

from ..settings import Pieces, Stop


class Runtime(Protocol):
    """What differs between the two."""

    def allocate(self, size: int) -> memoryview:
        """So many bytes, all 0, that never move."""

    def search_root(self, t: int, root: Pieces, depth: int, alpha: int, beta: int) -> int:
        """Call the kernel of that name."""

    def supervise(
        self, run: Callable[[int], None], threads: Sequence[memoryview], deadline: float, stop: Stop
    ) -> None:
        """Call `run` with each thread's number. Halt all once the first ends, or must end.

        `threads` are the words of their blocks.
        """


@cache
def current() -> Runtime:
    """The runtime of this process."""
    if sys.platform == "emscripten":
        from .webassembly import WebAssembly

        return WebAssembly()
    from .native import Native

    return Native()


class Block:
    """Words that kernels reach by address. They start on a cache line, and at 0."""

    def __init__(self, count: int) -> None:
        memory = current().allocate(8 * count + 64)
        start = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        skip = -start % 64
        self.address = start + skip
        self.words = memory[skip : skip + 8 * count].cast("q")

    @classmethod
    def holding(cls, data: bytes | memoryview) -> "Block":
        """A block with a copy of the data."""
        words = memoryview(data).cast("B").cast("q")
        block = cls(len(words))
        block.words[:] = words
        return block

    def clear(self, start: int = 0, end: int | None = None) -> None:
        """Set a stretch of the words to 0."""
        ctypes.memset(self.address + 8 * start, 0, self.words[start:end].nbytes)
