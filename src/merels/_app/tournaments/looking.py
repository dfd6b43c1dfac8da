"""What anybody may see who has a tournament's id or its code."""

from typing import Literal

from typing_extensions import TypedDict

from ..files.downloads import Download
from ..play.gameviews import SummaryView, show_summary
from .files import games_file, table_file
from .host import TournamentHost
from .views import TournamentSummaryView, TournamentView

_LISTED = 30


class TournamentsView(TypedDict):
    """The newest tournaments that the visitor runs or plays, and for the host the `others`."""

    tournaments: list[TournamentSummaryView]
    others: list[TournamentSummaryView]


class BoardsView(TypedDict):
    """The games of the present round that are played on a screen."""

    games: list[SummaryView]


async def list_tournaments(host: TournamentHost) -> TournamentsView:
    """The visitor's tournaments."""
    store, visitor = host.tournaments, host.visitor
    own = await store.own()
    others = await store.newest(_LISTED) if visitor.is_owner else []
    return {
        "tournaments": [(await store.get(one)).summary(visitor.id) for one in own[:_LISTED]],
        "others": [(await store.get(one)).summary(visitor.id) for one in others if one not in own],
    }


async def get_tournament(host: TournamentHost, tournament_id: str) -> TournamentView:
    """One tournament."""
    return (await host.tournaments.get(tournament_id)).seen_by(host.visitor.id)


async def export_tournament(
    host: TournamentHost, tournament_id: str, format: Literal["csv", "pgn"] = "csv"
) -> Download:
    """The table as CSV, or all games as PGN."""
    view = await get_tournament(host, tournament_id)
    return table_file(view) if format == "csv" else games_file(host, view)


async def show_boards(host: TournamentHost, tournament_id: str) -> BoardsView:
    """The games of the present round, as they stand."""
    tournament = (await host.tournaments.get(tournament_id)).stored.tournament
    pairings = tournament.rounds[-1] if tournament.rounds and not tournament.league else []
    ids = [one.games[-1] for one in pairings if one.games and not one.on_board]
    found, moment = await host.store.load_games(ids), host.moment()
    return {"games": [show_summary(stored, host.visitor.id, moment) for stored in found]}
