"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system".

The `glicko2` package (2.1.0) is not used: its volatility step takes the rating for the deviation.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

_SCALE = 173.7178
_TAU = 0.5
_TOLERANCE = 1e-6
_UNKNOWN = 350.0
PROVISIONAL_ABOVE = 110.0


class Rating(NamedTuple):
    """A strength, the doubt about it, and how erratic the player is."""

    rating: float = 1500.0
    deviation: float = _UNKNOWN
    volatility: float = 0.06

    @property
    def provisional(self) -> bool:
        """Whether too few recent games stand behind it."""
        return self.deviation > PROVISIONAL_ABOVE

    def rested(self, periods: float) -> "Rating":
        """After so many rating periods without a game."""
        doubt = math.hypot(self.deviation, _SCALE * self.volatility * math.sqrt(max(0, periods)))
        return self._replace(deviation=min(_UNKNOWN, doubt))

    def pooled(self, other: "Rating") -> "Rating":
        """Two ratings of one player as one, each weighed by how sure it is."""
        own, theirs = self.deviation**-2, other.deviation**-2
        rating = (self.rating * own + other.rating * theirs) / (own + theirs)
        surer = self if own >= theirs else other
        return surer._replace(rating=rating)

    def after(self, games: Sequence[tuple["Rating", float]]) -> "Rating":
        """After one period of games, each an opponent and a score of 0, 0.5 or 1."""
        information = surprise = 0.0
        for opponent, score in games:
            weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
            expected = 1 / (1 + math.exp(weight * (opponent.rating - self.rating) / _SCALE))
            information += weight**2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        variance = (self.deviation / _SCALE) ** 2
        volatility = self._volatility(variance + 1 / information, surprise / information)
        variance = 1 / (1 / (variance + volatility**2) + information)
        deviation = min(_UNKNOWN, _SCALE * math.sqrt(variance))
        return Rating(self.rating + _SCALE * variance * surprise, deviation, volatility)

    def _volatility(self, spread: float, improvement: float) -> float:
        """The root of Glickman's f, by the Illinois method."""
        before = 2 * math.log(self.volatility)

        def f(x: float) -> float:
            total = spread + math.exp(x)
            return math.exp(x) * (improvement**2 - total) / (2 * total**2) - (x - before) / _TAU**2

        a = before
        if improvement**2 > spread:
            b = math.log(improvement**2 - spread)
        else:
            b = a - _TAU
            while f(b) < 0:
                b -= _TAU
        f_a, f_b = f(a), f(b)
        while abs(b - a) > _TOLERANCE:
            c = a + (a - b) * f_a / (f_b - f_a)
            f_c = f(c)
            a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
            b, f_b = c, f_c
        return math.exp(a / 2)
