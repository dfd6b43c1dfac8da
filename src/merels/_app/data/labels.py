"""A game's label: the few words by which a store finds it, so that no list reads every game."""

import zlib
from typing import Literal

from ..._play import Game
from ..._rules import Colour
from .games import StoredGame

Result = Literal["won", "drawn", "lost", "unfinished"]
Against = Literal["computer", "online", "other"]
"""Where one browser holds both seats, as in an imported game, the opponent is "other"."""


def result_for(game: Game, side: Colour | None) -> Result | None:
    """How a game went for one side. None if it was called off, or decided and there is no side."""
    if game.result is None:
        return "unfinished"
    if game.result.winner is None:
        return None if game.result.reason in ("aborted", "abandoned") else "drawn"
    return None if side is None else "won" if side == game.result.winner else "lost"


def is_played_out(game: Game) -> bool:
    """Whether a game has a result, and moves of both sides that led to it."""
    return result_for(game, "white") not in (None, "unfinished") and len(game.moves) >= 2


def stamp(stored: StoredGame, side: Colour | None = None) -> int:
    """Changes when a game is taken back and played on, or its other side becomes the visitor's."""
    return zlib.crc32(f"{side} {' '.join(stored.game.moves)}".encode())


def tags(**wanted: object) -> list[str]:
    """The parts of a label that say these things. None says nothing."""
    return [f"[{name}={value}]" for name, value in wanted.items() if value is not None]


def label(stored: StoredGame, visitor: str) -> str:
    """A game as one of its players sees it. No move changes this, but for the last."""
    game, side = stored.game, stored.side_of(visitor)
    against: Against = "online" if game.online else "computer" if game.computer else "other"
    said = tags(variant=game.variant, result=result_for(game, side), against=against)
    if side and is_played_out(game):
        said += tags(own=True, aided=stored.aided, stamp=stamp(stored, side))
    return "".join(said)
