"""`BrowserStore`: the `Store` of `_app`, over the browser's database."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, get_args

from .._app.data.games import Edit, StoredGame
from .._app.data.labels import tags
from .._app.data.store import Document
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

    async def labels(self, *tags: str, limit: int | None = None, offset: int = 0) -> dict[str, str]:
        listed = await self._database.listing("games", "", tags, limit and offset + limit)
        if all(label is not None for _, _, label in listed):
            return {key: label or "" for key, _, label in listed[offset:]}
        await self._label_old_games()
        return await self.labels(*tags, limit=limit, offset=offset)

    async def _label_old_games(self) -> None:
        """The step to schema 2 cannot do it, since JavaScript knows nothing of games."""
        old = [key for key, _, label in await self._database.listing("games") if label is None]
        changes = []
        for row in await self._database.get("games", old):
            labelled = row._replace(label="")
            with suppress(MerelsError):
                labelled = to_row(from_row(row))
            changes.append(Change("games", row.key, labelled, row.version))
        await self._database.write(*changes)

    async def game_ids(self) -> list[str]:
        return list(await self.labels())

    async def load_games(self, ids: Sequence[str]) -> list[StoredGame]:
        found = []
        for row in await self._database.get("games", ids):
            with suppress(MerelsError):
                stored = from_row(row)
                # Nobody pauses the game of a tab that was killed, until it is looked at.
                found.append(await self.change_game(stored.id) if stored.game.ticking else stored)
        return found

    async def unfinished_games(self, online: bool) -> list[StoredGame]:
        wanted = tags(result="unfinished", against="online" if online else None)
        ids = list(await self.labels(*wanted))
        found = await self.load_games(ids) if ids else []
        return [
            stored for stored in found if not stored.game.result and stored.game.online == online
        ]

    async def analysis_is_barred(self) -> bool:
        return False

    async def seat(self, visitor_id: str, variant: str) -> Seat:
        return Seat(visitor_id)

    async def versions(self, kind: str) -> dict[str, int]:
        listed = await self._database.listing("documents", prefix := f"{kind}/")
        return {key.removeprefix(prefix): version for key, version, _ in listed}

    async def documents(self, kind: str, keys: Sequence[str]) -> list[Document]:
        rows = await self._database.get("documents", [f"{kind}/{key}" for key in keys])
        return [Document(**row.body) for row in rows]

    async def size(self, kind: str) -> int:
        rows = await self._database.all("documents", f"{kind}/")
        return sum(len(row.body["body"]) for row in rows)

    async def write(
        self, changed: Sequence[Document], new: Sequence[StoredGame] = (), lasting: bool = False
    ) -> bool:
        rows = [Row(f"{d.kind}/{d.key}", d.version, d.updated, d._asdict()) for d in changed]
        changes = [put("documents", row) for row in rows] + [put("games", to_row(s)) for s in new]
        return await self._database.write(*changes, lasting=lasting)

    async def delete(self, kind: str, keys: Sequence[str]) -> None:
        if changes := [Change("documents", f"{kind}/{key}", None) for key in keys]:
            await self._database.write(*changes)

    async def host_rows(self) -> dict[str, list[dict[str, Any]]]:
        return {}

    async def erase(self) -> None:
        """Delete everything."""
        changes = [
            Change(table, key, None)
            for table in get_args(Table)
            for key, _, _ in await self._database.listing(table)
        ]
        await self._database.write(*changes)
