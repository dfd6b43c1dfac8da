"""Checks move numbers, which show a move or a line that was left out."""

from typing import NamedTuple

from .errors import refuse
from .movetext import Written


class _Count(NamedTuple):
    """One way to number a game: `step` plies to a number, of which the first ply is `offset` in."""

    first: int
    step: int
    offset: int = 0

    def fits(self, ply: int, move: Written, before: Written | None) -> bool:
        number, second = divmod(ply + self.offset, self.step)
        if move.number is None:
            # A list that repeats White's number for Black leaves no move without one.
            each_numbered = before and before.number is not None and not (second or before.dotted)
            return before is None or (self.step > 1 and not each_numbered)
        if move.number != self.first + number:
            return False
        if self.step == 1:
            return True
        repeated = before is None or before.number == move.number
        return (move.dotted or repeated) if second else not move.dotted

    def after(self, move: Written) -> "_Count":
        """A list that numbers every ply may give a removal a number too."""
        return self._replace(first=self.first + move.extra_numbers) if self.step == 1 else self


def check_numbers(line: list[Written], *, black_begins: bool, set_up: bool) -> None:
    """Refuse a game whose numbers count neither its pairs of moves nor its plies.

    A game from a `set_up` position may begin at any number.
    """
    counts = [_Count(1, 2), _Count(1, 1), *([_Count(1, 2, 1)] if black_begins else [])]
    ply, number = next(((i, m.number) for i, m in enumerate(line) if m.number is not None), (0, 1))
    if set_up or number == 0:
        counts = [c._replace(first=number - (ply + c.offset) // c.step) for c in counts]
    if line and line[0].dotted and not black_begins:
        counts = []
    _check(line, 0, counts)


def _check(line: list[Written], first: int, counts: list[_Count]) -> None:
    before = None
    for ply, move in enumerate(line, first):
        counts = [count for count in counts if count.fits(ply, move, before)]
        if not counts:
            raise refuse("wrong-number", text=move.shown()).at(line=move.line)
        for variation in move.variations:
            _check(variation, ply, counts)
        if move.extra_numbers:
            counts = [count.after(move) for count in counts]
        before = move
