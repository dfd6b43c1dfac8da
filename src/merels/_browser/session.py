"""`Session`: the messages between one page and its worker.

Each has an `id`, which names a request or a channel. `_web/offline/transport.js` is the other end.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator, Callable
from typing import Any

from .._app.files.downloads import Download
from .._app.play.games import act, open_game
from .._app.refusals import ErrorView, show_error
from .._app.requests import Action
from .._rules import MerelsError
from .database import Ask, Database
from .games import Games
from .host import VISITOR, BrowserHost
from .live import Live, Watcher
from .operations import OPERATIONS
from .presence import Presence
from .routing import call, read_request
from .store import BrowserStore

_log = logging.getLogger("merels")


class Session:
    """Hosts `_app` for one tab."""

    def __init__(self, ask: Ask, post: Callable[[str], None]) -> None:
        database = Database(ask)
        self._presence = presence = Presence(database, VISITOR.id)
        games = Games(database, presence)
        self.host = BrowserHost(BrowserStore(database, games), presence)
        self._live = Live(self.host, games, presence)
        self._post = post
        self._requests: dict[int, asyncio.Task[None]] = {}
        self._watchers: dict[int, Watcher] = {}
        self._in_turn = asyncio.Lock()
        """Keeps what is said about open games in the order in which it was said."""

    def receive(self, text: str, body: bytes = b"") -> None:
        """Take a message, and answer it in time."""
        match message := json.loads(text):
            case {"type": "request", "id": number, "method": method, "address": address}:
                self._requests[number] = self._live.spawn(
                    self.answer(number, method, address, body)
                )
            case {"type": "abort", "id": number}:
                if task := self._requests.pop(number, None):
                    task.cancel()
            case _:
                self._live.spawn(self._attend(message))

    def _say(self, number: int, **message: object) -> None:
        self._post(json.dumps({"id": number, **message}))

    async def answer(self, number: int, method: str, address: str, body: bytes) -> None:
        """Post what the operation at an address gives."""
        try:
            answer = await call(OPERATIONS, self.host, method, address, body)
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
        async with self._in_turn:
            match message:
                case {"type": "open", "id": number, "game": game_id}:
                    await self._open(number, game_id)
                case {"type": "send", "id": number, "action": action} if number in self._watchers:
                    await self._act(self._watchers[number], action)
                case {"type": "close", "id": number} if number in self._watchers:
                    await self._live.dismiss(self._watchers.pop(number))
                case {"type": "hidden", "since": since}:
                    await self._live.set_hidden(since)
                case {"type": "changed", "games": ids}:
                    await self._live.refresh(*ids)
                case {"type": "tidy"}:
                    await self._presence.forget_old_beats()

    async def _open(self, number: int, game_id: str) -> None:
        self._watchers[number] = watcher = Watcher(
            game_id,
            post=lambda message: self._say(number, part=message),
            gone=lambda: self._say(number, answer=None),
        )
        try:
            await self._live.admit(watcher)
            await open_game(self.host, game_id)
        except Exception as error:
            watcher.post({"type": "error", "id": None, "error": _shown(error)})

    async def _act(self, watcher: Watcher, given: dict[str, Any]) -> None:
        try:
            action = read_request(Action, given)
            if action.type == "ping":
                watcher.post({"type": "pong"})
                return
            await act(self.host, watcher.game_id, action)
            watcher.post({"type": "ack", "id": action.id})
        except Exception as error:
            watcher.post({"type": "error", "id": given.get("id"), "error": _shown(error)})


def _shown(error: Exception) -> ErrorView:
    if isinstance(error, MerelsError):
        return show_error(error)
    if isinstance(error, OSError):
        return show_error(MerelsError("not-downloaded", "a file could not be fetched"))
    _log.error("a request failed", exc_info=error)
    return show_error(MerelsError("page-fault", "the worker failed"))
