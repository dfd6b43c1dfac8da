"""A game's channel over a WebSocket, within the limits of its visitor."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from ..._app.host import Visitor
from ..._app.play.channel import Channel
from ..._app.refusals import ErrorView, refuse, show_error, status_of
from ..._rules import MerelsError
from ..live.outbox import GONE, OVER_LIMIT, TRY_AGAIN, Close, Outbox
from ..players.host import ServerHost
from ..services import Services
from .depends import Server, find_visitor
from .guard import address_of, counted_refusal

router = APIRouter()
_IGNORED_WARNINGS = 20
"""A client that sends on after this many refusals for speed in a row is sent away."""
_FAREWELL_SECONDS = 2


@router.websocket("/api/v1/games/{game_id}/socket")
async def watch(socket: WebSocket, game_id: str, server: Server) -> None:
    await socket.accept()
    outbox = Outbox(server.settings.limits.unsent_messages)
    sender = asyncio.create_task(_send(socket, outbox))

    def explain(error: Exception) -> ErrorView:
        return show_error(counted_refusal(server, error, "a message on a socket"))

    def channel_of(visitor: Visitor) -> Channel:
        host, hang_up = ServerHost(server, visitor, address_of(socket)), partial(outbox.close, GONE)
        return Channel(server.runner, host, game_id, outbox.post, hang_up, explain)

    channel = channel_of(Visitor())
    try:
        visitor = await find_visitor(socket, server)
        channel = channel_of(visitor)
        with server.metrics.sockets.track_inprogress(), counted(socket, server, visitor):
            try:
                await channel.open()
                await _receive(socket, server, channel, outbox)
            finally:
                await channel.close()
    except MerelsError as error:
        channel.report(error)
        outbox.close({404: GONE, 429: OVER_LIMIT}.get(status_of(error), TRY_AGAIN))
    finally:
        if outbox.closed:
            await asyncio.wait([sender], timeout=_FAREWELL_SECONDS)
        sender.cancel()


@contextmanager
def counted(socket: WebSocket, server: Services, visitor: Visitor) -> Iterator[None]:
    """Count a socket toward the limits of its visitor and its address, or refuse it."""

    async def send_away() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # It has just gone by itself.
            await socket.close(TRY_AGAIN)

    with ExitStack() as held:
        if visitor.id:
            held.enter_context(server.meters.sockets.hold(visitor.id))
            server.signed_in[send_away] = socket.cookies.get(server.cookie, "")
            held.callback(server.signed_in.pop, send_away)
        if not visitor.is_owner:
            held.enter_context(server.meters.address_sockets.hold(address_of(socket)))
        yield


async def _receive(socket: WebSocket, server: Services, channel: Channel, outbox: Outbox) -> None:
    most, warnings = server.settings.limits.message_bytes, 0
    payer = channel.visitor or address_of(socket)
    while not outbox.closed:
        message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            return
        text = message.get("bytes") or (message.get("text") or "").encode()
        try:
            server.meters.visitor.take(payer)
            warnings = 0
            if len(text) > most:
                raise refuse("too-large", most=most)
        except MerelsError as error:
            channel.report(error, text if len(text) <= most else "")
            warnings += error.code == "too-fast"
            if warnings >= _IGNORED_WARNINGS:
                outbox.close(OVER_LIMIT)
        else:
            await channel.hear(text)


async def _send(socket: WebSocket, outbox: Outbox) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while not isinstance(message := await outbox.unsent.get(), Close):
            await socket.send_text(message)
        await socket.close(message.code)
