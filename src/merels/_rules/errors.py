"""Refusals. Each names its cause twice: as an English sentence and as a code to translate."""

from typing import Any


class MerelsError(ValueError):
    """Bad input. `code` names the cause, and `details` holds the words that the message quotes."""

    def __init__(self, code: str, message: str, **details: str | int) -> None:
        super().__init__(message)
        self.code = code
        self.details = details

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.code, str(self)), self.__dict__


class IllegalMoveError(MerelsError):
    """A move that cannot be read, or that the rules forbid."""


class InvalidPositionError(MerelsError):
    """A position that cannot be read, or that cannot stand on the board."""


class InvalidRulesError(MerelsError):
    """An unknown variant or rule key, or a value that the key does not take."""


def bad_board(cause: str) -> InvalidRulesError:
    """The refusal of a user's own game."""
    return InvalidRulesError("bad-board", cause, cause=cause)


def clip(text: object, limit: int = 40) -> str:
    """Shorten a user's text so that a message can quote it. Half a surrogate pair becomes "?"."""
    whole = str(text)[: limit + 1].encode(errors="replace").decode()
    return whole if len(whole) <= limit else whole[:limit] + "…"
