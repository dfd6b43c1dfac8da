"""What reviews leave behind. All of it follows from games, and is made again if it is unusable."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self

from ..._rules import Board, Move
from ..._study.summary import PHASES, TOPICS, Fault
from ..refusals import refuse
from ..requests import require
from .games import StoredGame
from .kind import Kind
from .store import Document


class Drill(NamedTuple):
    """A position that the visitor got wrong, with every move that is proved to reach the goal."""

    id: str
    position: str
    played: str
    goal: Literal["win", "draw"]
    keeps: str
    """Separated by spaces."""


@dataclass
class Findings(Kind):
    """One side's mistakes in the game with this `stamp`. If `solved`, no table can add to them."""

    KIND, MOST, OF_GAME = "findings", 100_000, True

    stamp: int
    faults: list[Fault]
    drills: list[Drill]
    solved: bool

    @classmethod
    def from_fields(cls, fields: dict[str, Any], document: Document) -> Self:
        faults = [Fault(phase, topic, bool(a), bool(b)) for phase, topic, a, b in fields["faults"]]
        drills = [Drill._make(map(str, drill)) for drill in fields["drills"]]
        require(all(one.phase in PHASES and one.topic in TOPICS for one in faults), "faults")
        require(all(one.goal in ("win", "draw") and one.id.isalnum() for one in drills), "drills")
        return cls(int(fields["stamp"]), faults, drills, bool(fields["solved"]))

    def checked(self, game: StoredGame | None) -> Self:
        if game is None:
            raise refuse("no-such-game")
        for drill in self.drills:
            Board(game.game.variant, drill.position, game.game.rules)
            for move in (drill.played, *drill.keeps.split(" ")):
                Move.parse(move)
        return self

    def join(self, other: Self) -> Self:
        """Those that tables have settled, or else those with more to drill."""
        return max(self, other, key=lambda one: (one.solved, len(one.drills), one.dump()))


class _Cache(Kind):
    """Only Merels writes these, so their fields are taken as they are."""

    CACHE, MOST = True, Kind.ROOM

    @classmethod
    def from_fields(cls, fields: dict[str, Any], document: Document) -> Self:
        return cls(**fields)


@dataclass
class KeptReview(_Cache):
    """The `ReviewView` of the game with this `stamp`."""

    KIND, FORMAT, OF_GAME = "review", 2, True
    """Format 1 called wins that a draw rule stops, so such a review is made again."""

    stamp: int
    review: Any


@dataclass
class History(_Cache):
    """What the visitor's oldest `games` of a variant add up to, and a `stamp` of those games."""

    KIND = "history"

    stamp: int = 0
    games: int = 0
    results: dict[str, int] = field(default_factory=dict)
    """By the opponent's level and the result, as in "easy won" and "None lost"."""
    beaten: list[str] = field(default_factory=list)
    rated_games: int = 0
    rating: list[float] = field(default_factory=list)
    """The fields of Glicko's rating, once a game has counted."""
    ratings: list[Any] = field(default_factory=list)
    """The last few as `RatedView`, oldest first."""
    mistakes: dict[str, Any] = field(default_factory=dict)
    """The counts of a `MistakesView`."""
    recent: list[Any] = field(default_factory=list)
    """The faults of the last few games that were reviewed, newest first."""
    drills: dict[str, str] = field(default_factory=dict)
    """The last game in which each came up, oldest first."""
