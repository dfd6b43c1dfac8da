"""What a fit is to learn of each position: its chances to win and to lose, as two columns."""

import os

import numba
import numpy as np
from numpy.typing import NDArray

from merels._engine.compiled.sizes import POINTS_PER_LOGIT
from merels._kernels.index import COUNTS
from merels._kernels.layout import game_words
from merels._kernels.memory import load
from merels._kernels.moves import LOST, MAX_MOVES, ending, generate, play
from merels._kernels.resident import decode_score, probe_resident
from merels._rules import Ruleset
from merels._tables import open_tables
from merels._tables.format.indexing import address
from merels._tables.format.pool import KernelPool
from merels._tables.format.sectors import Keeps, Sector
from merels._tables.probe.openfiles import LoadedSectors

from .fitting import Floats, chances
from .positions import SCORE, Samples

_UNPACKED_FOR_A_PROBE = 20_000
"""About how many positions can be unpacked in the time of one probe."""


@numba.njit
def _values(game: int, view: int, out: int, samples: Samples) -> NDArray[np.int8]:
    """From the view or, for a sector that has no file, from the positions one move on."""
    values = np.full(len(samples), -1, np.int8)
    for i in range(len(samples)):
        mover, other = np.int64(samples[i, 0]), np.int64(samples[i, 1])
        hand, other_hand = np.int64(samples[i, 2]), np.int64(samples[i, 3])
        score = probe_resident(view, mover, other, hand, other_hand)
        if score >= 0:
            values[i] = decode_score(score)[0]
            continue
        for index in range(generate(game, mover, other, hand, 0, True, out)):
            moved, rest, left = play(mover, other, hand, load(out, index))
            lost = ending(game, rest, moved, other_hand) == LOST
            score = 0 if lost else probe_resident(view, rest, moved, other_hand, left)
            values[i] = max(values[i], -decode_score(score)[0])
    return values


def solved_values(rules: Ruleset, samples: Samples) -> NDArray[np.int8]:
    """1, 0 or -1 for the side to move. A sector with many positions is unpacked, not probed."""
    tables, pool = open_tables(rules), KernelPool(os.cpu_count() or 1)
    if not tables.complete:
        raise SystemExit(f"this needs the full tables: run `merels solve {rules.variant.name}`")
    plan, words, moves = tables.plan, game_words(rules), np.empty(MAX_MOVES, np.int64)
    counts = *np.bitwise_count(samples[:, :2]).T, *samples[:, 2:4].T
    slots = np.zeros(len(samples), np.uint16)
    for count in counts:
        slots = slots * COUNTS + count.astype(np.uint16)
    order, values = np.argsort(slots, kind="stable"), np.empty(len(samples), np.int8)
    for places in np.split(order, np.flatnonzero(np.diff(slots[order])) + 1):
        sector = Sector(*(int(count[places[0]]) for count in counts))
        files = [sector] if plan.keeps(sector) else plan.successors(sector)
        if len(places) * _UNPACKED_FOR_A_PROBE < sum(map(plan.size, files)):
            values[places] = tables.label(*samples[places, :4].T)
            continue
        loaded = LoadedSectors(plan)
        for file in files:
            loaded.admit(file, Keeps.VALUES, pool)
        view = address(loaded.view)
        values[places] = _values(address(words), view, address(moves), samples[places])
    return values


def solved_chances(rules: Ruleset, samples: Samples) -> Floats:
    """From the tables."""
    return (solved_values(rules, samples)[:, None] == [1, -1]).astype(np.float32)


def searched_chances(samples: Samples, like: Ruleset | None = None) -> Floats:
    """From the search's scores, but from the tables of a game that is `like` it once all is placed.

    That game is solved, and has the same board and rules, but it may have fewer pieces.
    """
    found = chances((samples[:, SCORE] / POINTS_PER_LOGIT).astype(np.float32))
    if like:
        fits = np.bitwise_count(samples[:, :2]).max(axis=1) <= like.variant.pieces
        covered = fits & ~samples[:, 2:4].any(axis=1)
        found[covered] = solved_chances(like, samples[covered])
    return found
