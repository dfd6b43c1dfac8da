"""Whether what Merels calls a win is won by a player who picks at random among the winning moves.

python -m benchmarks.dawdling [DRILLS] [GAMES]
"""

import random
import sys
import time
from collections import Counter
from itertools import cycle, islice

import merels
from merels import Board
from merels._rules import played
from merels._study.endings import answer, endings
from merels._study.oracle import Oracle


def winning_starts(count: int) -> list[Board]:
    """The positions of the drills to be won, in a seeded order."""
    boards = [
        Board(variant, position)
        for variant, named in endings().items()
        for ending in named.values()
        if ending.aim == "win"
        for position in ending.positions
    ]
    random.Random(0).shuffle(boards)
    return [board.copy() for board in islice(cycle(boards), count)]


def drill(board: Board, rng: random.Random, seconds: list[float]) -> str:
    """Try moves in a random order, and keep the first that the drill accepts."""
    while not board.outcome():
        for move in rng.sample(moves := board.legal_moves(), len(moves)):
            began = time.process_time()
            standing = answer(played(board, move), "win")
            seconds.append(time.process_time() - began)
            assert standing
            if standing.state != "slipped":
                break
        else:
            return "dead end"
        board = played(board, move, *filter(None, [standing.reply]))
    return "won"


def game(board: Board, rng: random.Random, seconds: list[float]) -> str:
    """Any move that `analyse` calls a win, against its best defence."""
    winner = board.turn
    while not board.outcome():
        began = time.process_time()
        values = Oracle(board.ruleset).exact_moves(board)  # What `analyse` ranks its lines by.
        seconds.append(time.process_time() - began)
        wins = [move for move, value in values.items() if value.value == "win"]
        if board.turn == winner and not wins:
            return "dead end"
        board.push(rng.choice(wins) if wins else merels.analyse(board)[0][0])
    return "won" if (outcome := board.outcome()) and outcome.winner == winner else "dead end"


def main(drills: int = 60, games: int = 20) -> None:
    """Print how the plays ended, and the processor time of an answer."""
    for play, count in ((drill, drills), (game, games)):
        seconds: list[float] = [0]
        starts = enumerate(winning_starts(count))
        ends = Counter(play(board, random.Random(seed), seconds) for seed, board in starts)
        seconds.sort()
        median, rare, worst = (seconds[int(q * (len(seconds) - 1))] for q in (0.5, 0.99, 1))
        print(f"{play.__name__}s: {dict(ends)}; {len(seconds) - 1} answers,", end=" ")
        print(f"median {median:.3f} s, 99th percentile {rare:.2f} s, worst {worst:.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
