"""Sets of points: listing them, sorting them into orbits, and their mills and edges."""

import numpy as np
from numpy.typing import NDArray

from ..._kernels import index
from ..._kernels.bits import lowest, pext, popcount
from ..._kernels.index import by_byte, image, rank
from ..._kernels.jit import inline, kernel
from ..._kernels.memory import load, load_i32


@inline
def following(points: int) -> int:
    """The next larger number with as many bits (Gosper's hack)."""
    carried = points + (points & -points)
    return carried | (points ^ carried) >> 2 >> (lowest(points) & 63)


@inline
def mill_lines(ix: int, points: int) -> int:
    """The mills that a set holds, one bit a line."""
    table = ix + index.COMPLETE
    low, middle = load_i32(table, points & 255), load_i32(table, 256 + (points >> 8 & 255))
    return low & middle & load_i32(table, 512 + (points >> 16))


@inline
def in_mills(ix: int, points: int) -> int:
    """Those of the points that stand in a mill."""
    return by_byte(ix + index.LINE_POINTS, mill_lines(ix, points))


@inline
def mills_through(ix: int, points: int, target: int) -> int:
    """How many of a set's mills run through one point."""
    return popcount(mill_lines(ix, points) & load(ix + index.LINES_AT, lowest(target)))


@inline
def touch(ix: int, points: int) -> int:
    """The edges with an end in the set."""
    table = ix + index.TOUCH
    low, middle = load(table, points & 255), load(table, 256 + (points >> 8 & 255))
    return low | middle | load(table, 512 + (points >> 16))


@kernel
def fill_orbits(ix: int, count: int, orbits: NDArray[np.int64], rows: NDArray[np.int64]) -> None:
    """Give each set of `count` points its orbit word. The least set of an orbit is its row."""
    symmetries = load(ix + index.SYMMETRIES, 0)
    points, row = (1 << count) - 1, 0
    for place in range(len(orbits)):
        if orbits[place] == -1:
            unmoved = 0
            for symmetry in range(symmetries):
                unmoved += image(ix, symmetry, points) == points
            shared = row << index.ROW_SHIFT | (unmoved > 1) << index.MIRRORED_SHIFT
            shared |= load(ix + index.EVERYTHING, 0) ^ points
            for symmetry in range(symmetries):
                turned = image(ix, symmetry, points)
                word = shared | load(ix + index.INVERSE, symmetry) << index.SYMMETRY_SHIFT
                word |= pext(in_mills(ix, turned), turned) << index.MILLS_SHIFT
                orbits[rank(ix, count, turned)] = word
            rows[row] = points | symmetries // unmoved << 32
            row += 1
        points = following(points)


@kernel
def fill_subsets(ix: int, count: int, sets: NDArray[np.int32], less: NDArray[np.int32]) -> None:
    """List the first sets of `count` points, and for each its rank without each of its points."""
    points = (1 << count) - 1
    for place in range(len(sets)):
        sets[place] = left = points
        for piece in range(count):
            less[place * count + piece] = rank(ix, count - 1, points ^ left & -left)
            left &= left - 1
        points = following(points)
