"""The compiled move generator as seen from Python: move lists and move counts."""

import numpy as np

from .._rules import Ply, Position, Ruleset
from .encoding import MAX_MOVES, decode
from .jit import kernel, routine
from .layout import PAST_WORDS, game_words
from .memory import load
from .moves import OPEN
from .recursion import recurse
from .turns import NEXT, Pieces, list_moves, take_turn, verdict


@routine
def _count(
    game: int, mover: int, other: int, hand: int, other_hand: int, past: int, depth: int, out: int
) -> int:
    pieces = mover, other, hand, other_hand
    if verdict(game, pieces, past) != OPEN:
        return 0
    count = list_moves(game, pieces, past, True, out)
    if depth == 1:
        return count
    total = 0
    for index in range(count):
        after, _, _ = take_turn(game, pieces, past, load(out, index))
        total += recurse((game, *after, past + NEXT, depth - 1, out + 8 * count))
    return total


@kernel
def _enter(game: int, pieces: Pieces, past: int, depth: int, out: int) -> int:
    mover, other, hand, other_hand = pieces
    return _count(game, mover, other, hand, other_hand, past, depth, out)


def _run(rules: Ruleset, position: Position, depth: int) -> tuple[int, list[int]]:
    if rules.decided(position):
        return 0, []
    words, out = game_words(rules), np.empty(MAX_MOVES * (depth + 1), np.int64)
    past = np.empty((depth, PAST_WORDS), np.int64)
    past[0] = position.past
    total = _enter(words.ctypes.data, position.pieces, past.ctypes.data, depth, out.ctypes.data)
    return total, out[: total if depth == 1 else 0].tolist()


def perft(rules: Ruleset, position: Position, depth: int) -> int:
    """How many move sequences of that length start at a position."""
    return _run(rules, position, depth)[0] if depth else 1


def plies(rules: Ruleset, position: Position) -> list[Ply]:
    """The legal moves of a position."""
    return [decode(move) for move in _run(rules, position, 1)[1]]
