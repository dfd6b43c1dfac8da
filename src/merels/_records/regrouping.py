"""Finds the turns of a game in which a turn may only remove a piece, or must be a pass.

Other programs join such a removal to the move before it, and leave such a pass out.
"""

import re
from collections import deque
from dataclasses import replace

from .._rules import PASS, Board, Ruleset
from .movetext import REMOVAL, Written


def has_stepless_turns(rules: Ruleset) -> bool:
    """Whether the rules can demand a turn that moves no piece."""
    return bool(rules.full_board_removals or rules.second_slides_first or rules.blocked_passes)


def regroup(board: Board, line: list[Written]) -> list[Written]:
    """A line that was gathered `apart`, as whole turns. From a fault on, it is left as it is."""
    board, turns, waiting = board.copy(), list[Written](), deque(line)
    while waiting:
        turn = waiting.popleft()
        if board.legal_moves() == [PASS] and turn.text != str(PASS):
            turns.append(Written(str(board.push(PASS)), turn.line))
        while waiting and re.match(REMOVAL, waiting[0].text):
            if board.is_legal(turn.text) and not _goes_on(board, turn.text + waiting[0].text):
                break
            turn = _joined(turn, waiting.popleft())
        turns.append(replace(turn, variations=[regroup(board, one) for one in turn.variations]))
        if not board.is_legal(turn.text):
            break
        board.push(turn.text)
    return [*turns, *waiting]


def _goes_on(board: Board, text: str) -> bool:
    """Whether the text is more of one legal move. Liuziqi's captures may be left out or not."""
    return any(str(move).startswith(text) for move in board.legal_moves())


def _joined(step: Written, removal: Written) -> Written:
    instead = [
        [replace(first, text=step.text * bool(re.match(REMOVAL, first.text)) + first.text), *rest]
        for first, *rest in removal.variations
    ]
    return replace(
        step,
        text=step.text + removal.text,
        comments=step.comments + removal.comments,
        nags=step.nags + removal.nags,
        clock=step.clock if removal.clock is None else removal.clock,
        variations=step.variations + instead,
        extra_numbers=step.extra_numbers + (removal.number is not None),
        last=removal.last,
    )
