"""The memory in which groups of sectors are solved, which keeps what will be needed soonest."""

import math
import weakref
from collections import defaultdict, deque
from functools import cached_property, partial

from ..format.indexing import Bytes, blank
from ..format.pool import KernelPool
from ..format.sectors import Group, Keeps, Sector, SectorPlan
from ..format.unpacking import load
from .packing import store
from .planes.solver import PlaneSolver
from .planes.suitability import fits_planes
from .solver import Solver


class Workspace:
    """Solves and stores groups of sectors, in the order given, within so many bytes of arrays.

    Finished sectors fill whatever room the work leaves, and are read back when they had to go.
    """

    def __init__(self, plan: SectorPlan, groups: list[Group], threads: int, room: int) -> None:
        self._plan, self._room = plan, room
        self._pool = KernelPool(threads)
        self._solver = Solver(plan, self._pool, self._allocate)
        self._held: dict[Sector, tuple[Keeps | None, Bytes]] = {}
        """A sector's scores and which distances they have, or None and its planes."""
        self._arrays: weakref.WeakValueDictionary[int, Bytes] = weakref.WeakValueDictionary()
        self.peak = 0
        """The most bytes of arrays that were alive at once."""
        self._step = 0
        self._uses: defaultdict[Sector, deque[int]] = defaultdict(deque)
        for step, group in enumerate(groups):
            for sector in plan.inputs(group):
                self._uses[sector].append(step)

    def close(self) -> None:
        """Give back the threads and the memory."""
        self._pool.close()
        self._held.clear()

    def build(self, group: Group) -> None:
        """Solve and store the next group."""
        plan = self._plan
        wanted = Keeps.VALUES if plan.keeps(group[0]) == Keeps.VALUES else Keeps.ALL_DISTANCES
        held: list[tuple[Keeps | None, Bytes]]
        if wanted == Keeps.VALUES and fits_planes(plan) and not plan.drawn(group[0]):
            held = [(None, self._planes.solve(group[0], self._consume_planes))]
        else:
            solved = self._solver.solve(group, partial(self._consume, wanted))
            held = [(wanted, scores) for scores in solved]
        for sector in plan.inputs(group):
            self._used(sector)
        self._step += 1
        for sector, (keeps, array) in zip(group, held, strict=True):
            scores = self._planes.to_scores(sector, array) if keeps is None else array
            self._make_room(len(scores) // (1 if wanted > Keeps.VALUES else 4))  # For its file.
            store(plan, sector, scores, self._pool)
            self._held[sector] = keeps, array

    @cached_property
    def _planes(self) -> PlaneSolver:
        return PlaneSolver(self._plan, self._pool, self._allocate)

    def _used(self, sector: Sector) -> None:
        if self._next_use(sector) == self._step:
            self._uses[sector].popleft()

    def _next_use(self, sector: Sector) -> float:
        return self._uses[sector][0] if self._uses[sector] else math.inf

    def _consume(self, wanted: Keeps, sector: Sector) -> Bytes:
        self._used(sector)
        return self._fetch(wanted, sector)

    def _consume_planes(self, sector: Sector) -> Bytes:
        self._used(sector)
        plan = self._plan
        if sector not in self._held or self._held[sector][0] is not None:
            if plan.keeps(sector) or plan.drawn(sector):
                planes = self._planes.from_scores(sector, self._fetch(Keeps.VALUES, sector))
            else:
                planes = self._planes.solve(sector, self._consume_planes)
            self._held[sector] = None, planes
        return self._held[sector][1]

    def _fetch(self, wanted: Keeps, sector: Sector) -> Bytes:
        if (held := self._held.get(sector)) and held[0] is not None:
            keeps, scores = held[0], held[1]
        elif self._plan.keeps(sector):
            keeps, scores = load(self._plan, sector, wanted, self._pool, self._allocate)
        else:
            keeps, (scores,) = wanted, self._solver.solve((sector,), partial(self._consume, wanted))
        self._held[sector] = keeps, scores
        if keeps < wanted:
            self._solver.restore_wins(sector, scores, partial(self._fetch, Keeps.LOSS_DISTANCES))
            self._held[sector] = wanted, scores
        return scores

    def _alive(self) -> int:
        return sum(map(len, self._arrays.values()))

    def _make_room(self, size: int) -> None:
        """Forget what is needed last, until so many more bytes fit."""
        for sector in sorted(self._held, key=self._next_use, reverse=True):
            if self._uses[sector] and self._alive() + size <= self._room:
                break
            keeps, scores = self._held.pop(sector)
            in_use = weakref.ref(scores)
            del scores
            if (kept := in_use()) is not None:  # The solver has it, so forgetting frees nothing.
                self._held[sector] = keeps, kept

    def _allocate(self, size: int) -> Bytes:
        self._make_room(size)
        array = blank(size)
        self._arrays[id(array)] = array
        self.peak = max(self.peak, self._alive())
        return array
