"""What follows when a clock keeps passing the turn.

`timeouts` tells for each ply whether the clock made it. A pass that the rules force is no timeout.
"""

from collections.abc import Sequence

from .._rules import Colour, Outcome

_IN_A_ROW = 3


def both_idle(timeouts: Sequence[bool]) -> bool:
    """Whether the last ply completes a run of three passes by each side, or another such run."""
    run = next((n for n, late in enumerate(reversed(timeouts)) if not late), len(timeouts))
    return run > 0 and run % (2 * _IN_A_ROW) == 0


def next_pass_loses(timeouts: Sequence[bool], wait: int) -> bool:
    """Whether a pass loses online when it follows `wait` plies, whatever those are."""
    verdict = online_verdict([*timeouts[-2 * _IN_A_ROW :], *[True] * (wait + 1)], "white")
    return verdict is not None and verdict.winner is not None


def online_verdict(timeouts: Sequence[bool], turn: Colour) -> Outcome | None:
    """How an online game ends on the pass just made, if it does. `turn` is now to move."""
    if both_idle(timeouts):
        return Outcome(None, "abandoned")
    recent = timeouts[1 - 2 * _IN_A_ROW :]
    own, between = recent[::2], recent[1::2]
    if sum(own) == _IN_A_ROW and not all(between):
        return Outcome(turn, "passes")
    return None
