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
    """The newest tournaments that the visitor runs or plays."""

    tournaments: list[TournamentSummaryView]


class BoardsView(TypedDict):
    """The games of the present round."""

    games: list[SummaryView]


async def list_tournaments(host: TournamentHost) -> TournamentsView:
    """The visitor's tournaments."""
    found = [await host.tournaments.get(one) for one in (await host.tournaments.own())[:_LISTED]]
    return {"tournaments": [seen.summary(host.visitor.id) for seen in found]}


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
    rounds = (await get_tournament(host, tournament_id))["rounds"]
    ids = [pairing["game"] for one in rounds[-1:] for pairing in one["pairings"] if pairing["game"]]
    found, moment = await host.store.load_games(ids), host.moment()
    return {"games": [show_summary(stored, host.visitor.id, moment) for stored in found]}
