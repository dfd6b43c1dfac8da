"""All that the visitor's games of one variant say about them, and what to do next."""

from collections import Counter
from typing import Literal, cast

from typing_extensions import TypedDict

from ..._engine.ladder import LEVELS, rating
from ..._study.course import courses
from ..._study.puzzles import collections
from ..._study.summary import Fault, FocusView, MistakesView, ScoreView, Topic, sum_up
from ..data import shelf
from ..data.practice import Progress
from ..host import Host
from ..play.glicko import Rating
from ..play.ownvariants import usual_board
from .drills import DeckView, show_deck
from .history import history_of
from .rating import suggest_level

_THEMES: dict[Topic, tuple[str, ...]] = {
    "walked-in": ("defence",),
    "missed": ("mill", "two-against-one"),
    "fork": ("fork",),
    "double-mill": ("double-mill",),
    "zugzwang": ("zugzwang",),
    "blockade": ("blockade",),
}
"""The puzzles that train a topic, of which a game may have one."""

NextStep = Literal["course", "drills", "play"]


class RungView(ScoreView):
    """A level, and the results against it. It is beaten only in a game that counts."""

    level: str
    rating: int
    beaten: bool


class RatedView(TypedDict):
    """The rating after a game that counted."""

    game: str
    time: int
    rating: int
    change: int


class TrainingView(TypedDict):
    """The visitor's progress in one game.

    `ratings` has the last games that counted, oldest first, and `people` the results against
    anybody but the computer. `theme` names the puzzles for the thing to work on.
    """

    ratings: list[RatedView]
    rated_games: int
    provisional: bool
    suggested: str
    ladder: list[RungView]
    people: ScoreView
    mistakes: MistakesView
    unreviewed: int
    theme: str | None
    drills: DeckView
    has_course: bool
    next: NextStep


async def get_progress(host: Host, variant: str) -> TrainingView:
    """The visitor's rating, results and mistakes in a game."""
    usual, history = await usual_board(host, variant), await history_of(host, variant)
    deck = await show_deck(host, history)
    begun = history.games or await shelf.every(host, Progress, f"{variant}.lesson.")
    player = Rating(*history.rating) if history.rating else None
    recent = sum_up([[Fault(*fault) for fault in game] for game in history.recent])
    mistakes = cast(MistakesView, {**recent, **history.mistakes, "focus": recent["focus"]})
    mistakes["topics"] = dict(Counter(mistakes["topics"]).most_common())
    new = variant in courses() and not begun

    def score(level: str | None) -> ScoreView:
        counts = (history.results.get(f"{level} {how}", 0) for how in ("won", "drawn", "lost"))
        won, drawn, lost = counts
        return {"won": won, "drawn": drawn, "lost": lost}

    def rung(level: str) -> RungView:
        strength, beaten = rating(level, usual.ruleset), level in history.beaten
        return {"level": level, "rating": strength, "beaten": beaten, **score(level)}

    return {
        "ratings": history.ratings,
        "rated_games": history.rated_games,
        "provisional": player is None or player.provisional,
        "suggested": suggest_level(player, usual.ruleset),
        "ladder": [rung(level) for level in LEVELS],
        "people": score(None),
        "mistakes": mistakes,
        "unreviewed": history.games - mistakes["games"],
        "theme": await host.compute(lambda: _theme(variant, mistakes["focus"])),
        "drills": deck,
        "has_course": variant in courses(),
        "next": "course" if new else "drills" if deck["due"] else "play",
    }


def _theme(variant: str, focus: FocusView | None) -> str | None:
    if focus is None:
        return None
    known = {puzzle.theme for puzzle in collections().get(variant, {}).values()}
    return next((theme for theme in _THEMES.get(focus["topic"], ()) if theme in known), None)
