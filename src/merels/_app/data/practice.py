"""What practice leaves behind: puzzles done, saved lines, tallies of tries, and drills' dates."""

import math
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal, Self, get_args

from ..._rules import Board, Colour, MerelsError
from ..._study.course import courses
from ..._study.puzzles import collections
from ..._study.rehearsal import line_id, replay
from ..refusals import refuse
from ..requests import Request, require
from .games import StoredGame
from .kind import Kind, join_texts
from .store import Document

ProgressState = Literal["tried", "helped", "solved"]
"""Begun with a wrong move, finished after one or with a hint, or finished unaided."""
MOST_LINES, MOST_PLIES = 100, 40
_YEAR_9000 = 221_845_392_000_000


@dataclass
class Progress(Request, Kind):
    """How far the visitor got in a puzzle or a lesson."""

    KIND, MOST = "progress", 50_000

    variant: str
    kind: Literal["puzzle", "lesson"]
    item: str
    state: ProgressState
    first: int = 0
    """When it was first tried, or 0 if that was not noted."""
    days: list[str] = field(default_factory=list)
    """The visitor's own dates on which they finished it, such as "2024-03-05"."""

    def key(self, found_under: str = "") -> str:
        return f"{self.variant}.{self.kind}.{self.item}"

    def checked(self, game: StoredGame | None = None) -> Self:
        known: Mapping[str, Mapping[str, object]]
        known = collections() if self.kind == "puzzle" else courses()
        if self.item not in known.get(self.variant, ()):
            raise refuse("not-found")
        return replace(self, days=sorted({read_date(day, "days").isoformat() for day in self.days}))

    def join(self, other: Self) -> Self:
        further = max(self, other, key=lambda one: get_args(ProgressState).index(one.state))
        days = sorted({*self.days, *other.days})
        return replace(further, first=min(self.first, other.first), days=days)


def read_date(text: str, name: str) -> date:
    """The date in a request's field of that name."""
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise refuse("bad-request", field=name) from None


@dataclass
class SavedLine(Kind):
    """Moves from the usual start, the colour whose moves are to be learned, and where they end."""

    KIND, MOST = "line", 2000

    variant: str
    id: str
    name: str
    colour: Colour
    moves: list[str]
    position: str

    @classmethod
    def of(cls, variant: str, name: str, colour: Colour, moves: list[str]) -> Self:
        """A line with every move checked. Its mirror images have the same id."""
        require(len(moves) <= MOST_PLIES, "moves")
        require(all(unicodedata.category(letter) != "Cc" for letter in name), "name")
        board = replay(variant, moves)
        moves, turns = list(map(str, board.moves)), [f.position.turn for f in board.frames[:-1]]
        require("pass" not in moves and colour in turns, "moves")
        return cls(board.variant, line_id(board, colour), name, colour, moves, board.position())

    def key(self, found_under: str = "") -> str:
        return self.id

    def checked(self, game: StoredGame | None = None) -> Self:
        return self.of(self.variant, self.name, self.colour, self.moves)

    def require_place(self, others: list[Self]) -> None:
        if sum(other.variant == self.variant for other in others) >= MOST_LINES:
            message = f"you keep {MOST_LINES} lines in this game: delete one"
            raise MerelsError("too-many-lines", message, most=MOST_LINES)

    def join(self, other: Self) -> Self:
        image = min(self, other, key=lambda one: one.moves)
        return replace(image, name=join_texts(self.name, other.name))


@dataclass
class Tally(Kind):
    """The tries at a line, a trap or an ending. Each is known by its time, so none counts twice."""

    KIND, FORMAT = "tally", 2

    variant: str
    item: str
    clean: list[int] = field(default_factory=list)
    """When there was a try without a slip or a hint."""
    slipped: list[int] = field(default_factory=list)
    counted: dict[str, list[int]] = field(default_factory=dict)
    """Format 1 only counted: by its key there, the tries, the clean ones, and the streak."""

    def __post_init__(self) -> None:
        counts = self.counted.values()
        require(all(len(n) == 3 and 2**31 > n[0] >= n[1] >= 0 <= n[2] for n in counts), "tries")

    @classmethod
    def migrate(cls, fields: dict[str, Any], written: object, document: Document) -> dict[str, Any]:
        require(written == 1, "format")
        counts = [fields.pop(name) for name in ("tries", "clean", "streak")]
        return fields | {"counted": {document.key: counts}}

    def after(self, clean: bool, now: int) -> Self:
        """With one more try."""
        times = [max(now - 1, *self.clean[-1:], *self.slipped[-1:], 0) + 1]
        return self.join(type(self)(self.variant, self.item, times * clean, times * (not clean)))

    def totals(self) -> tuple[int, int, int]:
        """All tries, the clean ones, and how many of those came last in a row."""
        tries, clean, streaks = zip([0, 0, 0], *self.counted.values(), strict=True)
        slip, more = max(self.slipped, default=0), len(self.clean)
        streak = sum(time > slip for time in self.clean) + (0 if slip else max(streaks))
        return sum(tries) + more + len(self.slipped), sum(clean) + more, streak

    def key(self, found_under: str = "") -> str:
        return f"{self.variant}-{self.item}"

    def checked(self, game: StoredGame | None = None) -> Self:
        require(Board(self.variant).variant == self.variant, "variant")
        return self.join(self)

    def join(self, other: Self) -> Self:
        return replace(
            self,
            clean=sorted({*self.clean, *other.clean}),
            slipped=sorted({*self.slipped, *other.slipped}),
            counted=dict(sorted([*self.counted.items(), *other.counted.items()])),
        )


@dataclass(order=True)
class Schedule(Kind):
    """FSRS's card for a position that the visitor got wrong, and when it was first asked."""

    KIND, MOST = "drill", 500

    last: int
    due: int
    stability: float
    difficulty: float
    first: int

    def __post_init__(self) -> None:
        require(0 <= self.first <= self.last < self.due < _YEAR_9000, "due")
        require(0 < self.stability < math.inf and 1 <= self.difficulty <= 10, "stability")

    def key(self, found_under: str) -> str:
        return found_under.partition("-")[0]

    def join(self, other: Self) -> Self:
        """The later answer has taken the earlier ones into account."""
        return replace(max(self, other), first=min(self.first, other.first))
