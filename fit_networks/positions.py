"""Positions like those that a search meets, from fast games with a share of random moves."""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from merels import Board
from merels._engine.compiled import thread as at
from merels._engine.compiled.features import stage_of
from merels._engine.compiled.search import search_root
from merels._engine.compiled.thread import BUCKET_BYTES, MATE
from merels._engine.evaluation import Evaluation
from merels._engine.runtime import Block
from merels._engine.settings import Style
from merels._engine.worker import Worker
from merels._kernels.memory import load, store
from merels._kernels.moves import OPEN, POINTS, ending, generate, play

Samples = NDArray[np.int32]
"""A row for each position: the first four fields of `Position`, and the search's score."""
SCORE = 4

_STYLE = Style(plain=True, noise=60, piece_bonus=0, futility_depth=0, reduction=(0.3, 0.3))
_BUCKETS = 1 << 12
_LONGEST_CALM = 10
"""After this many slides without a capture the game is dropped, as it shows little that is new."""
_FIRST_SLIDES = 3
_RIVALS = 3
"""A sidestep is the most promising of so many random moves."""


class Games(NamedTuple):
    """How the games are played, and what is taken from them."""

    depth: int
    whole: float = 1.0
    """The share of games that go on for long after the last placement."""
    sidesteps: int = 0
    """For each ply, how many positions after other moves to take as well. They get no score."""


@numba.njit
def _sidestep(t: int, count: int) -> int:
    """One of the root's moves, which the last search left in memory with their worths."""
    move = load(t, at.MOVES + np.random.randint(count))
    for _ in range(_RIVALS - 1):
        move = max(move, load(t, at.MOVES + np.random.randint(count)))
    return move


@numba.njit
def note(out: Samples, done: int, position: tuple[int, int, int, int], score: int) -> int:
    """Write a position as the next sample, if there is room, and count it."""
    if done < len(out):
        out[done, 0], out[done, 1], out[done, 2], out[done, 3] = position
        out[done, SCORE] = score
    return done + 1


@numba.njit(nogil=True)
def _play_games(
    t: int, start: tuple[int, int, int, int], games: Games, seed: int, out: Samples
) -> None:
    np.random.seed(seed)
    done = 0
    while done < len(out):
        mover, other, hand, other_hand = start
        carelessness, calm = 0.03 + 0.5 * np.random.random() ** 2, 0
        whole = np.random.random() < games.whole
        store(t, at.SALT, np.random.randint(1 << 62))
        store(t, at.AGE, np.random.randint(32))
        for ply in range(len(out) if whole else hand + other_hand + _FIRST_SLIDES + 1):
            if ending(t, mover, other, hand) != OPEN or calm >= _LONGEST_CALM:
                break
            count = generate(t, mover, other, hand, 0, True, t + 8 * at.ROOT_MOVES)
            store(t, at.ROOT_COUNT, count)
            score = search_root(t, (mover, other, hand, other_hand), games.depth, -MATE, MATE)
            done = note(out, done, (mover, other, hand, other_hand), score)
            for _ in range(games.sidesteps):
                moved, rest, left = play(mover, other, hand, _sidestep(t, count))
                if ending(t, rest, moved, other_hand) == OPEN:
                    done = note(out, done, (rest, moved, other_hand, left), 0)
            move = load(t, at.BEST_LINES)
            if np.random.random() < (0.7 if ply < 4 else carelessness):
                move = load(t, at.ROOT_MOVES + np.random.randint(count))
            calm = 0 if move & POINTS or hand else calm + (np.random.random() < 0.6)
            moved, rest, left = play(mover, other, hand, move)
            mover, other, hand, other_hand = rest, moved, other_hand, left


def sample(board: Board, evaluation: Evaluation, games: Games, count: int, seed: int) -> Samples:
    """The distinct ones among so many positions."""
    worker, table = Worker(), Block(_BUCKETS * BUCKET_BYTES // 8)
    worker.prepare(board, _STYLE, 0, None)
    worker.judge_by(evaluation)
    worker.words[at.TABLE], worker.words[at.TABLE_MASK] = table.address, _BUCKETS - 1
    out = np.zeros((count, 5), np.int32)
    _play_games(worker.block.address, board.state.pieces, games, seed, out)
    return distinct(out)


def distinct(samples: Samples) -> Samples:
    """Each position once."""
    keys = samples[:, :4] @ (1 << np.array([0, 24, 48, 52]))
    return samples[np.unique(keys, return_index=True)[1]]


@numba.njit
def stages(samples: Samples) -> NDArray[np.int8]:
    """The stage of each position."""
    found = np.empty(len(samples), np.int8)
    for i, row in enumerate(samples):
        found[i] = stage_of(np.int64(row[0]), np.int64(row[1]), np.int64(row[2]), np.int64(row[3]))
    return found
