"""Retrograde analysis of slides, which lead in circles.

All slides of the mover stay inside one row. A position starts with the score of its best move out
of the group, and a count of its quiet slides. Then, ply by ply, each position that has just been
decided is marked in a frontier, a bitmap in which the turn has changed: the same board, seen from
the side that has just moved. Undoing that side's slides finds the positions of the next ply.
"""

import numpy as np
from numpy.typing import NDArray

from ..._kernels import index
from ..._kernels.bits import lowest, pdep, pext, popcount
from ..._kernels.index import POINTS, image, locate, orbit, orbit_row, orbit_symmetry, rank, width
from ..._kernels.jit import inline, kernel
from ..._kernels.memory import load, load_i32, load_u8, prefetch, store, store_8, store_32
from ..format.coding import before
from ..format.scores import DRAW
from ..format.sets import mills_through
from ..format.vectors import add_bits, below, equal, set_bits, spill
from .batches import (
    BATCH,
    IMAGES,
    ONE_REMOVAL,
    REMOVAL_PER_MILL,
    SCRATCH_USED,
    along,
    enter_batch,
    enter_row,
    shape_numbers,
)

_BUFFER = SCRATCH_USED + 63 & -64
_LISTS = _BUFFER + 8 * BATCH
"""The parts of a thread's scratch memory."""


@inline
def _turned_column(ix: int, others: int, word: int, scratch: int) -> int:
    """The column of the row's own set, in the row that an orbit word names."""
    return rank(ix, others, pext(load(scratch, IMAGES + orbit_symmetry(word)), word & POINTS))


@inline
def _find_places(
    ix: int, movers: int, others: int, boards: int, total: int, free: int, places: int, scratch: int
) -> None:
    """For each listed board, its place with the other side to move."""
    their_columns = width(ix, others, movers)
    for at in range(total):
        word = orbit(ix, movers, pdep(load_i32(boards, at), free))
        place = orbit_row(word) * their_columns + _turned_column(ix, others, word, scratch)
        store(places, at, place)


@inline
def _prefetch_batch(scores: int, places: int, start: int, total: int) -> None:
    for at in range(start, min(start + BATCH, total)):
        prefetch(scores + load(places, at))


@inline
def _captured(ix: int, mover: int, other: int, target: int) -> int:
    """What arriving at the target takes by shapes."""
    taken, (first, end) = 0, shape_numbers(ix, popcount(mover))
    for shape in range(ix + index.SHAPES + 32 * first, ix + index.SHAPES + 32 * end, 32):
        line = load(shape, 1)
        fits = mover & line == load(shape, 2) and other & line == load(shape, 3)
        taken |= other & line if fits and target == load(shape, 0) else 0
    return taken


@inline
def _after_strike(
    ix: int, strikes: int, board: int, edge: int, free: int, other: int, removed: int, place: int
) -> int:
    """The score of the position after a slide that leads to a board and strikes."""
    if strikes == ONE_REMOVAL:
        return load_u8(load(removed, 0), place)
    mover, target = pdep(board, free), pdep(board & edge, free)
    if strikes == REMOVAL_PER_MILL:
        return load_u8(load(removed, mills_through(ix, mover, target) - 1), place)
    taken = _captured(ix, mover, other, target)
    smaller = load(removed, popcount(taken) - 1)
    return load_u8(smaller, locate(ix, other ^ taken, mover)) if smaller else 0


@inline
def _raise(scores: int, column: int, score: int) -> None:
    store_8(scores, column, max(load_u8(scores, column), score))


@inline
def _look_up(sets: int, columns: int, count: int) -> None:
    """Replace each listed column by its board."""
    for at in range(count):
        store_32(columns, at, load_i32(sets, load_i32(columns, at)))


@kernel
def restore_wins(
    first: int, last: int, scratch: int, ix: int, movers: int, others: int, sets: int,
    flies: int, strikes: int, quiet: int, removed: int, scores: int,
) -> None:  # fmt: skip
    """Raise each score to that of the quickest slide that wins.

    `quiet` has the scores after a quiet slide, and `removed` is as for `slide_back`.
    """
    columns, afters, places = width(ix, movers, others), scratch + _BUFFER, scratch + _LISTS
    for row in range(first, last):
        other = load(load(ix + index.ROWS, others), row) & POINTS
        free, edges = enter_row(ix, movers, flies, strikes, other, scratch)
        score_row = scores + row * columns
        _find_places(ix, movers, others, sets, columns, free, places, scratch)
        for start in range(0, columns, BATCH):
            _prefetch_batch(quiet, places, start + BATCH, columns)
            _prefetch_batch(load(removed, 0), places, start + BATCH, columns)
            for at in range(min(BATCH, columns - start)):
                store_8(afters, at, load_u8(quiet, load(places, start + at)))
            enter_batch(sets + 4 * start, columns - start, free, scratch)
            for number in range(edges):
                edge, calm, striking = along(number, scratch)
                calm &= below(afters, DRAW)
                while calm:
                    at, calm = lowest(calm), calm & calm - 1
                    column = rank(ix, movers, load_i32(sets, start + at) ^ edge)
                    _raise(score_row, column, before(load_u8(afters, at)))
                while striking:
                    at, striking = start + lowest(striking), striking & striking - 1
                    board, place = load_i32(sets, at), load(places, at)
                    after = _after_strike(ix, strikes, board, edge, free, other, removed, place)
                    score = before(after) if after < DRAW else 0
                    _raise(score_row, rank(ix, movers, board ^ edge), score)


@inline
def _count_slides(
    sets: int, columns: int, free: int, edges: int, counts: int, found: int, scratch: int
) -> int:
    """Count each board's slides, which are as many as lead to it, and list those with a strike."""
    total, sums = 0, scratch + _BUFFER
    for start in range(0, columns, BATCH):
        striking = enter_batch(sets + 4 * start, columns - start, free, scratch)
        total = spill(striking, start, found, total)
        for word in range(BATCH // 8):
            store(sums, word, 0)
        for number in range(edges):
            _, calm, striking = along(number, scratch)
            add_bits(sums, calm | striking)
        for at in range(min(BATCH, columns - start)):
            store_8(counts, start + at, load_u8(sums, at))
    _look_up(sets, found, total)
    return total


@kernel
def slide_back(
    first: int, last: int, scratch: int, ix: int, movers: int, others: int, sets: int,
    flies: int, strikes: int, removed: int, scores: int, counts: int, due: int, rows: int,
) -> None:  # fmt: skip
    """Raise each score to that of the best slide that strikes, and count the quiet slides.

    `removed` lists the addresses of the scores after one removal, two and so on. `due` learns which
    rows hold which scores.
    """
    columns, boards = width(ix, movers, others), scratch + _LISTS
    places = boards + 4 * (columns + 8 & -2)
    for row in range(first, last):
        other = load(load(ix + index.ROWS, others), row) & POINTS
        free, edges = enter_row(ix, movers, flies, strikes, other, scratch)
        score_row, count_row = scores + row * columns, counts + row * columns
        total = _count_slides(sets, columns, free, edges, count_row, boards, scratch)
        _find_places(ix, movers, others, boards, total, free, places, scratch)
        for start in range(0, total, BATCH):
            _prefetch_batch(load(removed, 0), places, start + BATCH, total)
            enter_batch(boards + 4 * start, total - start, free, scratch)
            for number in range(edges):
                edge, _, striking = along(number, scratch)
                while striking:
                    at, striking = start + lowest(striking), striking & striking - 1
                    board, place = load_i32(boards, at), load(places, at)
                    after = _after_strike(ix, strikes, board, edge, free, other, removed, place)
                    column = rank(ix, movers, board ^ edge)
                    _raise(score_row, column, before(after))
                    store_8(count_row, column, load_u8(count_row, column) - 1)
        seen = scratch + _BUFFER
        for word in range(64):
            store(seen, word, 0)
        for column in range(columns):
            store_8(seen, load_u8(score_row, column) | (load_u8(count_row, column) > 0) << 8, 1)
        for score in range(256):
            if load_u8(seen, score) or (score > DRAW and load_u8(seen, 256 + score)):
                store_8(due, score * rows + row, 1)


@inline
def frontier_words(columns: int) -> int:
    """How many words a row of a frontier takes: whole cache lines."""
    return (columns + 511) // 512 * 8


@inline
def _take_frontier(words: int, length: int, out: int) -> int:
    """List the columns marked in a row of a frontier, and clear them."""
    count = 0
    for line in range(0, length, 8):
        if equal(words + 8 * line, 0) != -1:
            for word in range(line, line + 8):
                count = spill(load(words, word), 64 * word, out, count)
                store(words, word, 0)
    return count


@inline
def _take_due(scores: int, counts: int, columns: int, score: int, out: int) -> int:
    """List the columns that were known beforehand to end with this score."""
    count = 0
    for start in range(0, columns, 64):
        bits = equal(scores + start, score)
        if score < DRAW:
            bits &= equal(counts + start, 0)
        if columns - start < 64:
            bits &= (1 << columns - start) - 1
        count = spill(bits, start, out, count)
    return count


@inline
def _announce(
    ix: int, movers: int, others: int, sets: int, free: int, decided: int, count: int,
    frontier: int, marked_rows: int, scratch: int,
) -> None:  # fmt: skip
    """Mark decided columns in the other side's frontier, in batches to overlap the misses."""
    stride, buffer = 64 * frontier_words(width(ix, others, movers)), scratch + _BUFFER
    for batch in range(0, count, BATCH):
        size = min(BATCH, count - batch)
        for at in range(size):
            mover = pdep(load_i32(sets, load_i32(decided, batch + at)), free)
            store(buffer, at, orbit(ix, movers, mover))
        for at in range(size):
            word = load(buffer, at)
            start = orbit_row(word) * stride
            bit = start + _turned_column(ix, others, word, scratch)
            prefetch(frontier + (bit >> 3))
            store(buffer, at, bit)
            if load_u8(marked_rows, orbit_row(word)) == 0:
                store_8(marked_rows, orbit_row(word), 1)
            if word >> index.MIRRORED_SHIFT & 1:
                # A row that is its own mirror image holds the position more than once.
                turned = load(scratch, IMAGES + orbit_symmetry(word))
                for symmetry in range(1, load(ix + index.SYMMETRIES, 0)):
                    if image(ix, symmetry, word & POINTS) == word & POINTS:
                        twin = pext(image(ix, symmetry, turned), word & POINTS)
                        bit = start + rank(ix, others, twin)
                        set_bits(frontier, bit >> 6, 1 << (bit & 63))
        for at in range(size):
            bit = load(buffer, at)
            set_bits(frontier, bit >> 6, 1 << (bit & 63))


@kernel
def advance(
    first: int, last: int, scratch: int, ix: int, movers: int, others: int, sets: int,
    flies: int, strikes: int, score: int, scores: int, counts: int, due: int, rows: int,
    frontier: int, marked_rows: int, next_frontier: int, next_marked_rows: int,
) -> None:  # fmt: skip
    """Find the positions that have this score, from the last ply's frontier, and make the next."""
    columns = width(ix, movers, others)
    words, reached = frontier_words(columns), scratch + _LISTS
    decided = reached + 4 * (columns + 8)
    for row in range(first, last):
        is_due, is_marked = load_u8(due, score * rows + row), load_u8(marked_rows, row)
        if not is_due | is_marked:
            continue
        store_8(due, score * rows + row, 0)
        store_8(marked_rows, row, 0)
        other = load(load(ix + index.ROWS, others), row) & POINTS
        free, edges = enter_row(ix, movers, flies, strikes, other, scratch)
        score_row, count_row = scores + row * columns, counts + row * columns
        known = _take_due(score_row, count_row, columns, score, decided) if is_due else 0
        total = _take_frontier(frontier + 8 * row * words, words, reached) if is_marked else 0
        count = known
        _look_up(sets, reached, total)
        for start in range(0, total, BATCH):
            boards = reached + 4 * start
            enter_batch(boards, total - start, free, scratch)
            for number in range(edges):
                edge, calm, _ = along(number, scratch)
                if score > DRAW:
                    while calm:
                        column = rank(ix, movers, load_i32(boards, lowest(calm)) ^ edge)
                        old = load_u8(score_row, column)
                        store_8(score_row, column, max(old, score))
                        store_32(decided, count, column)
                        count, calm = count + (old < score), calm & calm - 1
                else:
                    while calm:
                        column = rank(ix, movers, load_i32(boards, lowest(calm)) ^ edge)
                        left = load_u8(count_row, column) - 1
                        store_8(count_row, column, left)
                        store_32(decided, count, column)
                        count, calm = count + (left == 0), calm & calm - 1
        if score < DRAW:
            # Every quiet slide of these loses; but a strike may hold out longer, or not lose.
            spent, count = count, known
            for at in range(known, spent):
                column = load_i32(decided, at)
                old = load_u8(score_row, column)
                store_8(score_row, column, max(old, score))
                store_32(decided, count, column)
                count += old <= score
                store_8(due, (old if score < old < DRAW else DRAW) * rows + row, 1)
        _announce(
            ix, movers, others, sets, free, decided, count, next_frontier, next_marked_rows, scratch
        )


@kernel
def settle_draws(scores: NDArray[np.uint8], counts: NDArray[np.uint8]) -> None:
    """What is not won, and has a slide left that was never refuted, is drawn."""
    for at in range(len(scores)):
        scores[at] = max(scores[at], np.uint8(DRAW if counts[at] else 0))
