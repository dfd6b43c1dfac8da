"""The mill family: place, slide or fly, and remove a piece for three in a row."""

from collections.abc import Mapping

from .geometry import singles
from .move import NO_PLY, Ply
from .position import OPPONENT, PASS_DUE, REMOVAL_DUE, Position
from .ruleset import Outcome, Ruleset, Strike
from .variants import Variant

_FULL_BOARD_REMOVALS = {"mover-removes": 1, "both-remove": 2}


class MillRules(Ruleset):
    """Nine Men's Morris and its kin."""

    chooses_removals = True

    def __init__(self, variant: Variant, values: Mapping[str, str]) -> None:
        super().__init__(variant, values)
        self.flying = values["flying"] == "yes"
        self.flying_pieces = int(values.get("flying-pieces", 3)) if self.flying else 0
        self.remove_from_mills = values.get("remove-from-mills") == "yes"
        self.protects_mills = not self.remove_from_mills
        self.removal_per_mill = values.get("removals") == "per-mill"
        self.bar_reforming = values.get("reform-mill") == "no"
        self.full_board_draws = values.get("full-board") == "draw"
        self.full_board_removals = _FULL_BOARD_REMOVALS.get(values.get("full-board", ""), 0)
        self.marks = values.get("placing-mill") == "marks"
        self.takes_from_hand = values.get("placing-mill") == "from-hand"
        self.mills_count_once = values.get("mill-counts") == "once"
        self.second_slides_first = values.get("first-slide") == "second"
        self._lines = {
            self.geometry.mask(line): 1 << number for number, line in enumerate(self.geometry.lines)
        }
        self._mills_at = {
            point: [mill for mill in self.geometry.mills if mill & point]
            for point in self.geometry.name
        }
        at_once = max(map(len, self._mills_at.values())) if self.removal_per_mill else 1
        self.most_removed = 0 if variant.first_mill_wins else at_once

    def mills_at(self, pieces: int, point: int) -> list[int]:
        return [mill for mill in self._mills_at[point] if pieces & mill == mill]

    def in_mills(self, pieces: int) -> int:
        found = 0
        for mill in self.geometry.mills:
            if pieces & mill == mill:
                found |= mill
        return found

    def removable(self, pieces: int) -> int:
        """Those of the pieces that an enemy mill may remove."""
        if self.remove_from_mills:
            return pieces
        return pieces & ~self.in_mills(pieces) or pieces

    def protected(self, position: Position) -> int:
        return position.other & ~self.removable(position.other)

    def flies(self, position: Position) -> bool:
        return position.left(position.turn) <= self.flying_pieces

    def steps(self, position: Position) -> list[Ply]:
        mover = position.mover
        empty = self.geometry.everything & ~position.taken
        if position.due == PASS_DUE:
            return [NO_PLY]
        if position.due == REMOVAL_DUE or (self.full_board_removals and not empty):
            return [Ply(0, 0, piece) for piece in singles(self.removable(position.other))]
        reach = [(0, empty)] if position.mover_hand else []
        if not position.mover_hand or self.variant.slide_while_placing:
            flies, near = self.flies(position), self.geometry.neighbours
            reach += [(piece, empty if flies else empty & near[piece]) for piece in singles(mover)]
        plies: list[Ply] = []
        for origin, targets in reach:
            plain = self._plain[origin]
            for target in singles(targets):
                after = mover ^ origin | target
                closes = False
                for mill in self._mills_at[target]:
                    if after & mill == mill:
                        closes = True
                if not closes or self.variant.first_mill_wins:
                    plies.append(plain[target])
                elif origin | target != position.mover_barred:
                    _, count = self._earned(position, plain[target])
                    plies += [Ply(origin, target, r) for r in self._removals(position.other, count)]
        return plies

    def _counting(self, position: Position, ply: Ply) -> list[int]:
        """The mills that a move closes, but for those that have been used up."""
        origin, target, _ = ply
        closed = self.mills_at(position.mover ^ origin | target, target) if target else []
        return [mill for mill in closed if not self._lines[mill] & position.mover_spent]

    def _earned(self, position: Position, ply: Ply) -> tuple[int, int]:
        """How many pieces a move's mills take from the enemy's hand, and from the board."""
        count = min(len(self._counting(position, ply)), self.most_removed)
        placing = self.takes_from_hand and position.mover_hand
        from_hand = min(count, position.other_hand) if placing else 0
        return from_hand, count - from_hand

    def takes(self, position: Position, ply: Ply) -> int:
        from_hand = self._earned(position, ply)[0] if self.takes_from_hand else 0
        return from_hand + ply.removed.bit_count()

    def _removals(self, pieces: int, count: int) -> list[int]:
        """The sets that `count` removals can take, protection being judged anew for each."""
        if not count or not pieces:
            return [0]
        firsts = singles(self.removable(pieces))
        if count == 1:
            return list(firsts)
        return sorted({a | b for a in firsts for b in self._removals(pieces ^ a, count - 1)})

    def strikes(self, position: Position, ply: Ply) -> list[Strike]:
        return [Strike("mill", self.geometry.names(mill)) for mill in self._counting(position, ply)]

    def decided(self, position: Position) -> Outcome | None:
        if self.variant.first_mill_wins:
            for colour in OPPONENT:
                if self.in_mills(position.points(colour)):
                    return Outcome(colour, "mill")
        if self.full_board_draws and position.mover | position.other == self.geometry.everything:
            return Outcome(None, "full-board")
        return super().decided(position)

    def play(self, position: Position, ply: Ply) -> Position:
        after = super().play(position, ply)
        origin, target, removed = ply
        if self.takes_from_hand:
            after = after._replace(mover_hand=after.mover_hand - self._earned(position, ply)[0])
        if self.marks and (after.mover_hand or after.other_hand):
            after = after._replace(marked=position.marked | removed)
        if self.bar_reforming:
            swung = origin & self.in_mills(position.mover) and target & self.in_mills(after.other)
            barred = origin | target if swung else 0
            after = after._replace(mover_barred=position.other_barred, other_barred=barred)
        if self.mills_count_once:
            closed = self._counting(position, ply)
            spent = position.mover_spent + sum(self._lines[mill] for mill in closed)
            after = after._replace(mover_spent=position.other_spent, other_spent=spent)
        if self.second_slides_first and target and not origin and self._sits_out(after):
            after = after._replace(due=PASS_DUE)
        if self.full_board_removals == 2 and removed and not (target or position.due):
            after = after._replace(due=REMOVAL_DUE)
        return after

    def _sits_out(self, placed: Position) -> bool:
        """Whether a placement was the last, so that the turn goes back to whoever made it.

        A full board overrules that, unless it is the side to move that removes.
        """
        overruled = placed.taken == self.geometry.everything and self.full_board_removals != 1
        return not (placed.mover_hand or placed.other_hand or overruled)
