"""What a player may send. A host checks the types, and each request checks the rest."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from typing_extensions import TypedDict

from .._play import MAX_PLIES, Clock
from .._rules import Board, Colour
from .refusals import refuse

_LONGEST_ID, _LONGEST_MOVE = 64, 200


def require(condition: object, name: str) -> None:
    """Refuse a request whose field of this name does not meet a condition."""
    if not condition:
        raise refuse("bad-request", field=name)


class Request:
    """A misspelled field is refused, not ignored, and no value is converted to another type."""

    __pydantic_config__: ClassVar = {"extra": "forbid", "strict": True}


@dataclass
class Setup(Request):
    """A variant, its rules and a start."""

    variant: str = "nine"
    rules: dict[str, str | int | bool | list[str]] = field(default_factory=dict)
    position: str | None = None

    def board(self) -> Board:
        """The board, or the rules library's refusal."""
        return Board(self.variant, self.position, self.rules)


@dataclass
class Line(Setup):
    """A variant, its rules, a start, and moves played from it."""

    moves: list[str] = field(default_factory=list)

    def board(self) -> Board:
        if len(self.moves) > MAX_PLIES:
            raise refuse("too-many-moves", most=MAX_PLIES)
        board = super().board()
        for move in self.moves:
            board.push(move)
        return board


class ClockChoice(TypedDict, total=False):
    """Either seconds for each move, or seconds in all with an increment."""

    move_seconds: float | None
    total_seconds: float | None
    increment_seconds: float


@dataclass
class NewGame(Setup):
    """A game to start. `opponent` is "human" (one screen), "online" or a level."""

    opponent: str = "human"
    colour: Literal["white", "black", "random"] = "white"
    clock: ClockChoice | None = field(default_factory=lambda: ClockChoice(move_seconds=60))
    listed: bool = False
    rated: bool = True
    seed: int | None = None

    def new_clock(self) -> Clock | None:
        """The clock that is asked for."""
        if self.clock is None:
            return None
        each, total = self.clock.get("move_seconds"), self.clock.get("total_seconds")
        if (each is None) == (total is None):
            raise refuse("bad-clock")
        increment = self.clock.get("increment_seconds", 0)
        return Clock.of(each or total or 0, per_move=total is None, increment=increment)


@dataclass
class Action(Request):
    """Something to do in a game.

    `seq` names the state that the player saw, `colour` whose action it is, and `offer` the offer
    that it answers, so that a doubled or late action changes nothing.
    """

    type: Literal[
        "move",
        "resign",
        "draw",
        "takeback",
        "rematch",
        "accept",
        "decline",
        "claim",
        "abort",
        "pause",
        "resume",
        "ping",
    ]
    id: int | str | None = None
    move: str | None = None
    seq: int | None = None
    colour: Colour | None = None
    offer: int | None = None

    def __post_init__(self) -> None:
        require(len(str(self.id)) <= _LONGEST_ID, "id")
        require(len(self.move or "") <= _LONGEST_MOVE, "move")
        needs = {"move": ("seq", "move"), "accept": ("offer",)}.get(self.type, ())
        for name in needs:
            require(getattr(self, name) is not None, name)
