"""The planes of a placing sector, from the planes of the sectors that it leads to."""

from collections.abc import Callable

import numpy as np

from ...._kernels.index import COUNTS
from ...format.indexing import Bytes, address, find_index
from ...format.pool import KernelPool
from ...format.sectors import Sector, SectorPlan
from ..solver import Allocate, Fetch
from . import conversion, halves, steps
from .halves import BLOCK_FACTS, BLOCKS, SLICES, Half
from .suitability import split_board

Kernel = Callable[..., None]

_HEADER = 8 * BLOCKS * BLOCK_FACTS
_KEPT, _TURNED = 1, 0
"""The half that has the rows: in planes as they are kept, and when they are transposed."""


def _colour(sector: Sector) -> int:
    """Whose turn it is."""
    return sector.mover_hand - sector.other_hand


class PlaneSolver:
    """Solves the placing sectors of one game for which `fits_planes` holds."""

    def __init__(self, plan: SectorPlan, pool: KernelPool, allocate: Allocate) -> None:
        self._plan, self._pool, self._allocate = plan, pool, allocate
        self._index = find_index(plan)
        self._halves = [Half(plan, points) for points in split_board(plan) or ()]
        widest = max(half.counts.max() for half in self._halves) // 64 + 1
        self._scratch = 8 * (1 + COUNTS) * len(plan.symmetries) * int(widest)

    def solve(self, sector: Sector, fetch: Fetch) -> Bytes:
        """A sector's planes. `fetch` gives those of any sector that it leads to."""
        board = sector.after(1)
        struck = self._after_removal(board, fetch) if board.mover else fetch(board)
        planes = self._step(steps.place, sector, [_colour(sector)], board, [fetch(board), struck])
        np.invert(planes[_HEADER:], out=planes[_HEADER:])
        return planes

    def from_scores(self, sector: Sector, scores: Bytes) -> Bytes:
        """The planes that have the values of these scores."""
        self._index.prepare([sector])
        planes = self._blank(sector, _KEPT)
        arguments = *self._board(_KEPT), _colour(sector), *sector[:2], address(scores)
        self._share(conversion.from_scores, sector, *arguments, address(planes))
        return planes

    def to_scores(self, sector: Sector, planes: Bytes) -> Bytes:
        """The scores that have the values of these planes, and no distances."""
        plan = self._plan
        self._index.prepare([sector])
        scores, (sets, _) = self._allocate(plan.size(sector)), self._index.subsets(*sector[:2])
        self._pool.rows(
            conversion.to_scores, plan.rows[sector.other], len(sets), *self._board(_KEPT),
            _colour(sector), *sector[:2], address(sets), address(planes), address(scores),
        )  # fmt: skip
        return scores

    def _after_removal(self, board: Sector, fetch: Fetch) -> Bytes:
        """The planes of a sector whose mover is yet to lose a piece."""
        smaller = board._replace(mover=board.mover - 1)
        if self._plan.alive(smaller):
            rules = [_colour(board), int(self._plan.ruleset.protects_mills)]
            return self._step(steps.remove, board, rules, smaller, [fetch(smaller)])
        planes = self._blank(board, _KEPT)
        planes[_HEADER:] = 255
        return planes

    def _step(
        self, kernel: Kernel, sector: Sector, rules: list[int], after: Sector, inputs: list[Bytes]
    ) -> Bytes:
        """Run a kernel over the moves of one half and then of the other, on planes of `after`."""

        def run(rows: int, sources: list[Bytes], out: Bytes) -> Bytes:
            self._share(kernel, sector, *self._board(rows), *rules, *map(address, [*sources, out]))
            return out

        turned = [self._transpose(after, planes, _TURNED) for planes in inputs]
        turned = [run(_TURNED, turned, self._blank(sector, _TURNED))]
        return run(_KEPT, inputs, self._transpose(sector, turned.pop(), _KEPT))

    def _transpose(self, sector: Sector, planes: Bytes, rows: int) -> Bytes:
        out = self._blank(sector, rows)
        self._share(steps.transpose, sector, self._index.address, address(planes), address(out))
        return out

    def _board(self, rows: int) -> tuple[int, int, int]:
        return self._index.address, self._halves[rows].address, self._halves[1 - rows].address

    def _share(self, kernel: Kernel, sector: Sector, *arguments: int) -> None:
        each = self._plan.size(sector) // SLICES
        self._pool.rows(kernel, SLICES, each, *arguments, scratch=self._scratch)

    def _blank(self, sector: Sector, rows: int) -> Bytes:
        """Planes with a header, and no bit set."""
        white, black = sector[:2] if _colour(sector) == 0 else sector[1::-1]
        own, lanes = self._halves[rows], self._halves[1 - rows]
        blocks = (np.arange(white + 1)[:, None] * COUNTS + np.arange(black + 1)).ravel()
        opposite, facts = blocks[::-1], np.zeros((BLOCK_FACTS, BLOCKS), np.int64)
        facts[halves.ROWS, blocks] = own.counts[blocks]
        facts[halves.LANES, blocks] = lanes.counts[opposite]
        facts[halves.ROW_WORDS, blocks] = -(-lanes.counts[opposite] // 64)
        facts[halves.FIRST_ROW], facts[halves.FIRST_LANE, blocks] = (
            own.firsts,
            lanes.firsts[opposite],
        )
        facts[halves.OPPOSITE, blocks] = opposite
        sizes = facts[halves.ROWS] * facts[halves.ROW_WORDS] * 16 * len(self._plan.symmetries)
        planes = self._allocate(_HEADER + int(sizes.sum()))
        facts[halves.START] = address(planes) + _HEADER + sizes.cumsum() - sizes
        planes[:_HEADER].view(np.int64)[:] = facts.T.ravel()
        return planes
