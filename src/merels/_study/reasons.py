"""Why a move was a mistake, said only as far as its two lines bear it out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .._rules import PASS, Board, Move, played
from .motifs import ENDINGS, NEAR, Motif, features, find_motifs, lead
from .values import Exact, Worth, winning_moves

Stance = Literal["allows", "misses", "finds"]
_OPENING = 3
"""How many plies are quoted of a line whose point is too far off to spell it all out."""
_WITHOUT_POINT = ("timeout", "removal", "repetition-ahead", "limit-ahead", "turning", "plain")
"""The kinds that one sentence tells. The last is for a mistake with no reason found."""


class Reason(NamedTuple):
    """What a move allows in its refutation, misses of the better line, or finds in a puzzle."""

    stance: Stance
    kind: str
    """A motif's kind, a draw rule that ends the line, or one of `_WITHOUT_POINT`."""
    line: tuple[Move, ...]
    """Every move from the position before the mistake, up to the one that shows the point."""
    sequel: int = 0
    """How many more plies the line needs until the point pays off."""
    strikes: tuple[str, ...] = ()
    points: tuple[str, ...] = ()

    @property
    def move(self) -> Move:
        """The move that shows the point."""
        return self.line[-1]

    @property
    def moves(self) -> int:
        """Which move of its side in the line that is, counted from 1."""
        return winning_moves(len(self.line))

    @property
    def far(self) -> bool:
        """Whether the point lies too deep to be followed in the head."""
        return len(self.line) > NEAR

    @property
    def quoted(self) -> tuple[Move, ...]:
        """The moves that the sentence gives as leading up to the point."""
        if self.far:
            return self.line[:_OPENING]
        return self.line[:-1] if self.kind in ("capture", "double-mill") else self.line

    @property
    def point(self) -> str | None:
        """The name in the catalogues of the sentence that follows the line to its point."""
        if self.kind in _WITHOUT_POINT:
            return None
        return f"{'far' if self.far else 'near' if self.quoted else 'now'}.{self.kind}"


def explain(
    board: Board,
    move: Move,
    refutation: Sequence[Move],
    better: Sequence[Move],
    kept: Worth,
    left: Worth,
) -> Reason:
    """The reason against a move, which `left` a worse value than the better line `kept`.

    The refutation follows the move, and the better line replaces it.
    """
    after, worse, instead = played(board, move), (move, *refutation), (better[0],)
    loses = left.value == "loss"
    if move == PASS:
        return Reason("misses", "timeout", instead)
    for line in (worse[:1], worse[:2]):
        outcome = played(board, *line).outcome()
        if outcome and outcome.reason in ("repetition", "quiet-limit"):
            return Reason("allows", outcome.reason, line)
    if ahead := _draw_ahead(left):
        return Reason("allows", ahead, worse[:1])
    if ahead := _draw_ahead(kept):
        return Reason("misses", ahead, instead)
    if move.removals and move.step == better[0].step:
        return Reason("misses", "removal", instead, points=better[0].removals)

    def differs(reason: Reason) -> bool:
        """A motif explains nothing if the other line has come to the same by then."""
        plies = len(reason.line)
        if _holds_of_both(board, reason, better if reason.stance == "allows" else worse):
            return False
        if reason.kind == "squeeze":
            ends = [played(board, *line[:plies]) for line in (worse, better)]
            cramped, free = ends if reason.stance == "allows" else ends[::-1]
            roomier = len(free.legal_moves()) > len(cramped.legal_moves())
            return cramped.turn == free.turn and roomier
        ends = [played(board, *line[: plies + reason.sequel + 1]) for line in (worse, better)]
        if not reason.strikes or (ends[0].outcome() is None) != (ends[1].outcome() is None):
            return True
        return lead(ends[0].state, board.turn) < lead(ends[1].state, board.turn)

    def rank(reason: Reason) -> tuple[bool, bool, bool, bool, int]:
        """What can be followed, explains the result, is more than a squeeze, ends, comes first."""
        ends = reason.kind in ENDINGS.values() and not reason.far
        beside = (reason.stance == "allows") != loses
        plies = len(reason.line) + reason.sequel
        return reason.far, beside, reason.kind == "squeeze", not ends, plies

    found = [_reason("allows", motif, worse, 1) for motif in find_motifs(after, refutation)]
    found += [_reason("misses", motif, better) for motif in find_motifs(board, better)]
    # A distant fork, zugzwang or double mill is told as the capture that it leads to.
    told = (r for r in found if not r.far or r.kind not in ("fork", "zugzwang", "double-mill"))
    if reason := min(filter(differs, told), key=rank, default=None):
        return reason
    if loses and refutation:
        return Reason("allows", "plain", worse[:2])
    return Reason("misses", "plain", instead)


def _draw_ahead(worth: Worth) -> str | None:
    """The kind of reason for a draw that a rule is sure to bring."""
    if not isinstance(worth, Exact) or not worth.rule or worth.limited:
        return None
    return "repetition-ahead" if worth.rule == "repetition" else "limit-ahead"


def _holds_of_both(board: Board, reason: Reason, other: Sequence[Move]) -> bool:
    """Whether what a reason says of its line could as well be said of the other one."""
    kind, plies, side = reason.kind, len(reason.line), int(reason.stance == "allows")
    if side and plies == 2:
        # The same answer may be open after the better move, though best play there goes elsewhere.
        faced, answer = played(board, other[0]), reason.move
        for reply in faced.legal_moves():
            same = reply.step == answer.step and len(reply.removals) >= len(answer.removals)
            if same and kind in features(faced, reply):
                return True
    if kind == "capture":
        # Captures in both lines are weighed by the count of pieces, and called "better".
        return not side and plies > 1 and bool(other[0].removals)
    turns = range(side, min(plies, len(other)), 2)
    return any(kind in features(played(board, *other[:at]), other[at]) for at in turns)


def explain_win(board: Board, line: Sequence[Move]) -> Reason | None:
    """The point of a winning line, such as a puzzle's."""
    motif = next(find_motifs(board, line, winning=True), None)
    return motif and _reason("finds", motif, line)


def _reason(stance: Stance, motif: Motif, line: Sequence[Move], skipped: int = 0) -> Reason:
    """`skipped` counts the moves of the line that came before those in which the motif is."""
    leading = tuple(line[: skipped + motif.ply + 1])
    sequel = motif.payoff - motif.ply
    return Reason(stance, motif.kind, leading, sequel, motif.strikes, motif.points)
