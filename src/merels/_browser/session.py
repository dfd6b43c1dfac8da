"""`Session`: the messages between one page and its worker.

Each has an `id`, which names a request or a channel. `_web/offline/transport.js` is the other end.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from .._app.files.downloads import Download
from .._app.play.channel import Channel
from .._app.refusals import ErrorView, show_error
from .._app.tasks import Tasks
from .._rules import MerelsError
from .database import Ask, Database
from .host import BrowserHost
from .operations import OPERATIONS
from .packs import reading
from .presence import BEAT_SECONDS
from .routing import call

_log = logging.getLogger("merels")


class Session:
    """Hosts `_app` for one tab."""

    def __init__(self, ask: Ask, post: Callable[[str], None]) -> None:
        self.host = BrowserHost(Database(ask))
        self._post, self._tasks = post, Tasks()
        self._requests: dict[int, asyncio.Task[None]] = {}
        self._channels: dict[int, Channel] = {}
        self._beating: asyncio.Task[None] | None = None
        self._in_turn = asyncio.Lock()
        """Keeps what is said about open games in the order in which it was said."""

    def receive(self, text: str, body: bytes = b"") -> None:
        """Take a message, and answer it in time."""
        match message := json.loads(text):
            case {"type": "request", "id": number, "method": method, "address": address}:
                self._requests[number] = self._tasks.spawn(
                    self.answer(number, method, address, body)
                )
            case {"type": "abort", "id": number}:
                if task := self._requests.pop(number, None):
                    task.cancel()
            case _:
                self._tasks.spawn(self._attend(message))

    def _say(self, number: int, **message: object) -> None:
        self._post(json.dumps({"id": number, **message}))

    async def answer(self, number: int, method: str, address: str, body: bytes) -> None:
        """Post what the operation at an address gives."""
        try:
            ask = partial(call, OPERATIONS, self.host, method, address, body)
            answer = await (reading(ask) if method == "GET" else ask())
            if isinstance(answer, Download):
                async for piece in answer.pieces:
                    self._say(number, part=piece)
                answer = {"name": answer.name, "type": answer.media_type}
            elif isinstance(answer, AsyncIterator):
                async for line in answer:
                    self._say(number, part=line)
                answer = None
            self._say(number, answer=answer)
        except Exception as error:
            self._say(number, error=_shown(error))
        finally:
            self._requests.pop(number, None)

    async def _attend(self, message: dict[str, Any]) -> None:
        runner = self.host.runner
        async with self._in_turn:
            match message:
                case {"type": "open", "id": number, "game": game_id}:
                    await self._open(number, game_id)
                case {"type": "send", "id": number, "action": action} if number in self._channels:
                    await self._channels[number].hear(json.dumps(action))
                case {"type": "close", "id": number} if number in self._channels:
                    await self._channels.pop(number).close()
                case {"type": "hidden", "since": since}:
                    if since is None:
                        # First as it was, in case the worker slept before it could store the pause.
                        await runner.change_each(list(runner.rooms), None)
                    self.host.presence.hidden_since = since
                    await runner.change_each(list(runner.rooms), None)
                case {"type": "changed", "games": ids}:
                    await runner.change_each([one for one in ids if one in runner.rooms], None)
                case {"type": "tidy"}:
                    await self.host.presence.forget_old_beats()

    async def _open(self, number: int, game_id: str) -> None:
        say = partial(self._say, number)
        post, hang_up = (lambda message: say(part=message)), partial(say, answer=None)
        channel = Channel(self.host.runner, self.host, game_id, post, hang_up, _shown)
        self._channels[number] = channel
        try:
            stored = await channel.open()
        except Exception as error:
            channel.report(error)
            if isinstance(error, MerelsError) and error.code == "no-such-game":
                channel.hang_up()
            return
        self._tasks.spawn(self.host.keeper.warm_up(stored.game))
        if self._beating is None or self._beating.done():
            self._beating = self._tasks.spawn(self._beat())

    async def _beat(self) -> None:
        """Show other tabs that this one lives, while it runs a clock."""
        runner = self.host.runner
        while self._channels:
            await asyncio.sleep(BEAT_SECONDS)
            if ticking := [key for key, room in runner.rooms.items() if room.stored.game.ticking]:
                with suppress(MerelsError):
                    # In this order, or a tab that has slept would hide that by its own beat.
                    await runner.change_each(ticking, None)
                    await self.host.presence.beat()


def _shown(error: Exception) -> ErrorView:
    if isinstance(error, MerelsError):
        return show_error(error)
    if isinstance(error, OSError):
        return show_error(MerelsError("not-downloaded", "a file could not be fetched"))
    _log.error("a request failed", exc_info=error)
    return show_error(MerelsError("page-fault", "the worker failed"))
