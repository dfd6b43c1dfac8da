"""Endings to win or to hold against perfect play. `python -m tools.endings` chooses them."""

import json
import random
from functools import cache
from typing import Literal, NamedTuple

from .._engine.drawrules import DrawRules
from .._engine.perfect import perfect_move
from .._rules import Board, Move, played
from .._tables.format.scores import Value
from .puzzles import DATA
from .values import RANK, Exact

FILE = DATA / "endings.json"
HOLD_MOVES = 12
"""A draw counts as held after so many of the player's moves."""
_SECONDS = 0.15

Aim = Literal["win", "hold"]
VALUES: dict[Aim, Value] = {"win": "win", "hold": "draw"}


class Ending(NamedTuple):
    """Positions to win or to hold, in which the player has `own` pieces against `other`."""

    own: int
    other: int
    aim: Aim
    positions: list[str]
    """The player is to move in each. The easiest comes first."""

    @property
    def name(self) -> str:
        """Such as "4v3-win"."""
        return f"{self.own}v{self.other}-{self.aim}"


class Standing(NamedTuple):
    """Where a drill stands once the opponent has answered."""

    state: Literal["playing", "slipped", "done"]
    worth: Exact
    """For the player."""
    reply: Move | None
    """After a slip, this is the move that punishes it."""
    best: Move | None
    """A right move for the player, while the drill goes on."""
    moves_left: int | None
    """How many more moves must hold the draw."""


@cache
def endings() -> dict[str, dict[str, Ending]]:
    """The endings by variant and name."""
    stored = json.loads(FILE.read_bytes())
    return {
        variant: {ending.name: ending for ending in (Ending(**one) for one in found)}
        for variant, found in stored.items()
    }


def answer(board: Board, aim: Aim, judge: DrawRules | None = None) -> Standing | None:
    """Judge a drill that began with the player's move, and reply if it is the opponent's turn.

    None means that a table is missing.
    """
    judge = judge or DrawRules(board.ruleset)

    def perfect() -> Move | None:
        """Seeded by the position, so that a move taken back and played again meets a like one."""
        return perfect_move(board, random.Random(board.position()), _SECONDS, judge)

    plies = len(board.moves)
    left = max(0, HOLD_MOVES - (plies + 1) // 2) if aim == "hold" else None
    if not (worth := judge.value(board)):
        return None
    has_moved = plies % 2 == 1
    if has_moved:
        worth = worth.before()
    if RANK[worth.value] < RANK[VALUES[aim]]:
        return Standing("slipped", worth, perfect() if has_moved else None, None, left)
    if board.outcome() or left == 0:
        return Standing("done", worth, None, None, left)
    if not (move := perfect()):
        return None
    if not has_moved:
        return Standing("playing", worth, None, move, left)
    after = answer(played(board, move), aim, judge)
    return after and after._replace(reply=move)
