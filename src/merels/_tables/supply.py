"""Whether a game's tables are there, and getting those that need no asking."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

from .._rules import MerelsError, Position, Ruleset, all_variants
from .format.sectors import EXACT_STONES, Sector, SectorPlan
from .probe import reader
from .probe.reader import Tables, open_tables

Availability = Literal["complete", "building", "missing", "impossible", "away"]
"""The last is for a host of tables that has failed to answer."""

_long_lived = False
_endings_asked: set[Path] = set()
"""The folders whose endings this process has begun. A solve that was stopped stays stopped."""


def allow_background_solves() -> None:
    """For a host that runs for minutes: let `availability` build the endings of ten pieces."""
    global _long_lived
    _long_lived = os.environ.get("MERELS_BACKGROUND_SOLVES") != "0"


def solves_itself(plan: SectorPlan) -> bool:
    """Whether a solve begins unasked. Not of a visitor's own game, or they could fill the disk."""
    game = plan.variant
    return plan.small and (not game.definition or game in all_variants().values())


def ensure_small(ruleset: Ruleset, wait: bool) -> bool:
    """Build a game's tables if that takes only seconds and no host has them.

    Tells whether all are built now.
    """
    tables = open_tables(ruleset)
    plan = tables.plan
    solvable = reader.NATIVE and plan.small and plan.solvable
    if solvable and not tables.built and not tables.reach_the_end:
        from .solve import jobs, run

        if wait:
            run.solve(plan)
        elif solves_itself(plan) and not jobs.status(plan).failure:
            with suppress(MerelsError, OSError):
                jobs.start(tables)
    return tables.built


def want_endings(tables: Tables, positions: Iterable[Position]) -> bool:
    """Begin the endings of ten pieces if a position is near them. Tells whether they are coming."""
    plan = tables.plan
    if not (reader.NATIVE and _long_lived) or plan.small or not plan.shipped.is_dir():
        return False
    near = any(Sector.of(position).stones <= EXACT_STONES + 1 for position in positions)
    if not (near or plan.folder in _endings_asked) or tables.solved_to(EXACT_STONES):
        return False
    from .solve import jobs

    if plan.folder not in _endings_asked and not jobs.status(plan).running:
        _endings_asked.add(plan.folder)
        with suppress(MerelsError, OSError):
            jobs.start(tables, EXACT_STONES)
    return jobs.status(plan).running


def availability(ruleset: Ruleset, positions: Sequence[Position] = ()) -> Availability:
    """Whether all tables are there, some on their way, to be had by a solve, or not to be had here.

    A solve is offered only if it would tell more of these positions or of their moves. Asking
    starts the solve of a game that takes only seconds, and of the endings that these positions
    want. Once the answer is no longer "building", it is worth asking the tables again.
    """
    tables = open_tables(ruleset)
    plan, built = tables.plan, ensure_small(ruleset, wait=False)
    if tables.reach_the_end:
        return "complete"
    if built or not (reader.NATIVE and plan.solvable):
        return "impossible"
    if solves_itself(plan):
        from .solve import jobs

        if not jobs.status(plan).failure:
            return "building"
    elif want_endings(tables, positions):
        return "building"
    met = set(map(Sector.of, positions))
    met |= {after for sector in met for after in plan.successors(sector)}
    return "impossible" if met and all(map(tables.reach, met & plan.sectors)) else "missing"
