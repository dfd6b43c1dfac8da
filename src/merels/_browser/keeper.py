"""`BrowserKeeper`: the browser's database, date and engine, as the game runner sees them."""

import threading
from collections.abc import Awaitable, Callable, Set
from contextlib import suppress
from functools import partial
from typing import Any

from .._app.data.games import Sequel, StoredGame, from_fields, to_fields, wall_time
from .._app.data.labels import label
from .._app.host import Job, Moment
from .._app.play.computer import think
from .._app.refusals import refuse
from .._engine.levels import choose_move
from .._play import Game
from .._rules import Colour, Move
from .database import Change, Database, Row, put
from .presence import Presence


def to_row(stored: StoredGame) -> Row:
    """A game as the database holds it."""
    who = next((seat.visitor for seat in stored.game.seats.values() if seat.visitor), "")
    return Row(stored.id, stored.version, stored.updated, to_fields(stored), label(stored, who))


def from_row(row: Row) -> StoredGame:
    """The game in a row, with its moves not yet replayed."""
    try:
        return from_fields(row.body)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise refuse("damaged") from None


class BrowserKeeper:
    """The games of this browser, as one tab sees them."""

    def __init__(
        self, database: Database, presence: Presence, search: Callable[[Job[Any]], Awaitable[Any]]
    ) -> None:
        self._database, self._presence, self._search = database, presence, search
        self._warm: set[str] = set()

    def moment(self) -> Moment:
        return Moment(wall_time(), {self._presence.tab})

    async def load(self, game_id: str, replay: Callable[[StoredGame], None]) -> StoredGame | None:
        row = await self._database.one("games", game_id)
        if row is None:
            return None
        replay(stored := from_row(row))
        return stored

    async def add(self, stored: StoredGame) -> None:
        await self._database.write(self._new(stored))

    async def replace(self, old: StoredGame, new: StoredGame, sequel: Sequel) -> bool:
        if sequel == "delete":
            return await self._database.write(Change("games", old.id, None, old.version))
        sequels = [self._new(sequel)] if sequel else []
        return await self._database.write(put("games", to_row(new)), *sequels)

    async def attend(self, draft: StoredGame, here: Set[Colour]) -> None:
        await self._presence.note_departures(draft)
        self._presence.note_here(draft, here)

    async def think(self, stored: StoredGame, seconds: float) -> Move:
        await self.warm_up(stored.game)
        move: Move = await self._search(partial(think, stored, seconds))
        return move

    async def warm_up(self, game: Game) -> None:
        """Fetch and lay out what the level needs now, and not on the time of its first move."""
        for level in [seat.level for seat in game.seats.values() if seat.level and not game.result]:
            if (kind := f"{level} {game.variant} {game.rules}") not in self._warm:
                self._warm.add(kind)
                with suppress(OSError):
                    await self._search(partial(_think_briefly, game, level))

    def _new(self, stored: StoredGame) -> Change:
        self._presence.begin(stored)
        return put("games", to_row(stored))


def _think_briefly(game: Game, level: str, stop: threading.Event) -> None:
    choose_move(game.board.copy(), level, 0.01, stop=stop)
