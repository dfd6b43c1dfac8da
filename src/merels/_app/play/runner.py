"""`Runner`: the one way in which a stored game changes, on a server, in a browser or a terminal.

A change is made on a draft, stored on condition that nobody else has stored one meanwhile, and only
then shown to anyone. No process or tab owns a game, so any of them may die at any moment.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine, Set
from contextlib import suppress
from typing import Any, Protocol

from ..._rules import Colour, MerelsError, Move
from ..data.games import Edit, Sequel, StoredGame
from ..host import Moment
from ..refusals import refuse
from ..tasks import Tasks
from .computer import reply, thinking_seconds
from .room import Room, Watcher
from .seating import require_viewer

_AT_ONCE = 32
_SOONEST_ALARM_SECONDS = 0.02


class Keeper(Protocol):
    """What a runner needs of its host: the games of all visitors, the time, and an engine."""

    def moment(self) -> Moment:
        """Now."""

    async def load(self, game_id: str, replay: Callable[[StoredGame], None]) -> StoredGame | None:
        """A game, if it exists, after `replay` has been called on it."""

    async def add(self, stored: StoredGame) -> None:
        """Store a new game durably."""

    async def replace(self, old: StoredGame, new: StoredGame, sequel: Sequel) -> bool:
        """Store a game's next version with its sequel, unless the stored one is no longer `old`."""

    async def attend(self, draft: StoredGame, here: Set[Colour]) -> None:
        """Note in a draft that these colours watch here, and who has gone from elsewhere."""

    async def think(self, stored: StoredGame, seconds: float) -> Move:
        """The computer's move. Cancelling the call stops the search."""


class Runner:
    """Keeps the open games: applies edits and timeouts, tells the watchers, and replies."""

    def __init__(self, keeper: Keeper, think_seconds: float, reply_seconds: float) -> None:
        self.rooms: dict[str, Room] = {}
        self._keeper, self._tasks, self._stopped = keeper, Tasks(), False
        self._think_seconds, self._reply_seconds = think_seconds, reply_seconds

    async def add(self, stored: StoredGame) -> None:
        """Store a new game."""
        await self._keeper.add(stored)
        if stored.game.level_to_move:
            room = await self.enter(stored.id)
            self._follow(room)
            self.leave(room)

    async def change(self, game_id: str, edit: Edit | None, viewer: str) -> StoredGame:
        """Bring a game up to now and make an edit. What time did is kept if the edit refuses."""
        room = await self.enter(game_id)
        try:
            require_viewer(room.stored, viewer)
            return await self._change(room, edit)
        finally:
            self.leave(room)

    async def change_each(self, ids: list[str], edit: Edit | None) -> None:
        """Make one edit to anybody's games, passing over those that are gone or damaged."""

        async def one(game_id: str) -> None:
            try:
                room = await self.enter(game_id, replay=False)
                try:
                    await self._change(room, edit)
                finally:
                    self.leave(room)
            except MerelsError as error:
                if error.code not in ("no-such-game", "damaged"):
                    raise

        for first in range(0, len(ids), _AT_ONCE):
            await asyncio.gather(*map(one, ids[first : first + _AT_ONCE]))

    async def enter(self, game_id: str, *, replay: bool = True) -> Room:
        """A game's room, kept in memory until everybody has left it."""
        room = self.rooms.get(game_id)
        if room is None or room.gone:
            stored = await self._keeper.load(game_id, _replay if replay else lambda _: None)
            if stored is None:
                raise refuse("no-such-game")
            room = self.rooms.get(game_id)
            if room is None or room.gone:
                room = self.rooms[game_id] = Room(stored)
        room.users += 1
        return room

    def leave(self, room: Room) -> None:
        """Undo `enter`."""
        room.users -= 1
        if not room.users and (room.gone or not room.unsettled):
            if room.alarm:
                room.alarm.cancel()
            if self.rooms.get(room.stored.id) is room:
                del self.rooms[room.stored.id]

    async def admit(self, room: Room, watcher: Watcher) -> None:
        """Count a watcher as present, and then send it the game as that leaves it."""
        room.watchers[watcher] = False
        await self._change(room)
        room.greet(watcher, self._keeper.moment())

    async def dismiss(self, room: Room, watcher: Watcher) -> None:
        """Undo `admit`, however far it got. If the store is away, the room stays unsettled."""
        room.watchers.pop(watcher, None)
        if room.stored.game.colours(watcher.visitor):
            with suppress(MerelsError):
                await self._change(room)

    def settle(self, room: Room) -> None:
        """Bring a game up to now in the background."""
        self._work_in(room, self._change(room))

    def catch_up(self, room: Room, version: int) -> None:
        """Show the watchers a version that has been stored elsewhere."""

        async def look() -> None:
            async with room.lock:
                if room.stored.version < version:
                    room.unsettled = True
                    await self._reload(room)
                    # Whoever stored it may have taken this process for dead.
                    draft = room.stored.copy()
                    await self._keeper.attend(draft, room.present(draft))
                    room.unsettled = draft != room.stored
            self._set_alarm(room)

        if room.stored.version < version:
            self._work_in(room, look())

    async def stop(self) -> None:
        """Drop all thinking, which starts again when a game is next opened."""
        self._stopped = True
        await self._tasks.cancel()

    async def _change(self, room: Room, edit: Edit | None = None) -> StoredGame:
        async with room.lock:
            room.unsettled = False
            try:
                refusal = await self._insist(room, edit)
            except BaseException:
                # A commit whose answer was lost may have happened all the same.
                room.unsettled = True
                raise
            stored = room.stored
        self._follow(room)
        if refusal:
            raise refusal
        return stored

    async def _insist(self, room: Room, edit: Edit | None) -> MerelsError | None:
        """Try until an edit is stored or refused on the newest version."""
        keeper = self._keeper
        while not room.gone:
            old, draft = room.stored, room.stored.copy()
            await keeper.attend(draft, room.present(draft))
            now, refusal, sequel = keeper.moment().now, None, None
            draft.game.advance(now)
            try:
                sequel = edit(draft, now) if edit else None
            except MerelsError as error:
                refusal = error
            if draft.game.seats is not old.game.seats:
                await keeper.attend(draft, room.present(draft))
            if draft == old and not sequel:
                # The verdict rests on the copy in this room, which another may have outdated.
                if not await self._reload(room):
                    return refusal
                continue
            draft.succeed(old)
            if not await keeper.replace(old, draft, sequel):
                await self._reload(room)
                continue
            if sequel == "delete":
                room.vanish()
            else:
                room.publish(draft, keeper.moment())
            return refusal
        return refuse("no-such-game")

    async def _reload(self, room: Room) -> bool:
        """Whether the stored game was not the room's."""
        old = room.stored

        def replay(new: StoredGame) -> None:
            if new.version != old.version:
                _replay(new, old)

        stored = await self._keeper.load(old.id, replay)
        if stored is None:
            room.vanish()
        elif stored.version != old.version:
            room.publish(stored, self._keeper.moment())
        return room.gone or room.stored is not old

    def _follow(self, room: Room) -> None:
        """Set off what comes next: a flag's fall, or the computer's reply."""
        self._set_alarm(room)
        game = room.stored.game
        wanted = game.level_to_move and not room.gone
        if room.thinking:
            seq, task = room.thinking
            if wanted and seq == game.seq and not task.done():
                return
            if task is not asyncio.current_task():
                task.cancel()
        replying = self._work_in(room, self._reply(room, room.stored)) if wanted else None
        room.thinking = (game.seq, replying) if replying else None

    def _set_alarm(self, room: Room) -> None:
        if room.alarm:
            room.alarm.cancel()
        if not room.gone and (due := room.stored.game.deadline) is not None:
            seconds = max(_SOONEST_ALARM_SECONDS, (due - self._keeper.moment().now) / 1000)
            room.alarm = asyncio.get_running_loop().call_later(seconds, self.settle, room)

    async def _reply(self, room: Room, stored: StoredGame) -> None:
        game, began = stored.game, time.monotonic()
        seconds = thinking_seconds(game, self._keeper.moment().now, self._think_seconds)
        move = await self._keeper.think(stored, seconds)
        await asyncio.sleep(min(self._reply_seconds, 4 * seconds) + began - time.monotonic())
        await self._change(room, reply(game, move))

    def _work_in(self, room: Room, work: Coroutine[Any, Any, Any]) -> asyncio.Task[None] | None:
        """Keep a room open for as long as a background task runs."""
        if self._stopped:
            work.close()
            return None
        room.users += 1
        task = self._tasks.spawn(work)
        task.add_done_callback(lambda _: self.leave(room))
        return task


def _replay(stored: StoredGame, earlier: StoredGame | None = None) -> None:
    if stored.game.known:
        stored.game.replay(earlier.game if earlier else None)
