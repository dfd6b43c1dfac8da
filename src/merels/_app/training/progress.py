"""All that the visitor's games of one variant say about them, and what to do next."""

from collections import Counter
from typing import Literal

from typing_extensions import TypedDict

from ..._engine.ladder import LEVELS, rating
from ..._rules import Board
from ..._study.course import courses
from ..._study.puzzles import collections
from ..._study.summary import FocusView, MistakesView, ScoreView, Topic, sum_up
from ..host import Host
from ..play.games import result_for
from .drills import DeckView, show_deck
from .findings import OwnGame, own_games
from .rating import Rated, level_of, rate, suggest_level

_CHARTED = 200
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
    usual = Board(variant)
    games = await own_games(host, variant)
    deck, lessons = await show_deck(host, games), await host.store.progress(variant, "lesson")

    def show() -> TrainingView:
        rated = list(rate(games, usual))
        player = rated[-1].after if rated else None
        beaten = {one.level for one in rated if _result(one.game) == "won"}
        results = Counter((level_of(game), _result(game)) for game in games)
        mistakes = sum_up([game.findings.faults for game in games if game.findings])
        new = variant in courses() and not games and not lessons

        def score(level: str | None) -> ScoreView:
            won, drawn, lost = (results[level, result] for result in ("won", "drawn", "lost"))
            return {"won": won, "drawn": drawn, "lost": lost}

        def rung(level: str) -> RungView:
            strength = rating(level, usual.ruleset)
            return {"level": level, "rating": strength, "beaten": level in beaten, **score(level)}

        return {
            "ratings": [_show_rated(one) for one in rated[-_CHARTED:]],
            "rated_games": len(rated),
            "provisional": player is None or player.provisional,
            "suggested": suggest_level(player, usual.ruleset),
            "ladder": [rung(level) for level in LEVELS],
            "people": score(None),
            "mistakes": mistakes,
            "unreviewed": len(games) - mistakes["games"],
            "theme": _theme(variant, mistakes["focus"]),
            "drills": deck,
            "has_course": variant in courses(),
            "next": "course" if new else "drills" if deck["due"] else "play",
        }

    return await host.compute(show)


def _result(game: OwnGame) -> str | None:
    return result_for(game.stored.game, game.side)


def _show_rated(one: Rated) -> RatedView:
    stored, after = one.game.stored, round(one.after.rating)
    change = after - round(one.before.rating)
    return {"game": stored.id, "time": stored.updated, "rating": after, "change": change}


def _theme(variant: str, focus: FocusView | None) -> str | None:
    if focus is None:
        return None
    known = {puzzle.theme for puzzle in collections().get(variant, {}).values()}
    return next((theme for theme in _THEMES.get(focus["topic"], ()) if theme in known), None)
