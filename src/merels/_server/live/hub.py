"""`Hub`: the one way in which a stored game changes.

A change is made on a draft, stored on condition that nobody else has stored one meanwhile, and only
then shown to anyone. No process owns a game, so any of them may die at any moment.
"""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from sqlalchemy import Connection

from ..._app.data.games import Edit, Sequel, StoredGame
from ..._app.play.presence import note_presence
from ..._app.play.seating import counts_for_rating
from ..._app.refusals import refuse
from ..._app.tournaments.games import second_game
from ..._rules import MerelsError
from ..metrics import Metrics
from ..store import games, ratings, tournaments
from ..store.database import Database
from .clock import ServerClock
from .room import Room, Watcher

_log = logging.getLogger("merels")
_ID = re.compile(r"[\w-]{1,32}", re.ASCII)


class _OvertakenError(Exception):
    """Rolls a transaction back."""


class Hub:
    """The games that this process has open."""

    def __init__(self, database: Database, clock: ServerClock, metrics: Metrics) -> None:
        self.rooms: dict[str, Room] = {}
        self.stopping = False
        self.on_change: Callable[[Room], None] = lambda room: None
        self._database, self._clock, self._metrics = database, clock, metrics
        self._server = database.backend.server
        metrics.rooms.set_function(lambda: len(self.rooms))

    async def add(self, stored: StoredGame) -> None:
        """Store a new game."""
        await self._database.write(games.add, stored)
        self._note_new(stored)
        if stored.game.level_to_move:
            async with self.open(stored.id) as room:
                self.on_change(room)

    @asynccontextmanager
    async def open(self, game: str, *, replay: bool = True) -> AsyncIterator[Room]:
        """A game's room, kept in memory for as long as anyone is in it."""
        room = self.rooms.get(game)
        if room is None:
            stored = await self._database.read(_load, game, replay)
            if stored is None:
                raise refuse("no-such-game")
            room = self.rooms.setdefault(game, Room(stored))
        room.users += 1
        try:
            yield room
        finally:
            self.release(room)

    def release(self, room: Room) -> None:
        """Undo one `room.users += 1`."""
        room.users -= 1
        if not room.users and (room.gone or not room.unsettled):
            del self.rooms[room.stored.id]

    async def change(self, room: Room, edit: Edit | None = None) -> StoredGame:
        """Bring a game up to now and make an edit. What time did is kept if the edit refuses."""
        async with room.lock:
            room.unsettled = False
            try:
                refusal = await self._change(room, edit)
            except BaseException:
                # A commit whose answer was lost may have happened all the same.
                room.unsettled = True
                raise
            stored = room.stored
        if not room.gone:
            self.on_change(room)
        if refusal:
            raise refusal
        return stored

    async def admit(self, room: Room, watcher: Watcher) -> None:
        """Count a socket as present, and then send it the game as that leaves it."""
        # First without it, or a game that a killed process left running would never pause.
        if any(server not in self._clock.servers for server, _ in room.stored.presence):
            await self.change(room)
        room.watchers.append(watcher)
        await self.change(room)
        room.greet(watcher, self._clock.moment())

    async def dismiss(self, room: Room, watcher: Watcher) -> None:
        """Undo `admit`, however far it got. If the database is away, housekeeping finishes this."""
        if watcher in room.watchers:
            room.watchers.remove(watcher)
        if room.stored.game.colours(watcher.visitor):
            with suppress(MerelsError):
                await self.change(room)

    async def change_each(self, ids: list[str], edit: Edit | None) -> None:
        """Make one edit to many games, passing over those that are gone or damaged."""

        async def one(game: str) -> None:
            try:
                async with self.open(game, replay=False) as room:
                    await self.change(room, edit)
            except MerelsError as error:
                if error.code not in ("no-such-game", "damaged"):
                    raise

        for first in range(0, len(ids), 32):
            await asyncio.gather(*map(one, ids[first : first + 32]))

    async def catch_up(self, room: Room, version: int) -> None:
        """Show the watchers a version that another process has stored."""
        async with room.lock:
            if room.stored.version < version:
                await self._reload(room)
        noted = {colour for server, colour in room.stored.presence if server == self._server}
        room.unsettled |= noted != room.present(room.stored)

    async def _change(self, room: Room, edit: Edit | None) -> MerelsError | None:
        while not room.gone:
            old = room.stored
            if any(server not in self._clock.servers for server, _ in old.presence):
                await self._clock.call_roll()
            draft, now = old.copy(), self._clock.now()
            self._attend(room, draft, now)
            draft.game.advance(now)
            refusal = sequel = None
            if edit:
                try:
                    sequel = edit(draft, now)
                except MerelsError as error:
                    refusal = error
                if draft.game.seats is not old.game.seats:
                    self._attend(room, draft, now)
            if draft == old and not sequel:
                # The verdict rests on this process's copy, which another may have outdated.
                if not await self._reload(room):
                    return refusal
            elif await self._store(room, draft, sequel):
                return refusal
            else:
                await self._reload(room)
        return refuse("no-such-game")

    def _attend(self, room: Room, draft: StoredGame, now: int) -> None:
        here = room.present(draft)
        note_presence(draft, self._server, here, self._clock.servers, self.stopping, now)

    async def _store(self, room: Room, draft: StoredGame, sequel: Sequel) -> bool:
        old, game, began = room.stored, draft.game, time.perf_counter()
        draft.succeed(old)
        ended = game.result if not old.game.result else None
        rate = bool(ended) and counts_for_rating(draft)
        scored = draft.event and game.result != old.game.result
        sequel = second_game(draft) if scored else sequel
        if sequel or rate or scored:
            try:
                await self._database.write(self._store_alone, old, draft, sequel, rate)
            except _OvertakenError:
                return False
        elif not await self._database.save(old, draft):
            return False
        self._metrics.saving.observe(time.perf_counter() - began)
        self._metrics.moves.inc(game.seq - old.game.seq)
        if sequel == "delete":
            room.vanish()
            return True
        if ended:
            _log.info("game %s ended: %s, %s", _tag(draft), ended.winner or "draw", ended.reason)
        if sequel:
            self._note_new(sequel)
        room.publish(draft, self._clock.moment())
        return True

    def _store_alone(
        self,
        connection: Connection,
        old: StoredGame,
        draft: StoredGame,
        sequel: Sequel,
        rate: bool,
    ) -> None:
        if rate:
            ratings.rate(connection, draft)
        deleting = sequel == "delete"
        if not (
            games.remove(connection, old) if deleting else games.replace(connection, old, draft)
        ):
            raise _OvertakenError
        if isinstance(sequel, StoredGame):
            games.add(connection, sequel)
        if draft.event and draft.game.result != old.game.result:
            second = sequel.id if isinstance(sequel, StoredGame) else None
            tournaments.score(connection, draft, second)
        self._database.backend.announce(connection, {draft.id: draft.version})

    async def _reload(self, room: Room) -> bool:
        """Whether the stored game was not the room's."""
        stored = await self._database.read(games.load, room.stored.id)
        if stored is None:
            room.vanish()
            return True
        if stored.version == room.stored.version:
            return False
        if any(server not in self._clock.servers for server, _ in stored.presence):
            await self._clock.call_roll()
        if stored.game.known:
            stored.game.replay(room.stored.game)
        room.publish(stored, self._clock.moment())
        return True

    def _note_new(self, stored: StoredGame) -> None:
        kind = "online" if stored.game.online else "local"
        self._metrics.games.labels(kind).inc()
        _log.info("game %s created: %s, %s", _tag(stored), stored.game.variant, kind)


def _load(connection: Connection, game: str, replay: bool) -> StoredGame | None:
    stored = games.load(connection, game) if _ID.fullmatch(game) else None
    if stored and replay and stored.game.known:
        stored.game.replay()
    return stored


def _tag(stored: StoredGame) -> str:
    """Enough of an id to find the game, and too little to join it."""
    return stored.id[:6]
