"""`ServerStore`: the `Store` of `_app`, over the runner and the database."""

from collections.abc import Sequence
from typing import Any

from ..._app.data.games import Edit, StoredGame
from ..._app.data.store import Document
from ..._play import Seat
from ..services import Services
from ..store import documents, games, ratings, tournaments, visitors


class ServerStore:
    """What one visitor can reach."""

    def __init__(self, server: Services, visitor: str) -> None:
        self._runner, self._visitor = server.runner, visitor
        self._read, self._write = server.database.read, server.database.write

    async def add_game(self, stored: StoredGame) -> None:
        await self._runner.add(stored)

    async def change_game(self, game_id: str, edit: Edit | None = None) -> StoredGame:
        return await self._runner.change(game_id, edit, self._visitor)

    async def has_game(self, game_id: str) -> bool:
        return bool(await self._read(games.versions, [game_id]))

    async def labels(self, *tags: str, limit: int | None = None, offset: int = 0) -> dict[str, str]:
        return await self._read(games.labels, self._visitor, tags, limit, offset)

    async def game_ids(self) -> list[str]:
        return await self._read(games.ids_of, self._visitor)

    async def load_games(self, ids: Sequence[str]) -> list[StoredGame]:
        return await self._read(games.load_many, ids)

    async def unfinished_games(self, online: bool) -> list[StoredGame]:
        return await self._read(games.unfinished, self._visitor, online)

    async def analysis_is_barred(self) -> bool:
        return await self._read(tournaments.bar_analysis, self._visitor)

    async def seat(self, visitor_id: str, variant: str) -> Seat:
        return await self._read(ratings.seat_of, visitor_id, variant)

    async def versions(self, kind: str) -> dict[str, int]:
        return await self._read(documents.versions, self._visitor, kind)

    async def documents(self, kind: str, keys: Sequence[str]) -> list[Document]:
        return await self._read(documents.load, self._visitor, kind, keys)

    async def size(self, kind: str) -> int:
        return await self._read(documents.size, self._visitor, kind)

    async def write(
        self, changed: Sequence[Document], new: Sequence[StoredGame] = (), lasting: bool = False
    ) -> bool:
        return await self._write(documents.put, self._visitor, changed, new)

    async def delete(self, kind: str, keys: Sequence[str]) -> None:
        if keys:
            await self._write(documents.delete, self._visitor, kind, keys)

    async def host_rows(self) -> dict[str, list[dict[str, Any]]]:
        return await self._read(visitors.export, self._visitor)
