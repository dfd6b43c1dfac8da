"""The puzzles that come with Merels: their format, their order and the one of the day."""

import hashlib
import json
from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from .._rules import Board
from .mirrors import images

DATA = Path(__file__).parent / "data"
THEMES = (
    "mill",
    "two-against-one",
    "pincer",
    "insertion",
    "fork",
    "double-mill",
    "zugzwang",
    "blockade",
    "first-mill",
    "flying",
    "defence",
)
HARDEST = 5

Goal = Literal["win", "finish", "draw"]
"""The only move that wins, the one quickest way to end the game, or the only move that draws."""


class Puzzle(NamedTuple):
    """A position under the default rules, with the line that the tables prove."""

    id: str
    theme: str
    difficulty: int
    goal: Goal
    position: str
    solution: str
    """The solver's moves with the replies between them, separated by spaces."""
    sequel: str
    """Best play from there until the point shows. Its moves need not be the only ones."""
    plies: int | None
    """From the position to the end of the game, where the tables keep that."""


def shape_of(board: Board) -> tuple[int, ...]:
    """What a position has in common with its mirror images, in either colour, and no other."""
    return min(images(board.ruleset, board.state))


def id_of(board: Board) -> str:
    """Depends on the position alone, so that progress outlives a new collection."""
    return hashlib.sha256(f"{board.variant} {shape_of(board)}".encode()).hexdigest()[:8]


def write_puzzles(puzzles: Iterable[Puzzle]) -> str:
    """One JSON object a line, by theme and difficulty."""
    ordered = sorted(puzzles, key=lambda p: (THEMES.index(p.theme), p.difficulty, p.id))
    return "".join(json.dumps(puzzle._asdict()) + "\n" for puzzle in ordered)


@cache
def collections() -> dict[str, dict[str, Puzzle]]:
    """The puzzles by variant and id."""
    found = {}
    for path in DATA.glob("puzzles-*.jsonl"):
        puzzles = (Puzzle(**json.loads(line)) for line in path.read_text("utf-8").splitlines())
        found[path.stem.removeprefix("puzzles-")] = {puzzle.id: puzzle for puzzle in puzzles}
    return found


def daily(variant: str, day: date) -> Puzzle:
    """The same for everybody, neither trivial nor hardest, and not again until all have come."""
    fit = sorted(p for p in collections()[variant].values() if 1 < p.difficulty < HARDEST)
    return fit[day.toordinal() % len(fit)]
