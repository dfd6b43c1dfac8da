"""Random games by the thousand."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._kernels.layout import PAST_WORDS, game_words
from .._kernels.moves import MAX_MOVES
from .._rules import Board, MerelsError
from .compiled import UNFINISHED, play_out
from .positions import Positions, pack, row_of, unpack

_LONGEST = 1_000_000
_CHUNK = 16_384
"""So many games are played between two looks at Ctrl-C."""


class Playouts(NamedTuple):
    """How random games went, one row for each."""

    winner: NDArray[np.int8]
    """1 for White, -1 for Black, and 0 for a draw or a game that was cut short."""
    finished: NDArray[np.bool_]
    plies: NDArray[np.int64]
    positions: Positions
    """Where each game stopped."""


def playouts(
    start: Board | Positions,
    games: int = 1,
    *,
    max_plies: ArrayLike = 10_000,
    seed: int | None = None,
) -> Playouts:
    """Play so many games from a board, or from each position, every legal move being as likely.

    `max_plies` is one number, or one for each game. A board's history counts toward the draws.
    """
    if not isinstance(games, int | np.integer) or games < 0:
        raise MerelsError("bad-batch", f"games is a whole number from 0 up, not {games!r}")
    rules = start.ruleset
    earlier: list[int] = []
    spent = 0
    if isinstance(start, Board):
        if (left := start.ending_plies_left()) is not None:
            spent = rules.ending_limit - left
        starts = np.array([row_of(start.state)])
        for position, _, _, timed_out in start.frames[-1 - start.quiet_plies :]:
            # What a timeout led to does not count, so it gets a key that no other position has.
            earlier.append(~len(earlier) if timed_out else position.mover | position.other << 24)
    else:
        starts = pack(start)
    rows = np.repeat(starts, games, axis=0)
    plies = _limits(max_plies, len(rows))
    seeds = np.random.default_rng(seed).integers(2**63, size=len(rows))
    winners = np.empty(len(rows), np.int8)
    words, moves = game_words(rules), np.empty(MAX_MOVES, np.int64)
    past = np.empty(2 * PAST_WORDS, np.int64)
    seen = np.empty(len(earlier) + plies.max(initial=0) + 1, np.int64)
    for first in range(0, len(rows), _CHUNK):
        part = slice(first, first + _CHUNK)
        play_out(
            words.ctypes.data, (rules.repetition, rules.quiet_limit, spent),
            np.array(earlier, np.int64), rows[part], seeds[part], plies[part], winners[part],
            past.ctypes.data, moves.ctypes.data, seen.ctypes.data,
        )  # fmt: skip
    finished = winners != UNFINISHED
    return Playouts(winners * finished, finished, plies, unpack(rules, rows))


def _limits(max_plies: ArrayLike, games: int) -> NDArray[np.int64]:
    given = np.asarray(max_plies)
    whole = given.dtype.kind in "iu" and given.shape in ((), (games,))
    if not (whole and ((given >= 0) & (given <= _LONGEST)).all()):
        message = f"max_plies is a whole number from 0 to {_LONGEST}, or {games} of them"
        raise MerelsError("bad-batch", message)
    return np.full(games, given, np.int64)
