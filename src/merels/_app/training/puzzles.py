"""Puzzles, the course, and a visitor's progress in both."""

from dataclasses import replace
from datetime import date

from typing_extensions import TypedDict

from ..._rules import Board
from ..._study.course import courses
from ..._study.puzzles import collections, daily
from ..._study.views import PuzzleView, show_puzzle
from ..data import shelf
from ..data.games import wall_time
from ..data.practice import Progress, ProgressState, read_date
from ..host import Host
from ..play.fairplay import refuse_running_position
from .puzzlescore import PuzzleScoreView, score
from .tallies import find


class ListedPuzzleView(TypedDict):
    """A puzzle as a line of a list."""

    id: str
    theme: str
    difficulty: int
    state: ProgressState | None


class DailyView(TypedDict):
    """The puzzle of the day."""

    id: str
    position: str


class PuzzlesView(TypedDict):
    """A game's puzzles, and the games that have any."""

    variants: list[str]
    puzzles: list[ListedPuzzleView]
    daily: DailyView
    score: PuzzleScoreView


class StepView(TypedDict):
    """A task, each move that fulfils it, and the moves that follow."""

    task: str
    accept: list[str]
    replies: list[str]


class LessonView(TypedDict):
    """A lesson, whose words are in the catalogues under its name."""

    name: str
    state: ProgressState | None
    position: str
    steps: list[StepView]


class CourseView(TypedDict):
    """A game's lessons, and the games that have any."""

    variants: list[str]
    lessons: list[LessonView]


class ProgressView(TypedDict):
    """The state that stands."""

    state: ProgressState


async def list_puzzles(host: Host, variant: str, day: str | None = None) -> PuzzlesView:
    """A game's puzzles. `day` is the visitor's date, so the daily one changes at their midnight."""
    puzzles, today = find(collections(), variant), read_date(day, "day") if day else date.today()
    own, featured = (await shelf.every(host, Progress)).values(), daily(variant, today)
    states = {one.item: one.state for one in own if (one.variant, one.kind) == (variant, "puzzle")}
    return {
        "variants": list(collections()),
        "puzzles": [
            {"id": p.id, "theme": p.theme, "difficulty": p.difficulty, "state": states.get(p.id)}
            for p in puzzles.values()
        ],
        "daily": {"id": featured.id, "position": featured.position},
        "score": await host.compute(lambda: score(own, variant, today)),
    }


async def get_puzzle(host: Host, variant: str, puzzle_id: str) -> PuzzleView:
    """One puzzle with its solution."""
    puzzle = find(find(collections(), variant), puzzle_id)
    await refuse_running_position(host, Board(variant, puzzle.position))
    return show_puzzle(variant, puzzle)


async def get_course(host: Host, variant: str) -> CourseView:
    """A game's lessons."""
    lessons, own = find(courses(), variant), await shelf.every(host, Progress, f"{variant}.lesson.")
    states = {one.item: one.state for one in own.values()}
    return {
        "variants": list(courses()),
        "lessons": [
            {
                "name": name,
                "state": states.get(name),
                "position": one["position"],
                "steps": one["steps"],
            }
            for name, one in lessons.items()
        ],
    }


async def record_progress(host: Host, request: Progress) -> ProgressView:
    """Note how far the visitor got, unless they once got further."""
    reached = replace(request.checked(), first=wall_time())
    return {"state": (await shelf.add(host, request.key(), reached)).state}
