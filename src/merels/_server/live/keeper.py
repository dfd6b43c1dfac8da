"""`ServerKeeper`: the database, the served time and the engines, as the game runner sees them."""

import logging
import re
import time
from collections.abc import Callable, Set
from functools import partial

from sqlalchemy import Connection

from ..._app.data.games import Sequel, StoredGame
from ..._app.host import Moment
from ..._app.play.computer import think
from ..._app.play.presence import note_presence
from ..._app.play.seating import counts_for_rating
from ..._app.tournaments.games import second_game
from ..._rules import OPPONENT, Colour, Move
from ..metrics import Metrics
from ..store import games, ratings, tournaments
from ..store.database import Database
from .clock import ServerClock
from .engines import Engines

_log = logging.getLogger("merels")
_ID = re.compile(r"[\w-]{1,32}", re.ASCII)


class _OvertakenError(Exception):
    """Rolls a transaction back."""


class ServerKeeper:
    """Stores a game's end in one transaction with its ratings and its tournament's score."""

    def __init__(
        self, database: Database, clock: ServerClock, engines: Engines, metrics: Metrics
    ) -> None:
        self._database, self._clock = database, clock
        self._engines, self._metrics = engines, metrics

    def moment(self) -> Moment:
        return self._clock.moment()

    async def load(self, game_id: str, replay: Callable[[StoredGame], None]) -> StoredGame | None:
        def load(connection: Connection) -> StoredGame | None:
            if stored := games.load(connection, game_id):
                replay(stored)
            return stored

        stored = await self._database.read(load) if _ID.fullmatch(game_id) else None
        if stored:
            await self._know_processes(stored)
        return stored

    async def add(self, stored: StoredGame) -> None:
        await self._database.write(games.add, stored)
        self._note_new(stored)

    async def replace(self, old: StoredGame, new: StoredGame, sequel: Sequel) -> bool:
        game, began = new.game, time.perf_counter()
        ended = game.result if not old.game.result else None
        rate = bool(ended) and counts_for_rating(new)
        scored = new.event and game.result != old.game.result
        sequel = second_game(new, self._clock.now()) if scored else sequel
        if sequel or rate or scored:
            try:
                await self._database.write(self._store_alone, old, new, sequel, rate)
            except _OvertakenError:
                return False
        elif not await self._database.save(old, new):
            return False
        self._metrics.saving.observe(time.perf_counter() - began)
        self._metrics.moves.inc(game.seq - old.game.seq)
        if ended and sequel != "delete":
            _log.info("game %s ended: %s, %s", _tag(new), ended.winner or "draw", ended.reason)
        if isinstance(sequel, StoredGame):
            self._note_new(sequel)
        return True

    async def attend(self, draft: StoredGame, here: Set[Colour]) -> None:
        await self._know_processes(draft)
        process, (now, alive) = self._database.backend.server, self._clock.moment()
        note_presence(draft, process, here, alive, self._engines.stopping, now)

    async def think(self, stored: StoredGame, seconds: float) -> Move:
        opponent = stored.game.seats[OPPONENT[stored.game.turn]].visitor or ""
        return await self._engines.play(opponent, seconds, partial(think, stored))

    async def _know_processes(self, stored: StoredGame) -> None:
        """One that has only just started must not be taken for dead."""
        if any(server not in self._clock.servers for server, _ in stored.presence):
            await self._clock.call_roll()

    def _store_alone(
        self, connection: Connection, old: StoredGame, new: StoredGame, sequel: Sequel, rate: bool
    ) -> None:
        if rate:
            ratings.rate(connection, new)
        deleting = sequel == "delete"
        if not (games.remove(connection, old) if deleting else games.replace(connection, old, new)):
            raise _OvertakenError
        if isinstance(sequel, StoredGame):
            games.add(connection, sequel)
        if new.event and new.game.result != old.game.result:
            second = sequel.id if isinstance(sequel, StoredGame) else None
            tournaments.score(connection, new, second)
        self._database.backend.announce(connection, {new.id: new.version})

    def _note_new(self, stored: StoredGame) -> None:
        kind = "online" if stored.game.online else "local"
        self._metrics.games.labels(kind).inc()
        _log.info("game %s created: %s, %s", _tag(stored), stored.game.variant, kind)


def _tag(stored: StoredGame) -> str:
    """Enough of an id to find the game, and too little to join it."""
    return stored.id[:6]
