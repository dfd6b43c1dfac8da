"""`Tournament`: the players, and the pairings and results of each round."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, Literal, NamedTuple

from .._rules import Outcome
from .matching import BYE, Pair, can_seat
from .refusals import refuse

System = Literal["swiss", "round-robin"]
Status = Literal["entering", "playing", "between-rounds", "stalled", "over"]
"""It is `stalled` when no round can be paired only because of who has just come or gone."""
Attendance = Literal["playing", "left", "removed"]
Result = Literal["1-0", "0-1", "1/2-1/2", "0-0"]
"""White's and Black's points. Neither scores for a game that was called off."""
POINTS: dict[Result, tuple[float, float]] = {
    "1-0": (1, 0),
    "0-1": (0, 1),
    "1/2-1/2": (0.5, 0.5),
    "0-0": (0, 0),
}
MOST_PLAYERS: dict[System, int] = {"swiss": 200, "round-robin": 40}
MOST_ROUNDS = 15
"""Of a Swiss tournament. A round robin takes as many as it needs."""
_MOST_ENTRIES = 600
"""With those who went before they were ever paired, and so take up no place."""
_ABSENCES = ("forfeit", "timeout", "desertion")


def result_of(outcome: Outcome | None) -> Result | None:
    """What a game's outcome scores."""
    if outcome is None:
        return None
    if outcome.winner:
        return "1-0" if outcome.winner == "white" else "0-1"
    return "0-0" if outcome.reason == "aborted" else "1/2-1/2"


def outcome_of(result: Result, forfeit: bool = False) -> Outcome:
    """The outcome of a game whose result the organiser sets."""
    if result in ("1-0", "0-1"):
        winner: Literal["white", "black"] = "white" if result == "1-0" else "black"
        return Outcome(winner, "forfeit") if forfeit else Outcome(winner, "organiser")
    return Outcome(None, "aborted" if result == "0-0" else "organiser")


@dataclass
class Player:
    """An entrant, whose number is their place in the list. Nobody is ever taken off that."""

    nickname: str
    status: Attendance = "playing"
    released: bool = False
    """Whether another browser may take this place by giving its name."""
    departure: int = 0
    """Of two who have gone, the one who stayed longer has the higher number."""


class Score(NamedTuple):
    """What one game gave one player."""

    player: int
    opponent: int
    points: float
    played: bool


@dataclass
class Pairing:
    """Two players and their one or two games, of which `white` begins the first. Or a bye."""

    white: int
    black: int | None
    games: list[str] = field(default_factory=list)
    results: list[Result | None] = field(default_factory=list)
    forfeited: list[str] = field(default_factory=list)
    """The games that were won before both players had moved."""
    on_board: bool = False
    """Whether they play on a real board, so that the organiser enters the results."""

    @property
    def players(self) -> tuple[int, ...]:
        """Both, or the one who sits out."""
        return (self.white,) if self.black is None else (self.white, self.black)

    @property
    def running(self) -> bool:
        """Whether a result is still to come."""
        return None in self.results

    @property
    def played(self) -> bool:
        """Whether they have met at the board, or still may."""
        return self.running or any(score.played for score in self.scores())

    def scores(self) -> Iterator[Score]:
        """Each side of each finished game."""
        orders = self.players, self.players[::-1]
        for order, game, result in zip(orders, self.games, self.results, strict=False):
            if result:
                played = result != "0-0" and game not in self.forfeited
                for side in (0, 1):
                    yield Score(order[side], order[1 - side], POINTS[result][side], played)


@dataclass
class Tournament:
    """One tournament. `game` is the request for each of its games."""

    name: str
    system: System
    game: dict[str, Any]
    planned_rounds: int | None
    games_a_round: int = 1
    analysis: bool = True
    """Whether the players may use analysis, review and hints while it runs."""
    ended: bool = False
    """Whether the organiser has ended it before its last round."""
    players: list[Player] = field(default_factory=list)
    rounds: list[list[Pairing]] = field(default_factory=list)
    league: bool = False
    """Whether all rounds of a round robin are open at once."""

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Tournament":
        """The tournament that `dataclasses.asdict` was given, by this release or an earlier one."""
        players = [Player(**player) for player in data["players"]]
        rounds = [[Pairing(**pairing) for pairing in pairings] for pairings in data["rounds"]]
        fields: dict[str, Any] = {**data, "players": players, "rounds": rounds}
        tournament = cls(**fields)
        if "league" not in data and rounds and not tournament.running:
            # Its first format was over once all who were left had been paired, and it stays so.
            tournament.ended |= not tournament._unmet(tournament.active, tournament.pairings)
        return tournament

    @property
    def active(self) -> list[int]:
        """The players who will be paired."""
        return [number for number, player in enumerate(self.players) if player.status == "playing"]

    @property
    def listed(self) -> list[int]:
        """The players in the table, which leaves out whoever went before they were ever paired."""
        return sorted({*self.active, *(p for pairing in self.pairings for p in pairing.players)})

    @property
    def pairings(self) -> list[Pairing]:
        """Those of all rounds."""
        return [pairing for pairings in self.rounds for pairing in pairings]

    @property
    def running(self) -> list[Pairing]:
        """The pairings that have yet to finish."""
        rounds = self.rounds if self.league else self.rounds[-1:]
        return [pairing for pairings in rounds for pairing in pairings if pairing.running]

    @property
    def rounds_to_come(self) -> bool:
        """Whether the organiser's plan has a further round."""
        return not self.ended and len(self.rounds) != self.planned_rounds

    @property
    def can_pair(self) -> bool:
        """Whether a round can be started now."""
        free = self.league or not self.running
        return free and self.rounds_to_come and self._can_seat(self.active)

    @property
    def status(self) -> Status:
        """Where it stands."""
        if self.running:
            return "playing"
        if not self.rounds_to_come:
            return "over"
        if not self.rounds:
            return "entering"
        if self.can_pair:
            return "between-rounds"
        before = sorted(player for pairing in self.rounds[-1] for player in pairing.players)
        return "stalled" if self._can_seat(before) else "over"

    def options(self, players: list[int]) -> set[Pair]:
        """The pairs that these players may form, and in an odd Swiss field who may have the bye."""
        if self.system == "round-robin":
            return self._unmet(players, self.pairings)
        options = self._unmet(players, (pairing for pairing in self.pairings if pairing.played))
        if len(players) % 2:
            options |= {(BYE, player) for player in set(players) - self._won_without_playing()}
        return options

    def games_of(self, player: int) -> list[str]:
        """A player's games, oldest first."""
        return [game for p in self.pairings if player in p.players for game in p.games]

    def find(self, nickname: str) -> int | None:
        """The player of this name, however its case and width were typed."""
        plain = _plain(nickname)
        return next((n for n, p in enumerate(self.players) if _plain(p.nickname) == plain), None)

    def add(self, nickname: str) -> int:
        """Enter a newcomer, and give their number."""
        if self.find(nickname) is not None:
            raise refuse("name-taken", name=nickname)
        self._require_round()
        self._require_room(len(self.players) < _MOST_ENTRIES)
        self.players.append(Player(nickname))
        return len(self.players) - 1

    def come_back(self, player: int) -> None:
        """Let a player return of their own accord."""
        if self.players[player].status == "removed":
            raise refuse("removed")
        if self.players[player].status == "left":
            self._require_round()
            self.readmit(player)

    def readmit(self, player: int) -> None:
        """Pair a player again, even if that gives a finished tournament another round."""
        if player not in self.listed:
            self._require_room()
        self.players[player].status = "playing"

    def withdraw(self, player: int, *, removed: bool) -> None:
        """Pair a player no more."""
        one = self.players[player]
        if one.status == "playing":
            one.departure = 1 + max(other.departure for other in self.players)
        one.status = "removed" if removed or one.status == "removed" else "left"

    def rename(self, player: int, nickname: str) -> None:
        """Give a player a name that nobody else has."""
        if self.find(nickname) not in (None, player):
            raise refuse("name-taken", name=nickname)
        self.players[player].nickname = nickname

    def record(self, game: str, outcome: Outcome, plies: int, second: str | None = None) -> None:
        """Note how a game ended, and the second game of its match if that has just begun."""
        for pairing in self.pairings:
            if game in pairing.games:
                pairing.results[pairing.games.index(game)] = result_of(outcome)
                pairing.forfeited = [other for other in pairing.forfeited if other != game]
                if plies < 2 and outcome.reason in _ABSENCES:
                    pairing.forfeited.append(game)
                if second:
                    pairing.games.append(second)
                    pairing.results.append(None)

    def _require_round(self) -> None:
        if self.status == "over":
            raise refuse("tournament-over")
        if not self.rounds_to_come:
            raise refuse("last-round")

    def _require_room(self, entries_left: bool = True) -> None:
        if len(self.listed) >= MOST_PLAYERS[self.system] or not entries_left:
            raise refuse("tournament-full", most=MOST_PLAYERS[self.system])

    def _can_seat(self, players: list[int]) -> bool:
        if len(players) < 2:
            return False
        options = self.options(players)
        return can_seat(len(players), options) if self.system == "swiss" else bool(options)

    def _won_without_playing(self) -> set[int]:
        """Who has had a whole round's points for nothing, by a bye or by forfeit."""
        found = {pairing.white for pairing in self.pairings if pairing.black is None}
        for pairing in self.pairings:
            gifts = Counter(s.player for s in pairing.scores() if s.points and not s.played)
            found.update(player for player, won in gifts.items() if won == self.games_a_round)
        return found

    @staticmethod
    def _unmet(players: list[int], meetings: Iterable[Pairing]) -> set[Pair]:
        met = {tuple(sorted(pairing.players)) for pairing in meetings}
        return {two for two in combinations(sorted(players), 2) if two not in met}


def _plain(nickname: str) -> str:
    return unicodedata.normalize("NFKC", nickname).casefold()
