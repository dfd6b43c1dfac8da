"""From a solver's file to a thin one, which is smaller and needs fewer requests.

It keeps values alone. Its rows are the mover's sets, so all moves of a position that take nothing
lead to one row. Positions that no game reaches repeat the value before them, which costs little.
"""

from ..._kernels import index
from ..._kernels.bits import pdep
from ..._kernels.index import POINTS, locate, width
from ..._kernels.jit import kernel
from ..._kernels.memory import load, load_i32, load_u8, prefetch, store, store_8
from ..format.files import MAX_BLOCK, Counts, assemble, seed_of
from ..format.indexing import address, blank, find_index
from ..format.pool import KernelPool
from ..format.scores import DRAW
from ..format.sectors import Keeps, Sector, SectorPlan
from ..format.sets import mill_lines
from ..format.unpacking import load as load_scores
from ..solve.packing import encode

_AHEAD = 32
"""Almost every score comes from another row, so it is asked for this long before it is needed."""


@kernel
def _turn_rows(
    first: int, last: int, scratch: int, ix: int, movers: int, others: int, mover_millless: int,
    other_millless: int, sets: int, scores: int, out: int,
) -> None:  # fmt: skip
    columns, rows = width(ix, others, movers), load(ix + index.ROWS, movers)
    for row in range(first, last):
        mover = load(rows, row) & POINTS
        if mover_millless and mill_lines(ix, mover):
            for column in range(columns):
                store_8(out, row * columns + column, DRAW)
            continue
        free, place = load(ix + index.EVERYTHING, 0) ^ mover, -1
        for column in range(columns):
            other = pdep(load_i32(sets, column), free)
            if place < 0 or not (other_millless and mill_lines(ix, other)):
                place = locate(ix, mover, other)
            store(scratch, column, place)
        for column in range(columns):
            prefetch(scores + load(scratch, min(column + _AHEAD, columns - 1)))
            store_8(out, row * columns + column, load_u8(scores, load(scratch, column)))


def thin_file(plan: SectorPlan, sector: Sector, counts: Counts, pool: KernelPool) -> list[bytes]:
    """The parts of a sector's thin file."""
    known = find_index(plan)
    known.prepare([sector])
    sets = known.subsets(sector.other, sector.mover)[0]
    scores, turned = (
        load_scores(plan, sector, Keeps.VALUES, pool)[1],
        blank(plan.size(sector.turned)),
    )
    pool.rows(
        _turn_rows, plan.rows[sector.mover], len(sets), known.address, sector.mover, sector.other,
        *map(int, plan.millless(sector)), address(sets), address(scores), address(turned),
    )  # fmt: skip
    del scores
    coded = encode(turned, Keeps.VALUES, MAX_BLOCK, seed_of(plan, sector, thin=True), pool)
    return assemble(plan, sector, counts, MAX_BLOCK, *coded, thin=True)
