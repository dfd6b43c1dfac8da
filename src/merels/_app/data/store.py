"""What a host must offer to keep one visitor's data. It only stores, and decides nothing."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Protocol, get_args

from ..._play import Seat
from .games import Edit, StoredGame

ProgressState = Literal["tried", "helped", "solved"]
"""Begun with a wrong move, finished after one or with a hint, or finished unaided."""


def further(one: ProgressState | None, other: ProgressState) -> ProgressState:
    """The better of two states."""
    return max(one or other, other, key=get_args(ProgressState).index)


class Imported(NamedTuple):
    """A game's comments, variations, clocks and tags, for which `StoredGame` has no place."""

    game_id: str
    pgn: str
    source: str | None = None
    """Names the game's place in a file that was not Unicode, whichever way that was decoded."""


class Document(NamedTuple):
    """A JSON text of the visitor's, such as their notes on a game."""

    key: str
    version: int
    updated: int
    body: str


class GameStore(Protocol):
    """The part of a store that it takes to play."""

    async def add_game(self, stored: StoredGame) -> None:
        """Store a new game."""

    async def change_game(self, game_id: str, edit: Edit | None = None) -> StoredGame:
        """Bring a game that the visitor may view up to now, and make an edit."""

    async def has_game(self, game_id: str) -> bool:
        """Whether anybody has this game."""

    async def unfinished_games(self, online: bool) -> list[StoredGame]:
        """The visitor's online or local games that are not over."""

    async def analysis_is_barred(self) -> bool:
        """Whether the visitor plays in a running tournament that is closed to analysis."""

    async def seat(self, visitor_id: str, variant: str) -> Seat:
        """Anybody's seat in a new game, with a rating if they have opted in."""


class Store(GameStore, Protocol):
    """One visitor's data. A write is durable when it returns."""

    async def games(self, limit: int, offset: int) -> list[StoredGame]:
        """Some of the games on the visitor's list, last played first."""

    async def game_ids(self) -> list[str]:
        """Every game in which the visitor holds a seat, last played first."""

    async def load_games(self, ids: Sequence[str]) -> list[StoredGame]:
        """Those of these games that still exist, in this order."""

    async def imports(self, ids: Sequence[str] | None = None) -> list[Imported]:
        """What all of the visitor's imported games came from, or those among these games."""

    async def add_imports(self, found: Sequence[tuple[StoredGame, Imported]]) -> None:
        """Store imported games."""

    async def progress(self, variant: str, kind: str) -> dict[str, ProgressState]:
        """The state of each puzzle or each lesson that the visitor has touched."""

    async def advance(
        self, variant: str, kind: str, item: str, state: ProgressState
    ) -> ProgressState:
        """Store a state unless a better one is there, and return the one that stands."""

    async def documents(self, kind: str, key: str | None = None) -> list[Document]:
        """The documents of a kind, newest first, or the one with this key."""

    async def documents_size(self) -> int:
        """How many letters all documents hold."""

    async def put_document(self, kind: str, document: Document) -> bool:
        """Store a document if it is the next version, a new one being version 1."""

    async def delete_document(self, kind: str, key: str) -> None:
        """Delete a document, if it is there."""

    async def rows(self) -> dict[str, list[dict[str, Any]]]:
        """All that is the visitor's but for games, by table."""
