"""`Kind`: what each kind of stored value says once, for every way in which it reaches a store."""

import json
from typing import Any, ClassVar, Self

from ..refusals import refuse
from ..validation import read
from .games import StoredGame
from .store import Document

MALFORMED = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)
"""What reading raises where data is not of the shape that it should have."""
_BETWEEN = " ‖ "


class Kind:
    """The base of a dataclass whose values are stored as documents."""

    KIND: ClassVar[str]
    FORMAT: ClassVar[int] = 1
    MOST: ClassVar[int] = 1_000_000
    """The letters of one value."""
    ROOM: ClassVar[int] = 20_000_000
    """The letters of all values of a visitor who is not the owner."""
    FULL: ClassVar[str] = "records-full"
    """The refusal past that."""
    OF_GAME: ClassVar[bool] = False
    """Whether a value may be kept under a game's id. It then moves and goes with the game."""
    CACHE: ClassVar[bool] = False
    """Whether values are made again when they are missing, so that no backup holds them."""

    @classmethod
    def load(cls, document: Document) -> Self:
        """The value of a document of any format. This is quick, and raises `MALFORMED`."""
        fields = json.loads(document.body)
        if (written := fields.pop("format", 1)) != cls.FORMAT:
            fields = cls.migrate(fields, written, document)
        return cls.from_fields(fields, document)

    @classmethod
    def migrate(cls, fields: dict[str, Any], written: object, document: Document) -> dict[str, Any]:
        """Today's fields for those that were written in another format."""
        raise refuse("bad-request", field="format")

    @classmethod
    def from_fields(cls, fields: dict[str, Any], document: Document) -> Self:
        """The value with these fields, whose types are checked."""
        value: Self = read(cls, fields)
        return value

    def dump(self) -> str:
        """The body of its document."""
        fields = {"format": self.FORMAT, **vars(self)}
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))

    def key(self, found_under: str) -> str:
        """Where it belongs. A transfer once kept namesakes apart, by adding to their keys."""
        return found_under

    def checked(self, game: StoredGame | None) -> Self:
        """A value from outside, after the checks that are too slow for every reading."""
        return self

    def require_place(self, others: list[Self]) -> None:
        """Refuse a new value if there may be no more beside these. Most kinds have only `ROOM`."""

    def join(self, other: Self) -> Self:
        """One value with all that both hold, the same in either order and when repeated."""
        return max(self, other, key=Kind.dump)


def join_texts(one: str, other: str) -> str:
    """Both texts, unless one merely goes on from the other."""
    if one == other or not (one and other):
        return one or other
    parts = {*one.split(_BETWEEN), *other.split(_BETWEEN)}
    whole = (part for part in parts if not any(p.startswith(part) for p in parts - {part}))
    return _BETWEEN.join(sorted(whole))
