"""`Live`: the games that the page has open, their clocks, and the computer's replies."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Any

from .._app.data.games import StoredGame, wall_time
from .._app.host import Host
from .._app.play.computer import REPLY_SECONDS, reply, think, thinking_seconds
from .._app.play.gameviews import show_game
from .._engine.levels import choose_move
from .._play import Game
from .._rules import MerelsError
from .games import Games
from .presence import BEAT_SECONDS, Presence

_log = logging.getLogger("merels")


@dataclass(eq=False)
class Watcher:
    """One view of a game, and the version of it that was last sent there."""

    game_id: str
    post: Callable[[object], None]
    gone: Callable[[], None]
    seen: StoredGame | None = None


class Live:
    """Sends each stored change to the game's watchers, and sets off what follows from it."""

    def __init__(self, host: Host, games: Games, presence: Presence) -> None:
        self._host, self._games, self._presence = host, games, presence
        self._watchers: list[Watcher] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._warm: set[str] = set()
        self._thinking: set[tuple[str, int]] = set()
        games.on_change = self._follow

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Do something in the background. A refusal there means that the game has gone on."""

        async def guarded() -> None:
            try:
                with suppress(MerelsError):
                    await work
            except Exception:
                _log.exception("background work failed")

        task = asyncio.ensure_future(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def admit(self, watcher: Watcher) -> None:
        """Send a watcher the whole game, and from now on its changes."""
        self._watchers.append(watcher)
        self._presence.watched.add(watcher.game_id)
        stored = await self._games.change(watcher.game_id)
        self.spawn(self._warm_up(stored.game))

    async def dismiss(self, watcher: Watcher) -> None:
        """Undo `admit`."""
        if watcher in self._watchers:
            self._watchers.remove(watcher)
            self._presence.watched = {other.game_id for other in self._watchers}
            await self._games.change(watcher.game_id)

    async def set_hidden(self, since: int | None) -> None:
        """The page went out of sight at this time or, with None, has come back."""
        if since is None:
            # First as it was, in case the worker slept before it could store the pause.
            await self.refresh()
        self._presence.hidden_since = since
        await self.refresh()

    async def refresh(self, *among: str) -> None:
        """Bring the open games up to now, or those of them that another tab has changed."""
        for game_id in [one for one in self._presence.watched if not among or one in among]:
            with suppress(MerelsError):
                await self._games.change(game_id)

    def _follow(self, game_id: str, stored: StoredGame | None) -> None:
        if timer := self._timers.pop(game_id, None):
            timer.cancel()
        for watcher in [one for one in self._watchers if one.game_id == game_id]:
            if stored is None:
                watcher.gone()
            elif watcher.seen is None or watcher.seen.version != stored.version:
                self._tell(watcher, stored)
        if stored is None or not self._presence.shows(game_id):
            return
        game = stored.game
        if game.ticking:
            due = BEAT_SECONDS if game.deadline is None else (game.deadline - wall_time()) / 1000
            self._timers[game_id] = asyncio.get_running_loop().call_later(
                min(due, BEAT_SECONDS), lambda: self.spawn(self._tick(game_id))
            )
        if game.level_to_move and (game_id, game.seq) not in self._thinking:
            self._thinking.add((game_id, game.seq))
            self.spawn(self._reply(stored))

    def _tell(self, watcher: Watcher, stored: StoredGame) -> None:
        seen, watcher.seen = watcher.seen, stored
        frames_from = 0
        if seen:
            pairs = zip(seen.game.moves, stored.game.moves, strict=False)
            frames_from = 1 + len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
        view = show_game(stored, self._host.visitor.id, self._host.moment(), frames_from)
        watcher.post({"type": "state", "game": view})

    async def _tick(self, game_id: str) -> None:
        # In this order, or a tab that has slept would hide that by its own beat.
        await self._games.change(game_id)
        await self._presence.beat()

    async def _warm_up(self, game: Game) -> None:
        """Fetch and lay out what the level needs now, and not on the time of its first move."""
        for level in [seat.level for seat in game.seats.values() if seat.level and not game.result]:
            if (kind := f"{level} {game.variant} {game.rules}") not in self._warm:
                self._warm.add(kind)
                with suppress(OSError):
                    await self._host.search(partial(_think_briefly, game, level))

    async def _reply(self, stored: StoredGame) -> None:
        game, began = stored.game, time.monotonic()
        try:
            await self._warm_up(game)
            seconds = thinking_seconds(game, wall_time(), self._host.think_seconds)
            move = await self._host.search(lambda stop: think(stored, seconds, stop))
            await asyncio.sleep(min(REPLY_SECONDS, 4 * seconds) + began - time.monotonic())
            await self._games.change(stored.id, reply(game, move))
        finally:
            self._thinking.discard((stored.id, game.seq))


def _think_briefly(game: Game, level: str, stop: threading.Event) -> None:
    choose_move(game.board.copy(), level, 0.01, stop=stop)
