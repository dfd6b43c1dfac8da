"""A position, seen from the side to move, and its notation."""

import re
import unicodedata
from typing import Literal, NamedTuple

from . import sanmill
from .errors import InvalidPositionError, clip
from .variants import Variant

Colour = Literal["white", "black"]
OPPONENT: dict[Colour, Colour] = {"white": "black", "black": "white"}

_MAX_LENGTH = 400
_SHAPE = re.compile(r"([wb]):w([^:]*):b([^:]*):h([0-9]{1,3}),([0-9]{1,3})(?::x([^:]*))?(:[pr])?")

PASS_DUE, REMOVAL_DUE = 1, 2
_DUE_SIGNS = ("", ":P", ":R")


class Position(NamedTuple):
    """The points and the hand of the side to move, and of the other side.

    The fields after `turn` are its past: what the rules remember of earlier moves. The notation
    leaves out the first four of these.
    """

    mover: int
    other: int
    mover_hand: int
    other_hand: int
    turn: Colour
    mover_barred: int = 0
    """The two points of a slide that `reform-mill=no` forbids on that side's next turn."""
    other_barred: int = 0
    mover_spent: int = 0
    """The mills that `mill-counts=once` has used up, with a bit for each of the board's lines."""
    other_spent: int = 0
    marked: int = 0
    """The points of the pieces that `placing-mill=marks` leaves on the board."""
    due: int = 0
    """What this turn must be, between the two phases: `PASS_DUE`, `REMOVAL_DUE` or 0."""

    @property
    def past(self) -> tuple[int, ...]:
        """The fields after `turn`, as kernels ask."""
        return self[5:]

    @property
    def pieces(self) -> tuple[int, int, int, int]:
        """Both sets of points and both hands, the mover's first, as tables and kernels ask."""
        return self.mover, self.other, self.mover_hand, self.other_hand

    @property
    def taken(self) -> int:
        """The points on which nothing more can stand."""
        return self.mover | self.other | self.marked

    @property
    def key(self) -> tuple[int, int, int, int, Colour]:
        """What must be equal for a position to count as repeated."""
        return self.mover, self.other, self.mover_hand, self.other_hand, self.turn

    def points(self, colour: Colour) -> int:
        """The points on which a colour stands."""
        return self.mover if colour == self.turn else self.other

    def hand(self, colour: Colour) -> int:
        """How many pieces a colour has yet to place."""
        return self.mover_hand if colour == self.turn else self.other_hand

    def left(self, colour: Colour) -> int:
        """How many pieces a colour has, board and hand together."""
        return self.points(colour).bit_count() + self.hand(colour)


def arrange(
    turn: Colour, white: int, black: int, white_hand: int, black_hand: int, marked: int = 0
) -> Position:
    """The position with these pieces, given by colour."""
    if turn == "white":
        return Position(white, black, white_hand, black_hand, turn, marked=marked)
    return Position(black, white, black_hand, white_hand, turn, marked=marked)


def format_position(variant: Variant, position: Position) -> str:
    """The position string, such as W:Wa1,d1:Bb2:H7,8."""
    white, black = (",".join(variant.geometry.names(position.points(c))) for c in OPPONENT)
    hands = f"{position.hand('white')},{position.hand('black')}"
    marked = f":X{','.join(variant.geometry.names(position.marked))}" if position.marked else ""
    return (
        f"{position.turn[0].upper()}:W{white}:B{black}:H{hands}{marked}{_DUE_SIGNS[position.due]}"
    )


def stones(variant: Variant, position: Position) -> dict[str, str]:
    """What stands on each occupied point, for drawing."""
    white, black = map(position.points, OPPONENT)
    kinds = {"white": white, "black": black, "marked": position.marked}
    return {point: kind for kind in kinds for point in variant.geometry.names(kinds[kind])}


def parse_position(variant: Variant, text: str) -> Position:
    """Read our position string or Sanmill's, and refuse what cannot stand on this board."""
    readable = isinstance(text, str) and len(text) <= _MAX_LENGTH
    plain, removing = sanmill.translate(unicodedata.normalize("NFKC", text) if readable else "")
    if removing:
        message = "the position is in the middle of a turn, with a piece yet to be removed"
        raise InvalidPositionError("pending-removal", message)
    found = _SHAPE.fullmatch("".join(plain.lower().split()))
    if not found:
        message = f"cannot read the position {clip(text)!r}: write it as W:Wa1,d1:Bb2,d2:H7,7"
        raise InvalidPositionError("position-syntax", message, position=clip(text))
    white = _read_points(variant, found[2], 0)
    black = _read_points(variant, found[3], white)
    marked = _read_points(variant, found[6], white | black)
    turn: Colour = "white" if found[1] == "w" else "black"
    position = arrange(turn, white, black, int(found[4]), int(found[5]), marked)
    _check(variant, position)
    return position._replace(due=_DUE_SIGNS.index((found[7] or "").upper()))


def find_point(variant: Variant, name: str) -> int:
    """The point of that name, as a set."""
    if name not in variant.geometry.bit:
        message = f"unknown point {clip(name)!r} on the {variant.name} board"
        raise InvalidPositionError("unknown-point", message, point=clip(name))
    return variant.geometry.bit[name]


def _read_points(variant: Variant, text: str, taken: int) -> int:
    points = 0
    for name in text.split(",") if text else ():
        point = find_point(variant, name)
        if point & (points | taken):
            raise InvalidPositionError("point-twice", f"point {name} is used twice", point=name)
        points |= point
    return points


def _check(variant: Variant, position: Position) -> None:
    if not variant.has_hands and (position.mover_hand or position.other_hand):
        message = f"{variant.name} has no pieces in hand: end the position with H0,0"
        raise InvalidPositionError("no-hand", message)
    for colour in OPPONENT:
        if position.left(colour) > variant.pieces:
            message = (
                f"too many pieces: {colour} has {position.left(colour)} on the board and in hand,"
                f" and {variant.name} allows {variant.pieces}"
            )
            raise InvalidPositionError(
                "too-many-pieces", message, colour=colour, most=variant.pieces
            )
    if position.marked.bit_count() > (
        lost := sum(variant.pieces - position.left(c) for c in OPPONENT)
    ):
        message = f"more points are marked than the {lost} pieces that the sides have lost"
        raise InvalidPositionError("too-many-marks", message)
    if variant.first_mill_wins and all(
        any(position.points(colour) & mill == mill for mill in variant.geometry.mills)
        for colour in OPPONENT
    ):
        message = "both sides have a mill, but the first mill ends the game"
        raise InvalidPositionError("two-winners", message)
