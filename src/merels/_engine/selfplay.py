"""Games between the middle levels, as a stand-in for the games that people play."""

import random
from collections.abc import Mapping

from .._rules import Board
from .levels import best_move

_LEVELS = "level4", "level5", "level6", "level7", "level8"
_MOST_PLIES = 400
_AMPLE_SECONDS = 60
"""These levels are held back by depth or nodes, so with time to spare a seed repeats its game."""


def sample_game(variant: str, rules: Mapping[str, object] | None, seed: int) -> Board:
    """The game that a seed stands for."""
    board, levels = Board(variant, rules=rules), random.Random(seed).choices(_LEVELS, k=2)
    while not board.outcome() and len(board.moves) < _MOST_PLIES:
        board.push(best_move(board, levels[len(board.moves) % 2], _AMPLE_SECONDS, seed))
    return board
