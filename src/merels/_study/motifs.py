"""The tactics in a line of play, read off its moves with the rules alone."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from .._rules import NO_PLY, OPPONENT, Board, Colour, Move, Position, Ruleset, played

NEAR = 9
"""So many plies can be followed in the head. An end within them says more than any capture."""
ENDINGS = {"blockade": "blockade", "mill": "first-mill"}
"""The motif that each of these outcomes is."""
_HEMMED_IN = 2
"""The most moves of a side that is called hemmed in. Its opponent has over twice as many."""


class Motif(NamedTuple):
    """Something that the side which begins a line achieves in it."""

    kind: str
    """blockade, first-mill, double-mill, fork, zugzwang, capture or squeeze."""
    ply: int
    """The index of the move that shows it."""
    payoff: int
    """The index of the move that gains by it."""
    strikes: tuple[str, ...] = ()
    """Each way in which that move captures: "mill", or the named captures."""
    points: tuple[str, ...] = ()
    """Where a fork threatens to capture, or which pieces of a squeezed side can still move."""


def lead(position: Position, colour: Colour) -> int:
    """How many more pieces a colour has than its opponent."""
    return position.left(colour) - position.left(OPPONENT[colour])


def find_motifs(board: Board, line: Sequence[Move], winning: bool = False) -> Iterator[Motif]:
    """What the side to move achieves in a line, the most telling first.

    A capture on the last move has no answer to be weighed against, so it counts only if it ends
    the game, or the line is known to be `winning`.
    """
    boards = list(accumulate(line, played, initial=board))
    outcome, ending = boards[-1].outcome(), []
    if line and outcome and outcome.winner == board.turn:
        winning = True
        if kind := ENDINGS.get(outcome.reason):
            ending.append(Motif(kind, len(line) - 1, len(line) - 1))
    gains = list(_gains(boards, line, winning))
    yield from ending + gains if len(line) <= NEAR else gains + ending
    yield from _squeezes(boards)


def features(board: Board, move: Move) -> set[str]:
    """The kinds of motif that one move has on its face, whatever comes of them."""
    rules, faced = board.ruleset, played(board, move)
    threatened = _threats(rules, faced.state)
    shown = {
        "capture": bool(move.removals),
        "double-mill": bool(move.removals) and _swings(rules, board.state, move),
        "fork": len(threatened) > 1,
        "zugzwang": not faced.outcome() and _must_give_way(faced),
        "squeeze": _is_hemmed_in(faced),
    }
    return {kind for kind, holds in shown.items() if holds}


def _is_hemmed_in(board: Board) -> bool:
    rules, moves = board.ruleset, board.legal_moves()
    if board.hand(board.turn) or any(move.removals for move in moves):
        return False
    rival = len(rules.plies(rules.play(board.state, NO_PLY)))
    return 0 < len(moves) <= _HEMMED_IN and rival > 2 * len(moves)


def _squeezes(boards: list[Board]) -> Iterator[Motif]:
    for at in range(0, len(boards) - 1, 2):
        if _is_hemmed_in(faced := boards[at + 1]):
            free = tuple(sorted({move.origin for move in faced.legal_moves() if move.origin}))
            yield Motif("squeeze", at, at, points=free)


def _gains(boards: list[Board], line: Sequence[Move], winning: bool) -> Iterator[Motif]:
    rules, colour = boards[0].ruleset, boards[0].turn

    def nets(at: int) -> bool:
        """Whether the side that makes a move is further ahead even after the answer."""
        if at + 1 == len(line):
            return winning
        return lead(boards[at + 2].state, colour) > lead(boards[0].state, colour)

    captures = [at for at in range(0, len(line), 2) if line[at].removals and nets(at)]
    for at in captures:
        if _swings(rules, boards[at].state, line[at]):
            yield Motif("double-mill", at, at, ("mill",))
            break
    for at in captures:
        ply = rules.ply(line[at])
        strikes = tuple(dict.fromkeys(one.kind for one in rules.strikes(boards[at].state, ply)))
        if at and not line[at - 2].removals:
            faced = boards[at - 1]
            threatened = _threats(rules, faced.state)
            if len(threatened) > 1 and ply.target in threatened:
                yield Motif("fork", at - 2, at, strikes, rules.geometry.names(sum(threatened)))
            elif not threatened and _must_give_way(faced):
                yield Motif("zugzwang", at - 2, at, strikes)
        yield Motif("capture", at, at, strikes)


def _threats(rules: Ruleset, position: Position) -> set[int]:
    """The points on which the side that just moved could capture, if it moved again."""
    return {ply.target for ply in rules.plies(rules.play(position, NO_PLY)) if ply.removed}


def _must_give_way(board: Board) -> bool:
    answers = (played(board, move).legal_moves() for move in board.legal_moves())
    return all(any(move.removals for move in moves) for moves in answers)


def _swings(rules: Ruleset, position: Position, move: Move) -> bool:
    """Whether a slide closes one mill by opening another, which the way back closes again."""
    origin, target, _ = rules.ply(move)
    return (
        not rules.bar_reforming
        and bool(origin and rules.geometry.neighbours[origin] & target)
        and bool(rules.mills_at(position.mover, origin))
    )
