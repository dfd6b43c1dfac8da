"""Moves and boards as the API shows them, to a client that knows no rules."""

from functools import lru_cache
from typing import Literal

from typing_extensions import TypedDict

from ..._rules import (
    NO_PLY,
    OPPONENT,
    Board,
    Colour,
    Move,
    Outcome,
    Ply,
    Position,
    Ruleset,
    format_position,
)

Phase = Literal["placing", "moving", "flying"]


class StrikeView(TypedDict):
    """A line that a move makes count: a "mill", or one of the named captures."""

    kind: str
    points: tuple[str, ...]


class MoveView(TypedDict):
    """A whole turn. A placement has no `origin`, and a pass or a lone removal no `target`."""

    notation: str
    origin: str | None
    target: str | None
    removals: tuple[str, ...]
    strikes: list[StrikeView]


class FrameView(TypedDict):
    """A position, and the move that led to it. `lost` counts captures since the start.

    `timed_out` marks a pass that the clock made. The move took `from_hand` pieces from the hand.
    """

    move: MoveView | None
    position: str
    turn: Colour
    pieces: dict[Colour, tuple[str, ...]]
    marked: tuple[str, ...]
    hands: dict[Colour, int]
    lost: dict[Colour, int]
    phase: dict[Colour, Phase]
    timed_out: bool
    from_hand: int


class ResultView(TypedDict):
    """How a game ended. `winner` is null for a draw."""

    winner: Colour | None
    reason: str


class BoardView(TypedDict):
    """A game's positions from the ply `frames_from` on, and what may be played now."""

    variant: str
    rules: dict[str, str]
    frames_from: int
    frames: list[FrameView]
    legal: list[MoveView]
    protected: tuple[str, ...]
    result: ResultView | None


def show_move(rules: Ruleset, before: Position, move: Move) -> MoveView:
    """A legal move, with the lines that it makes count."""
    shown, ply = _plain_move(rules, move)
    if strikes := rules.strikes(before, ply):
        return shown | {"strikes": [{"kind": one.kind, "points": one.points} for one in strikes]}
    return shown


@lru_cache(8192)
def _plain_move(rules: Ruleset, move: Move) -> tuple[MoveView, Ply]:
    """Every state of every game lists its legal moves, so they share their views."""
    shown: MoveView = {
        "notation": str(move),
        "origin": move.origin,
        "target": move.target,
        "removals": move.removals,
        "strikes": [],
    }
    return shown, rules.ply(move)


def show_result(outcome: Outcome | None) -> ResultView | None:
    """An outcome, if there is one."""
    return {"winner": outcome.winner, "reason": outcome.reason} if outcome else None


def show_board(board: Board, frames_from: int = 0) -> BoardView:
    """A board's positions from that ply on, and what may be played now."""
    rules, position = board.ruleset, board.state
    return {
        "variant": board.variant,
        "rules": board.rules,
        "frames_from": frames_from,
        "frames": [_frame(board, ply) for ply in range(frames_from, len(board.frames))],
        "legal": [show_move(rules, position, move) for move in board.legal_moves()],
        "protected": rules.geometry.names(rules.protected(position)),
        "result": show_result(board.outcome()),
    }


def _frame(board: Board, ply: int) -> FrameView:
    rules, frames = board.ruleset, board.frames
    position, move = frames[ply].position, frames[ply].move
    return {
        "move": show_move(rules, frames[ply - 1].position, move) if move else None,
        "position": format_position(rules.variant, position),
        "turn": position.turn,
        "pieces": {c: rules.geometry.names(position.points(c)) for c in OPPONENT},
        "marked": rules.geometry.names(position.marked),
        "hands": {c: position.hand(c) for c in OPPONENT},
        "lost": {c: frames[0].position.left(c) - position.left(c) for c in OPPONENT},
        "phase": {c: _phase(rules, position, c) for c in OPPONENT},
        "timed_out": frames[ply].timed_out,
        "from_hand": frames[ply - 1].position.other_hand - position.mover_hand if move else 0,
    }


def _phase(rules: Ruleset, position: Position, colour: Colour) -> Phase:
    if position.hand(colour):
        return "placing"
    to_move = position if colour == position.turn else rules.play(position, NO_PLY)
    return "flying" if rules.flies(to_move) else "moving"
