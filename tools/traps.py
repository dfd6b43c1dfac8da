"""Find the common traps of the opening: where middle levels really throw a draw away.

python -m tools.traps

The levels play each other from the start until the tables see a losing move. The positions in which
that happened most often are then put to each level again, with new seeds, to count the share.
"""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from merels import best_move
from merels._rules import Board, Move, Position, played
from merels._study.mirrors import alike, canonical
from merels._study.oracle import Oracle
from merels._study.puzzles import id_of
from merels._study.traps import FILE, Trap
from merels._study.views import show_line

LEVELS = ("medium", "level2", "level4")
AMPLE_SECONDS = 60
_PLIES = {"nine": 8, "liuziqi": 14}
"""The latest ply of a losing move. In `nine`, the shipped tables must still prove the answer."""
_GAMES, _CANDIDATES, _SEEDS, _TRAPS = 1500, 60, 30, 12
_LEAST_PERCENT = 25


def _falls(variant: str) -> Iterator[Board]:
    """For each game with an early losing move, the board before it."""
    oracle = Oracle(Board(variant).ruleset)
    for seed in range(_GAMES):
        board, level = Board(variant), LEVELS[seed % len(LEVELS)]
        for _ in range(_PLIES[variant]):
            move = best_move(board, level, AMPLE_SECONDS, seed)
            exact = oracle.exact_move(board, move)
            if exact and exact.value == "loss":
                if len(board.moves) >= 2:
                    yield board
                break
            board.push(move)
            if board.outcome():
                break


def choices(board: Board, seeds: range) -> Counter[Move]:
    """How often the levels play each move, mirror images being counted for the first of them."""
    groups = alike(board.ruleset, board.state, board.legal_moves()).values()
    first = {move: group[0] for group in groups for move in group}
    return Counter(
        first[best_move(board, level, AMPLE_SECONDS, seed)] for level in LEVELS for seed in seeds
    )


def _trap(board: Board) -> Trap | None:
    """The losing move that is played most, if it is common and a win after it has to be found."""
    oracle, counts = Oracle(board.ruleset), choices(board, range(_GAMES, _GAMES + _SEEDS))
    values = oracle.exact_moves(board)
    for move, count in counts.most_common():
        percent = round(100 * count / counts.total())
        if values[move].value == "loss" and percent >= _LEAST_PERCENT:
            answers = oracle.exact_moves(played(board, move)).values()
            if any(answer.value != "win" for answer in answers):
                return Trap(id_of(board), show_line(board.moves), str(move), percent)
    return None


def find(variant: str) -> list[Trap]:
    """The traps that caught the most games, the shortest first."""
    counts: Counter[Position] = Counter()
    shortest: dict[Position, Board] = {}
    for board in _falls(variant):
        shape = canonical(board.ruleset, board.state)
        counts[shape] += 1
        shortest[shape] = min(shortest.get(shape, board), board, key=lambda one: len(one.moves))
    found = (_trap(shortest[shape]) for shape, _ in counts.most_common(_CANDIDATES))
    return sorted(islice(filter(None, found), _TRAPS), key=lambda t: (len(t.moves), -t.percent))


def main() -> None:
    stored = {variant: [trap._asdict() for trap in find(variant)] for variant in _PLIES}
    FILE.write_text(json.dumps(stored, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
