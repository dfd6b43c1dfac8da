"""Random positions with what the tables say of them, as data for others to learn from."""

import random
from collections.abc import Iterator
from itertools import accumulate

from .._rules import OPPONENT, Board, MerelsError, Ruleset, format_position
from .probe.reader import open_tables
from .probe.verifying import sample
from .queries import Probe, probe
from .supply import ensure_small

_MOST_MISSES = 1000
"""In a row, after which the tables are taken to answer nothing."""


def draw(
    rules: Ruleset, count: int, seed: int, max_stones: int | None = None
) -> Iterator[tuple[Board, Probe]]:
    """Positions that the tables cover and in which the game goes on. Each is as likely."""
    ensure_small(rules, wait=True)
    tables, rng, first = open_tables(rules), random.Random(seed), rules.start.turn
    plan, misses = tables.plan, 0
    fitting = (s for s in sorted(plan.sectors) if max_stones is None or s.stones <= max_stones)
    sectors = list(filter(tables.reach, fitting))
    weights = list(accumulate(map(plan.arrangements, sectors)))
    while count:
        if not sectors or misses > _MOST_MISSES:
            message = f"no table of {rules.variant.name} has such positions: see `merels solve`"
            raise MerelsError("no-tables", message)
        (sector,) = rng.choices(sectors, cum_weights=weights)
        turn = rng.choice([first, OPPONENT[first]])
        if sector.mover_hand and not rules.variant.slide_while_placing:
            turn = first if sector.mover_hand == sector.other_hand else OPPONENT[first]
        position = sample(plan, sector, rng)._replace(turn=turn)
        board = Board(rules.variant.name, format_position(rules.variant, position), rules.changed)
        misses += 1
        if not board.outcome() and (found := probe(board)).best:
            count, misses = count - 1, 0
            yield board, found
