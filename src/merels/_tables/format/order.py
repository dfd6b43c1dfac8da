"""The order of a sector's positions, in plain Python. `indexing.py` gives it to compiled code."""

from bisect import bisect_left
from functools import cache, lru_cache
from itertools import combinations
from math import comb

from ..._kernels.layout import unions
from ..._rules import singles
from .sectors import SectorPlan

_ByByte = list[list[int]]
"""For each of a set's three bytes and each content of it, the points that it is mapped to."""


def point_orbits(plan: SectorPlan) -> list[list[int]]:
    """The points in the tables' order: orbit by orbit, those with the fewest neighbours first.

    A symmetry then keeps the low points low, so sets that are close in one sector's rows are close
    in another's columns. And neighbouring columns differ in the points that matter least.
    """
    near = plan.ruleset.geometry.neighbours
    orbits = {tuple(sorted(set(images))) for images in zip(*plan.symmetries, strict=True)}
    ranked = sorted(orbits, key=lambda o: (near[1 << o[0]].bit_count(), -len(o), o[0]))
    return [list(orbit) for orbit in ranked]


def _by_byte(images: list[int]) -> _ByByte:
    return [unions(images[first : first + 8]) for first in (0, 8, 16)]


def _image(tables: _ByByte, points: int) -> int:
    low, middle, high = tables
    return low[points & 255] | middle[points >> 8 & 255] | high[points >> 16]


class Order:
    """Finds the place of a position in its sector."""

    def __init__(self, plan: SectorPlan) -> None:
        self._points, self._orbits = plan.points, point_orbits(plan)
        order = [point for orbit in self._orbits for point in orbit]
        self._turns = [
            _by_byte([1 << order.index(point) for point in symmetry])
            for symmetry in plan.symmetries
        ]
        """Each symmetry, from the rules' numbering of points to the tables'. The first is none."""
        self._least_sets = cache(self._list_least_sets)
        self._row = lru_cache(4096)(self._find_row)

    def place(self, mover: int, other: int) -> int:
        """Row × columns + column. The sets are in the rules' numbering."""
        row, taken, turn = self._row(other)
        column = 0
        for count, point in enumerate(singles(_image(turn, mover)), 1):
            column += comb(((point - 1) & ~taken).bit_count(), count)
        return row * comb(self._points - other.bit_count(), mover.bit_count()) + column

    def _find_row(self, other: int) -> tuple[int, int, _ByByte]:
        """The number of a set's row, the row's own set, and a symmetry that leads there."""
        images = [_image(turn, other) for turn in self._turns]
        rows = self._least_sets(tuple(range(len(images))), len(self._orbits), other.bit_count())
        least = min(images)
        return bisect_left(rows, least), least, self._turns[images.index(least)]

    def _list_least_sets(self, symmetries: tuple[int, ...], orbits: int, count: int) -> list[int]:
        """In order, the sets within the first orbits that none of these symmetries makes smaller.

        The highest orbit weighs most, so its part must be least by itself. Only the symmetries
        that leave that part in place still have a say in the rest.
        """
        if not orbits:
            return [0]
        highest = [1 << point for point in self._orbits[orbits - 1]]
        room = sum(map(len, self._orbits[: orbits - 1]))
        turns, found = [self._turns[symmetry] for symmetry in symmetries], []
        for size in range(max(count - room, 0), count + 1):
            for part in map(sum, combinations(highest, size)):
                images = [_image(turn, part) for turn in turns]
                if (own := images[0]) == min(images):
                    kept = tuple(s for s, i in zip(symmetries, images, strict=True) if i == own)
                    found += [own | low for low in self._least_sets(kept, orbits - 1, count - size)]
        return sorted(found)
