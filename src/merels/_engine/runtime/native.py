"""The search as Numba compiles it for this processor. It runs on threads, and is watched."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np

from ..compiled import thread as at
from ..compiled.search import search_root
from ..settings import Pieces, Stop

_POLL = 0.004


class Native:
    """The `Runtime` of an ordinary Python."""

    def allocate(self, size: int) -> memoryview:
        # NumPy asks for huge pages, which speed up a large table, and touches none until used.
        return np.zeros(size, np.uint8).data

    def search_root(self, t: int, root: Pieces, depth: int, alpha: int, beta: int) -> int:
        return search_root(t, root, depth, alpha, beta)

    def supervise(
        self, run: Callable[[int], None], threads: Sequence[memoryview], deadline: float, stop: Stop
    ) -> None:
        with ThreadPoolExecutor(len(threads), "merels-search") as pool:
            try:
                running = [pool.submit(run, number) for number in range(len(threads))]
                while not stop.is_set() and (left := deadline - time.perf_counter()) > 0:
                    if wait(running[:1], min(left, _POLL)).done:
                        break
            finally:
                for words in threads:
                    words[at.NODE_LIMIT] = 0
        for future in running:
            future.result()
