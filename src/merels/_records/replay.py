"""Plays written moves on a board, and hangs the notes on them."""

import re
from collections.abc import Iterator

from .._rules import Board, MerelsError, Move
from .errors import MAX_PLIES, RecordError, refuse
from .model import GameRecord, Turn, move_number, next_ply
from .movetext import Written, join

_HALF_MADE = "closes a mill, but its removal is not given."


def play(board: Board, line: list[Written]) -> tuple[list[Turn], str]:
    """Check a line and its variations. The board is left at the line's end, or at its fault.

    A last move that lacks its removal becomes a comment, which is returned if no turn can hold it.
    """
    turns: list[Turn] = []
    for written in line:
        try:
            move = _legal(board, written)
        except RecordError as error:
            if error.code != "removal-missing" or not written.last or written.variations:
                raise
            note = join([written.before, f"{error.move} {written.text} {_HALF_MADE}"])
            note = join([note, *written.comments])
            if not turns:
                return turns, note
            turns[-1].comment = join([turns[-1].comment, note])
            break
        turn = Turn(move, join(written.comments), written.before, written.nags, written.clock)
        for variation in written.variations:
            others, note = play(board, variation)
            turn.comment = join([turn.comment, note])
            turn.variations += [others] if others else []
            for _ in others:
                board.pop()
        board.push(move)
        turns.append(turn)
    return turns, ""


def half_made(record: GameRecord) -> Iterator[str]:
    """The notes that `play` has left on the main line."""
    for comment in (record.comment, *(turn.comment for turn in record.turns)):
        yield from re.findall(rf"\b[0-9]{{1,4}}\.{{1,3}} [a-z0-9-]{{2,5}} {_HALF_MADE}", comment)


def _cut_short(board: Board, text: str) -> Move:
    """A last move. Sanmill leaves out a double mill's second removal if the first wins the game."""
    try:
        return board.parse_move(text)
    except MerelsError as error:
        if error.code != "removal-count":
            raise
        rules, begun = board.ruleset, Move.parse(text)
        if rules.decided(rules.play(board.state, rules.ply(begun))):
            for move in board.legal_moves():
                if move.step == begun.step and set(begun.removals) < set(move.removals):
                    return move
        raise


def _legal(board: Board, written: Written) -> Move:
    try:
        if len(board.frames) > MAX_PLIES:
            raise refuse("game-too-long", most=MAX_PLIES)
        return _cut_short(board, written.text) if written.last else board.parse_move(written.text)
    except MerelsError as error:
        number = move_number(next_ply(board))
        raise RecordError.of(error).at(move=number, line=written.line) from None
