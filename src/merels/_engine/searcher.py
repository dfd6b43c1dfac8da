"""The compiled search as Python calls it: threads, the shared table and the clock."""

import random
import threading
import time
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from .._rules import Board, MerelsError, Move
from .compiled import thread as at
from .compiled.thread import BUCKET_BYTES
from .evaluation import evaluation_for
from .runtime import Block, Calls, Search, new_runtime
from .settings import MAX_DEPTH, Limits, Report, Stop, Style
from .worker import Worker

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

DEFAULT_MEGABYTES = 16
_RESERVE, _MOST_RESERVE = 0.04, 0.02
"""The share of the time, and the most seconds, kept back for waking up and answering."""
_LEAST_RESERVE = 0.002


class Searcher:
    """An engine that remembers its searches. It runs one at a time."""

    def __init__(self, megabytes: int = DEFAULT_MEGABYTES, threads: int = 1) -> None:
        self._runtime = new_runtime(1 << ((megabytes << 20) // BUCKET_BYTES).bit_length() - 1)
        self._threads, self._age = threads, 0
        self._subject: object = None

    @cached_property
    def _workers(self) -> list[Worker]:
        return [Worker(self._runtime) for _ in range(self._threads)]

    def clear(self) -> None:
        """Forget all earlier searches."""
        self._runtime.clear()

    def search(
        self,
        board: Board,
        limits: Limits,
        *,
        style: Style | None = None,
        seed: int = 0,
        lines: int = 1,
        among: Sequence[Move] | None = None,
        resident: "NDArray[np.int64] | None" = None,
        stop: Stop | None = None,
        on_report: Callable[[Report], None] | None = None,
    ) -> Report:
        """Find the best lines, of all moves or of those in `among`.

        `resident` is a view of solved sectors to probe. `on_report` hears of each finished depth,
        maybe on another thread. With one thread, a fresh table and no limit of time, the same seed
        gives the same answer.
        """
        began = time.perf_counter()
        style, rules, rng = style or Style(), board.ruleset, random.Random(seed)
        plies = [rules.ply(move) for move in among or board.legal_moves()]
        if not plies:
            raise MerelsError("game-over", "the game is over, so there is no move to find")
        rng.shuffle(plies)
        evaluation = evaluation_for(board, style)

        def report() -> Report:
            nodes = sum(worker.nodes for worker in self._workers)
            return Report(self._workers[0].lines(), nodes, time.perf_counter() - began)

        def thread(number: int, worker: Worker, salt: int) -> tuple[Block, Calls]:
            share = limits.nodes and -(-limits.nodes // self._threads)
            worker.prepare(board, style, salt, share, evaluation)
            worker.words[at.AGE] = self._age
            worker.words[at.RESIDENT] = 0 if resident is None else resident.ctypes.data
            # Helpers only fill the table. Every other one skips depths, to run ahead of the first.
            stride = 1 + number % 2
            depths = range(stride, min(limits.depth, MAX_DEPTH) + 1, stride)
            announce = (lambda: on_report(report())) if on_report and not number else None
            return worker.block, worker.deepen(plies, depths, 1 if number else lines, announce)

        def begin() -> Search:
            if self._subject not in (None, (rules, style)):
                self.clear()
            self._subject, self._age = (rules, style), (self._age + 1) % 32
            salt, deadline = rng.getrandbits(62), float("inf")
            if limits.seconds is not None:
                reserve = min(max(limits.seconds * _RESERVE, _LEAST_RESERVE), _MOST_RESERVE)
                deadline = began + limits.seconds - reserve
            return Search(
                [thread(*one, salt) for one in enumerate(self._workers)], deadline, report
            )

        key = board.state, frozenset(plies), limits.depth, lines
        return self._runtime.run(key, begin, stop or threading.Event())
