"""`BrowserHost`: a worker as the operations of `_app` see it."""

import asyncio
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from .._app.host import Job, Moment, Visitor
from .._app.play.computer import REPLY_SECONDS
from .._app.play.runner import Runner
from .._waiting import finish
from .database import Database
from .keeper import BrowserKeeper
from .presence import Presence
from .store import BrowserStore

T = TypeVar("T")
VISITOR = Visitor("browser", is_owner=True)
"""The one visitor, whose disk is their own affair."""
_CHORE_SECONDS = 0.05


class BrowserHost:
    """Runs Python's work on the worker's one thread, and hears messages whenever that waits."""

    visitor = VISITOR
    think_seconds = 1.0

    def __init__(self, database: Database) -> None:
        self.presence = Presence(database, VISITOR.id)
        self.keeper = BrowserKeeper(database, self.presence, self.search)
        self.runner = Runner(self.keeper, self.think_seconds, REPLY_SECONDS)
        self.store = BrowserStore(database, self.runner, VISITOR.id)
        self._listened = 0.0

    @property
    def limits(self) -> Mapping[str, float]:
        return {"online_games": 0}

    def moment(self) -> Moment:
        return self.keeper.moment()

    async def compute(self, work: Callable[[], T], cost: int = 0) -> T:
        return await finish(work)

    async def search(self, job: Job[T]) -> T:
        await self._listen()
        return await finish(lambda: job(threading.Event()))

    def long_task(self) -> AbstractContextManager[object]:
        return nullcontext()

    def background_task(self) -> AbstractContextManager[object]:
        return nullcontext()

    async def background_step(self, job: Job[T]) -> T:
        return await self.search(job)

    async def chore(self, work: Callable[[], T]) -> T:
        if time.monotonic() - self._listened > _CHORE_SECONDS:
            await self._listen()
        return await finish(work)

    async def _listen(self) -> None:
        """Let the worker hear what the page has said meanwhile, such as a request to stop."""
        await asyncio.sleep(0.001)
        self._listened = time.monotonic()
