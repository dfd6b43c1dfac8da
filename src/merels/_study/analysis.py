"""The engine's lines for a position that no table covers, as they deepen."""

import time
from collections.abc import Iterator
from functools import partial

from .._engine.settings import MAX_DEPTH, Limits, Line
from .._rules import Board
from .._waiting import patiently
from .oracle import Oracle

LINES = 4
_SECONDS = 6.0
_SLICE_SECONDS = 0.8
"""A search gives its thread back this often, so that one reader keeps no other waiting."""


def deepen(oracle: Oracle, board: Board) -> Iterator[tuple[Line, ...]]:
    """The best lines of each depth reached, and an empty tuple after a slice that reached none."""
    depth, spent = 4, 0.0
    while spent < _SECONDS and depth <= MAX_DEPTH:
        began = time.perf_counter()
        search = partial(oracle.search, board, Limits(_SLICE_SECONDS, depth), LINES)
        lines = yield from patiently(search, ())
        spent += time.perf_counter() - began
        if all(line.mate is not None for line in lines):
            yield lines
            return
        if min(line.depth for line in lines) < depth:
            yield ()
        else:
            yield lines
            depth += 2
