"""What the two rule families share: a variant with its rule keys settled."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import NamedTuple

from .errors import InvalidPositionError
from .keys import FIRST_KEYS, KEYS
from .move import NO_PLY, Move, Ply
from .position import OPPONENT, PASS_DUE, REMOVAL_DUE, Colour, Position, arrange
from .variants import Variant

ENDING = 3
"""With so few pieces on either side, `ending-limit` counts."""

Shapes = Mapping[int, Mapping[int, Mapping[tuple[int, int], str]]]
"""By target and line: the friends and enemies on the line that make each capture."""


class Outcome(NamedTuple):
    """How a game ended. `winner` is None for a draw."""

    winner: Colour | None
    reason: str


class Strike(NamedTuple):
    """Points in a row that a move made count: a "mill", or one of the named captures."""

    kind: str
    points: tuple[str, ...]


class Ruleset(ABC):
    """The rules of one game as functions of a position. Draws by history belong to `Board`."""

    chooses_removals: bool
    """Whether the mover picks the pieces that a move takes. If not, they follow from its step."""
    most_removed: int
    """The most pieces that one move can take."""
    flying_pieces = 0
    """With at most how many pieces a side flies, or 0 if it never does."""
    removal_per_mill = False
    full_board_draws = False
    full_board_removals = 0
    """How many turns in a row only remove a piece, once the board is full."""
    protects_mills = False
    """Whether a piece in a mill is safe while others are not."""
    shapes: Shapes = MappingProxyType({})
    lone_shapes: Shapes = MappingProxyType({})
    """Those by which a side's last piece captures."""
    drawing_pieces = 0
    """The game is drawn once neither side has more pieces than this."""
    marks = False
    """Whether a piece that is taken while placing blocks its point until all are placed."""
    bar_reforming = False
    """Whether a slide between two mills may not be reversed at once."""
    mills_count_once = False
    takes_from_hand = False
    second_slides_first = False

    def __init__(self, variant: Variant, values: Mapping[str, str]) -> None:
        self.variant = variant
        self.geometry = variant.geometry
        self.values = values
        self.timeout_passes = variant.timeout == "passes"
        """Whether running out of time passes the turn. If not, it loses."""
        self.blocked_passes = values["blocked"] == "passes"
        self.repetition = int(values["repetition"])
        self.quiet_limit = int(values["quiet-limit"])
        self.ending_limit = int(values.get("ending-limit", 0))
        self.fewest = variant.fewest
        """A side left with fewer pieces loses."""
        white, black = (self.geometry.mask(points.split()) for points in variant.setup)
        hands = (variant.pieces - points.bit_count() for points in (white, black))
        self.start = arrange(
            "white" if values["first"] == "white" else "black", white, black, *hands
        )
        points = self.geometry.name
        self._plain = {a: {b: Ply(a, b) for b in points} for a in (0, *points)}
        """By origin and target, the plies that take nothing. To find one beats making it."""
        self.move = cache(self._name)
        """A ply with its points named."""

    def __reduce__(self) -> tuple[object, ...]:
        # Another process may not know a user's own variant by its name.
        return type(self), (self.variant, dict(self.values))

    @property
    def changed(self) -> dict[str, str]:
        """The rule keys that differ from the variant's defaults."""
        defaults = self.variant.keys
        return {key: value for key, value in self.values.items() if value != defaults[key]}

    @property
    def stated(self) -> dict[str, str]:
        """The rule keys that game files and the names of tables hold.

        A later key is left out while it is off, so adding one changes no file and no name.
        """
        return {
            key: value
            for key, value in self.values.items()
            if key in FIRST_KEYS or key in self.changed or value != KEYS[key].default
        }

    @abstractmethod
    def steps(self, position: Position) -> list[Ply]:
        """The moves of a position, not asking whether the game is already decided."""

    @abstractmethod
    def strikes(self, position: Position, ply: Ply) -> list[Strike]:
        """The mills that a move closes, or the lines on which it captures."""

    def mills_at(self, pieces: int, point: int) -> list[int]:
        """The mills of these pieces that run through a point."""
        return []

    def in_mills(self, pieces: int) -> int:
        """Those of the pieces that stand in a mill."""
        return 0

    def protected(self, position: Position) -> int:
        """The waiting side's pieces that the mover may not choose to remove."""
        return 0

    def flies(self, position: Position) -> bool:
        """Whether the side to move, if it may move a piece at all, may move it anywhere."""
        return False

    def counts_down(self, position: Position) -> bool:
        """Whether `ending-limit` is on, and counts the plies that are played from here."""
        return self.ending_limit > 0 and min(map(position.left, OPPONENT)) == ENDING

    def check(self, position: Position) -> None:
        """Refuse a position that fits the board, but not these rules."""
        if all(position.left(colour) < self.fewest for colour in OPPONENT):
            message = f"too few pieces: both sides have fewer than {self.fewest}"
            raise InvalidPositionError("too-few-pieces", message, fewest=self.fewest)
        if position.marked and not (self.marks and position.mover_hand + position.other_hand):
            message = "points are marked only with placing-mill=marks, while pieces are in hand"
            raise InvalidPositionError("no-marks", message)
        owed = {PASS_DUE: self.second_slides_first, REMOVAL_DUE: self.full_board_removals == 2}
        if position.due and (position.mover_hand + position.other_hand or not owed[position.due]):
            message = ":P needs first-slide=second, :R needs full-board=both-remove, and both H0,0"
            raise InvalidPositionError("nothing-due", message)

    def decided(self, position: Position) -> Outcome | None:
        """The result that the pieces show without a look at the moves."""
        if position.mover.bit_count() + position.mover_hand < self.fewest:
            return Outcome(OPPONENT[position.turn], "too-few-pieces")
        if position.other.bit_count() + position.other_hand < self.fewest:
            return Outcome(position.turn, "too-few-pieces")
        return None

    def plies(self, position: Position) -> list[Ply]:
        """The legal moves of a position."""
        if self.decided(position):
            return []
        return self.steps(position) or ([NO_PLY] if self._passes(position) else [])

    def outcome(self, position: Position) -> Outcome | None:
        """The result, if the position alone ends the game."""
        outcome = self.decided(position)
        if outcome or self.plies(position):
            return outcome
        if self.blocked_passes and position.taken != self.geometry.everything:
            return Outcome(None, "deadlock")
        return Outcome(OPPONENT[position.turn], "blockade")

    def _passes(self, position: Position) -> bool:
        """Whether a blocked side passes. It does not if nobody could ever move again."""
        if not self.blocked_passes:
            return False
        unbarred = Position(*position[:5], marked=position.marked)
        return bool(self.steps(unbarred) or self.steps(self.play(unbarred, NO_PLY)))

    def takes(self, position: Position, ply: Ply) -> int:
        """How many pieces a move takes, from the board and from the hand."""
        return ply.removed.bit_count()

    def play(self, position: Position, ply: Ply) -> Position:
        """The position after a legal move, or after `NO_PLY`."""
        origin, target, removed = ply
        return Position(
            position.other ^ removed,
            position.mover ^ origin ^ target,
            position.other_hand,
            position.mover_hand - (target and not origin),
            OPPONENT[position.turn],
        )

    def _name(self, ply: Ply) -> Move:
        name = self.geometry.name
        return Move(name.get(ply.origin), name.get(ply.target), self.geometry.names(ply.removed))

    def ply(self, move: Move) -> Ply:
        """A move's points as sets. They must be on this board."""
        bit = self.geometry.bit
        origin, target = bit.get(move.origin or "", 0), bit.get(move.target or "", 0)
        return Ply(origin, target, self.geometry.mask(move.removals))

    def perft(self, position: Position, depth: int) -> int:
        """How many move sequences of that length start here."""
        if depth == 0:
            return 1
        plies = self.plies(position)
        if depth == 1:
            return len(plies)
        return sum(self.perft(self.play(position, ply), depth - 1) for ply in plies)
