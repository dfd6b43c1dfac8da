"""A saved line or a trap as moves to find, one after another."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from .._rules import Board, Colour, Move, Position, played
from .._tables.format.scores import Value
from .mirrors import alike, canonical
from .oracle import Oracle
from .traps import Trap
from .values import RANK

Task = Literal["recall", "fork", "lure", "punish", "avoid", "mend"]
"""The line's own move; one that is told, as the saved lines part here or as it sets a trap; any
move that wins; any move that draws; any move that keeps what the line's own gives away."""


class Step(NamedTuple):
    """The moves that fulfil a task, the line's answer, and the mirror images of its move."""

    task: Task
    accept: list[str]
    replies: list[str]
    mirrors: list[str]


class Slip(NamedTuple):
    """A move of a line that is proved to give away the `value` which the player had."""

    ply: int
    move: Move
    value: Value


class Rehearsal(NamedTuple):
    """The moves that are played for the player, and the steps that follow."""

    prelude: list[str]
    steps: list[Step]


def course_of(board: Board) -> list[Position]:
    """The canonical positions of a line, which it shares with its mirror images."""
    return [canonical(board.ruleset, frame.position) for frame in board.frames]


def line_id(board: Board, colour: Colour) -> str:
    """The same for a line and its mirror images."""
    course = [position.pieces for position in course_of(board)]
    return hashlib.sha256(f"{board.variant} {colour} {course}".encode()).hexdigest()[:12]


def replay(variant: str, moves: Iterable[str]) -> Board:
    """The board after some moves from the usual start."""
    return played(Board(variant), *moves)


def first_slip(line: Board, colour: Colour) -> Slip | None:
    """The first of a colour's moves that no player should learn."""
    oracle, board = Oracle(line.ruleset), Board(line.variant)
    for ply, move in enumerate(line.moves):
        if board.turn == colour:
            had, left = oracle.exact(board), oracle.exact_move(board, move)
            if had and left and RANK[left.value] < RANK[had.value]:
                return Slip(ply, move, had.value)
        board.push(move)
    return None


def recall(line: Board, colour: Colour, others: Sequence[Board]) -> Rehearsal:
    """A colour's moves in a line. Where another line has another move, this one's is told.

    Tables that came after a line was saved may show a slip in it. It then ends with a better move.
    """
    course, rivals = course_of(line), [course_of(other) for other in others]
    prelude, steps = _steps(line, colour, "recall")
    for index, step in enumerate(steps):
        ply = len(prelude) + 2 * index
        after = {one[ply + 1] for one in rivals if one[ply + 1 :] and one[ply] == course[ply]}
        if after - {course[ply + 1]}:
            steps[index] = step._replace(task="fork")
    if slip := first_slip(line, colour):
        before = played(Board(line.variant), *line.moves[: slip.ply])
        if better := _keeping(before, slip.value):
            steps[(slip.ply - len(prelude)) // 2 :] = [Step("mend", better, [], [])]
    return Rehearsal(prelude, steps)


def spring(variant: str, trap: Trap) -> Rehearsal:
    """Lead the opponent into a trap, and then find a win."""
    board = replay(variant, [*trap.moves, trap.blunder])
    prelude, steps = _steps(board, board.turn, "lure")
    return Rehearsal(prelude, [*steps, Step("punish", _keeping(board, "win"), [], [])])


def avoid(variant: str, trap: Trap) -> Rehearsal:
    """Stand before a trap, and find a draw."""
    holding = _keeping(replay(variant, trap.moves), "draw")
    return Rehearsal(trap.moves, [Step("avoid", holding, [], [])])


def _steps(line: Board, colour: Colour, task: Task) -> Rehearsal:
    board, moves = Board(line.variant), line.moves
    first, steps = int(board.turn != colour), []
    for ply in range(first, len(moves), 2):
        here = played(board, *moves[:ply])
        groups = alike(here.ruleset, here.state, here.legal_moves()).values()
        twins = [
            str(m) for group in groups if moves[ply] in group for m in group if m != moves[ply]
        ]
        steps.append(Step(task, [str(moves[ply])], list(map(str, moves[ply + 1 : ply + 2])), twins))
    return Rehearsal(list(map(str, moves[:first])), steps)


def _keeping(board: Board, value: Value) -> list[str]:
    values = Oracle(board.ruleset).exact_moves(board)
    return [str(move) for move, exact in values.items() if exact.value == value]
