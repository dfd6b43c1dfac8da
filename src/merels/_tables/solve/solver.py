"""The scores of a group of sectors, from the scores of the sectors that it leads to."""

from collections.abc import Callable
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ..format.indexing import Bytes, address, blank, find_index
from ..format.pool import KernelPool
from ..format.scores import DRAW, WIN, score_at
from ..format.sectors import Group, Keeps, Sector, SectorPlan
from . import batches, retrograde
from .placing import best_removals, place_back

Fetch = Callable[[Sector], Bytes]
Allocate = Callable[[int], Bytes]

_CHUNK = 1 << 22
_LAST_PLY = 254
"""The last ply with a score of its own. Longer wins are still found, but not measured."""


def _addresses(arrays: list[Bytes | None]) -> NDArray[np.int64]:
    return np.array([0 if array is None else address(array) for array in arrays], np.int64)


def _take_wins(scores: Bytes, others: Bytes) -> None:
    for start in range(0, len(scores), _CHUNK):
        part, other = scores[start : start + _CHUNK], others[start : start + _CHUNK]
        np.maximum(part, other, out=part, where=other > DRAW)


class _Frontier:
    """The boards decided in one ply, as seen by the side that has just moved, and their rows."""

    def __init__(self, rows: int, columns: int, allocate: Allocate) -> None:
        self._bits = allocate(rows * -(-columns // 512) * 64)
        self.rows = blank(rows)
        self.addresses = address(self._bits) + 63 & -64, address(self.rows)


class _Side:
    """One sector of a group while its slides are analysed."""

    def __init__(self, plan: SectorPlan, sector: Sector, scores: Bytes, allocate: Allocate) -> None:
        self.shape = plan.rows[sector.other], plan.columns(sector)
        self.scores = scores
        self.counts = allocate(len(scores))
        self.due = np.zeros((256, self.shape[0]), np.uint8)
        self.addresses = address(scores), address(self.counts), address(self.due), self.shape[0]


class Solver:
    """Solves the sectors of one game."""

    def __init__(self, plan: SectorPlan, pool: KernelPool, allocate: Allocate = blank) -> None:
        self._allocate = allocate
        self._plan, self._pool, self._index = plan, pool, find_index(plan)
        self._per_mill = plan.ruleset.removal_per_mill

    def solve(self, group: Group, fetch: Fetch) -> list[Bytes]:
        """The scores of each sector of a group. `fetch` gives those of any sector it leads to."""
        plan, first = self._plan, group[0]
        self._index.prepare([*group, *plan.inputs(group)])
        if plan.drawn(first):
            solved = [self._allocate(plan.size(sector)) for sector in group]
            for scores in solved:
                scores.fill(DRAW)
        elif plan.slides(first):
            solved = self._analyse(group, [self._exits(sector, fetch) for sector in group])
        else:
            solved = [self._placements(first, fetch)]
        if plan.variant.first_mill_wins:
            for sector, scores in zip(group, solved, strict=True):
                self._mark_finished(sector, scores)
        return solved

    def restore_wins(self, sector: Sector, scores: Bytes, fetch: Fetch) -> None:
        """Give stored scores the distances of wins, which need only the successors' losses."""
        plan = self._plan
        self._index.prepare([sector, *plan.successors(sector)])
        if scores.max() < WIN:
            return
        if sector.mover_hand:
            _take_wins(scores, self._placements(sector, fetch))
        struck, quiet = self._struck(sector, 0, fetch), fetch(sector.after(0))
        removed, (sets, _) = _addresses(struck), self._index.subsets(*sector[:2])
        self._pool.rows(
            retrograde.restore_wins, plan.rows[sector.other], len(sets),
            *self._movement(sector, sets), address(quiet), address(removed), address(scores),
        )  # fmt: skip

    def _strikes(self, sector: Sector) -> int:
        if not self._plan.ruleset.chooses_removals:
            return batches.SHAPES if sector.other > 1 else batches.NO_STRIKES
        if not sector.other and not self._plan.variant.first_mill_wins:
            return batches.NO_STRIKES
        return batches.REMOVAL_PER_MILL if self._per_mill else batches.ONE_REMOVAL

    def _after_removals(self, board: Sector, removals: int, fetch: Fetch) -> Bytes:
        """The scores of a sector whose mover is yet to lose so many pieces."""
        plan = self._plan
        if not removals or not board.mover:
            return fetch(board)
        smaller = board._replace(mover=board.mover - 1)
        alive = plan.alive(smaller)
        rest = self._after_removals(smaller, removals - 1, fetch) if alive else None
        scores = self._allocate(plan.size(board))
        if rest is not None:
            sets, less = self._index.subsets(*board[:2])
            widest = max(len(sets), plan.columns(smaller))
            protects = int(plan.ruleset.protects_mills)
            self._pool.rows(
                best_removals, plan.rows[board.other], widest, self._index.address, *board[:2],
                address(sets), address(less), protects, address(rest), address(scores),
            )  # fmt: skip
        return scores

    def _struck(self, sector: Sector, placed: int, fetch: Fetch) -> list[Bytes | None]:
        """The scores after a move that takes one piece, two and so on, as the kernels want them."""
        plan, board = self._plan, sector.after(placed)
        removals = range(1, plan.ruleset.most_removed + 1)
        if not plan.ruleset.chooses_removals:
            smaller = [sector.after(placed, removed) for removed in removals]
            return [fetch(after) if plan.alive(after) else None for after in smaller]
        if not removals:
            return [self._allocate(plan.size(board))]
        if not placed and not sector.other:
            return [None]
        return [self._after_removals(board, removed, fetch) for removed in removals]

    def _placements(self, sector: Sector, fetch: Fetch) -> Bytes:
        plan = self._plan
        struck = self._struck(sector, 1, fetch)
        quiet, removed, scores = (
            fetch(sector.after(1)),
            _addresses(struck),
            self._allocate(plan.size(sector)),
        )
        sets, less = self._index.subsets(sector.mover + 1, sector.other)
        exact = int(plan.keeps(sector) > Keeps.VALUES)
        self._pool.rows(
            place_back, plan.rows[sector.other], plan.columns(sector), self._index.address,
            *sector[:2], address(sets), address(less), address(quiet), address(removed),
            int(self._per_mill), exact, address(scores),
        )  # fmt: skip
        return scores

    def _movement(self, sector: Sector, sets: NDArray[np.int32]) -> tuple[int, ...]:
        flies = int(self._plan.flies(sector))
        return self._index.address, *sector[:2], address(sets), flies, self._strikes(sector)

    def _exits(self, sector: Sector, fetch: Fetch) -> _Side:
        """A sector scored by the moves that leave its group."""
        plan = self._plan
        # An input may take much memory to restore, so all are fetched before the sector takes any.
        struck = self._struck(sector, 0, fetch)
        placing = sector.mover_hand
        scores = self._placements(sector, fetch) if placing else self._allocate(plan.size(sector))
        side, removed = _Side(plan, sector, scores, self._allocate), _addresses(struck)
        sets, _ = self._index.subsets(*sector[:2])
        self._pool.rows(
            retrograde.slide_back, *side.shape, *self._movement(sector, sets),
            address(removed), *side.addresses,
        )  # fmt: skip
        return side

    def _analyse(self, group: Group, sides: list[_Side]) -> list[Bytes]:
        sets = [self._index.subsets(*sector[:2])[0] for sector in group]
        movements = [self._movement(*pair) for pair in zip(group, sets, strict=True)]
        frontiers = [[_Frontier(*side.shape, self._allocate) for _ in range(2)] for side in sides]
        for ply in count():
            score, busy = score_at(ply), False
            for at, (side, movement) in enumerate(zip(sides, movements, strict=True)):
                frontier, following = frontiers[at][ply % 2], frontiers[-1 - at][1 - ply % 2]
                if frontier.rows.any() or side.due[score].any():
                    busy = True
                    self._pool.rows(
                        retrograde.advance, *side.shape, *movement, score, *side.addresses,
                        *frontier.addresses, *following.addresses,
                    )  # fmt: skip
            if not busy and ply >= _LAST_PLY:
                break
        for side in sides:
            retrograde.settle_draws(side.scores, side.counts)
        return [side.scores for side in sides]

    def _mark_finished(self, sector: Sector, scores: Bytes) -> None:
        """Where the first mill wins, give the boards that have one to its owner."""
        mills = np.array([self._index.renumber(m) for m in self._plan.ruleset.geometry.mills], int)
        packed, _ = self._index.subsets(*sector[:2])
        matrix = scores.reshape(-1, len(packed))
        for row, other in zip(matrix, self._index.rows[sector.other], strict=True):
            free = [point for point in range(self._plan.points) if not other >> point & 1]
            movers = sum((packed >> place & 1) << point for place, point in enumerate(free))
            row[(np.asarray(movers)[:, None] & mills == mills).any(axis=1)] = score_at(1)
            if (other & mills == mills).any():
                row[:] = score_at(0)
