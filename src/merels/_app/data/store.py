"""What a host must offer to keep one visitor's data. It only stores, and decides nothing."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from ..._play import Seat
from .games import Edit, StoredGame


class Document(NamedTuple):
    """A value of one of the `kinds`, as JSON text. A new one is version 1."""

    kind: str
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

    async def labels(self, *tags: str, limit: int | None = None, offset: int = 0) -> dict[str, str]:
        """By id, the `label` of each listed game that has all these tags, last played first."""

    async def game_ids(self) -> list[str]:
        """Every game in which the visitor holds a seat, listed or not, last played first."""

    async def load_games(self, ids: Sequence[str]) -> list[StoredGame]:
        """Those of these games that still exist, in this order."""

    async def versions(self, kind: str) -> dict[str, int]:
        """By key, the version of each document of a kind, newest first."""

    async def documents(self, kind: str, keys: Sequence[str]) -> list[Document]:
        """Those of these documents that exist, in this order."""

    async def size(self, kind: str) -> int:
        """How many letters the documents of a kind hold."""

    async def write(
        self, changed: Sequence[Document], new: Sequence[StoredGame] = (), lasting: bool = False
    ) -> bool:
        """Store the next versions of documents, and new games: all, or none if one is outdated.

        A browser whose disk fails goes on in memory, but refuses a write that must be `lasting`.
        """

    async def delete(self, kind: str, keys: Sequence[str]) -> None:
        """Delete those of these documents that exist."""

    async def host_rows(self) -> dict[str, list[dict[str, Any]]]:
        """What else the host knows of the visitor, such as their ratings, by table."""
