"""The values of many positions at once."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._rules import InvalidPositionError
from ..format.scores import DRAW, UNCOVERED
from ..format.sectors import Sector, SectorPlan

Words = NDArray[np.int64]

_CHUNK = 2048
"""How many positions are probed before other threads get a turn."""


def _check(plan: SectorPlan, arrays: list[NDArray[np.generic]]) -> list[Words]:
    if any(array.size and array.dtype.kind not in "iu" for array in arrays):
        raise InvalidPositionError("bad-batch", "sets of points and hands must be integers")
    mover, other, *hands = words = [array.astype(np.int64).ravel() for array in arrays]
    wrong = ((mover | other) >> plan.points != 0) | (mover & other != 0)
    for points, hand in zip((mover, other), hands, strict=True):
        wrong |= (hand < 0) | (hand > plan.variant.pieces - np.bitwise_count(points).astype(int))
    if wrong.any():
        message = (
            f"position {wrong.argmax()} cannot stand in {plan.variant.name}:"
            " a point is off the board or used twice, or a count of pieces is out of range"
        )
        raise InvalidPositionError("bad-batch", message)
    return words


def label(
    plan: SectorPlan, scores: Callable[[Sector, Words], Words | None], *fields: ArrayLike
) -> NDArray[np.int8]:
    """Label positions sector by sector. `scores` probes pairs of sets from one of them.

    It gives None where it has no file, and a negative number for one position that it lacks.
    """
    arrays = list(np.broadcast_arrays(*fields))
    mover, other, *hands = _check(plan, arrays)
    counts = np.bitwise_count(mover), np.bitwise_count(other), *hands
    slots = np.ravel_multi_index(counts, (16,) * 4).astype(np.uint16)
    order = np.argsort(slots, kind="stable")
    labels = np.full(len(slots), UNCOVERED, np.int8)
    for places in np.split(order, np.flatnonzero(np.diff(slots[order])) + 1) if len(order) else ():
        sector = Sector(*(int(count[places[0]]) for count in counts))
        if not plan.alive(sector):
            labels[places] = -1 if sector.mover + sector.mover_hand < plan.ruleset.fewest else 1
            continue
        for start in range(0, len(places), _CHUNK):
            chunk = places[start : start + _CHUNK]
            found = scores(sector, np.column_stack([mover[chunk], other[chunk]]))
            if found is None:
                break
            labels[chunk] = np.where(found < 0, UNCOVERED, np.sign(found - DRAW))
    return labels.reshape(arrays[0].shape)
