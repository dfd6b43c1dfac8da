"""Runs a kernel over a range of rows or blocks on several threads."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import TypeVar

import numpy as np

from .indexing import address

Result = TypeVar("Result")

_SCRATCH_BYTES = 1 << 16
_SCRATCH_PER_COLUMN = 32
_LEAST_SHARE = 1 << 20
"""Fewer positions than this are not worth a thread."""


class KernelPool:
    """Threads, each with scratch memory of its own."""

    def __init__(self, threads: int = 1) -> None:
        self._threads = threads
        self._executor = ThreadPoolExecutor(threads, "merels-solver")
        self._own = threading.local()

    def close(self) -> None:
        """End the threads."""
        self._executor.shutdown(cancel_futures=True)

    def share(self, count: int, each: int, work: Callable[[int, int], Result]) -> list[Result]:
        """Cut `count` items of `each` positions into ranges, and give the results in order."""
        parts = max(1, min(8 * self._threads, count * each // _LEAST_SHARE, count))
        ranges = list(pairwise(count * part // parts for part in range(parts + 1)))
        if parts == 1 or self._threads == 1:
            return [work(*span) for span in ranges]
        futures = [self._executor.submit(work, *span) for span in ranges]
        try:
            return [future.result() for future in futures]
        except BaseException:
            # The kernels hold bare addresses, so none may outlive the caller's arrays.
            for future in futures:
                if not future.cancel():
                    future.exception()
            raise

    def rows(
        self,
        kernel: Callable[..., None],
        rows: int,
        columns: int,
        *arguments: int,
        scratch: int = 0,
    ) -> None:
        """Run a kernel that takes its first and last row, scratch memory, and these arguments."""
        size = _SCRATCH_BYTES + (scratch or _SCRATCH_PER_COLUMN * columns)

        def work(first: int, last: int) -> None:
            if len(getattr(self._own, "scratch", ())) < size:
                self._own.scratch = np.empty(size, np.uint8)
            kernel(first, last, address(self._own.scratch), *arguments)

        self.share(rows, columns, work)
