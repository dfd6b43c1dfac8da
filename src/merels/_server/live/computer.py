"""Having the computer think about every open game that waits for it."""

import asyncio
import time
from functools import partial

from ..._app.data.games import StoredGame
from ..._app.play.computer import reply, think, thinking_seconds
from ..._rules import OPPONENT
from ..settings import Settings
from .clock import ServerClock
from .engines import Engines
from .hub import Hub
from .room import Room
from .tasks import Tasks


class Computer:
    """One line of thought for each game, dropped when the game goes on without it."""

    def __init__(self, hub: Hub, engines: Engines, clock: ServerClock, settings: Settings) -> None:
        self._hub, self._engines, self._clock, self._settings = hub, engines, clock, settings
        self._tasks = Tasks()
        self._thinking: dict[Room, tuple[int, asyncio.Task[None]]] = {}
        hub.on_change = self._consider

    async def stop(self) -> None:
        """Drop all thinking. It starts again when a game is next opened."""
        await self._tasks.cancel()

    def _consider(self, room: Room) -> None:
        game = room.stored.game
        if room in self._thinking:
            seq, task = self._thinking[room]
            if seq == game.seq and game.level_to_move:
                return
            del self._thinking[room]
            if task is not asyncio.current_task():
                task.cancel()
        if game.level_to_move and not self._hub.stopping:
            room.users += 1
            task = self._tasks.spawn(self._reply(room, room.stored))
            task.add_done_callback(lambda task: self._leave(room, task))
            self._thinking[room] = game.seq, task

    def _leave(self, room: Room, task: asyncio.Task[None]) -> None:
        if room in self._thinking and self._thinking[room][1] is task:
            del self._thinking[room]
        self._hub.release(room)

    async def _reply(self, room: Room, stored: StoredGame) -> None:
        game, began = stored.game, time.monotonic()
        seconds = thinking_seconds(game, self._clock.now(), self._settings.think_seconds)
        opponent = game.seats[OPPONENT[game.turn]].visitor or ""
        move = await self._engines.play(opponent, seconds, partial(think, stored))
        await asyncio.sleep(
            min(self._settings.reply_seconds, 4 * seconds) + began - time.monotonic()
        )
        await self._hub.change(room, reply(game, move))
