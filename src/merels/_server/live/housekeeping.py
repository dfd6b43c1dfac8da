"""What happens when no player acts: flags fall, processes die, news arrives, visitors lapse."""

import asyncio
import logging
from contextlib import suppress

from ..._app.data.games import StoredGame
from ..._rules import MerelsError
from ..store import games, visitors
from ..store.backend import Versions
from ..store.database import Database
from .clock import ServerClock
from .hub import Hub
from .room import Room
from .tasks import Tasks

_log = logging.getLogger("merels")
_TICK_SECONDS = 0.05
_OVERDUE_A_BEAT = 256
_TIDY_SECONDS = 3600
_NEWEST = 2**31


class Housekeeping:
    """Runs in every process. Where several see the same duty, one of them stores it."""

    def __init__(
        self, hub: Hub, database: Database, clock: ServerClock, beat_seconds: float
    ) -> None:
        self._hub, self._database, self._clock = hub, database, clock
        self._beat_seconds = beat_seconds
        self._tasks = Tasks()
        self._may_have_missed = False
        self._known_servers: set[int] = set()

    async def start(self) -> None:
        """Join the other processes, and pause what a killed one left running."""
        loop = asyncio.get_running_loop()

        def hear(news: Versions | None) -> None:
            loop.call_soon_threadsafe(self._hear, news)

        self._database.backend.enrol(hear)
        await self._clock.call_roll()
        await self._clock.beat()
        await self._pause_unattended()
        self._tasks.spawn(self._keep_time())
        self._tasks.spawn(self._keep_rooms())
        self._tasks.spawn(self._keep_store())
        self._tasks.spawn(self._tidy())

    async def stop(self) -> None:
        """Leave no local game running."""
        await self._tasks.cancel()
        with suppress(MerelsError):
            await self._clock.beat()
            await self._pause_unattended()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(self._beat_seconds)
            was_healthy = self._clock.healthy
            try:
                await self._clock.beat()
            except MerelsError:
                self._may_have_missed = True
            except Exception:
                _log.exception("the clock could not be kept")
            else:
                if not was_healthy:
                    _log.warning("the database answers again")

    async def _keep_rooms(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            if not self._clock.healthy:
                continue
            now = self._clock.now()
            for room in self._hub.rooms.values():
                due = room.deadline is not None and room.deadline <= now
                if (due or room.unsettled) and not (room.settling or room.gone):
                    room.settling = True
                    room.users += 1
                    self._tasks.spawn(self._settle(room))

    async def _keep_store(self) -> None:
        while True:
            try:
                await self._look_around()
            except MerelsError:
                self._may_have_missed = True
            except Exception:
                _log.exception("stored games could not be looked after")
            await asyncio.sleep(self._beat_seconds)

    async def _tidy(self) -> None:
        await self._database.check()
        while True:
            with suppress(MerelsError):
                while await self._database.write(visitors.forget_passers_by):
                    await asyncio.sleep(self._beat_seconds)
            await asyncio.sleep(_TIDY_SECONDS)

    async def _look_around(self) -> None:
        await self._clock.call_roll()
        alive = self._clock.servers
        if dead := self._known_servers - alive:
            _log.info("%d other server process(es) left", len(dead))
            for room in self._hub.rooms.values():
                bereft = any(server in dead for server, _ in room.stored.presence)
                room.unsettled |= bereft or room.stored.game.level_to_move is not None
            await self._pause_unattended()
        unheard = len(alive | dead) > 1 and not self._database.backend.announces
        self._known_servers = alive
        if self._may_have_missed or unheard:
            self._may_have_missed = False
            ids = list(self._hub.rooms)
            saved = await self._database.read(games.versions, ids)
            self._hear({game: saved.get(game, _NEWEST) for game in ids})
        overdue = await self._database.read(games.overdue, self._clock.now(), _OVERDUE_A_BEAT)
        await self._hub.change_each(overdue, None)

    def _hear(self, news: Versions | None) -> None:
        if news is None:
            self._may_have_missed = True
            return
        for game, version in news.items():
            room = self._hub.rooms.get(game)
            if room and room.stored.version < version and not self._hub.stopping:
                room.users += 1
                self._tasks.spawn(self._settle(room, version))

    async def _settle(self, room: Room, version: int | None = None) -> None:
        try:
            await (self._hub.catch_up(room, version) if version else self._hub.change(room))
        except MerelsError:
            room.unsettled = True
        finally:
            room.settling = False
            self._hub.release(room)

    async def _pause_unattended(self) -> None:
        def pause(stored: StoredGame, now: int) -> None:
            if stored.game.ticking and not stored.presence:
                stored.game.pause("server", now)

        await self._hub.change_each(await self._database.read(games.ticking_locally), pause)
