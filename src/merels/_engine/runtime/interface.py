"""What a searcher and the place where its kernels run know of each other."""

import ctypes
import sys
from collections.abc import Callable, Generator, Hashable, Sequence
from typing import NamedTuple, Protocol

from ..settings import Pieces, Report, Stop

Calls = Generator[tuple[Pieces, int, int, int], int, None]
"""Asks for calls of `search_root` by their root, depth, alpha and beta, and is sent each score."""


def _allocate(size: int) -> memoryview:
    if sys.platform == "emscripten":
        return memoryview(bytearray(size))
    import numpy as np

    # NumPy asks for huge pages, which speed up a large table, and touches none until used.
    return np.zeros(size, np.uint8).data


class Block:
    """Words that kernels reach by address. They start on a cache line, and at 0."""

    def __init__(self, count: int) -> None:
        memory = _allocate(8 * count + 64)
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


class Search(NamedTuple):
    """A search that is ready to run. All threads halt once the first ends, or at the deadline."""

    threads: Sequence[tuple[Block, Calls]]
    deadline: float
    report: Callable[[], Report]


class Runtime(Protocol):
    """Runs one searcher's kernels, and holds its table of transpositions."""

    def new_thread(self) -> Block:
        """The memory of a thread that uses this table."""

    def address_of(self, block: Block) -> int:
        """Where the kernels find a block that never changes."""

    def clear(self) -> None:
        """Empty the table."""

    def run(self, key: Hashable, begin: Callable[[], Search], stop: Stop) -> Report:
        """Carry a search through. `key` tells it from others, as `_waiting.wait_for` needs."""
