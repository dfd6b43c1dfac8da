"""Work that no request waits for."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from .._rules import MerelsError

_log = logging.getLogger("merels")


class Tasks:
    """Background tasks that are kept alive, whose faults are logged, and that end together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[None]:
        """Start one. A refusal ends it quietly: the game is gone, or the outage is in the log."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def cancel(self) -> None:
        """End them all."""
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, MerelsError):
            _log.error("a background task failed", exc_info=error)
