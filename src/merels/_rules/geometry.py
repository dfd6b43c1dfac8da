"""A board's points and lines, and all that follows from them.

Points are numbered in the order of their names. A set of points is an integer with one bit each.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice, pairwise

from .errors import bad_board, clip

MAX_POINTS = 24
MAX_LINES = 21
MAX_CROSSING = 4
MAX_SYMMETRIES = 32
POINT = "[a-z][1-9]"


def singles(points: int) -> Iterator[int]:
    """Each point of a set as a set of its own, lowest first."""
    while points:
        point = points & -points
        yield point
        points ^= point


@lru_cache(8192)
def _names(geometry: "Geometry", points: int) -> tuple[str, ...]:
    return tuple([geometry.name[point] for point in singles(points)])


class Geometry:
    """A board, given as its lines. Points that follow each other on a line are neighbours."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = tuple(tuple(line.split()) for line in lines)
        self.points = tuple(sorted({point for line in self.lines for point in line}))
        self._check()
        self.bit = {name: 1 << index for index, name in enumerate(self.points)}
        self.name = {bit: name for name, bit in self.bit.items()}
        self.everything = (1 << len(self.points)) - 1
        self.mills = tuple(self.mask(line) for line in self.lines if len(line) == 3)
        self.neighbours = dict.fromkeys(self.name, 0)
        for line in self.lines:
            for one, other in pairwise(line):
                self.neighbours[self.bit[one]] |= self.bit[other]
                self.neighbours[self.bit[other]] |= self.bit[one]

    def _check(self) -> None:
        for point in self.points:
            if not re.fullmatch(POINT, point):
                message = f"{clip(point)!r} is not a point's name: use a1 to z9"
                raise bad_board(message)
        if not self.lines or any(not 2 <= len(set(ln)) == len(ln) <= 4 for ln in self.lines):
            raise bad_board("a line joins two to four different points")
        if len({frozenset(line) for line in self.lines}) < len(self.lines):
            raise bad_board("a line is given twice")
        if len(self.points) > MAX_POINTS or len(self.lines) > MAX_LINES:
            message = f"a board has at most {MAX_POINTS} points and {MAX_LINES} lines"
            raise bad_board(message)
        if any(sum(point in line for line in self.lines) > MAX_CROSSING for point in self.points):
            raise bad_board(f"at most {MAX_CROSSING} lines meet at a point")

    def mask(self, names: Iterable[str]) -> int:
        """The set of the named points."""
        return sum(self.bit[name] for name in set(names))

    def names(self, points: int) -> tuple[str, ...]:
        """The sorted names of a set of points."""
        return _names(self, points)

    @cached_property
    def symmetries(self) -> tuple[tuple[int, ...], ...]:
        """Every renumbering of the points that maps lines onto lines, the identity first.

        A board of loose parts can have billions. Past `MAX_SYMMETRIES`, only the identity is given.
        """
        near = [self.neighbours[1 << index] for index in range(len(self.points))]
        lines = {tuple(self.points.index(point) for point in line) for line in self.lines}
        lines |= {line[::-1] for line in lines}
        # Following the lines settles each point right after a neighbour, which prunes early.
        order = [0]
        while len(order) < len(near):
            rest = [index for index in range(len(near)) if index not in order]
            order.append(max(rest, key=lambda i: sum(near[i] >> j & 1 for j in order)))

        def extend(image: dict[int, int]) -> Iterator[tuple[int, ...]]:
            settled = (line for line in lines if all(i in image for i in line))
            if any(tuple(image[i] for i in line) not in lines for line in settled):
                return
            if len(image) == len(near):
                yield tuple(image[i] for i in range(len(near)))
                return
            point = order[len(image)]
            for to in set(range(len(near))) - set(image.values()):
                if near[to].bit_count() == near[point].bit_count() and all(
                    near[point] >> i & 1 == near[to] >> j & 1 for i, j in image.items()
                ):
                    yield from extend(image | {point: to})

        found = sorted(islice(extend({}), MAX_SYMMETRIES + 1))
        return tuple(found) if len(found) <= MAX_SYMMETRIES else (tuple(range(len(near))),)

    @staticmethod
    def mirror(points: int, symmetry: tuple[int, ...]) -> int:
        """The image of a set of points under one of the symmetries."""
        return sum(1 << symmetry[point.bit_length() - 1] for point in singles(points))
