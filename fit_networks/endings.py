"""Positions of solved endings, each with its distance to the end."""

import os
from collections.abc import Sequence

import numba
import numpy as np
from numpy.typing import NDArray

from merels import Board
from merels._engine.compiled import thread as at
from merels._engine.compiled.assessment import evaluate
from merels._engine.compiled.sizes import POINTS_PER_LOGIT
from merels._engine.evaluation import ENDING_PIECES, Evaluation
from merels._engine.settings import Style
from merels._engine.worker import Worker
from merels._kernels.memory import load
from merels._kernels.moves import OPEN, ending, generate, play
from merels._kernels.resident import decode_score, probe_resident
from merels._rules import Ruleset
from merels._tables import open_tables
from merels._tables.format.indexing import address
from merels._tables.format.pool import KernelPool
from merels._tables.format.scores import DRAW, WIN
from merels._tables.format.sectors import Sector
from merels._tables.probe.openfiles import LoadedSectors

from .fitting import MARGIN
from .positions import SCORE, Samples, distinct, note

_LONG = 12, 250
"""The plies of the wins and losses from which most games start."""
_TRIES = 300
_MOST_WINS = 4_000
_ANY_START = 0.3
"""The share of games that start from any position at all."""
_DRAWN_PLIES = 6
"""A game is dropped after so many drawn positions."""
_GOING_ON = 0.2
"""The share of games that go on after a capture. All lead to the same few small endings."""
_DETOURS, _DETOUR_PLIES, _RIVALS = 2, 3, 3
"""From each ply go so many detours, so long, by the most promising of so many random moves."""
_FOOLED_PLIES, _FOOLED_RIVALS = 12, 12
"""A stubborn detour goes on, with more care, while the evaluation takes a draw for decided."""
_DECIDED = MARGIN * POINTS_PER_LOGIT


def unpack(rules: Ruleset) -> LoadedSectors:
    """All of a game's endings, held in memory. Those of `nine` take 1.3 GB."""
    tables, pool = open_tables(rules), KernelPool(os.cpu_count() or 1)
    if not tables.solved_to(ENDING_PIECES):
        raise SystemExit(f"this needs the tables: run `merels solve {rules.variant.name}`")
    loaded = LoadedSectors(tables.plan)
    for sector in sorted(tables.stored):
        if sector.stones <= ENDING_PIECES and not sector.mover_hand + sector.other_hand:
            loaded.admit(sector, pool=pool)
    return loaded


def _worker(board: Board) -> Worker:
    worker = Worker()
    worker.prepare(board, Style(), 0, None)
    return worker


@numba.njit
def _stored(t: int, view: int, mover: int, other: int) -> int:
    return probe_resident(view, mover, other, 0, 0) if ending(t, mover, other, 0) == OPEN else 0


@numba.njit
def _score(t: int, view: int, mover: int, other: int) -> int:
    """A position's score. Large sectors leave a win's distance to be read from the next ply."""
    score, moves = _stored(t, view, mover, other), t + 8 * at.MOVES
    for index in range(generate(t, mover, other, 0, 0, True, moves) if score == WIN else 0):
        moved, rest, _ = play(mover, other, 0, load(moves, index))
        score = max(score, 255 - _stored(t, view, rest, moved))
    return score


@numba.njit
def _scatter(points: int, count: int, taken: int) -> int:
    """So many random points of those not taken."""
    chosen = 0
    while count:
        point = 1 << np.int64(np.random.random() * points)
        if not point & (taken | chosen):
            chosen, count = chosen | point, count - 1
    return chosen


@numba.njit
def _seek(
    t: int, view: int, points: int, own: int, foreign: int, plies: tuple[int, int], tries: int
) -> tuple[int, int, int]:
    """A random position that ends within a range of plies, or else the last tried, and a score."""
    for _ in range(tries):
        mover = _scatter(points, own, 0)
        other = _scatter(points, foreign, mover)
        score = _score(t, view, mover, other)
        if plies[0] <= decode_score(score)[1] <= plies[1]:
            break
    return mover, other, score


@numba.njit
def _seek_wins(
    t: int, view: int, points: int, own: int, foreign: int,
    plies: tuple[int, int], seed: int, out: Samples,
) -> int:  # fmt: skip
    np.random.seed(seed)
    done = 0
    for _ in range(len(out)):
        mover, other, score = _seek(t, view, points, own, foreign, plies, _TRIES)
        value, distance = decode_score(score)
        if value > 0 and plies[0] <= distance <= plies[1]:
            done = note(out, done, (mover, other, 0, 0), score)
    return done


def wins(
    board: Board, solved: LoadedSectors, sector: Sector, plies: tuple[int, int], seed: int
) -> Samples:
    """Some wins within a range of plies, each as likely as any other. Few where they are rare."""
    worker, out = _worker(board), np.zeros((_MOST_WINS, 5), np.int32)
    blocks, points = (
        (worker.block.address, address(solved.view)),
        len(board.ruleset.geometry.neighbours),
    )
    return distinct(
        out[: _seek_wins(*blocks, points, sector.mover, sector.other, plies, seed, out)]
    )


@numba.njit
def _step(t: int, view: int, mover: int, other: int, rivals: int) -> tuple[int, int]:
    """The position after the most promising of so many random moves or, for 0, a best one."""
    moves, perfect = t + 8 * at.ROOT_MOVES, not rivals
    count = generate(t, mover, other, 0, 0, True, moves)
    first, least, after = np.random.randint(count), at.MATE, (mover, other)
    for tried in range(count if perfect else rivals):
        index = (first + tried) % count if perfect else np.int64(np.random.random() * count)
        moved, rest, _ = play(mover, other, 0, load(moves, index))
        worth = _score(t, view, rest, moved) if perfect else evaluate(t, rest, moved, 0, 0)
        if worth < least:
            least, after = worth, (rest, moved)
    return after


@numba.njit
def _detour(
    t: int, view: int, mover: int, other: int, stubborn: bool, out: Samples, done: int
) -> int:
    """Note a few positions to which the evaluation might lead a search."""
    plies, fooled = 1 + np.random.randint(_DETOUR_PLIES), False
    for ply in range(_FOOLED_PLIES):
        if ply >= plies and not fooled:
            break
        mover, other = _step(t, view, mover, other, _FOOLED_RIVALS if fooled else _RIVALS)
        score = _score(t, view, mover, other)
        if not score:
            break
        done = note(out, done, (mover, other, 0, 0), score)
        fooled = stubborn and score == DRAW and abs(evaluate(t, mover, other, 0, 0)) > _DECIDED
    return done


@numba.njit(nogil=True)
def _play_games(
    t: int, view: int, points: int, counts: NDArray[np.int64],
    stubborn: bool, seed: int, out: Samples,
) -> None:  # fmt: skip
    np.random.seed(seed)
    done = 0
    while done < len(out):
        material = counts[np.random.randint(len(counts))]
        tries = 1 if np.random.random() < _ANY_START else _TRIES
        mover, other, score = _seek(t, view, points, material[0], material[1], _LONG, tries)
        carelessness, drawn = 0.3 * np.random.random() ** 2, 0
        while score and drawn < _DRAWN_PLIES:
            done = note(out, done, (mover, other, 0, 0), score)
            drawn += score == DRAW
            for _ in range(_DETOURS):
                done = _detour(t, view, mover, other, stubborn, out, done)
            before = other
            rivals = 0 if np.random.random() > carelessness else _RIVALS
            mover, other = _step(t, view, mover, other, rivals)
            if mover != before and np.random.random() > _GOING_ON:
                break
            score = _score(t, view, mover, other)


def sample(
    board: Board, solved: LoadedSectors, evaluation: Evaluation, count: int, seed: int,
    tricky: Sequence[tuple[int, int]] = (),
) -> Samples:  # fmt: skip
    """The distinct ones among so many positions on and near the best lines, with table scores.

    With `tricky` materials, games start from those alone, and their detours are stubborn.
    """
    worker, out = _worker(board), np.zeros((count, 5), np.int32)
    worker.judge_by(evaluation)
    counts = np.array(tricky or [(sector.mover, sector.other) for sector in solved.held])
    points = len(board.ruleset.geometry.neighbours)
    _play_games(worker.block.address, address(solved.view), points, counts, bool(tricky), seed, out)
    return distinct(out)


@numba.njit
def _label(t: int, view: int, samples: Samples) -> None:
    for row in samples:
        row[SCORE] = _score(t, view, np.int64(row[0]), np.int64(row[1]))


def among(board: Board, solved: LoadedSectors, samples: Samples) -> Samples:
    """The endings among these positions, with table scores."""
    pieces, worker = np.bitwise_count(samples[:, 0] | samples[:, 1]), _worker(board)
    found = samples[(pieces <= ENDING_PIECES) & ~samples[:, 2:4].any(axis=1)]
    _label(worker.block.address, address(solved.view), found)
    return found


def values_and_plies(samples: Samples) -> NDArray[np.int16]:
    """For each position 1, 0 or -1 for the side to move, and the plies to the end."""
    decoded = numba.njit(lambda score: decode_score(score))
    return np.array([decoded(score) for score in range(256)], np.int16)[samples[:, SCORE]]
