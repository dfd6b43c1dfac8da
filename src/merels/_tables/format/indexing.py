"""Fills the record through which compiled code knows a board: see `_kernels/index.py`."""

import threading
from collections.abc import Iterable, Sequence
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._kernels.index import COUNTS, INDEX
from ..._rules import Shapes, singles
from .order import point_orbits
from .sectors import Sector, SectorPlan
from .sets import fill_orbits, fill_subsets

Bytes = NDArray[np.uint8]

_BITS = np.arange(4096)[:, None] >> np.arange(12) & 1
_BINOMIALS = np.array([[comb(n, k) for k in range(25)] for n in range(25)])
_indexes: dict[bytes, "Index"] = {}


def address(array: NDArray[Any]) -> int:
    """Where an array's memory starts."""
    return int(array.ctypes.data)


def blank(size: int) -> Bytes:
    """Zeros, with room after them: kernels read a vector at a time, and so a little too far."""
    return np.zeros(size + 64, np.uint8)[:size]


def _by_byte(values: Sequence[int]) -> NDArray[np.int64]:
    """For each byte of a set and each content of it, the union of its members' values."""
    padded = np.array([*values, *[0] * (24 - len(values))], np.int64).reshape(3, 1, 8)
    return np.asarray(np.bitwise_or.reduce(padded * _BITS[:256, :8], axis=2))


def _holding(sets: Sequence[int], count: int) -> list[int]:
    """For each point, the numbers of those sets that hold it, as a set."""
    return [sum((s >> point & 1) << at for at, s in enumerate(sets)) for point in range(count)]


class Index:
    """One game's record, with the tables that it points to."""

    def __init__(self, plan: SectorPlan) -> None:
        self._plan = plan
        self._record = np.zeros((), INDEX)
        self.address = address(self._record)
        self._lock = threading.Lock()
        self._orbits: dict[int, NDArray[np.int64]] = {}
        self.rows: dict[int, NDArray[np.int64]] = {}
        """By count of points: each row's set, plus its number of images shifted by 32."""
        self.order = [point for orbit in point_orbits(plan) for point in orbit]
        self._fill_ranks()
        self._fill_symmetries()
        self._fill_lines()

    def prepare(self, sectors: Iterable[Sector]) -> None:
        """Build the tables that these sectors need."""
        with self._lock:
            for count in {count for sector in sectors for count in sector[:2]} - set(self.rows):
                orbits = np.full(comb(self._plan.points, count), -1, np.int64)
                rows = np.empty(self._plan.rows[count], np.int64)
                fill_orbits(self.address, count, orbits, rows)
                self._orbits[count], self.rows[count] = orbits, rows
                self._record["orbits"][count] = address(orbits)
                self._record["rows"][count] = address(rows)

    def subsets(self, pieces: int, others: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Each column's set among the free points, and its column without each of its pieces."""
        columns = self._plan.columns(Sector(pieces, others, 0, 0))
        sets = np.zeros(columns + 64, np.int32)[:columns]  # Kernels read 64 at a time.
        less = np.empty(columns * pieces, np.int32)
        fill_subsets(self.address, pieces, sets, less)
        return sets, less

    def renumber(self, points: int) -> int:
        """A set of points, from the rules' numbering to the tables'."""
        return sum((points >> point & 1) << place for place, point in enumerate(self.order))

    def _fill_ranks(self) -> None:
        record, points = self._record, self._plan.points
        places = np.cumsum(_BITS, axis=1)
        record["low"] = (_BITS * _BINOMIALS[np.arange(12), places]).sum(axis=1)
        for count in range(COUNTS):
            shifted = np.maximum(places + count - places[:, -1:], 0)
            record["high"][count] = (_BITS * _BINOMIALS[np.arange(12, 24), shifted]).sum(axis=1)
            record["columns"][count] = [comb(max(points - k, 0), count) for k in range(COUNTS)]

    def _fill_symmetries(self) -> None:
        record, plan = self._record, self._plan
        places = [self.order.index(point) for point in range(plan.points)]
        record["everything"] = plan.ruleset.geometry.everything
        record["renumber"] = _by_byte([1 << place for place in places])
        record["symmetries"] = len(plan.symmetries)
        for number, symmetry in enumerate(plan.symmetries):
            record["images"][number] = _by_byte([1 << places[symmetry[p]] for p in self.order])
            inverse = tuple(symmetry.index(point) for point in range(plan.points))
            record["inverse"][number] = plan.symmetries.index(inverse)

    def _fill_lines(self) -> None:
        record, rules, points = self._record, self._plan.ruleset, self._plan.points
        near = rules.geometry.neighbours
        edges = sorted({self.renumber(a | b) for a in near for b in singles(near[a])})
        record["edges"][: len(edges)] = edges
        record["touch"] = _by_byte(_holding(edges, points))
        mills = [self.renumber(mill) for mill in rules.geometry.mills]
        record["lines_at"][:points] = _holding(mills, points)
        record["line_points"] = _by_byte(mills)
        # A line is complete in a byte unless one of the points that the byte lacks is on it.
        record["complete"] = ~_by_byte(_holding(mills, points))[:, ::-1] & (1 << len(mills)) - 1
        usual, lone = self._list_shapes(rules.shapes), self._list_shapes(rules.lone_shapes)
        record["shape_bounds"] = 0, len(usual), len(usual + lone)
        record["shapes"][: len(usual + lone)] = np.reshape(usual + lone, (-1, 4))

    def _list_shapes(self, known: Shapes) -> list[list[int]]:
        return [
            [self.renumber(part) for part in (target, line, *shape)]
            for target, lines in known.items()
            for line, shapes in lines.items()
            for shape in shapes
        ]


def find_index(plan: SectorPlan) -> Index:
    """The index of a game, which lives as long as the process."""
    return _indexes.get(plan.key) or _indexes.setdefault(plan.key, Index(plan))
