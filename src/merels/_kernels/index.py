"""Where a position stands in its sector of the solved tables.

A sector is a matrix. The row is the waiting side's set of points, up to symmetry. The column is the
rank of the mover's set among the points left, in numeric order. The tables number the points in an
order of their own, to which `renumber` leads.

`ix` is the address of one `INDEX` record. A table "by byte" maps a set of 24 points or lines
through three lookups, one for each of its bytes.
"""

import numpy as np

from .bits import pext, popcount
from .jit import inline
from .memory import load, load_i32, load_u16

COUNTS = 13
"""A side has 0 to 12 pieces."""
MAX_SYMMETRIES = 32
MAX_SHAPES = 256

_BY_BYTE = (3, 256)
INDEX = np.dtype(
    [
        ("everything", "i8"),
        ("symmetries", "i8"),
        ("orbits", "i8", COUNTS),  # By count: the address of an orbit word for each set, by rank.
        ("rows", "i8", COUNTS),  # By count: the address of each row's set, plus its images << 32.
        ("columns", "i8", (COUNTS, COUNTS)),
        ("inverse", "i8", MAX_SYMMETRIES),
        ("edges", "i8", 64),  # The two points of each pair of neighbours.
        ("touch", "i8", _BY_BYTE),
        (
            "shape_bounds",
            "i8",
            3,
        ),  # Where the shapes begin, where a lone piece's do, and their end.
        ("shapes", "i8", (MAX_SHAPES, 4)),  # Target, line, friends, enemies.
        ("lines_at", "i8", 24),
        ("complete", "i4", _BY_BYTE),
        ("line_points", "i4", _BY_BYTE),
        ("renumber", "i4", _BY_BYTE),
        ("images", "i4", (MAX_SYMMETRIES, *_BY_BYTE)),
        ("high", "i4", (COUNTS, 4096)),
        ("low", "u2", 4096),
    ]
)
(
    EVERYTHING,
    SYMMETRIES,
    ORBITS,
    ROWS,
    COLUMNS,
    INVERSE,
    EDGES,
    TOUCH,
    SHAPE_BOUNDS,
    SHAPES,
    LINES_AT,
    COMPLETE,
    LINE_POINTS,
    RENUMBER,
    IMAGES,
    HIGH,
    LOW,
) = (field[1] for field in (INDEX.fields or {}).values())

# An orbit word tells all about one set. From the lowest bit: the points that its row leaves free,
# the symmetry that leads to its row, whether several do, which of its pieces are in mills, the row.
POINTS = (1 << 24) - 1
SYMMETRY_SHIFT, MIRRORED_SHIFT, MILLS_SHIFT, ROW_SHIFT = 24, 29, 30, 42


@inline
def by_byte(table: int, members: int) -> int:
    """The union of what a table holds for each member of a set."""
    low, middle = load_i32(table, members & 255), load_i32(table, 256 + (members >> 8 & 255))
    return low | middle | load_i32(table, 512 + (members >> 16))


@inline
def renumber(ix: int, points: int) -> int:
    """A set of points, from the rules' numbering to the tables'."""
    return by_byte(ix + RENUMBER, points)


@inline
def image(ix: int, symmetry: int, points: int) -> int:
    """A set of points under a symmetry."""
    return by_byte(ix + IMAGES + symmetry * 3072, points)


@inline
def rank(ix: int, count: int, points: int) -> int:
    """How many sets of `count` points are smaller numbers than this one."""
    return load_u16(ix + LOW, points & 4095) + load_i32(ix + HIGH + (count << 14), points >> 12)


@inline
def width(ix: int, movers: int, others: int) -> int:
    """How many columns a sector has."""
    return load(ix + COLUMNS, movers * COUNTS + others)


@inline
def orbit(ix: int, count: int, points: int) -> int:
    """The orbit word of a set of `count` points."""
    return load(load(ix + ORBITS, count), rank(ix, count, points))


@inline
def orbit_row(word: int) -> int:
    """The row that an orbit word names."""
    return word >> ROW_SHIFT & (1 << 22) - 1


@inline
def orbit_symmetry(word: int) -> int:
    """The symmetry that turns a set into its row's set."""
    return word >> SYMMETRY_SHIFT & MAX_SYMMETRIES - 1


@inline
def locate(ix: int, mover: int, other: int) -> int:
    """The place of a position in its sector. The sets are in the tables' numbering."""
    movers, others = popcount(mover), popcount(other)
    word = orbit(ix, others, other)
    column = rank(ix, movers, pext(image(ix, orbit_symmetry(word), mover), word & POINTS))
    return orbit_row(word) * width(ix, movers, others) + column
