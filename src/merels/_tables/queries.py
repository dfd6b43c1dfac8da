"""The tables in the terms of a user: boards, moves, and variants by name."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from .._rules import Board, Move, find_ruleset
from .format.scores import Value, Verdict
from .format.sectors import Keeps, Sector, SectorPlan
from .probe import verifying
from .probe.reader import Tables, open_tables
from .solve import estimates, run
from .supply import ensure_small

Rules = Mapping[str, object] | None


class Probe(NamedTuple):
    """A position's value for the side to move, the plies to the end, and the moves that keep it."""

    value: Value | None
    plies: int | None
    best: list[Move]


def verdict(board: Board) -> Verdict | None:
    """The value for the side to move, or None where no table covers the position.

    Like all that the tables say, it ignores repetition and the quiet limit.
    """
    tables, position = open_tables(board.ruleset), board.state
    found = tables.probe(position)
    if found is None and ensure_small(board.ruleset, wait=True):
        return tables.probe(position)
    return found


def moves(board: Board) -> dict[Move, Verdict | None]:
    """Each move's verdict for the side that makes it, the move itself counted. Best first."""
    rules, tables = board.ruleset, open_tables(board.ruleset)
    found = tables.moves(board.state)
    if not all(result for _, result in found) and ensure_small(rules, wait=True):
        found = tables.moves(board.state)
    named = [(rules.move(ply), result) for ply, result in found]
    return dict(sorted(named, key=lambda m: (-m[1].merit() if m[1] else 0.5, str(m[0]))))


def probe(board: Board) -> Probe:
    """The verdict with the moves that keep it: the quickest win or the longest defence first."""
    found = verdict(board)
    if found is None:
        return Probe(None, None, [])
    best = [move for move, result in moves(board).items() if result and result.value == found.value]
    return Probe(*found, best)


def to_json(board: Board, found: Probe) -> str:
    """A position and its probe, on one line."""
    best = [str(move) for move in found.best]
    return json.dumps({"position": board.position(), **found._asdict(), "best": best})


def estimate(
    variant: str, rules: Rules = None, *, max_stones: int | None = None, threads: int | None = None
) -> estimates.Estimate:
    """What it would take to solve what is still missing."""
    tables = open_tables(find_ruleset(variant, rules))
    return estimates.estimate(tables.plan, tables.missing(max_stones), threads)


def solve(
    variant: str,
    rules: Rules = None,
    *,
    max_stones: int | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[float, float], object] = lambda done, seconds_left: None,
) -> None:
    """Build the tables that are missing or damaged. `progress` gets a share and a time left."""
    plan = SectorPlan(find_ruleset(variant, rules))
    run.solve(plan, max_stones, threads, scheduler=scheduler, report=lambda p: progress(*p))


def verify(
    variant: str, rules: Rules = None, *, samples: int | None = 100, max_stones: int | None = None
) -> list[str]:
    """The faults in every file's bytes, and in `samples` positions a sector (None for all)."""
    tables = open_tables(find_ruleset(variant, rules))
    return [f for done in verifying.check(tables, samples, max_stones) for f in done.faults]


def _show_sector(tables: Tables, sector: Sector) -> dict[str, Any]:
    header = tables.header(sector)
    shown: dict[str, Any] = sector._asdict()
    shown["keeps"] = (header.keeps if header else Keeps.NOTHING).name.lower().replace("_", "-")
    shown["positions"] = tables.plan.size(sector)
    shown["bytes"] = header.length if header else 0
    return shown | (header.counts._asdict() if header else {})


def summary(variant: str, rules: Rules = None) -> dict[str, Any]:
    """What is built, with sizes and counts, as plain data."""
    tables = open_tables(find_ruleset(variant, rules))
    plan = tables.plan
    sectors = [
        _show_sector(tables, sector)
        for sector in sorted(plan.sectors, key=lambda sector: (sector.stones, sector))
        if tables.header(sector) or tables.covers(sector)
    ]
    return {
        "variant": variant,
        "rules": dict(plan.rules),
        "folder": str(plan.folder),
        "complete": tables.complete,
        "max_stones": tables.max_stones,
        "bytes": sum(sector["bytes"] for sector in sectors),
        "fetched_bytes": sum(entry.length for entry in tables.fetched.listing(plan).values()),
        "positions": sum(sector["positions"] for sector in sectors),
        "total_positions": sum(map(plan.size, plan.sectors)),
        "damaged": [str(error.details["file"]) for error in tables.damage],
        "sectors": sectors,
    }
