"""Random games, compiled."""

import numpy as np
from numpy.typing import NDArray

from .._kernels import layout as at
from .._kernels.bits import popcount
from .._kernels.jit import inline, kernel
from .._kernels.memory import load, store
from .._kernels.moves import LOST, OPEN, ending_limit, in_mills
from .._kernels.turns import NEXT, list_moves, take_turn, verdict

UNFINISHED = -128
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407
"""Knuth's linear congruential generator, of which only the upper bits are used."""


@inline
def _already_won(game: int, mover: int, other: int, other_hand: int) -> bool:
    """A position that was set up, unlike one that was played to, may be won by the side to move."""
    if popcount(other) + other_hand < load(game, at.FEWEST):
        return True
    return load(game, at.FIRST_MILL_WINS) != 0 and in_mills(game, mover) != 0


@inline
def _drawn(seen: int, quiet: int, repetition: int, quiet_limit: int) -> bool:
    """Whether the positions at `seen` are too many, or the last of them has stood too often."""
    if quiet_limit and quiet >= quiet_limit:
        return True
    times, last = 0, load(seen, quiet)
    for earlier in range(quiet if repetition else -1, -1, -2):
        times += load(seen, earlier) == last
    return repetition != 0 and times >= repetition


@kernel
def play_out(
    game: int,
    draws: tuple[int, int, int],
    earlier: NDArray[np.int64],
    rows: NDArray[np.int64],
    seeds: NDArray[np.int64],
    plies: NDArray[np.int64],
    winners: NDArray[np.int8],
    past: int,
    moves: int,
    seen: int,
) -> None:
    """Play on from each row for at most its `plies`, and leave there what was reached.

    `earlier` holds a board's positions since its last placement or capture, and is else empty.
    `draws` has the two rule keys, and the plies that have already counted toward `ending-limit`.
    The last three are addresses of room: for two pasts, for moves, and for a game's positions.
    """
    repetition, quiet_limit, spent = draws
    for index in range(len(rows)):
        row, state, quiet = rows[index], seeds[index], max(0, len(earlier) - 1)
        mover, other, hand, other_hand = row[0], row[1], row[2], row[3]
        turn = row[4]
        for word in range(at.PAST_WORDS):
            store(past, word, row[5 + word])
        ending_left = (
            ending_limit(game, popcount(mover) + hand, popcount(other) + other_hand) - spent
        )
        store(seen, 0, mover | other << 24)
        for ply in range(len(earlier)):
            store(seen, ply, earlier[ply])
        winner = turn if _already_won(game, mover, other, other_hand) else UNFINISHED
        played = 0
        while winner == UNFINISHED:
            pieces = mover, other, hand, other_hand
            end = verdict(game, pieces, past)
            if end != OPEN:
                winner = -turn if end == LOST else 0
            elif ending_left <= 0 or _drawn(seen, quiet, repetition, quiet_limit):
                winner = 0
            elif played == plies[index]:
                break
            else:
                count = list_moves(game, pieces, past, True, moves)
                if not count:
                    winner = -turn
                    break
                state = state * _MULTIPLIER + _INCREMENT
                move = load(moves, (state >> 33 & 0x7FFFFFFF) * count >> 31)
                (mover, other, hand, other_hand), took, calm = take_turn(game, pieces, past, move)
                quiet = quiet + 1 if calm else 0
                for word in range(at.PAST_WORDS if load(game, at.REGIONAL) else 0):
                    store(past, word, load(past + NEXT, word))
                anew = ending_limit(game, popcount(mover) + hand, popcount(other) + other_hand)
                ending_left = anew if took else ending_left - 1
                turn, played = -turn, played + 1
                store(seen, quiet, mover | other << 24)
        row[0], row[1], row[2], row[3], row[4] = mover, other, hand, other_hand, turn
        for word in range(at.PAST_WORDS):
            row[5 + word] = load(past, word)
        plies[index], winners[index] = played, winner
