"""`Tournament`: the players, and the pairings and results of each round."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from .._rules import Outcome
from .refusals import refuse

System = Literal["swiss", "round-robin"]
Result = Literal["1-0", "0-1", "1/2-1/2", "0-0"]
"""White's and Black's points. Neither scores for a game that was called off."""
POINTS: dict[Result, tuple[float, float]] = {
    "1-0": (1, 0),
    "0-1": (0, 1),
    "1/2-1/2": (0.5, 0.5),
    "0-0": (0, 0),
}
MOST_PLAYERS: dict[System, int] = {"swiss": 200, "round-robin": 20}
MOST_ROUNDS = 15
"""Of a Swiss tournament. A round robin takes as many as it needs."""


def result_of(outcome: Outcome | None) -> Result | None:
    """What a game's outcome scores."""
    if outcome is None:
        return None
    if outcome.winner:
        return "1-0" if outcome.winner == "white" else "0-1"
    return "0-0" if outcome.reason == "aborted" else "1/2-1/2"


def outcome_of(result: Result) -> Outcome:
    """The outcome of a game whose result the organiser sets."""
    if result in ("1-0", "0-1"):
        return Outcome("white" if result == "1-0" else "black", "organiser")
    return Outcome(None, "aborted" if result == "0-0" else "organiser")


@dataclass
class Player:
    """An entrant, whose number is their place in the list. Nobody is ever taken off that."""

    nickname: str
    status: Literal["playing", "left", "removed"] = "playing"
    released: bool = False
    """Whether another browser may take this place by giving its name."""


@dataclass
class Pairing:
    """Two players and their one or two games, of which `white` begins the first. Or a bye."""

    white: int
    black: int | None
    games: list[str] = field(default_factory=list)
    results: list[Result | None] = field(default_factory=list)

    def scores(self) -> Iterator[tuple[int, int, float]]:
        """A player, their opponent and the player's points, for each side of each finished game."""
        if self.black is not None:
            orders = (self.white, self.black), (self.black, self.white)
            for (white, black), result in zip(orders, self.results, strict=False):
                if result:
                    yield white, black, POINTS[result][0]
                    yield black, white, POINTS[result][1]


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

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Tournament":
        """The tournament that `dataclasses.asdict` was given."""
        players = [Player(**player) for player in data["players"]]
        rounds = [[Pairing(**pairing) for pairing in pairings] for pairings in data["rounds"]]
        fields: dict[str, Any] = {**data, "players": players, "rounds": rounds}
        return cls(**fields)

    @property
    def active(self) -> list[int]:
        """The players who will be paired."""
        return [number for number, player in enumerate(self.players) if player.status == "playing"]

    @property
    def pairings(self) -> list[Pairing]:
        """Those of all rounds."""
        return [pairing for pairings in self.rounds for pairing in pairings]

    @property
    def status(self) -> Literal["entering", "playing", "between-rounds", "over"]:
        """Where it stands."""
        if self.running_games():
            return "playing"
        if self.ended or (self.rounds and not self._has_next_round()):
            return "over"
        return "between-rounds" if self.rounds else "entering"

    def _has_next_round(self) -> bool:
        if self.planned_rounds is not None and len(self.rounds) >= self.planned_rounds:
            return False
        met, active = self.opponents(), set(self.active)
        return any(active - met[player] - {player} for player in active)

    def opponents(self) -> list[set[int]]:
        """Whom each player has met."""
        met: list[set[int]] = [set() for _ in self.players]
        for pairing in self.pairings:
            if pairing.black is not None:
                met[pairing.white].add(pairing.black)
                met[pairing.black].add(pairing.white)
        return met

    def games_of(self, player: int) -> list[str]:
        """A player's games, oldest first."""
        return [game for p in self.pairings if player in (p.white, p.black) for game in p.games]

    def running_games(self) -> dict[int, str]:
        """The game that each player has yet to finish."""
        return {
            player: pairing.games[-1]
            for pairing in (self.rounds[-1] if self.rounds else ())
            if pairing.black is not None and pairing.results[-1] is None
            for player in (pairing.white, pairing.black)
        }

    def find(self, nickname: str) -> int | None:
        """The player of this name, however its case and width were typed."""
        names = [_plain(player.nickname) for player in self.players]
        return names.index(_plain(nickname)) if _plain(nickname) in names else None

    def enter(self, nickname: str, known: int | None) -> int:
        """The number of a newcomer, of a `known` player who is back, or of a released place."""
        if known is None and (known := self.find(nickname)) is not None:
            if not self.players[known].released:
                raise refuse("name-taken", name=nickname)
            self.players[known].released = False
        elif known is None:
            if self.status == "over":
                raise refuse("tournament-over")
            if len(self.players) >= MOST_PLAYERS[self.system]:
                raise refuse("tournament-full", most=MOST_PLAYERS[self.system])
            known = len(self.players)
            self.players.append(Player(nickname))
        if self.players[known].status == "removed":
            raise refuse("removed")
        self.players[known].status = "playing"
        return known

    def rename(self, player: int, nickname: str) -> None:
        """Give a player a name that nobody else has."""
        if self.find(nickname) not in (None, player):
            raise refuse("name-taken", name=nickname)
        self.players[player].nickname = nickname

    def record(self, game: str, outcome: Outcome | None, second: str | None = None) -> None:
        """Note how a game ended, and the second game of its match if that has just begun."""
        for pairing in self.pairings:
            if game in pairing.games:
                pairing.results[pairing.games.index(game)] = result_of(outcome)
                if second:
                    pairing.games.append(second)
                    pairing.results.append(None)


def _plain(nickname: str) -> str:
    return unicodedata.normalize("NFKC", nickname).casefold()
