"""`TerminalHost`: one player at a keyboard, whose games last as long as the process."""

import asyncio
import threading
from collections.abc import Callable, Mapping, Set
from functools import partial
from typing import TypeVar

from .._app.data.games import Edit, Sequel, StoredGame
from .._app.host import Job, Moment, Visitor
from .._app.play.computer import think
from .._app.play.runner import Runner
from .._play import Seat
from .._rules import Colour, Move

T = TypeVar("T")


class TerminalHost:
    """The host of the operations of play, and with so little to keep also its store and keeper."""

    visitor = Visitor("keyboard", is_owner=True)

    def __init__(self, now: Callable[[], int], think_seconds: float) -> None:
        self.store, self.think_seconds, self._now = self, think_seconds, now
        self.limits: Mapping[str, float] = {}
        self.games: dict[str, StoredGame] = {}
        self.runner = Runner(self, think_seconds, reply_seconds=0)

    def moment(self) -> Moment:
        return Moment(self._now(), set())

    async def compute(self, work: Callable[[], T], cost: int = 0) -> T:
        return work()

    async def search(self, job: Job[T]) -> T:
        stop = threading.Event()
        try:
            return await asyncio.to_thread(job, stop)
        finally:
            stop.set()

    async def add_game(self, stored: StoredGame) -> None:
        await self.runner.add(stored)

    async def change_game(self, game_id: str, edit: Edit | None = None) -> StoredGame:
        return await self.runner.change(game_id, edit, self.visitor.id)

    async def has_game(self, game_id: str) -> bool:
        return game_id in self.games

    async def unfinished_games(self, online: bool) -> list[StoredGame]:
        return [s for s in self.games.values() if s.game.online == online and not s.game.result]

    async def analysis_is_barred(self) -> bool:
        return False

    async def seat(self, visitor_id: str, variant: str) -> Seat:
        return Seat(visitor_id)

    async def load(self, game_id: str, replay: Callable[[StoredGame], None]) -> StoredGame | None:
        return self.games.get(game_id)

    async def add(self, stored: StoredGame) -> None:
        self.games[stored.id] = stored

    async def replace(self, old: StoredGame, new: StoredGame, sequel: Sequel) -> bool:
        self.games[new.id] = new
        return True

    async def attend(self, draft: StoredGame, here: Set[Colour]) -> None:
        """The player is there for as long as the process is."""

    async def think(self, stored: StoredGame, seconds: float) -> Move:
        return await self.search(partial(think, stored, seconds, wait=stored.seed is not None))
