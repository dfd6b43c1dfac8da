"""What a tournament needs beyond its operations: its invitation, and news of its changes."""

import asyncio
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from starlette.requests import HTTPConnection

from ..._app.tournaments.host import TournamentHost
from ..._rules import MerelsError
from ..live.outbox import GONE, TRY_AGAIN
from ..players.tournaments import VisitorTournaments
from .depends import Server, find_visitor
from .guard import address_of
from .links import LinkView, show_link
from .routing import Routes
from .socket import counted

routes = Routes()
_PAGE = "/api/page/tournaments/{tournament_id}"
_LOOK_SECONDS = 0.25
"""How often a socket looks for a new version, which another process may have stored."""


@routes.add("GET", f"{_PAGE}/invite")
async def invite_players(
    host: TournamentHost, tournament_id: str, connection: HTTPConnection
) -> LinkView:
    """The address at which players join."""
    seen = await host.tournaments.get(tournament_id)
    return await show_link(connection, f"/t/{seen.stored.code}")


@routes.router.websocket(f"{_PAGE}/socket")
async def follow(socket: WebSocket, tournament_id: str, server: Server) -> None:
    """Sends a summary of the tournament whenever it changes. Whatever the client sends ends it."""
    await socket.accept()
    leaving, told = asyncio.create_task(socket.receive()), 0
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            visitor = await find_visitor(socket, server)
            tournaments = VisitorTournaments(server, visitor.id, address_of(socket))
            seen = await tournaments.get(tournament_id)
            with counted(socket, server, visitor):
                while not leaving.done():
                    if seen.stored.version != told:
                        told = seen.stored.version
                        await socket.send_json(seen.summary(visitor.id))
                    await asyncio.wait([leaving], timeout=_LOOK_SECONDS)
                    seen = await server.snapshots.get(seen.stored.id, _LOOK_SECONDS)
        except MerelsError as error:
            await socket.close(GONE if error.code == "no-such-tournament" else TRY_AGAIN)
        finally:
            leaving.cancel()
