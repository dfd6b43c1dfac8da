"""The two halves of a board, their classes, and the header through which kernels read planes."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from ...._kernels.bits import pext, popcount
from ...._kernels.index import COUNTS, MAX_SYMMETRIES
from ...._kernels.jit import inline
from ...._kernels.memory import load, load_i32
from ...format.indexing import address, find_index
from ...format.sectors import SectorPlan
from .suitability import MOST_POINTS

HALF = np.dtype(
    [
        ("points", "i8"),
        ("words", "i8"),  # How many words hold a lane for each class.
        ("fillings", "i8"),  # The address of each class's first: White's set, and Black's << 32.
        ("numbers", "i8"),  # The address of each filling's number: see `number_of`.
        ("lines", "i8"),  # The address of, by mill, colour, word and symmetry, the lanes that
        # hold this half's part of the mill.
        ("ternary", "i4", 1 << MOST_POINTS),
        ("product", "u1", (MAX_SYMMETRIES, MAX_SYMMETRIES)),  # One symmetry after another.
    ]
)
OWN_POINTS, WORDS, FILLINGS, NUMBERS, LINES, TERNARY, PRODUCT = (
    field[1] for field in (HALF.fields or {}).values()
)

BLOCKS = COUNTS * COUNTS
"""Planes have a block for each count of white and of black pieces in the rows' half."""
START, ROWS, LANES, ROW_WORDS, FIRST_ROW, FIRST_LANE, OPPOSITE = range(7)
"""What the header says of a block: its address, its size, the first class of its rows and of its
lanes, and the block that holds the same positions in the transposed planes."""
BLOCK_FACTS = 8
SLICES = 64
"""Threads share the work by slices. A slice takes its share of the rows of every block."""


class Half:
    """One half's record, with the tables that it points to."""

    def __init__(self, plan: SectorPlan, points: list[int]) -> None:
        self._record = record = np.zeros((), HALF)
        self.address = address(record)
        index, turns = find_index(plan), plan.symmetries
        members = np.arange(1 << len(points))[:, None] >> np.arange(len(points)) & 1
        own = [index.order[point] for point in points]
        images = np.array([members @ [1 << own.index(turn[p]) for p in own] for turn in turns])
        spread, ternary = members @ (1 << np.array(points)), members @ 3 ** np.arange(len(points))
        record["points"], record["ternary"][: len(ternary)] = spread[-1], ternary
        for first, second in product(range(len(turns)), repeat=2):
            record["product"][first, second] = turns.index(
                tuple(turns[first][point] for point in turns[second])
            )
        firsts = self._sort_into_classes(images, ternary)
        self._fillings = spread[firsts[0]] | spread[firsts[1]] << 32
        turned = spread[images[:, firsts]]
        parts = [index.renumber(mill) & spread[-1] for mill in plan.ruleset.geometry.mills]
        held = np.packbits([turned & part == part for part in parts], axis=-1, bitorder="little")
        self._lines = np.ascontiguousarray(held.view("<u8").transpose(0, 2, 3, 1))
        record["words"], record["lines"] = len(self._fillings) // 64, address(self._lines)
        record["fillings"], record["numbers"] = address(self._fillings), address(self._numbers)

    def _sort_into_classes(
        self, images: NDArray[np.int64], ternary: NDArray[np.int64]
    ) -> NDArray[np.int64]:
        """Number the fillings, and give White's and Black's set in the first of each class.

        Classes go by block, each block starting a new word, and then by Black's set. So those of
        one row of a file, in which Black is mostly the waiting side, lie together.
        """
        sets = np.arange(len(ternary), dtype=np.int16)
        white, black = np.nonzero(sets[:, None] & sets == 0)
        keys = np.full(len(white), np.iinfo(np.int64).max)
        for symmetry, image in enumerate(images):
            turned = (image[black] << MOST_POINTS | image[white]) * MAX_SYMMETRIES + symmetry
            np.minimum(keys, turned, out=keys)
        least, symmetries = np.divmod(keys, MAX_SYMMETRIES)
        blocks = np.bitwise_count(white).astype(np.int64) * COUNTS + np.bitwise_count(black)
        classes, class_of = np.unique(blocks << 32 | least, return_inverse=True)
        self.counts = np.bincount(classes >> 32, minlength=BLOCKS)
        """By block, how many classes there are."""
        padded = -(-self.counts // 64) * 64
        self.firsts = padded.cumsum() - padded
        """By block, the first class."""
        within = np.arange(len(classes)) - (self.counts.cumsum() - self.counts)[classes >> 32]
        self._numbers = np.empty(len(white), np.int32)
        numbers = within[class_of] * MAX_SYMMETRIES + symmetries
        self._numbers[ternary[white] + 2 * ternary[black]] = numbers
        listed = np.zeros(padded.sum(), np.int64)
        listed[self.firsts[classes >> 32] + within] = classes & 0xFFFFFFFF
        return np.stack([listed & (1 << MOST_POINTS) - 1, listed >> MOST_POINTS])


@inline
def fact(planes: int, block: int, which: int) -> int:
    """One of the things that the header says of a block."""
    return load(planes, block * BLOCK_FACTS + which)


@inline
def filling(half: int, number: int) -> tuple[int, int]:
    """White's and Black's set in the first filling of a class."""
    both = load(load(half + FILLINGS, 0), number)
    return both & 0xFFFFFFFF, both >> 32


@inline
def number_of(half: int, white: int, black: int) -> tuple[int, int]:
    """A filling's class within its block, and a symmetry that turns it into the class's first."""
    points = load(half + OWN_POINTS, 0)
    place = load_i32(half + TERNARY, pext(white, points))
    place += 2 * load_i32(half + TERNARY, pext(black, points))
    number = load_i32(load(half + NUMBERS, 0), place)
    return number >> 5, number & MAX_SYMMETRIES - 1


@inline
def find_row(half: int, planes: int, cell: int, white: int, black: int) -> tuple[int, int]:
    """The address of a filling's row, and by symmetry of the lanes, the place in its cells."""
    block = popcount(white) * COUNTS + popcount(black)
    row, symmetry = number_of(half, white, black)
    start = fact(planes, block, START) + row * fact(planes, block, ROW_WORDS) * cell
    return start, half + PRODUCT + symmetry * MAX_SYMMETRIES
