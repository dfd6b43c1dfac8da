"""A move as one word: the removed points, then the numbers of the target and of the origin."""

from .._rules import Ply

POINTS = (1 << 24) - 1
FROM_HAND = 31
NO_STEP = 30 << 29 | 30 << 24
"""A turn that moves no piece, from no point to no point: a pass, or a removal alone."""
MOVE_BITS = 34
MOVE = (1 << MOVE_BITS) - 1
MAX_MOVES = 4096
"""Room for the moves of any position, even with four removals for four mills."""


def encode(ply: Ply) -> int:
    """A ply of the rules library as a word."""
    origin, target, removed = ply
    if not target:
        return NO_STEP | removed
    source = origin.bit_length() - 1 if origin else FROM_HAND
    return removed | target.bit_length() - 1 << 24 | source << 29


def decode(move: int) -> Ply:
    """A word as a ply of the rules library."""
    return Ply(1 << (move >> 29 & 31) & POINTS, 1 << (move >> 24 & 31) & POINTS, move & POINTS)
