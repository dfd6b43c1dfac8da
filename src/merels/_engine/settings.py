"""What a search is told and what it answers. Nothing here needs the compiled code."""

from dataclasses import dataclass
from typing import Protocol

from .._rules import Move

MAX_DEPTH = 100
TABLE_SHARE = 0.6
"""The share of a move's time that choosing from the tables may take. It stops less promptly."""

Pieces = tuple[int, int, int, int]
"""`Position.pieces`: both sets of points and both hands, the mover's first."""


class Stop(Protocol):
    """Says whether a search should end now, as a `threading.Event` does."""

    def is_set(self) -> bool: ...


@dataclass(frozen=True)
class Limits:
    """When to stop: at the first of these that is reached, or else when told to."""

    seconds: float | None = None
    depth: int = MAX_DEPTH
    nodes: int | None = None


@dataclass(frozen=True)
class Style:
    """How the search judges and prunes. The defaults are tuned against the solved tables."""

    plain: bool = False
    """Use the plain evaluation in place of the network."""
    finishes: bool = True
    """In an ending, use the networks that know how far off the end is."""
    noise: int = 0
    """How far, in points, the evaluation may be off. The seed decides for each position."""
    sees_captures: bool = True
    """Play out captures at the horizon."""
    piece_bonus: int = 30
    """Added for each extra piece, because the tables call many such positions level."""
    futility_depth: int = 8
    futility_margin: int = 90
    """Points a ply below the window from which a move's estimate is taken on trust."""
    hopeless_margin: int = 120
    """Points a ply below the window from which only captures are tried."""
    reduction: tuple[float, float] = (0.7, 0.8)
    """How fast late moves lose depth, while placing and while moving."""


@dataclass(frozen=True)
class Line:
    """A move with the play expected after it."""

    moves: tuple[Move, ...]
    score: int
    """For the side to move. 100 points are one unit of log-odds between winning and not."""
    mate: int | None
    """Plies to a forced end, negative if the side to move loses."""
    depth: int


@dataclass(frozen=True)
class Report:
    """The best lines so far, best first, and the work that they took."""

    lines: tuple[Line, ...]
    nodes: int
    seconds: float
