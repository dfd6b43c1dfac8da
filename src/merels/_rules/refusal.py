"""Why a move is not among the legal ones."""

from .errors import IllegalMoveError
from .move import PASS, Move
from .position import Position
from .ruleset import Ruleset

CAUSES = {
    "game-over": "the game is over",
    "no-pass": "a side that can move may not pass",
    "must-pass": "the only legal move is pass",
    "must-remove": "this turn only removes a piece, as in {example}",
    "from-hand": "its mill takes a piece from the hand, so it names no removal",
    "unknown-point": "there is no point {point} on this board",
    "empty-hand": "no pieces are left to place",
    "must-place": "the pieces in hand must be placed first",
    "not-your-piece": "the side to move has no piece on {point}",
    "occupied": "{point} is occupied",
    "marked": "{point} is blocked by a marked piece until all pieces are placed",
    "not-adjacent": "{point} is not a neighbour of {origin}",
    "reformed-mill": "the mill just left cannot be closed again at once",
    "wrong-captures": "it captures {captured}",
    "no-capture": "it captures nothing",
    "no-mill": "it closes no mill that removes a piece",
    "not-enemy-piece": "there is no enemy piece on {point}",
    "removal-missing": "it closes a mill, so it must remove a piece, as in {example}",
    "removal-count": "it must remove {count} of the enemy's pieces",
    "protected": "the piece on {point} is protected by its mill",
}


def refuse(move: Move, code: str, **details: str | int) -> IllegalMoveError:
    """The error for a move, with one of the `CAUSES`."""
    message = f"illegal move {move}: {CAUSES[code].format(**details)}"
    return IllegalMoveError(code, message, move=str(move), **details)


def diagnose(rules: Ruleset, position: Position, move: Move, legal: list[Move]) -> IllegalMoveError:
    """The first thing wrong with an illegal move, in the order in which a player makes it."""
    bit = rules.geometry.bit
    if legal == [PASS]:
        return refuse(move, "must-pass")
    if move == PASS:
        return refuse(move, "no-pass")
    for point in (move.origin, move.target, *move.removals):
        if point is not None and point not in bit:
            return refuse(move, "unknown-point", point=point)
    alike = [other for other in legal if other.step == move.step]
    if alike:
        return _wrong_removals(rules, position, move, alike)
    if legal[0].target is None:
        return refuse(move, "must-remove", example=str(legal[0]))
    if move.target is None:
        return refuse(move, "no-mill")
    if move.origin is None:
        if not position.mover_hand:
            return refuse(move, "empty-hand")
    elif position.mover_hand and not rules.variant.slide_while_placing:
        return refuse(move, "must-place")
    elif not bit[move.origin] & position.mover:
        return refuse(move, "not-your-piece", point=move.origin)
    if bit[move.target] & position.marked:
        return refuse(move, "marked", point=move.target)
    if move.origin is None or bit[move.target] & (position.mover | position.other):
        return refuse(move, "occupied", point=move.target)
    if bit[move.origin] | bit[move.target] == position.mover_barred:
        return refuse(move, "reformed-mill")
    return refuse(move, "not-adjacent", point=move.target, origin=move.origin)


def _wrong_removals(
    rules: Ruleset, position: Position, move: Move, alike: list[Move]
) -> IllegalMoveError:
    due = alike[0].removals
    if not rules.chooses_removals:
        if not due:
            return refuse(move, "no-capture")
        return refuse(move, "wrong-captures", captured=", ".join(due))
    if not due:
        return refuse(
            move, "from-hand" if rules.takes(position, rules.ply(alike[0])) else "no-mill"
        )
    if not move.removals:
        return refuse(move, "removal-missing", example=str(alike[0]))
    bit = rules.geometry.bit
    for point in move.removals:
        if not bit[point] & position.other:
            return refuse(move, "not-enemy-piece", point=point)
    if not len(due) == len(move.removals) == len(set(move.removals)):
        return refuse(move, "removal-count", count=len(due))
    safe = rules.in_mills(position.other)
    return refuse(move, "protected", point=next(p for p in move.removals if bit[p] & safe))
