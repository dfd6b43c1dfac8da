"""The visitor's rating against the computer, worked out anew from the games that count."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..._engine.ladder import LEVELS, rating
from ..._rules import OPPONENT, Board, Ruleset, find_ruleset, is_standard
from ..play.glicko import Rating
from .findings import OwnGame

_FIRST = Rating(400)
_LOWEST = 50
_LEVEL_DEVIATION = 50


class Rated(NamedTuple):
    """A game that counted, and what it did to the rating."""

    game: OwnGame
    level: str
    before: Rating
    after: Rating


def level_of(game: OwnGame) -> str | None:
    """The computer's level, if it was the opponent."""
    level = game.stored.game.seats[OPPONENT[game.side]].level
    return level if level in LEVELS else None


def rate(games: Sequence[OwnGame], usual: Board, earlier: Rating | None) -> Iterator[Rated]:
    """Rate games, given oldest first, going on from any earlier rating.

    Only those count that were played without help, by standard rules and from the usual start.
    """
    before, start = earlier or _FIRST, usual.position()
    standard = cache(lambda *rules: is_standard(find_ruleset(usual.variant, dict(rules))))
    for own in games:
        game, level = own.stored.game, level_of(own)
        as_usual = game.start == start and standard(*game.rules.items())
        if level and game.result and as_usual and own.stored.aided is False:
            score = 0.5 if game.result.winner is None else float(game.result.winner == own.side)
            after = before.after([(Rating(rating(level, usual.ruleset), _LEVEL_DEVIATION), score)])
            after = after._replace(rating=max(_LOWEST, after.rating))
            yield Rated(own, level, before, after)
            before = after


def suggest_level(player: Rating | None, rules: Ruleset) -> str:
    """The level nearest to a player's rating, or the weakest for one who has none yet."""
    strength = player.rating if player else _LOWEST
    return min(LEVELS, key=lambda level: abs(rating(level, rules) - strength))
