"""The threads on which the engine and other long work run, and each visitor's share of them."""

import asyncio
import math
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

from ..._app.host import Job, Visitor
from ..._app.refusals import refuse
from ..limits import Buckets, Slots
from ..metrics import Metrics
from ..settings import Settings

T = TypeVar("T")
_HURRIED_SECONDS = 0.05
_NICENESS = 10
_BACKGROUND_TASKS = 4
_BACKGROUND_REST_SECONDS = 0.02


def _give_way() -> None:
    """Let the threads that pass moves on have a core first. Only Linux has this for one thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)


class Engines:
    """A bounded pool for each kind of work, so that no kind keeps another waiting."""

    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self._limits, self._workers = settings.limits, settings.engine_workers
        self._playing = ThreadPoolExecutor(self._workers, "play", _give_way)
        self._studying = ThreadPoolExecutor(self._workers, "study", _give_way)
        # Each busy Python thread slows the passing on of moves, so these have one each.
        self._computing = ThreadPoolExecutor(1, "compute")
        self._choring = ThreadPoolExecutor(1, "chore", _give_way)
        self._background = ThreadPoolExecutor(1, "background", _give_way)
        self._own_background = Slots(1, lambda: refuse("engine-busy"))
        self._all_background = Slots(_BACKGROUND_TASKS, lambda: refuse("engine-busy"))
        self.stopping = False
        self._moves_due = 0
        self._stops: set[threading.Event] = set()
        self._time = Buckets(self._limits.engine_seconds, self._limits.engine_share)
        self._own_jobs = Slots(self._limits.engine_jobs, lambda: refuse("engine-busy"))
        self._all_jobs = Slots(self._limits.engine_queue, lambda: refuse("engine-busy"))
        self._metrics = metrics
        metrics.engine_jobs.set_function(lambda: len(self._stops))

    @contextmanager
    def admit(self, visitor: Visitor) -> Iterator[None]:
        """Count as one of a visitor's jobs for a while, or refuse."""
        level = self._time.level(visitor.id)
        if level <= 0:
            raise refuse("engine-time", seconds=math.ceil((1 - level) / self._limits.engine_share))
        with self._own_jobs.hold(visitor.id), self._all_jobs.hold(""):
            yield

    async def run(self, visitor: Visitor, job: Job[T]) -> T:
        """Run a job on a visitor's engine time, or refuse. Cancelling the call stops the job."""
        with self.admit(visitor):
            return await self._run(self._studying, None if visitor.is_owner else visitor.id, job)

    async def compute(self, work: Callable[[], T]) -> T:
        """Do a short piece of work off the event loop."""
        return await asyncio.get_running_loop().run_in_executor(self._computing, work)

    async def chore(self, visitor: Visitor, work: Callable[[], T]) -> T:
        """Do one step of an import or export, on a visitor's engine time but never refused."""
        return await self._run(
            self._choring, None if visitor.is_owner else visitor.id, lambda _: work()
        )

    @contextmanager
    def admit_background(self, visitor: Visitor) -> Iterator[None]:
        """Count as a visitor's one task that nobody waits for, or refuse."""
        with self._own_background.hold(visitor.id), self._all_background.hold(""):
            yield

    async def background(self, job: Job[T]) -> T:
        """Do one step of such a task once no other job runs, at nobody's expense."""
        while self._stops:
            await asyncio.sleep(_BACKGROUND_REST_SECONDS)
        return await self._run(self._background, None, job)

    async def play(
        self, visitor: str, seconds: float, think: Callable[[float, threading.Event], T]
    ) -> T:
        """Find the computer's move. This is never refused: under load it gets less time."""
        if self._time.level(visitor) <= 0:
            seconds = min(seconds, _HURRIED_SECONDS)

        def job(stop: threading.Event) -> T:
            share = min(1, self._workers / max(1, self._moves_due))
            return think(max(seconds * share, min(seconds, _HURRIED_SECONDS)), stop)

        self._moves_due += 1
        try:
            return await self._run(self._playing, visitor, job)
        finally:
            self._moves_due -= 1

    def interrupt(self) -> None:
        """Ask every job to return now, and refuse new ones."""
        self.stopping = True
        for stop in self._stops:
            stop.set()

    def close(self) -> None:
        """Stop every job, and take no more."""
        self.interrupt()
        pools = self._playing, self._studying, self._computing, self._choring, self._background
        for pool in pools:
            pool.shutdown(wait=False, cancel_futures=True)

    async def _run(self, pool: ThreadPoolExecutor, payer: str | None, job: Job[T]) -> T:
        if self.stopping:
            raise refuse("engine-busy")
        stop = threading.Event()
        began: float | None = None

        def timed() -> T:
            nonlocal began
            began = time.monotonic()
            return job(stop)

        self._stops.add(stop)
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, timed)
        finally:
            stop.set()
            self._stops.discard(stop)
            if began is not None:
                seconds = time.monotonic() - began
                self._metrics.engine.inc(seconds)
                if payer:
                    self._time.charge(payer, seconds)
