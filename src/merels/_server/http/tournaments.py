"""Tournaments. `{tournament_id}` is an id or a code, and whoever has either may look on."""

import asyncio
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import Depends, WebSocket, WebSocketDisconnect
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from typing_extensions import TypedDict

from ..._app.files.downloads import Download
from ..._app.host import Host
from ..._app.play.gameviews import SummaryView, show_summary
from ..._app.refusals import refuse
from ..._app.tournaments.games import decide
from ..._rules import MerelsError
from ..._tournament.model import outcome_of
from ..live.outbox import GONE, TRY_AGAIN
from ..players import organising
from ..services import Services
from ..store import tournaments
from ..store.tournaments import StoredTournament
from ..tournaments import files, views
from ..tournaments.requests import (
    Entry,
    NewTournament,
    PlayerChange,
    TournamentChange,
    Verdict,
    read_name,
)
from ..tournaments.snapshots import Snapshot
from ..tournaments.views import TournamentSummaryView, TournamentView
from .depends import CurrentVisitor, MaybeVisitor, Server, find_visitor
from .guard import address_of
from .links import LinkView, show_link
from .routing import Routes
from .socket import counted

routes = Routes()
_ONE, _PAGE = "/api/v1/tournaments/{tournament_id}", "/api/page/tournaments/{tournament_id}"
_LISTED = 30
_LOOK_SECONDS = 0.25
"""How often a socket looks for a new version, which another process may have stored."""
_WRONG_CODE_COST = 100
"""A wrong code counts as so many requests from its address, so that guessing is slow."""


class TournamentsView(TypedDict):
    """The newest tournaments that the visitor runs or plays."""

    tournaments: list[TournamentSummaryView]


class BoardsView(TypedDict):
    """The games of the present round."""

    games: list[SummaryView]


async def _viewed(tournament_id: str, connection: HTTPConnection, server: Server) -> Snapshot:
    try:
        return await server.snapshots.get(tournament_id)
    except MerelsError as error:
        if error.code == "no-such-tournament":
            server.meters.address.charge(address_of(connection), _WRONG_CODE_COST)
        raise


Viewed = Annotated[Snapshot, Depends(_viewed)]


async def _organised(seen: Viewed, visitor: MaybeVisitor) -> StoredTournament:
    if not seen.stored.is_organiser(visitor.id):
        raise refuse("organiser-only")
    return seen.stored


Organised = Annotated[StoredTournament, Depends(_organised)]


async def _show(server: Services, stored: StoredTournament, visitor: str) -> TournamentView:
    return (await server.snapshots.get(stored.id)).seen_by(visitor)


@routes.add("POST", "/api/v1/tournaments", status=201)
async def create_tournament(
    request: NewTournament, server: Server, visitor: CurrentVisitor
) -> TournamentView:
    """Open a tournament, whose maker is its organiser."""
    tournament, most = request.tournament(), server.settings.limits.tournaments
    kept = await server.database.read(tournaments.count_organised, visitor.id)
    if kept >= most and not visitor.is_owner:
        raise refuse("too-many-tournaments", most=most)
    stored = await server.database.write(tournaments.add, tournament, visitor.id)
    return await _show(server, stored, visitor.id)


@routes.add("GET", "/api/v1/tournaments")
async def list_tournaments(server: Server, visitor: MaybeVisitor) -> TournamentsView:
    """The visitor's tournaments."""
    ids = await server.database.read(tournaments.of_visitor, visitor.id)
    found = [(await server.snapshots.get(one)).stored for one in ids[:_LISTED]]
    return {"tournaments": [views.show_summary(stored, visitor.id) for stored in found]}


@routes.add("GET", _ONE)
async def get_tournament(seen: Viewed, visitor: MaybeVisitor) -> TournamentView:
    """One tournament."""
    return seen.seen_by(visitor.id)


@routes.add("POST", f"{_ONE}/join")
async def join_tournament(
    request: Entry, seen: Viewed, server: Server, visitor: CurrentVisitor
) -> TournamentView:
    """Play from the next round on. A player who is already in keeps their name."""
    await organising.enter(server, seen.stored.id, visitor.id, read_name(request.nickname))
    return await _show(server, seen.stored, visitor.id)


@routes.add("POST", f"{_ONE}/leave")
async def leave_tournament(seen: Viewed, server: Server, visitor: MaybeVisitor) -> TournamentView:
    """Be paired no more, and lose a game that is running."""
    if (player := seen.stored.player_of(visitor.id)) is None:
        raise refuse("not-a-player")
    await organising.withdraw(server, seen.stored.id, player, removed=False)
    return await _show(server, seen.stored, visitor.id)


@routes.add("POST", f"{_ONE}/rounds")
async def start_round(stored: Organised, server: Server, visitor: MaybeVisitor) -> TournamentView:
    """Pair and start the next round."""
    await organising.start_round(server, stored)
    return await _show(server, stored, visitor.id)


@routes.add("PATCH", _ONE)
async def change_tournament(
    request: TournamentChange, stored: Organised, server: Server, visitor: MaybeVisitor
) -> TournamentView:
    """Open or close analysis, or end the tournament early."""

    def edit(own: StoredTournament) -> None:
        if request.analysis is not None:
            own.tournament.analysis = request.analysis
        if request.ended is not None:
            own.tournament.ended = request.ended

    await organising.change(server, stored.id, edit)
    return await _show(server, stored, visitor.id)


@routes.add("PATCH", f"{_ONE}/players/{{player}}")
async def change_player(
    player: int, request: PlayerChange, stored: Organised, server: Server, visitor: MaybeVisitor
) -> TournamentView:
    """Rename, remove or readmit a player, or release their place to another browser."""
    if not 0 <= player < len(stored.tournament.players):
        raise refuse("not-found")

    def edit(own: StoredTournament) -> None:
        if request.released is not None:
            own.tournament.players[player].released = request.released
        if request.status == "playing" and player in own.holders:
            own.tournament.players[player].status = "playing"

    if request.nickname is not None:
        await organising.rename(server, stored.id, player, read_name(request.nickname))
    if request.status == "removed":
        await organising.withdraw(server, stored.id, player, removed=True)
    await organising.change(server, stored.id, edit)
    return await _show(server, stored, visitor.id)


@routes.add("PUT", f"{_ONE}/results/{{game}}")
async def set_result(
    game: str, request: Verdict, stored: Organised, server: Server, visitor: MaybeVisitor
) -> TournamentView:
    """End a game of this tournament, or correct its result."""
    if not any(game in pairing.games for pairing in stored.tournament.pairings):
        raise refuse("no-such-game")
    await server.runner.change_each([game], decide(outcome_of(request.result)))
    return await _show(server, stored, visitor.id)


@routes.add("DELETE", _ONE, status=204)
async def delete_tournament(stored: Organised, server: Server) -> None:
    """Delete a tournament. Running games are called off, and the players keep theirs."""
    await organising.delete(server, stored)


@routes.add("GET", f"{_ONE}/export")
async def export_tournament(
    seen: Viewed, host: Host, format: Literal["csv", "pgn"] = "csv"
) -> Download:
    """The table as CSV, or all games as PGN."""
    return files.table_file(seen.view) if format == "csv" else files.games_file(host, seen.view)


@routes.add("GET", f"{_PAGE}/boards")
async def show_boards(seen: Viewed, host: Host) -> BoardsView:
    """The games of the present round, as they stand."""
    ids = [p["game"] for one in seen.view["rounds"][-1:] for p in one["pairings"] if p["game"]]
    found, moment = await host.store.load_games(ids), host.moment()
    return {"games": [show_summary(stored, host.visitor.id, moment) for stored in found]}


@routes.add("GET", f"{_PAGE}/invite")
async def invite_players(seen: Viewed, connection: HTTPConnection, server: Server) -> LinkView:
    """The address at which players join."""
    path = f"/t/{seen.stored.code}"
    return await run_in_threadpool(show_link, connection, server.settings, path)


@routes.router.websocket(f"{_PAGE}/socket")
async def follow(socket: WebSocket, tournament_id: str, server: Server) -> None:
    """Sends a summary of the tournament whenever it changes. Whatever the client sends ends it."""
    await socket.accept()
    leaving, told = asyncio.create_task(socket.receive()), 0
    with suppress(WebSocketDisconnect, RuntimeError):
        try:
            visitor = await find_visitor(socket, server)
            seen = await _viewed(tournament_id, socket, server)
            with counted(socket, server, visitor):
                while not leaving.done():
                    if seen.stored.version != told:
                        told = seen.stored.version
                        await socket.send_json(views.show_summary(seen.stored, visitor.id))
                    await asyncio.wait([leaving], timeout=_LOOK_SECONDS)
                    seen = await server.snapshots.get(seen.stored.id, _LOOK_SECONDS)
        except MerelsError as error:
            await socket.close(GONE if error.code == "no-such-tournament" else TRY_AGAIN)
        finally:
            leaving.cancel()
