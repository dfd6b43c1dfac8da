"""One step back over the placements or removals in the rows' half, and turning planes over.

A step adds to `out`, by OR, so the best move of both halves remains. The third argument of each
kernel is scratch memory.
"""

from ...._kernels import index
from ...._kernels.bits import lowest
from ...._kernels.index import by_byte, image
from ...._kernels.jit import inline, kernel
from ...._kernels.memory import load, load_u8, store
from ...format.sets import in_mills
from .halves import (
    BLOCKS,
    FIRST_LANE,
    FIRST_ROW,
    LINES,
    OPPOSITE,
    OWN_POINTS,
    ROW_WORDS,
    ROWS,
    SLICES,
    START,
    WORDS,
    fact,
    filling,
    find_row,
)


@inline
def _fill(words: int, count: int, value: int) -> None:
    for at in range(count):
        store(words, at, value)


@inline
def _mill_lanes(
    ix: int, half: int, lanes: int, colour: int, pieces: int, point: int, first_lane: int,
    words: int, out: int,
) -> None:  # fmt: skip
    """By word and symmetry, the lanes in which one of a row's pieces stands in a mill."""
    turns, lines = load(ix + index.SYMMETRIES, 0), load(ix + index.LINES_AT, lowest(point))
    _fill(out, words * turns, 0)
    while lines:
        if (
            not by_byte(ix + index.LINE_POINTS, lines & -lines)
            & load(half + OWN_POINTS, 0)
            & ~pieces
        ):
            word = (2 * lowest(lines) + colour) * load(lanes + WORDS, 0) + (first_lane >> 6)
            held = load(lanes + LINES, 0) + 8 * turns * word
            for at in range(words * turns):
                store(out, at, load(out, at) | load(held, at))
        lines &= lines - 1


@kernel
def place(
    first: int, last: int, mills: int, ix: int, half: int, lanes: int, colour: int, quiet: int,
    struck: int, out: int,
) -> None:  # fmt: skip
    """Note where a placement does not lose, and where one wins: the complement of the planes.

    `quiet` has the planes after a placement, and `struck` those after the best removal too.
    """
    turns = load(ix + index.SYMMETRIES, 0)
    cell = 16 * turns
    for block in range(BLOCKS):
        rows, words = fact(out, block, ROWS), fact(out, block, ROW_WORDS)
        for row in range(rows * first // SLICES, rows * last // SLICES):
            white, black = filling(half, fact(out, block, FIRST_ROW) + row)
            best = fact(out, block, START) + row * words * cell
            free = load(half + OWN_POINTS, 0) ^ white ^ black
            while free:
                point, free = free & -free, free & free - 1
                after = (white, black | point) if colour else (white | point, black)
                first_lane = fact(out, block, FIRST_LANE)
                _mill_lanes(ix, half, lanes, colour, after[colour], point, first_lane, words, mills)
                plain, places = find_row(half, quiet, cell, *after)
                taken, _ = find_row(half, struck, cell, *after)
                for start in range(0, words * turns, turns):
                    for turn in range(turns):
                        to, at = start + turn, 2 * (start + load_u8(places, turn))
                        closed = load(mills, to)
                        wins = load(plain, at) & ~closed | load(taken, at) & closed
                        holds = load(plain, at + 1) & ~closed | load(taken, at + 1) & closed
                        store(best, 2 * to, load(best, 2 * to) | holds)
                        store(best, 2 * to + 1, load(best, 2 * to + 1) | wins)


@inline
def _keep_all_in_mills(
    ix: int, lanes: int, colour: int, pieces: int, first_lane: int, words: int, masks: int
) -> None:
    """Of some lanes, keep those in which all of a side's pieces stand in mills."""
    turns = load(ix + index.SYMMETRIES, 0)
    for word in range(words):
        for turn in range(turns):
            kept = left = load(masks, word * turns + turn)
            while left:
                rest = filling(lanes, first_lane + 64 * word + lowest(left))[colour]
                whole = pieces | image(ix, turn, rest)
                kept ^= left & -left & -(in_mills(ix, whole) != whole)
                left &= left - 1
            store(masks, word * turns + turn, kept)


@kernel
def remove(
    first: int, last: int, exposed: int, ix: int, half: int, lanes: int, colour: int, protects: int,
    smaller: int, out: int,
) -> None:  # fmt: skip
    """Give each position the planes that it has once `colour` loses the piece that hurts most."""
    turns = load(ix + index.SYMMETRIES, 0)
    cell = 16 * turns
    for block in range(BLOCKS):
        rows, words = fact(out, block, ROWS), fact(out, block, ROW_WORDS)
        first_lane, slots = fact(out, block, FIRST_LANE), words * turns
        for row in range(rows * first // SLICES, rows * last // SLICES):
            white, black = filling(half, fact(out, block, FIRST_ROW) + row)
            pieces = left = black if colour else white
            _fill(exposed, slots, -1)
            mills = exposed
            while left:
                mills += 8 * slots
                _mill_lanes(ix, half, lanes, colour, pieces, left, first_lane, words, mills)
                for at in range(slots):
                    store(exposed, at, load(exposed, at) & load(mills, at) | protects - 1)
                left &= left - 1
            if pieces and protects:
                _keep_all_in_mills(ix, lanes, colour, pieces, first_lane, words, exposed)
            best, mills, left = fact(out, block, START) + row * words * cell, exposed, pieces
            while left:
                point, left, mills = left & -left, left & left - 1, mills + 8 * slots
                after, places = find_row(half, smaller, cell, white & ~point, black & ~point)
                for start in range(0, slots, turns):
                    for turn in range(turns):
                        to, at = start + turn, 2 * (start + load_u8(places, turn))
                        allowed = ~load(mills, to) | load(exposed, to)
                        lost, not_won = load(after, at) & allowed, load(after, at + 1) & allowed
                        store(best, 2 * to, load(best, 2 * to) | lost)
                        store(best, 2 * to + 1, load(best, 2 * to + 1) | not_won)


@inline
def _transpose_cells(cells: int, length: int) -> None:
    """Swap the number of a cell, of 64 with so many words each, with the number of a bit."""
    span, mask = 32, 0xFFFFFFFF
    while span:
        for start in range(0, 64, 2 * span):
            low, high = cells + 8 * length * start, cells + 8 * length * (start + span)
            for at in range(span * length):
                swapped = (load(low, at) >> span ^ load(high, at)) & mask
                store(low, at, load(low, at) ^ swapped << span)
                store(high, at, load(high, at) ^ swapped)
        span >>= 1
        mask ^= mask << span


@kernel
def transpose(first: int, last: int, cells: int, ix: int, planes: int, out: int) -> None:
    """Make the rows lanes, and the lanes rows. Each symmetry becomes its inverse."""
    turns = load(ix + index.SYMMETRIES, 0)
    cell = 16 * turns
    for block in range(BLOCKS):
        rows, words = fact(out, block, ROWS), fact(out, block, ROW_WORDS)
        source = fact(out, block, OPPOSITE)
        squares = words * (rows + 63 >> 6)
        for square in range(squares * first // SLICES, squares * last // SLICES):
            group, word = divmod(square, words)
            stride = fact(planes, source, ROW_WORDS) * cell
            start = fact(planes, source, START) + 64 * word * stride + group * cell
            for row in range(min(64, fact(planes, source, ROWS) - 64 * word)):
                for at in range(2 * turns):
                    store(cells + row * cell, at, load(start + row * stride, at))
            _transpose_cells(cells, 2 * turns)
            for row in range(min(64, rows - 64 * group)):
                target = fact(out, block, START) + ((64 * group + row) * words + word) * cell
                for turn in range(turns):
                    pair = cells + row * cell + 16 * load(ix + index.INVERSE, turn)
                    store(target, 2 * turn, load(pair, 0))
                    store(target, 2 * turn + 1, load(pair, 1))
