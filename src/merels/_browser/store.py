"""`BrowserStore`: the `Store` of `_app`, over the browser's database."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, get_args

from .._app.data.games import Edit, StoredGame, wall_time
from .._app.host import Document, Imported, ProgressState, further
from .._app.play.runner import Runner
from .._play import Seat
from .._rules import MerelsError
from .database import Change, Database, Row, Table, put
from .keeper import from_row, to_row


class BrowserStore:
    """All data in this browser, which has one visitor."""

    def __init__(self, database: Database, runner: Runner, visitor: str) -> None:
        self._database, self._runner, self._visitor = database, runner, visitor

    async def add_game(self, stored: StoredGame) -> None:
        await self._runner.add(stored)

    async def change_game(self, game_id: str, edit: Edit | None = None) -> StoredGame:
        return await self._runner.change(game_id, edit, self._visitor)

    async def has_game(self, game_id: str) -> bool:
        return await self._database.one("games", game_id) is not None

    async def games(self, limit: int, offset: int) -> list[StoredGame]:
        return await self.load_games((await self.game_ids())[offset : offset + limit])

    async def game_ids(self) -> list[str]:
        return await self._database.keys("games")

    async def load_games(self, ids: Sequence[str]) -> list[StoredGame]:
        found = []
        for row in await self._database.get("games", ids):
            with suppress(MerelsError):
                stored = from_row(row)
                # Nobody pauses the game of a tab that was killed, until it is looked at.
                found.append(await self.change_game(stored.id) if stored.game.ticking else stored)
        return found

    async def unfinished_games(self, online: bool) -> list[StoredGame]:
        found = [] if online else await self.load_games(await self.game_ids())
        return [stored for stored in found if not stored.game.result]

    async def analysis_is_barred(self) -> bool:
        return False

    async def seat(self, visitor_id: str, variant: str) -> Seat:
        return Seat(visitor_id)

    async def imports(self, ids: Sequence[str] | None = None) -> list[Imported]:
        keys = await self._database.keys("imports") if ids is None else ids
        return [Imported(**row.body) for row in await self._database.get("imports", keys)]

    async def add_imports(self, found: Sequence[tuple[StoredGame, Imported]]) -> None:
        await self._database.write(
            *(put("games", to_row(stored)) for stored, _ in found),
            *(put("imports", Row(one.game_id, 1, 0, one._asdict())) for _, one in found),
        )

    async def progress(self, variant: str, kind: str) -> dict[str, ProgressState]:
        rows = await self._database.all("progress", f"{variant}/{kind}/")
        return {row.body["item"]: row.body["state"] for row in rows}

    async def advance(
        self, variant: str, kind: str, item: str, state: ProgressState
    ) -> ProgressState:
        key = f"{variant}/{kind}/{item}"
        while True:
            old, now = await self._database.one("progress", key), wall_time()
            stood: ProgressState | None = old.body["state"] if old else None
            if stood and further(stood, state) == stood:
                return stood
            body = {"variant": variant, "kind": kind, "item": item, "state": state, "updated": now}
            row = Row(key, old.version + 1 if old else 1, now, body)
            if await self._database.write(put("progress", row)):
                return state

    async def documents(self, kind: str, key: str | None = None) -> list[Document]:
        if key is None:
            rows = await self._database.all("documents", f"{kind}/")
        else:
            rows = await self._database.get("documents", [f"{kind}/{key}"])
        return [Document(*(row.body[name] for name in Document._fields)) for row in rows]

    async def documents_size(self) -> int:
        return sum(len(row.body["body"]) for row in await self._database.all("documents"))

    async def put_document(self, kind: str, document: Document) -> bool:
        body = {"kind": kind, **document._asdict()}
        row = Row(f"{kind}/{document.key}", document.version, document.updated, body)
        return await self._database.write(put("documents", row))

    async def delete_document(self, kind: str, key: str) -> None:
        await self._database.write(Change("documents", f"{kind}/{key}", None))

    async def rows(self) -> dict[str, list[dict[str, Any]]]:
        tables: tuple[Table, ...] = "documents", "imports", "progress"
        return {table: [row.body for row in await self._database.all(table)] for table in tables}

    async def erase(self) -> None:
        """Delete everything."""
        changes = [
            Change(table, key, None)
            for table in get_args(Table)
            for key in await self._database.keys(table)
        ]
        await self._database.write(*changes)
