"""One player's mistakes added up, over a game or many, and the one thing to work on."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from typing_extensions import TypedDict

from .._rules import OPPONENT, Colour
from .phases import Phase
from .reasons import Reason
from .review import Review

Topic = Literal[
    "walked-in", "missed", "fork", "double-mill", "zugzwang", "blockade", "draw", "time", "deep"
]
"""A family of reasons that one habit mends. "deep" is a point too far off to be seen."""
PHASES: tuple[Phase, ...] = get_args(Phase)
TOPICS: tuple[Topic, ...] = get_args(Topic)
RECENT_GAMES = 20
"""The thing to work on comes from so many games, so that it changes as the player does."""

_TOPIC_OF_KIND: dict[str, Topic] = {
    "removal": "missed",
    "fork": "fork",
    "double-mill": "double-mill",
    "zugzwang": "zugzwang",
    "blockade": "blockade",
    "squeeze": "blockade",
    "repetition": "draw",
    "quiet-limit": "draw",
    "repetition-ahead": "draw",
    "limit-ahead": "draw",
    "timeout": "time",
    "turning": "deep",
}


class Fault(NamedTuple):
    """What a summary needs to know of a mistake."""

    phase: Phase
    topic: Topic
    proved: bool
    threw_win: bool


class ScoreView(TypedDict):
    """A player's results."""

    won: int
    drawn: int
    lost: int


class FocusView(TypedDict):
    """The commonest topic, the phase that it is commonest in, and its share of recent mistakes."""

    topic: Topic
    phase: Phase
    count: int
    of: int


class MistakesView(TypedDict):
    """A player's mistakes in some games. `topics` has those that occur, the commonest first."""

    games: int
    mistakes: int
    proved: int
    wins_thrown: int
    phases: dict[Phase, int]
    topics: dict[Topic, int]
    focus: FocusView | None


def topic_of(reason: Reason) -> Topic:
    """The family of a reason."""
    if reason.far or reason.kind == "plain":
        return "deep"
    return _TOPIC_OF_KIND.get(reason.kind, "walked-in" if reason.stance == "allows" else "missed")


def faults_of(review: Review, colour: Colour) -> list[Fault]:
    """One side's mistakes in a game."""
    return [
        Fault(one.phase, topic_of(one.reason), one.exact, one.before.value == "win")
        for one in review.mistakes
        if one.colour == colour
    ]


def sum_up(games: Sequence[Sequence[Fault]]) -> MistakesView:
    """The summary of a player's games, which are given newest first."""
    faults = [fault for game in games for fault in game]
    phases = Counter(fault.phase for fault in faults)
    return {
        "games": len(games),
        "mistakes": len(faults),
        "proved": sum(fault.proved for fault in faults),
        "wins_thrown": sum(fault.threw_win for fault in faults),
        "phases": {phase: phases[phase] for phase in PHASES},
        "topics": dict(Counter(fault.topic for fault in faults).most_common()),
        "focus": _focus([fault for game in games[:RECENT_GAMES] for fault in game]),
    }


def _focus(faults: Sequence[Fault]) -> FocusView | None:
    """What can be seen at the board is mended sooner, so a deep point counts half."""
    if not faults:
        return None
    counts = Counter(fault.topic for fault in faults)
    topic = max(TOPICS, key=lambda one: counts[one] / (2 if one == "deep" else 1))
    phases = Counter(fault.phase for fault in faults if fault.topic == topic)
    phase = max(PHASES, key=phases.__getitem__)
    return {"topic": topic, "phase": phase, "count": counts[topic], "of": len(faults)}


def side_named(tags: Mapping[str, str], player: str) -> Colour | None:
    """The one side that a game's tags give this name, in whatever case, width or spacing."""

    def plain(name: str) -> list[str]:
        return unicodedata.normalize("NFKC", name).casefold().split()

    sides = [c for c in OPPONENT if plain(tags.get(c.title(), "")) == plain(player)]
    return sides[0] if len(sides) == 1 and player.strip() else None
