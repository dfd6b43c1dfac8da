"""The search as Numba compiles it for this processor. It runs on threads, and is watched."""

import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

from ..compiled import thread as at
from ..compiled.search import search_root
from ..settings import Report, Stop
from .interface import Block, Calls, Search

_POLL = 0.004


class Native:
    """The `Runtime` of an ordinary Python."""

    def __init__(self, buckets: int) -> None:
        self._buckets, self._table = buckets, Block(buckets * at.BUCKET_BYTES // 8)

    def new_thread(self) -> Block:
        block = Block(at.THREAD_WORDS)
        block.words[at.TABLE], block.words[at.TABLE_MASK] = self._table.address, self._buckets - 1
        return block

    def address_of(self, block: Block) -> int:
        return block.address

    def clear(self) -> None:
        self._table.clear()

    def run(self, key: Hashable, begin: Callable[[], Search], stop: Stop) -> Report:
        threads, deadline, report = begin()
        with ThreadPoolExecutor(len(threads), "merels-search") as pool:
            try:
                running = [pool.submit(_answer, *thread) for thread in threads]
                while not stop.is_set() and (left := deadline - time.perf_counter()) > 0:
                    if wait(running[:1], min(left, _POLL)).done:
                        break
            finally:
                for block, _ in threads:
                    block.words[at.NODE_LIMIT] = 0
        for future in running:
            future.result()
        return report()


def _answer(block: Block, calls: Calls) -> None:
    with suppress(StopIteration):
        call = next(calls)
        while True:
            call = calls.send(search_root(block.address, *call))
