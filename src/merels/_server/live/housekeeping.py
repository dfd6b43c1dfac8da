"""What happens when no player acts: flags fall, processes die, news arrives, visitors lapse."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from sqlalchemy import select

from ..._app.data.games import StoredGame
from ..._app.play.runner import Runner
from ..._app.tasks import Tasks
from ..._rules import MerelsError
from ..settings import Settings
from ..store import backups, games, visitors
from ..store.backend import Versions
from ..store.database import Database
from ..store.schema import site
from .clock import ServerClock

_log = logging.getLogger("merels")
_OVERDUE_A_BEAT = 256
_TIDY_SECONDS = 3600
_NEWEST = 2**31

Sockets = dict[Callable[[], Awaitable[None]], str]
"""What closes each socket of a visitor, with the secret that opened it."""


class Housekeeping:
    """Runs in every process. Where several see the same duty, one of them stores it."""

    def __init__(
        self,
        runner: Runner,
        database: Database,
        clock: ServerClock,
        sockets: Sockets,
        settings: Settings,
    ) -> None:
        self._runner, self._database, self._clock = runner, database, clock
        self._sockets, self._epoch = sockets, 0
        self._beat_seconds, self._daily_copies = settings.beat_seconds, settings.daily_copies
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
        self._tasks.spawn(self._repeat(self._keep_time, "the clock could not be kept"))
        self._tasks.spawn(self._repeat(self._look_around, "stored games could not be looked after"))
        self._tasks.spawn(self._tidy())

    async def stop(self) -> None:
        """Leave no local game running."""
        await self._tasks.cancel()
        with suppress(MerelsError):
            await self._clock.beat(last=True)
            await self._pause_unattended()

    async def _repeat(self, duty: Callable[[], Awaitable[None]], failure: str) -> None:
        while True:
            try:
                await duty()
            except MerelsError:
                self._may_have_missed = True
            except Exception:
                _log.exception(failure)
            await asyncio.sleep(self._beat_seconds)

    async def _keep_time(self) -> None:
        was_healthy = self._clock.healthy
        await self._clock.beat()
        if not was_healthy:
            _log.warning("the database answers again")

    async def _tidy(self) -> None:
        database = self._database
        await database.check()
        while True:
            with suppress(MerelsError):
                while await self._database.write(visitors.forget_passers_by):
                    await asyncio.sleep(self._beat_seconds)
            # Copies of a damaged file must not push the sound ones out.
            if self._daily_copies and not database.damaged:
                arguments = database.backend, database.site, self._daily_copies
                try:
                    await asyncio.to_thread(backups.keep_daily_copies, *arguments)
                except (MerelsError, OSError) as error:
                    _log.error("today's backup failed: %s", error)
            await asyncio.sleep(_TIDY_SECONDS)

    async def _note_epoch(self) -> None:
        """Follow a restore, a suspension or a signing out, whichever process did it."""
        database = self._database
        name, epoch = await database.read(
            lambda c: c.execute(select(site.c.id, site.c.epoch)).one()
        )
        if epoch == self._epoch:
            return
        database.site, self._may_have_missed = name, True
        worthless = await database.read(visitors.worthless, list(self._sockets.values()))
        for close in [close for close, secret in self._sockets.items() if secret in worthless]:
            await close()
        # A restored game may name players who were there when the copy was made.
        await self._runner.change_each(await database.read(games.ticking_locally), None)
        self._epoch = epoch

    async def _look_around(self) -> None:
        await self._note_epoch()
        await self._clock.call_roll()
        alive = self._clock.servers
        if dead := self._known_servers - alive:
            _log.info("%d other server process(es) left", len(dead))
            for room in self._runner.rooms.values():
                bereft = any(server in dead for server, _ in room.stored.presence)
                room.unsettled |= bereft or room.stored.game.level_to_move is not None
            await self._pause_unattended()
        unheard = len(alive | dead) > 1 and not self._database.backend.announces
        self._known_servers = alive
        if self._may_have_missed or unheard:
            self._may_have_missed = False
            ids = list(self._runner.rooms)
            saved = await self._database.read(games.versions, ids)
            self._hear({game: saved.get(game, _NEWEST) for game in ids})
        for room in self._runner.rooms.values():
            if room.unsettled and not room.lock.locked():
                self._runner.settle(room)
        overdue = await self._database.read(games.overdue, self._clock.now(), _OVERDUE_A_BEAT)
        await self._runner.change_each(overdue, None)

    def _hear(self, news: Versions | None) -> None:
        if news is None:
            self._may_have_missed = True
            return
        for game, version in news.items():
            if room := self._runner.rooms.get(game):
                self._runner.catch_up(room, version)

    async def _pause_unattended(self) -> None:
        def pause(stored: StoredGame, now: int) -> None:
            if stored.game.ticking and not stored.presence:
                stored.game.pause("server", now)

        await self._runner.change_each(await self._database.read(games.ticking_locally), pause)
