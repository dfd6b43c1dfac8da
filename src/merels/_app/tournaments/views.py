"""A tournament as the API shows it."""

from typing import Literal, NamedTuple, cast

from typing_extensions import TypedDict

from ..._tournament.model import Pairing, Result, System, Tournament
from ..._tournament.standings import TIE_BREAKS, TieBreak, standings
from ..requests import ClockChoice
from .stored import StoredTournament


class PairingView(TypedDict):
    """Two players by name, and their newest game. `black` and `game` are null for a bye.

    The second of `games` has the colours swapped, and so has its result.
    """

    white: str
    black: str | None
    game: str | None
    games: list[str]
    results: list[Result | None]


class RoundView(TypedDict):
    """One round."""

    pairings: list[PairingView]


class StandingView(TypedDict):
    """A line of the table. `player` is the number by which the organiser's routes know them."""

    player: int
    nickname: str
    status: Literal["playing", "left", "removed"]
    released: bool
    place: int
    points: float
    tie_breaks: list[float]


class RoleView(TypedDict):
    """What the visitor is in a tournament, and the game that waits for them."""

    organiser: bool
    nickname: str | None
    status: Literal["playing", "left", "removed"] | None
    game: str | None


class TournamentSummaryView(TypedDict):
    """A tournament as a line of a list."""

    id: str
    code: str
    version: int
    name: str
    variant: str
    system: System
    status: Literal["entering", "playing", "between-rounds", "over"]
    created: int
    you: RoleView


class TournamentView(TournamentSummaryView):
    """A whole tournament. `tie_breaks` names those of each standing, in order."""

    rules: dict[str, str]
    clock: ClockChoice | None
    planned_rounds: int | None
    games_a_round: int
    analysis: bool
    tie_breaks: list[TieBreak]
    rounds: list[RoundView]
    standings: list[StandingView]


class Snapshot(NamedTuple):
    """A version of a tournament, shown once for all who follow it. Nobody may alter it."""

    stored: StoredTournament
    view: TournamentView

    def seen_by(self, visitor: str) -> TournamentView:
        """The view for one visitor."""
        return {**self.view, "you": _show_role(self.stored, visitor)}

    def summary(self, visitor: str) -> TournamentSummaryView:
        """Its line in a visitor's list."""
        shown = self.seen_by(visitor).items()
        own = {key: value for key, value in shown if key in TournamentSummaryView.__annotations__}
        return cast(TournamentSummaryView, own)


def _show_role(stored: StoredTournament, visitor: str) -> RoleView:
    number, tournament = stored.player_of(visitor), stored.tournament
    player = None if number is None else tournament.players[number]
    return {
        "organiser": stored.is_organiser(visitor),
        "nickname": player.nickname if player else None,
        "status": player.status if player else None,
        "game": None if number is None else tournament.running_games().get(number),
    }


def show_tournament(stored: StoredTournament) -> TournamentView:
    """A whole tournament as a stranger sees it."""
    tournament, players = stored.tournament, stored.tournament.players
    return {
        "id": stored.id,
        "code": stored.code,
        "version": stored.version,
        "name": tournament.name,
        "variant": tournament.game["variant"],
        "system": tournament.system,
        "status": tournament.status,
        "created": stored.created,
        "you": _show_role(stored, ""),
        "rules": tournament.game["rules"],
        "clock": tournament.game["clock"],
        "planned_rounds": tournament.planned_rounds,
        "games_a_round": tournament.games_a_round,
        "analysis": tournament.analysis,
        "tie_breaks": list(TIE_BREAKS[tournament.system]),
        "rounds": [
            {"pairings": [_show_pairing(tournament, pairing) for pairing in pairings]}
            for pairings in tournament.rounds
        ],
        "standings": [
            {
                "player": line.player,
                "nickname": players[line.player].nickname,
                "status": players[line.player].status,
                "released": players[line.player].released,
                "place": line.place,
                "points": line.points,
                "tie_breaks": list(line.tie_breaks),
            }
            for line in standings(tournament)
        ],
    }


def _show_pairing(tournament: Tournament, pairing: Pairing) -> PairingView:
    players = tournament.players
    return {
        "white": players[pairing.white].nickname,
        "black": None if pairing.black is None else players[pairing.black].nickname,
        "game": pairing.games[-1] if pairing.games else None,
        "games": pairing.games,
        "results": pairing.results,
    }
