"""The search as `tools.wasm` compiles it, in a worker of its own: `_web/offline/searchWorker.js`.

A plain web host allows no shared memory. So that worker is sent a copy of each block, and the words
that a call may change travel there and back with it.
"""

import json
import time
import weakref
from collections.abc import Callable, Hashable
from typing import Any, ClassVar

from ..._waiting import wait_for
from ..compiled import thread as at
from ..settings import Report, Stop
from .interface import Block, Search

STACK_BYTES = 1 << 20
"""The worker's memory holds its stack, the thread, the table, and then the other blocks."""
THREAD = STACK_BYTES + 65_536
_TABLE = THREAD + -(-8 * at.THREAD_WORDS // 64) * 64
_CHANGING = slice(at.NODE_LIMIT, at.BEST_LINES + at.MAX_PLY)


class WebAssembly:
    """The `Runtime` of Pyodide. It has one thread, and is stopped by cancelling its wait."""

    hire: ClassVar[Callable[[], Any]]
    """Gives a `SearchWorker` of `_web/offline/search.js`. The host sets it."""

    def __init__(self, buckets: int) -> None:
        self._buckets, self._worker = buckets, None
        self._dismiss: Callable[[], object] = lambda: None
        self.clear()

    def new_thread(self) -> Block:
        block = Block(_CHANGING.stop)
        block.words[at.TABLE], block.words[at.TABLE_MASK] = _TABLE, self._buckets - 1
        return block

    def address_of(self, block: Block) -> int:
        if block not in self._placed:
            self._placed[block] = self._end
            self._hired().write(self._end, block.words.cast("B"))
            self._end += -(-block.words.nbytes // 64) * 64
        return self._placed[block]

    def clear(self) -> None:
        self._dismiss()
        self._worker, self._placed = None, dict[Block, int]()
        self._end = _TABLE + self._buckets * at.BUCKET_BYTES

    def run(self, key: Hashable, begin: Callable[[], Search], stop: Stop) -> Report:
        return wait_for(key, lambda: self._run(begin()))

    def _hired(self) -> Any:
        if self._worker is None:
            self._worker = worker = WebAssembly.hire()
            self._dismiss = weakref.finalize(self, worker.dismiss)
        return self._worker

    async def _run(self, search: Search) -> Report:
        [(block, calls)], worker = search.threads, self._hired()
        changing, address = block.words[_CHANGING].cast("B"), THREAD + 8 * _CHANGING.start
        worker.write(THREAD, block.words[: _CHANGING.start].cast("B"))
        try:
            call = next(calls)
            while True:
                root, *window = call
                worker.write(address, changing)
                order = {
                    "given": [THREAD, *root, *window],
                    "seconds": min(search.deadline - time.perf_counter(), 1e9),
                }
                answer = await worker.search(json.dumps(order))
                answer.bytes.assign_to(changing)
                call = calls.send(answer.score)
        except StopIteration:
            return search.report()
        except BaseException:
            self.clear()
            raise
