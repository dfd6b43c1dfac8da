"""A move and its notation."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from .errors import IllegalMoveError, clip
from .geometry import POINT

_MAX_LENGTH = 64
_SIGNS = str.maketrans({"×": "x", "–": "-", "—": "-", "−": "-"})
_SHAPE = re.compile(f"(?=.)(?:(?:({POINT})-)?({POINT}))?((?:x{POINT})*)")


class Ply(NamedTuple):
    """A move as three sets of points. A placement has an empty `origin`."""

    origin: int
    target: int
    removed: int = 0


NO_PLY = Ply(0, 0)
"""A pass."""


class Move(NamedTuple):
    """A whole turn. A placement has no `origin`; a pass or a lone removal no `target` either."""

    origin: str | None
    target: str | None
    removals: tuple[str, ...] = ()

    @property
    def step(self) -> "Move":
        """The move without its removals."""
        return Move(self.origin, self.target)

    def __str__(self) -> str:
        step = f"{self.origin}-{self.target}" if self.origin else self.target or ""
        return "x".join((step, *self.removals)) or "pass"

    def __repr__(self) -> str:
        return f"Move.parse({str(self)!r})"

    @classmethod
    def parse(cls, text: str) -> "Move":
        """Read a move's notation, without asking whether it is legal anywhere."""
        move = _read(text) if isinstance(text, str) and len(text) <= _MAX_LENGTH else None
        if move is None:
            message = f"cannot read the move {clip(text)!r}: write it as d2, d2-d3 or d2-d3xa1"
            raise IllegalMoveError("move-syntax", message, move=clip(text))
        return move


PASS = Move(None, None)


@lru_cache(4096)
def _read(text: str) -> Move | None:
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    if found := _SHAPE.fullmatch(plain.translate(_SIGNS)):
        return Move(found[1], found[2], tuple(sorted(re.findall(f"x({POINT})", found[3]))))
    return PASS if plain == "pass" else None
