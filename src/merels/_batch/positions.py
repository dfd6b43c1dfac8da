"""Positions as arrays, and their values from the solved tables."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._kernels import layout as at
from .._rules import (
    Board,
    Colour,
    InvalidPositionError,
    Position,
    Ruleset,
    arrange,
    find_ruleset,
    format_position,
)
from .._tables import UNCOVERED, ensure_small, open_tables

Words = NDArray[np.int64]
WHITE, BLACK, MARKED = 1, -1, 2
_PAST = 5
"""Where a position's past begins in a row."""


class Positions:
    """Positions of one game. 1 stands for White, -1 for Black and 0 for an empty point.

    Under `placing-mill=marks`, 2 stands for a marked piece.

    `pieces` has a row for each position and a column for each of `points`. `hands` has White's and
    Black's unused pieces, and `turn` the side to move. These two may be given once for all rows.
    """

    def __init__(
        self,
        variant: str,
        pieces: ArrayLike,
        hands: ArrayLike = (0, 0),
        turn: ArrayLike = WHITE,
        rules: Mapping[str, object] | None = None,
    ) -> None:
        self.ruleset = find_ruleset(variant, rules)
        self.variant = self.ruleset.variant.name
        self.rules = {**self.ruleset.values, **self.ruleset.variant.defining}
        self.points = self.ruleset.geometry.points
        given = np.asarray(pieces)
        if given.ndim != 2 or given.shape[1] != len(self.points):
            raise _refuse(f"pieces must have the shape (N, {len(self.points)}), not {given.shape}")
        most = self.ruleset.variant.pieces
        signs = (BLACK, 0, WHITE, *[MARKED] * self.ruleset.marks)
        self.pieces = _checked("pieces", given, given.shape, signs)
        self.hands = _checked("hands", hands, (len(given), 2), range(most + 1))
        self.turn = _checked("turn", turn, (len(given),), (BLACK, WHITE))
        self.due = np.zeros(len(given), np.int8)
        """Not 0 where a position that was played to owes a pass or a removal: see `Position`."""
        self._check_counts()

    def _check_counts(self) -> None:
        variant = self.ruleset.variant
        standing = np.column_stack([(self.pieces == side).sum(axis=1) for side in (WHITE, BLACK)])
        left, marked = standing + self.hands, (self.pieces == MARKED).sum(axis=1)
        wrong = (left.max(axis=1) > variant.pieces) | (left.max(axis=1) < self.ruleset.fewest)
        wrong |= marked > (2 * variant.pieces - left.sum(axis=1)) * self.hands.any(axis=1)
        wrong |= self.hands.any(axis=1) & (not variant.has_hands)
        if wrong.any():
            # The rules library has the words for it.
            row = int(wrong.argmax())
            try:
                self.board(row)
            except InvalidPositionError as error:
                raise _refuse(f"position {row}: {error}") from None

    @classmethod
    def from_boards(cls, boards: Iterable[Board]) -> "Positions":
        """The present positions of boards that have one variant and the same rules."""
        found = [(board.ruleset, board.state) for board in boards]
        if len({(rules.variant, *rules.values.items()) for rules, _ in found}) != 1:
            raise _refuse("give at least one board, and all of one variant with the same rules")
        return unpack(found[0][0], np.array([row_of(position) for _, position in found]))

    def __len__(self) -> int:
        return len(self.pieces)

    def __getitem__(self, rows: ArrayLike | slice) -> "Positions":
        """Some of the positions: by a mask, a list of rows or a slice."""
        try:
            chosen = np.arange(len(self))[rows]  # type: ignore[index]
        except IndexError as error:
            raise _refuse(f"these are not rows of {len(self)} positions: {error}") from None
        if chosen.ndim != 1:
            raise _refuse("give a mask, a list of rows or a slice; `board(row)` gives one position")
        fields = self.pieces[chosen], self.hands[chosen], self.turn[chosen]
        some = Positions(self.variant, *fields, self.rules)
        some.due = self.due[chosen]
        return some

    def __repr__(self) -> str:
        return f"<{len(self)} positions of {self.variant}>"

    def board(self, row: int) -> Board:
        """A new board that starts from one of the positions."""
        white, black, marked = (int(_sets(self.pieces[row] == s)) for s in (WHITE, BLACK, MARKED))
        white_hand, black_hand = self.hands[row].tolist()
        turn: Colour = "white" if self.turn[row] == WHITE else "black"
        position = arrange(turn, white, black, white_hand, black_hand, marked)
        position = position._replace(due=int(self.due[row]))
        return Board(self.variant, format_position(self.ruleset.variant, position), self.rules)


def _refuse(message: str) -> InvalidPositionError:
    return InvalidPositionError("bad-batch", message)


def _checked(
    name: str, given: ArrayLike, shape: tuple[int, ...], allowed: Iterable[int]
) -> NDArray[np.int8]:
    try:
        array = np.broadcast_to(given, shape)
    except ValueError:
        raise _refuse(f"{name} must fit the shape {shape}") from None
    if not np.isin(array, values := list(allowed)).all():
        raise _refuse(f"{name} may hold only {', '.join(map(str, values))}")
    kept = array.astype(np.int8)
    kept.flags.writeable = False
    return kept


def _sets(members: NDArray[np.bool_]) -> Words:
    octets = np.packbits(members, axis=-1, bitorder="little")
    sets: Words = octets @ (1 << 8 * np.arange(octets.shape[-1]))
    return sets


def row_of(position: Position) -> tuple[int, ...]:
    """A position as a row of `pack`."""
    turn = WHITE if position.turn == "white" else BLACK
    return *position.pieces, turn, *position.past


def pack(positions: Positions) -> Words:
    """A row for each position, with the fields of the rules library's `Position`."""
    turn = positions.turn
    relative = positions.pieces * turn[:, None]
    hands = np.where(turn[:, None] == WHITE, positions.hands, positions.hands[:, ::-1])
    past = np.zeros((len(turn), at.PAST_WORDS), np.int64)
    past[:, at.MARKED], past[:, at.DUE] = _sets(positions.pieces == MARKED), positions.due
    sides = _sets(relative == 1), _sets(relative == -1)
    return np.column_stack([*sides, hands, turn, past])


def unpack(rules: Ruleset, rows: Words) -> Positions:
    """Undo `pack`."""
    sets = rows[:, [0, 1, _PAST + at.MARKED]]
    octets = sets.astype("<u4", order="C").view(np.uint8).reshape(len(rows), 3, 4)
    count = len(rules.geometry.points)
    members = np.unpackbits(octets, axis=2, count=count, bitorder="little").view(np.int8)
    turn = rows[:, 4].astype(np.int8)
    pieces = (members[:, 0] - members[:, 1]) * turn[:, None] + MARKED * members[:, 2]
    hands = np.where(turn[:, None] == WHITE, rows[:, 2:4], rows[:, 3:1:-1])
    positions = Positions(
        rules.variant.name, pieces, hands, turn, {**rules.values, **rules.variant.defining}
    )
    positions.due[:] = rows[:, _PAST + at.DUE]
    return positions


def labels(positions: Positions) -> NDArray[np.int8]:
    """Each position's value for the side to move: 1, 0 or -1, or `UNCOVERED` without a table.

    The games that take seconds to solve are solved on first use.
    """
    ensure_small(positions.ruleset, wait=True)
    mover, other, mover_hand, other_hand, *_ = pack(positions).T
    values = open_tables(positions.ruleset).label(mover, other, mover_hand, other_hand)
    values[positions.due != 0] = UNCOVERED
    return values
