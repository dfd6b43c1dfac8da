"""The opening, the middle game and the ending, in every game of the family."""

from typing import Literal

from .._rules import OPPONENT, Board

Phase = Literal["opening", "middle", "ending"]
_OPENING_PLIES = 8
"""For a game whose pieces begin on the board."""


def phase_of(board: Board) -> Phase:
    """The opening lasts while pieces are placed, and the ending begins two captures from a loss."""
    position, start = board.state, board.ruleset.start
    if position.mover_hand:
        return "opening"
    if min(map(position.left, OPPONENT)) <= board.ruleset.variant.fewest + 1:
        return "ending"
    early = board.frames[0].position == start and len(board.moves) < _OPENING_PLIES
    return "opening" if early else "middle"
