"""`VisitorData`: the `Store` of `_app`, over the runner and the database."""

from collections.abc import Sequence
from typing import Any

from ..._app.data.games import Edit, StoredGame
from ..._app.host import Document, Imported, ProgressState
from ..._play import Seat
from ..services import Services
from ..store import documents, games, imports, progress, ratings, tournaments, visitors


class VisitorData:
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

    async def games(self, limit: int, offset: int) -> list[StoredGame]:
        return await self._read(games.of_visitor, self._visitor, limit, offset)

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

    async def imports(self, ids: Sequence[str] | None = None) -> list[Imported]:
        return await self._read(imports.of_visitor, self._visitor, ids)

    async def add_imports(self, found: Sequence[tuple[StoredGame, Imported]]) -> None:
        await self._write(imports.add, self._visitor, found)

    async def progress(self, variant: str, kind: str) -> dict[str, ProgressState]:
        return await self._read(progress.of_visitor, self._visitor, variant, kind)

    async def advance(
        self, variant: str, kind: str, item: str, state: ProgressState
    ) -> ProgressState:
        return await self._write(progress.advance, self._visitor, variant, kind, item, state)

    async def documents(self, kind: str, key: str | None = None) -> list[Document]:
        return await self._read(documents.of_visitor, self._visitor, kind, key)

    async def documents_size(self) -> int:
        return await self._read(documents.size, self._visitor)

    async def put_document(self, kind: str, document: Document) -> bool:
        return await self._write(documents.put, self._visitor, kind, document)

    async def delete_document(self, kind: str, key: str) -> None:
        await self._write(documents.delete, self._visitor, kind, key)

    async def rows(self) -> dict[str, list[dict[str, Any]]]:
        return await self._read(visitors.export, self._visitor)
