"""A game as it happens, over a WebSocket."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from ..._app.host import Visitor
from ..._app.play.games import act, open_game
from ..._app.refusals import refuse, show_error, status_of
from ..._app.requests import Action
from ..._rules import MerelsError
from ..live.room import GONE, OVER_LIMIT, TRY_AGAIN, Close, Watcher
from ..players.host import ServerHost
from ..services import Services
from .depends import Server, find_visitor
from .guard import address_of
from .routing import malformed

router = APIRouter()
_log = logging.getLogger("merels")
_IGNORED_WARNINGS = 20
"""A client that sends on after this many refusals for speed in a row is sent away."""
_FAREWELL_SECONDS = 2
_ACTION = TypeAdapter(Action)


@router.websocket("/api/v1/games/{game_id}/socket")
async def watch(socket: WebSocket, game_id: str, server: Server) -> None:
    await socket.accept()
    watcher = Watcher("", server.settings.limits.unsent_messages)
    sender = asyncio.create_task(_send(socket, watcher))
    try:
        with server.metrics.sockets.track_inprogress():
            await _attend(socket, game_id, server, watcher)
    except MerelsError as error:
        _report(server, watcher, error, None)
        watcher.close({404: GONE, 429: OVER_LIMIT}.get(status_of(error), TRY_AGAIN))
    finally:
        if watcher.closed:
            await asyncio.wait([sender], timeout=_FAREWELL_SECONDS)
        sender.cancel()


@contextmanager
def counted(socket: WebSocket, server: Services, visitor: Visitor) -> Iterator[None]:
    """Count a socket toward the limits of its visitor and its address, or refuse it."""
    with ExitStack() as held:
        if visitor.id:
            held.enter_context(server.meters.sockets.hold(visitor.id))
        if not visitor.host:
            held.enter_context(server.meters.address_sockets.hold(address_of(socket)))
        yield


async def _attend(socket: WebSocket, game_id: str, server: Services, watcher: Watcher) -> None:
    visitor = await find_visitor(socket, server)
    watcher.visitor = visitor.id
    host = ServerHost(server, visitor, address_of(socket))
    with counted(socket, server, visitor):
        async with server.hub.open(game_id) as room:
            await open_game(host, game_id)
            try:
                await server.hub.admit(room, watcher)
                await _receive(socket, server, host, game_id, watcher)
            finally:
                await server.hub.dismiss(room, watcher)


async def _receive(
    socket: WebSocket, server: Services, host: ServerHost, game_id: str, watcher: Watcher
) -> None:
    most, warnings = server.settings.limits.message_bytes, 0
    payer = watcher.visitor or address_of(socket)
    while not watcher.closed:
        message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            return
        text = message.get("bytes") or (message.get("text") or "").encode()
        try:
            server.meters.visitor.take(payer)
            warnings = 0
            if len(text) > most:
                raise refuse("too-large", most=most)
            action = _read(text)
            if action.type == "ping":
                watcher.post({"type": "pong"})
                continue
            await act(host, game_id, action)
            if action.id is not None:
                watcher.post({"type": "ack", "id": action.id})
        except MerelsError as error:
            _report(server, watcher, error, _id_in(text) if len(text) <= most else None)
            warnings += error.code == "too-fast"
            if warnings >= _IGNORED_WARNINGS:
                watcher.close(OVER_LIMIT)
        except Exception:
            _log.exception("a message on a socket failed")
            _report(server, watcher, refuse("internal"), _id_in(text))


async def _send(socket: WebSocket, watcher: Watcher) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while not isinstance(message := await watcher.outbox.get(), Close):
            await socket.send_text(message)
        await socket.close(message.code)


def _read(text: bytes) -> Action:
    try:
        return _ACTION.validate_json(text)
    except ValidationError as error:
        raise malformed(error.errors()) from None


def _id_in(text: bytes) -> int | str | None:
    """The id of a message that may be malformed otherwise."""
    with suppress(ValueError, TypeError, KeyError):
        if isinstance(found := from_json(text)["id"], int | str):
            return found
    return None


def _report(
    server: Services, watcher: Watcher, error: MerelsError, about: int | str | None
) -> None:
    server.metrics.refusals.labels(error.code).inc()
    watcher.post({"type": "error", "id": about, "error": show_error(error)})
