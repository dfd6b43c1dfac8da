"""The slides that lead to a row's boards, worked out for 64 boards at a time.

A board is the mover's set among the row's free points. In a *batch* of boards, one word says which
of them hold a point, and another in which the piece there would have struck by arriving. A few
operations on those words then tell which boards a slide along an edge leads to.
"""

from ..._kernels import index
from ..._kernels.bits import lowest, pext, popcount
from ..._kernels.index import by_byte, image
from ..._kernels.jit import inline
from ..._kernels.layout import Offsets
from ..._kernels.memory import load, store
from ..format.sets import mill_lines, touch
from ..format.vectors import matching

NO_STRIKES, ONE_REMOVAL, REMOVAL_PER_MILL, SHAPES = range(4)
"""The ways in which a move can strike."""
BATCH = 64

_words = Offsets()
IMAGES = _words.take(index.MAX_SYMMETRIES)
"""The row's own set under each symmetry."""
_HELD, _STRUCK = _words.take(24), _words.take(24)
_EDGES = _words.take(24 * 23 // 2)  # The two points of each.
_PATTERN_COUNT = _words.take()
_PATTERNS = _words.take(3 * index.MAX_SHAPES)  # Who strikes, on which line, if it holds what.
SCRATCH_USED = 8 * _words.size
"""The bytes at the start of a thread's scratch memory that are taken."""


@inline
def shape_numbers(ix: int, movers: int) -> tuple[int, int]:
    """The first of the shapes by which so many pieces capture, and their end."""
    bounds = ix + index.SHAPE_BOUNDS + 8 * (movers == 1)
    return load(bounds, 0), load(bounds, 1)


@inline
def _list_edges(ix: int, flies: int, free: int, other: int, scratch: int) -> int:
    count = 0
    if flies:
        for high in range(popcount(free)):
            for low in range(high):
                store(scratch, _EDGES + count, 1 << high | 1 << low)
                count += 1
        return count
    left = touch(ix, free) & ~touch(ix, other)
    while left:
        store(scratch, _EDGES + count, pext(load(ix + index.EDGES, lowest(left)), free))
        left, count = left & left - 1, count + 1
    return count


@inline
def _add_pattern(strikers: int, line: int, pieces: int, free: int, scratch: int) -> None:
    count = load(scratch, _PATTERN_COUNT)
    store(scratch, _PATTERNS + 3 * count, pext(strikers, free))
    store(scratch, _PATTERNS + 3 * count + 1, pext(line, free))
    store(scratch, _PATTERNS + 3 * count + 2, pext(pieces, free))
    store(scratch, _PATTERN_COUNT, count + 1)


@inline
def _list_patterns(ix: int, movers: int, strikes: int, free: int, other: int, scratch: int) -> None:
    store(scratch, _PATTERN_COUNT, 0)
    if strikes == SHAPES:
        first, end = shape_numbers(ix, movers)
        for shape in range(ix + index.SHAPES + 32 * first, ix + index.SHAPES + 32 * end, 32):
            if other & load(shape, 1) == load(shape, 3):
                _add_pattern(load(shape, 0), load(shape, 1), load(shape, 2), free, scratch)
    elif strikes:
        left = mill_lines(ix, free)
        while left:
            line = by_byte(ix + index.LINE_POINTS, left & -left)
            _add_pattern(line, line, line, free, scratch)
            left &= left - 1


@inline
def enter_row(
    ix: int, movers: int, flies: int, strikes: int, other: int, scratch: int
) -> tuple[int, int]:
    """Note what a row's batches share. Gives its free points, and how many edges join them."""
    free = load(ix + index.EVERYTHING, 0) ^ other
    for symmetry in range(load(ix + index.SYMMETRIES, 0)):
        store(scratch, IMAGES + symmetry, image(ix, symmetry, other))
    _list_patterns(ix, movers, strikes, free, other, scratch)
    return free, _list_edges(ix, flies, free, other, scratch)


@inline
def enter_batch(boards: int, count: int, free: int, scratch: int) -> int:
    """Take up the first `BATCH` of so many boards. Gives those in which some piece has struck."""
    inside, striking = (1 << count) - 1 if count < BATCH else -1, 0
    for point in range(popcount(free)):
        store(scratch, _HELD + point, matching(boards, 1 << point, 1 << point) & inside)
        store(scratch, _STRUCK + point, 0)
    for number in range(load(scratch, _PATTERN_COUNT)):
        pattern = scratch + 8 * (_PATTERNS + 3 * number)
        left, found = load(pattern, 0), matching(boards, load(pattern, 1), load(pattern, 2))
        striking |= found
        while left:
            store(scratch, _STRUCK + lowest(left), load(scratch, _STRUCK + lowest(left)) | found)
            left &= left - 1
    return striking & inside


@inline
def along(number: int, scratch: int) -> tuple[int, int, int]:
    """An edge's points, and the boards to which a slide along it leads: quietly, and striking."""
    edge = load(scratch, _EDGES + number)
    one, two = lowest(edge), lowest(edge & edge - 1)
    moved = load(scratch, _HELD + one) ^ load(scratch, _HELD + two)
    struck = load(scratch, _STRUCK + one) | load(scratch, _STRUCK + two)
    return edge, moved & ~struck, moved & struck
