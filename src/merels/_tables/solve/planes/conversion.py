"""Between a sector's planes and its scores, which are in the order of its file."""

from ...._kernels import index
from ...._kernels.bits import pdep, pext, popcount
from ...._kernels.index import POINTS, image, orbit, orbit_row, orbit_symmetry, rank, width
from ...._kernels.jit import kernel
from ...._kernels.memory import load, load_i32, load_u8, store, store_8
from ...format.scores import DRAW, WIN
from ...format.vectors import above, below
from .halves import (
    BLOCKS,
    FIRST_LANE,
    FIRST_ROW,
    LANES,
    OWN_POINTS,
    PRODUCT,
    ROW_WORDS,
    ROWS,
    SLICES,
    START,
    fact,
    filling,
    find_row,
    number_of,
)
from .suitability import MOST_POINTS

_TILE = 32
"""So many rows go together, since they mostly read the same few rows of the scores."""


@kernel
def from_scores(
    first: int, last: int, scratch: int, ix: int, half: int, lanes: int, colour: int, movers: int,
    others: int, scores: int, out: int,
) -> None:  # fmt: skip
    """Fill planes from the scores of a sector in which `colour` is to move."""
    turns, columns = load(ix + index.SYMMETRIES, 0), width(ix, movers, others)
    found, turned = scratch, scratch + 64
    for block in range(BLOCKS):
        rows, words = fact(out, block, ROWS), fact(out, block, ROW_WORDS)
        end = rows * last // SLICES
        for tile in range(rows * first // SLICES, end, _TILE):
            for slot in range(words * turns):
                word, turn = divmod(slot, turns)
                count = min(64, fact(out, block, LANES) - 64 * word)
                for lane in range(count):
                    sets = filling(lanes, fact(out, block, FIRST_LANE) + 64 * word + lane)
                    store(turned, 2 * lane, image(ix, turn, sets[colour]))
                    store(turned, 2 * lane + 1, image(ix, turn, sets[1 - colour]))
                known, start, symmetry, free = -1, 0, 0, 0
                for row in range(tile, min(tile + _TILE, end)):
                    sets = filling(half, fact(out, block, FIRST_ROW) + row)
                    mover, other = sets[colour], sets[1 - colour]
                    for lane in range(count):
                        if other | load(turned, 2 * lane + 1) != known:
                            known = other | load(turned, 2 * lane + 1)
                            facts = orbit(ix, others, known)
                            start = scores + orbit_row(facts) * columns
                            symmetry, free = orbit_symmetry(facts), facts & POINTS
                        packed = pext(image(ix, symmetry, mover | load(turned, 2 * lane)), free)
                        store_8(found, lane, load_u8(start, rank(ix, movers, packed)))
                    pair = fact(out, block, START) + 16 * (row * words * turns + slot)
                    store(pair, 0, below(found, DRAW))
                    store(pair, 1, ~above(found, DRAW))


@kernel
def to_scores(
    first: int, last: int, scratch: int, ix: int, half: int, lanes: int, colour: int, movers: int,
    others: int, sets: int, planes: int, out: int,
) -> None:  # fmt: skip
    """Fill rows of scores from the planes of a sector in which `colour` is to move."""
    cell, columns = 16 * load(ix + index.SYMMETRIES, 0), width(ix, movers, others)
    row_places, lane_places = scratch, scratch + (8 << MOST_POINTS)
    for row in range(first, last):
        other = load(load(ix + index.ROWS, others), row) & POINTS
        free = load(ix + index.EVERYTHING, 0) ^ other
        # What depends on the mover's pieces in one half alone is worked out once for the row.
        row_free, lane_free = free & load(half + OWN_POINTS, 0), free & load(lanes + OWN_POINTS, 0)
        for part in range(1 << popcount(row_free)):
            if popcount(part) <= movers:
                pair = pdep(part, row_free), other & load(half + OWN_POINTS, 0)
                start, places = find_row(half, planes, cell, pair[colour], pair[1 - colour])
                store(row_places, part, start - planes << 16 | places - half - PRODUCT)
        for part in range(1 << popcount(lane_free)):
            if popcount(part) <= movers:
                pair = pdep(part, lane_free), other
                lane, symmetry = number_of(lanes, pair[colour], pair[1 - colour])
                inverse = load(ix + index.INVERSE, symmetry)
                store(lane_places, part, (lane >> 6) * cell << 16 | (lane & 63) << 10 | inverse)
        in_rows, in_lanes = pext(row_free, free), pext(lane_free, free)
        scores = out + row * columns
        for column in range(columns):
            packed = load_i32(sets, column)
            place = load(row_places, pext(packed, in_rows))
            place += load(lane_places, pext(packed, in_lanes))
            words = planes + (place >> 16) + 16 * load_u8(half + PRODUCT, place & 1023)
            bit = place >> 10 & 63
            store_8(scores, column, WIN - (load(words, 0) >> bit & 1) - (load(words, 1) >> bit & 1))
