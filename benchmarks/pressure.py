"""Whether the pressure of an opening move predicts results against a middle level.

nice python -m benchmarks.pressure VARIANT [--positions N] [--levels medium level4]

In each drawn opening, the drawing move with the most pressure and the one with the least are both
played out, with the same seed. The levels are held back by depth or by rule, never by time. Moves
are ranked with the shipped tables alone, as in a browser. The referee needs the whole game solved.
"""

import argparse
import itertools
import math
import os
import random
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from unittest import mock

import merels
from merels._rules import Board, Move, Position, played
from merels._study.mirrors import canonical
from merels._study.pressure import MOVES, pressures
from merels._tables import load_compiled, open_tables

_AMPLE_SECONDS = 60
_TUNED_SEEDS, _FIRST_SEED = range(150), 10_000
_TUNED_PLIES = {"nine": (2, 6), "liuziqi": (2, 20)}
"""The openings on which the measure was chosen. None of them is counted."""
_PLIES = {"nine": (1, 8), "liuziqi": (2, 20)}
_OWN_CHOICE = 0.6


def _value(board: Board) -> str | None:
    verdict = open_tables(board.ruleset).probe(board.state)
    return verdict.value if verdict else None


def _drawing(board: Board) -> list[Move]:
    return [move for move in board.legal_moves() if _value(played(board, move)) == "draw"]


def _opening(variant: str, seed: int, plies: tuple[int, int]) -> Board:
    """A drawn position, reached by `medium`'s moves and by random drawing ones."""
    board, rng = Board(variant), random.Random(seed)
    for _ in range(rng.randrange(*plies)):
        if board.outcome():
            break
        move, drawing = merels.best_move(board, "medium", _AMPLE_SECONDS, seed), _drawing(board)
        board.push(move if move in drawing and rng.random() < _OWN_CHOICE else rng.choice(drawing))
    return board


def _pairs(variant: str, empty_home: str) -> Iterator[tuple[int, Board, Board]]:
    """A seed, and the boards after the best and the worst move, for openings that are all new."""

    def shape(board: Board) -> Position:
        return canonical(board.ruleset, board.state)

    seen = {shape(_opening(variant, seed, _TUNED_PLIES[variant])) for seed in _TUNED_SEEDS}
    for seed in itertools.count(_FIRST_SEED):
        board = _opening(variant, seed, _PLIES[variant])
        if shape(board) in seen:
            continue
        seen.add(shape(board))
        with mock.patch.dict(os.environ, MERELS_HOME=empty_home):
            ranks = {move: rank for step in pressures(board) for move, rank in step.items()}
        if len(set(ranks.values())) > 1:
            moves = random.Random(seed).sample(list(ranks), len(ranks))
            most, least = max(moves, key=ranks.__getitem__), min(moves, key=ranks.__getitem__)
            yield seed, played(board, most), played(board, least)


def _moves_to_err(board: Board, level: str, seed: int) -> float:
    """How many moves the level takes to lose the draw against random drawing moves."""
    board, rng, moves = board.copy(), random.Random(seed), 0
    while not board.outcome():
        board.push(merels.best_move(board, level, _AMPLE_SECONDS, seed))
        moves += 1
        if _value(board) == "win":
            return moves
        if not board.outcome():
            board.push(rng.choice(_drawing(board)))
    return math.inf


def _score(board: Board, level: str, seed: int) -> float:
    """For the side that has just moved, when the level plays on for both."""
    board, opponent = board.copy(), board.turn
    while not (outcome := board.outcome()):
        board.push(merels.best_move(board, level, _AMPLE_SECONDS, seed))
    return 0.5 if outcome.winner is None else float(outcome.winner != opponent)


def _measures(board: Board, level: str, seed: int) -> dict[str, float]:
    moves = _moves_to_err(board, level, seed)
    return {
        f"loses the draw within {MOVES} moves": moves <= MOVES,
        "loses the draw at all": moves < math.inf,
        "the mover's score if it plays both sides": _score(board, level, seed),
    }


def _compare(most: Sequence[float], least: Sequence[float]) -> str:
    gaps = [100 * (one - other) for one, other in zip(most, least, strict=True)]
    margin = 1.96 * statistics.stdev(gaps) / math.sqrt(len(gaps))
    means = f"{statistics.fmean(most):.1%} against {statistics.fmean(least):.1%}"
    return f"{means}, {statistics.fmean(gaps):+.1f} ± {margin:.1f} points (95%)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=_PLIES)
    parser.add_argument("--positions", type=int, default=500)
    parser.add_argument("--levels", nargs="+", default=["medium", "level4"])
    options = parser.parse_args()
    load_compiled()
    if not open_tables(Board(options.variant).ruleset).complete:
        raise SystemExit(f"run `merels solve {options.variant}` first")
    with tempfile.TemporaryDirectory() as empty_home:
        pairs = list(itertools.islice(_pairs(options.variant, empty_home), options.positions))
    for level in options.levels:
        most = [_measures(board, level, seed) for seed, board, _ in pairs]
        least = [_measures(board, level, seed) for seed, _, board in pairs]
        for name in most[0]:
            figures = _compare([one[name] for one in most], [one[name] for one in least])
            print(f"{level}, {name}: {figures}", flush=True)


if __name__ == "__main__":
    main()
