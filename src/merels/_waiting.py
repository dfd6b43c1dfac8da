"""Waiting for a download or a search in ordinary code, where no thread may block.

A browser's worker has one thread, and hears nothing while Python runs. So work that needs something
from outside starts it, gives up, and is run again from its beginning when that has arrived. Such
work must therefore do no harm by running twice. On a host with threads nothing here ever waits.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Generator, Hashable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

if TYPE_CHECKING:
    from asyncio import Future

T = TypeVar("T")
P = TypeVar("P")


class Pending(BaseException):
    """Unwinds work that must wait. It is no `Exception`, so no handler takes it for a failure."""


@dataclass
class _Record:
    """What a piece of work has asked for, so that its next run finds the answers."""

    answers: dict[tuple[Hashable, int], Future[Any]] = field(default_factory=dict)
    asked: list[Hashable] = field(default_factory=list)


@dataclass
class _Run:
    """One run of a piece of work."""

    record: _Record
    missing: Future[Any] | None = None


_run: ContextVar[_Run | None] = ContextVar("run", default=None)


def can_wait() -> bool:
    """Whether the caller runs under `finish`, and so may call `wait_for`."""
    return _run.get() is not None


def wait_for(key: Hashable, start: Callable[[], Awaitable[T]]) -> T:
    """What `start()` comes to, or its error. `key` must be the same when the work is run again."""
    from asyncio import ensure_future

    run = _run.get()
    if run is None:
        raise RuntimeError("only work that runs under finish() can wait")
    answers, asked = run.record.answers, run.record.asked
    which = key, asked.count(key)
    asked.append(key)
    if which not in answers:
        outside = _run.set(None)  # The new task takes a copy of the context.
        try:
            answers[which] = ensure_future(start())
        finally:
            _run.reset(outside)
    if not answers[which].done():
        run.missing = answers[which]
        raise Pending
    return cast(T, answers[which].result())


async def finish(work: Callable[[], T]) -> T:
    """Run work until it has all that it waits for. Cancelling this cancels what it waits for."""
    from asyncio import wait

    record = _Record()
    while True:
        record.asked.clear()
        outside = _run.set(run := _Run(record))
        try:
            results = [work()]
        except Pending:
            results = []
        finally:
            _run.reset(outside)
        if run.missing:
            try:
                await wait([run.missing])
            finally:
                run.missing.cancel()
        if results:
            return results[0]


class Steps(Generic[T]):
    """A generator whose steps are each run under `finish`.

    A generator cannot repeat a step, so one that has to wait begins again, with its answers kept.
    `patiently` spares it that.
    """

    def __init__(self, begin: Callable[[], Iterator[T]]) -> None:
        self._begin, self._steps, self._record = begin, begin(), _Record()

    def __iter__(self) -> Iterator[T]:
        return self

    def __next__(self) -> T:
        if run := _run.get():
            run.record = self._record
        try:
            return next(self._steps)
        except Pending:
            self._steps = self._begin()
            self._record.asked.clear()
            raise


def patiently(work: Callable[[], T], pause: P) -> Generator[P, None, T]:
    """`work()` in a generator, which yields `pause` for each wait and then repeats only `work`."""
    while run := _run.get():
        if run.missing:  # A plain loop drives the generator, so its pause has ended no run.
            raise Pending
        asked = len(run.record.asked)
        try:
            return work()
        except Pending:
            del run.record.asked[asked:]
        yield pause
    return work()
