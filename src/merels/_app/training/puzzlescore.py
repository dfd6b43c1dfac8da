"""The visitor's puzzle rating and daily streak, worked out anew from their progress."""

from collections.abc import Iterable
from datetime import date, timedelta

from typing_extensions import TypedDict

from ..._study.puzzles import collections
from ..data.practice import Progress
from ..play.glicko import Rating

_RATINGS = {1: 600, 2: 900, 3: 1200, 4: 1500, 5: 1800}
"""By difficulty. They are a scale of our choosing, and not measured on people."""
_PUZZLE_DEVIATION = 100
_FIRST, _LOWEST = Rating(700, 250), 100


class PuzzleScoreView(TypedDict):
    """The rating in one game, the `difficulty` that suits it, and the streak over all games.

    `changes` has what each puzzle did to the rating. A streak lasts until a whole day is missed,
    and `today` tells whether this one has its puzzle.
    """

    rating: int | None
    provisional: bool
    changes: dict[str, int]
    difficulty: int
    streak: int
    today: bool


def score(progress: Iterable[Progress], variant: str, today: date) -> PuzzleScoreView:
    """Each puzzle counts once, in the order first tried, and is won if it was solved unaided."""
    tried = [one for one in progress if one.kind == "puzzle"]
    puzzles, player, changes = collections()[variant], _FIRST, {}
    for one in sorted(tried, key=lambda one: (one.first, one.item)):
        if one.variant == variant and one.item in puzzles:
            puzzle = Rating(_RATINGS[puzzles[one.item].difficulty], _PUZZLE_DEVIATION)
            before, player = player, player.after([(puzzle, float(one.state == "solved"))])
            player = player._replace(rating=max(_LOWEST, player.rating))
            changes[one.item] = round(player.rating) - round(before.rating)
    days = {day for one in tried for day in one.days}
    return {
        "rating": round(player.rating) if changes else None,
        "provisional": player.provisional,
        "changes": changes,
        "difficulty": min(_RATINGS, key=lambda one: abs(_RATINGS[one] - player.rating)),
        "streak": _streak(days, today),
        "today": today.isoformat() in days,
    }


def _streak(days: set[str], today: date) -> int:
    count = int(today.isoformat() in days)
    while today > date.min and (today := today - timedelta(days=1)).isoformat() in days:
        count += 1
    return count
