"""A tournament as the API shows it."""

from typing import NamedTuple, cast

from typing_extensions import TypedDict

from ..._tournament.model import Attendance, Pairing, Result, Status, System, Tournament
from ..._tournament.standings import TIE_BREAKS, TieBreak, standings
from ..play.variants import OwnView, own_of
from ..requests import ClockChoice, NewGame
from .stored import StoredTournament


class PairingView(TypedDict):
    """Two players by name, and their newest game. `black` and `game` are null for a bye.

    The second of `games` has the colours swapped, and so has its result. Those that are
    `forfeited` were won without play. Games `on_board` get their results from the organiser.
    """

    white: str
    black: str | None
    game: str | None
    games: list[str]
    results: list[Result | None]
    forfeited: list[str]
    on_board: bool


class RoundView(TypedDict):
    """One round."""

    pairings: list[PairingView]


class EntrantView(TypedDict):
    """A player, with the number by which the organiser's routes know them."""

    player: int
    nickname: str
    status: Attendance
    released: bool
    has_browser: bool


class StandingView(EntrantView):
    """A line of the table."""

    place: int
    points: float
    tie_breaks: list[float]


class RoleView(TypedDict):
    """What the visitor is in a tournament, and the game that waits for them."""

    organiser: bool
    nickname: str | None
    status: Attendance | None
    game: str | None


class TournamentSummaryView(TypedDict):
    """A tournament as a line of a list. It is `live` if its games are played as they are paired."""

    id: str
    code: str
    version: int
    name: str
    variant: str
    system: System
    status: Status
    league: bool
    live: bool
    created: int
    you: RoleView


class TournamentView(TournamentSummaryView, OwnView):
    """A whole tournament. `tie_breaks` names those of each standing, in order.

    The organiser alone sees the `unlisted`, who went before they were ever paired.
    """

    rules: dict[str, str]
    clock: ClockChoice | None
    planned_rounds: int | None
    rounds_to_come: bool
    can_pair: bool
    games_a_round: int
    analysis: bool
    tie_breaks: list[TieBreak]
    rounds: list[RoundView]
    standings: list[StandingView]
    unlisted: list[EntrantView]


class Snapshot(NamedTuple):
    """A version of a tournament, shown once for all who follow it. Nobody may alter it."""

    stored: StoredTournament
    view: TournamentView

    def seen_by(self, visitor: str) -> TournamentView:
        """The view for one visitor."""
        role = _show_role(self.stored, visitor)
        unlisted = self.view["unlisted"] if role["organiser"] else []
        return {**self.view, "you": role, "unlisted": unlisted}

    def summary(self, visitor: str) -> TournamentSummaryView:
        """Its line in a visitor's list."""
        shown = self.seen_by(visitor).items()
        own = {key: value for key, value in shown if key in TournamentSummaryView.__annotations__}
        return cast(TournamentSummaryView, own)


def _show_role(stored: StoredTournament, visitor: str) -> RoleView:
    number, tournament = stored.player_of(visitor), stored.tournament
    player = None if number is None else tournament.players[number]
    own = (one for one in tournament.running if number in one.players and not one.on_board)
    return {
        "organiser": stored.is_organiser(visitor),
        "nickname": player.nickname if player else None,
        "status": player.status if player else None,
        "game": next((one.games[-1] for one in own), None),
    }


def show_tournament(stored: StoredTournament) -> TournamentView:
    """A whole tournament, but for who is looking."""
    tournament = stored.tournament
    clock = NewGame(clock=tournament.game["clock"]).new_clock()
    unlisted = set(range(len(tournament.players))).difference(tournament.listed)
    return {
        "id": stored.id,
        "code": stored.code,
        "version": stored.version,
        "name": tournament.name,
        "variant": tournament.game["variant"],
        "system": tournament.system,
        "status": tournament.status,
        "league": tournament.league,
        "live": not (tournament.league or (clock and clock.slow)),
        "created": stored.created,
        "you": _show_role(stored, ""),
        "rules": tournament.game["rules"],
        **own_of(tournament.game["variant"], tournament.game["rules"]),
        "clock": tournament.game["clock"],
        "planned_rounds": tournament.planned_rounds,
        "rounds_to_come": tournament.rounds_to_come,
        "can_pair": tournament.can_pair,
        "games_a_round": tournament.games_a_round,
        "analysis": tournament.analysis,
        "tie_breaks": list(TIE_BREAKS[tournament.system]),
        "rounds": [
            {"pairings": [_show_pairing(tournament, pairing) for pairing in pairings]}
            for pairings in tournament.rounds
        ],
        "standings": [
            {
                **_show_entrant(stored, line.player),
                "place": line.place,
                "points": line.points,
                "tie_breaks": list(line.tie_breaks),
            }
            for line in standings(tournament)
        ],
        "unlisted": [_show_entrant(stored, number) for number in sorted(unlisted)],
    }


def _show_entrant(stored: StoredTournament, number: int) -> EntrantView:
    player = stored.tournament.players[number]
    return {
        "player": number,
        "nickname": player.nickname,
        "status": player.status,
        "released": player.released,
        "has_browser": number in stored.holders,
    }


def _show_pairing(tournament: Tournament, pairing: Pairing) -> PairingView:
    players = tournament.players
    return {
        "white": players[pairing.white].nickname,
        "black": None if pairing.black is None else players[pairing.black].nickname,
        "game": pairing.games[-1] if pairing.games else None,
        "games": pairing.games,
        "results": pairing.results,
        "forfeited": pairing.forfeited,
        "on_board": pairing.on_board,
    }
