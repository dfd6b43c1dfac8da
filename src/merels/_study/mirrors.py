"""Mirror images of positions, for all that should count them as one."""

from collections.abc import Iterable
from functools import cache

from .._engine.settings import Pieces
from .._kernels.layout import unions
from .._rules import Geometry, Move, Position, Ruleset


@cache
def _by_bytes(geometry: Geometry) -> list[list[list[int]]]:
    """For each symmetry, the image of every value of each of a set's three bytes."""
    return [
        [unions(1 << point for point in way[first : first + 8]) for first in (0, 8, 16)]
        for way in geometry.symmetries
    ]


def images(rules: Ruleset, position: Position) -> list[Pieces]:
    """A position's pieces under each of the board's symmetries, the identity first."""
    mover, other, mover_hand, other_hand = position.pieces
    a, b, c = mover.to_bytes(3, "little")
    x, y, z = other.to_bytes(3, "little")
    return [
        (low[a] | middle[b] | high[c], low[x] | middle[y] | high[z], mover_hand, other_hand)
        for low, middle, high in _by_bytes(rules.geometry)
    ]


def canonical(rules: Ruleset, position: Position) -> Position:
    """The one position that stands for all mirror images, with either colour to move."""
    return Position(*min(images(rules, position)), "white")


def alike(rules: Ruleset, position: Position, moves: Iterable[Move]) -> dict[Position, list[Move]]:
    """Legal moves, grouped by the canonical position that they lead to."""
    groups: dict[Position, list[Move]] = {}
    for move in moves:
        after = rules.play(position, rules.ply(move))
        groups.setdefault(canonical(rules, after), []).append(move)
    return groups
