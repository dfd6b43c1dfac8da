"""From a sector's scores to its file."""

import numpy as np
from numpy.typing import NDArray

from ..format import coding
from ..format.blocks import MAX_CODED, TOTAL
from ..format.files import (
    CONTEXTS,
    MAX_BLOCK,
    Counts,
    assemble,
    own_path,
    seed_of,
    write_whole,
)
from ..format.indexing import Bytes, address, blank, find_index
from ..format.pool import KernelPool
from ..format.scores import VERDICTS
from ..format.sectors import Keeps, Sector, SectorPlan
from ..format.unpacking import symbol_ranges

_FEW_SYMBOLS = 400
_PIECE = 1024
"""How many blocks are coded in one call."""


def _frequencies(counts: NDArray[np.int64]) -> NDArray[np.int64]:
    """Scale each context's counts to the coder's total, giving every symbol seen at least 1."""
    totals = counts.sum(axis=1, keepdims=True)
    scaled = np.maximum((2 * counts * TOTAL + totals) // np.maximum(2 * totals, 1), counts > 0)
    for context in np.flatnonzero(totals):
        row = scaled[context]
        while spare := TOTAL - row.sum():
            row[row.argmax()] += max(spare, -(row.max() // 2))
    return np.asarray(scaled)


def _count(plan: SectorPlan, sector: Sector, scores: Bytes, pool: KernelPool) -> Counts:
    rows, columns = find_index(plan).rows[sector.other], plan.columns(sector)
    parts = pool.share(
        len(rows), columns, lambda a, b: coding.tally(scores[a * columns : b * columns], rows[a:b])
    )
    won, lost, worst_wins, best_losses = zip(*parts, strict=True)
    wins, losses = sum(won), sum(lost)
    return Counts(
        wins,
        plan.arrangements(sector) - wins - losses,
        losses,
        VERDICTS[min(worst_wins)].plies if wins else None,
        VERDICTS[max(best_losses)].plies if losses else None,
    )


def _block_size(keeps: Keeps, counts: Counts) -> int:
    """Large blocks compress better, and small ones are quicker to probe."""
    if keeps != Keeps.LOSS_DISTANCES:
        return MAX_BLOCK if keeps == Keeps.VALUES else MAX_BLOCK // 2
    # The distance of a win takes a block for each move, so those blocks hold few symbols.
    positions = counts.wins + counts.draws + counts.losses
    return _FEW_SYMBOLS * 5 * positions // (positions + 5 * counts.losses) // 40 * 40


def store(plan: SectorPlan, sector: Sector, scores: Bytes, pool: KernelPool) -> None:
    """Write a sector's file. Its bytes do not depend on the number of threads."""
    keeps, totals = plan.keeps(sector), _count(plan, sector, scores, pool)
    block = _block_size(keeps, totals)
    coded = encode(scores, keeps, block, seed_of(plan, sector), pool)
    write_whole(own_path(plan, sector), assemble(plan, sector, totals, block, *coded))


def encode(
    scores: Bytes, keeps: Keeps, block: int, seed: int, pool: KernelPool
) -> tuple[bytes, list[bytes]]:
    """A file's model, and its offsets and blocks."""
    kinds, blocks = keeps - Keeps.VALUES, -(-len(scores) // block)
    counts = pool.share(
        blocks, block, lambda a, b: coding.count_tokens(scores[a * block : b * block], block, kinds)
    )
    frequencies = _frequencies(np.sum(counts, axis=0).reshape(CONTEXTS, 256))
    symbols, ends = symbol_ranges(frequencies)
    ranges = np.empty((CONTEXTS, 256), np.int32)
    np.put_along_axis(ranges, symbols, ends, axis=1)
    ranges += (frequencies << 16) - frequencies
    lengths = np.zeros(blocks + 1, "<u4")

    def code(first: int, last: int) -> list[bytes]:
        scratch, out = blank(3 * MAX_CODED), np.empty(_PIECE * MAX_CODED, np.uint8)
        pieces = []
        for start in range(first, last, _PIECE):
            written = coding.encode_blocks(
                scores[start * block : min(start + _PIECE, last) * block], block, kinds,
                address(ranges), seed + start, address(scratch), address(out),
                address(lengths[start + 1 :]),
            )  # fmt: skip
            pieces.append(out[:written].tobytes())
        return pieces

    pieces = [piece for part in pool.share(blocks, block, code) for piece in part]
    tokens = np.flatnonzero(frequencies)
    model = np.column_stack([tokens, frequencies.flat[tokens]]).astype("<u2").tobytes()
    return model, [lengths.cumsum(dtype="<u4").tobytes(), *pieces]
