"""What organisers and players may send."""

from dataclasses import dataclass, field
from typing import Literal

from ..._play import Game
from ..._tournament.model import MOST_ROUNDS, Result, System, Tournament
from ..play.seating import read_nickname
from ..requests import ClockChoice, NewGame, Request, Setup, require

_USUAL_ROUNDS = 5


@dataclass
class NewTournament(Setup):
    """A tournament to open. A round robin without `rounds` goes on until all have met.

    In a `league`, all its rounds are open at once, and so analysis stays open.
    """

    system: System = "swiss"
    rounds: int | None = None
    clock: ClockChoice | None = field(default_factory=lambda: ClockChoice(move_seconds=60))
    games_a_round: int = 1
    analysis: bool = True
    name: str = ""
    league: bool = False

    def tournament(self) -> Tournament:
        """The tournament, once its games are known to be playable."""
        swiss = self.system == "swiss"
        rounds = _USUAL_ROUNDS if self.rounds is None and swiss else self.rounds
        require(rounds is None or 1 <= rounds <= (MOST_ROUNDS if swiss else 100), "rounds")
        require(self.games_a_round in (1, 2), "games_a_round")
        require(not self.league or (not swiss and rounds is None), "league")
        require(not self.league or self.analysis, "analysis")
        board = self.board()
        Game.begin(board, {}, NewGame(clock=self.clock).new_clock(), True, 0)
        game = {
            "variant": board.variant,
            "rules": board.ruleset.changed | board.ruleset.variant.defining,
            "position": self.position and board.start,
            "clock": self.clock,
        }
        name = read_nickname(self.name)
        return Tournament(
            name, self.system, game, rounds, self.games_a_round, self.analysis, league=self.league
        )


@dataclass
class Entry(Request):
    """The name under which somebody plays."""

    nickname: str


@dataclass
class Entrants(Request):
    """The names of players who have no browser."""

    nicknames: list[str]


@dataclass
class TournamentChange(Request):
    """Open or close analysis, or end the tournament once the present round has."""

    analysis: bool | None = None
    ended: bool | None = None


@dataclass
class PlayerChange(Request):
    """Rename a player, take them out or back in, or let another browser take their place."""

    nickname: str | None = None
    status: Literal["playing", "removed"] | None = None
    released: bool | None = None


@dataclass
class Verdict(Request):
    """The result that the organiser gives a game, and whether its loser did not turn up."""

    result: Result
    forfeit: bool = False


def read_name(text: str) -> str:
    """A player's name, which may not be empty."""
    nickname = read_nickname(text)
    require(nickname, "nickname")
    return nickname
