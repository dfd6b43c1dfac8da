"""What a position or a move is worth. A proof and a guess are two types, so they never mix."""

import math
from typing import NamedTuple

from .._engine.drawrules import RANK, Exact
from .._engine.settings import Line
from .._tables.format.scores import Value

__all__ = ["RANK", "Estimate", "Exact", "Worth", "drops", "score_of", "winning_moves"]

_LEANS = 0.5
"""The edge from which an estimate leans toward a win or a loss."""
_LEAST_DROP = 0.65
"""An estimate that falls by less has only wavered, even if it crossed that mark."""
_EVEN_ODDS = 3
"""The log-odds in an engine's score at which a win is as likely as not."""
_MATE_SCORE, _PROVEN_SCORE = 30_000, 20_000
"""The engine's scores for an end on the board, and for a win at an unknown distance."""


class Estimate(NamedTuple):
    """What the engine believes."""

    edge: float
    """The chance of a win less the chance of a loss."""
    plies: int | None = None
    """To the end, where the search saw one."""

    @classmethod
    def of(cls, line: Line) -> "Estimate":
        """The estimate for the side that begins a line."""
        if line.mate is not None:
            return cls(math.copysign(1, line.mate), abs(line.mate))
        odds = line.score / 100
        return cls(_sigmoid(odds - _EVEN_ODDS) - _sigmoid(-odds - _EVEN_ODDS))

    @property
    def value(self) -> Value:
        """The result that it leans toward."""
        return "win" if self.edge >= _LEANS else "loss" if self.edge <= -_LEANS else "draw"

    def before(self) -> "Estimate":
        """The estimate for the side whose move led here."""
        return Estimate(-self.edge, None if self.plies is None else self.plies + 1)


Worth = Exact | Estimate


def drops(before: Worth, after: Worth) -> bool:
    """Whether `after` is a worse result than `before`, both for the same side."""
    return RANK[after.value] < RANK[before.value] and before.edge - after.edge >= _LEAST_DROP


def score_of(worth: Worth) -> int:
    """A value on the engine's scale, which undoes `Estimate.of`."""
    edge = worth.edge
    if abs(edge) == 1:
        return int(edge) * (_PROVEN_SCORE if worth.plies is None else _MATE_SCORE - worth.plies)
    tilt = math.asinh(edge * math.cosh(_EVEN_ODDS) / math.sqrt(1 - edge**2))
    return round(100 * (math.atanh(edge) + tilt))


def winning_moves(plies: int) -> int:
    """A distance as players count it: in moves of the winner, who makes the last one."""
    return (plies + 1) // 2


def _sigmoid(x: float) -> float:
    return (1 + math.tanh(x / 2)) / 2
