"""`Database`: the browser's storage, as `_web/offline/storage.js` offers it."""

import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Literal, NamedTuple

from .._app.refusals import refuse

Table = Literal["games", "documents", "beats"]
Ask = Callable[[str], Awaitable[str]]
"""Takes the name of a function of storage.js with its arguments, and gives its result, in JSON."""


class Row(NamedTuple):
    """One entry of a table. Rows are listed by falling `order`, and found by their `label`."""

    key: str
    version: int
    order: int
    body: Any
    label: str | None = None


class Change(NamedTuple):
    """Stores a row, or with None deletes one.

    `expect` is the version that must be there, 0 for no row, or None for whatever is there.
    """

    table: Table
    key: str
    row: Row | None
    expect: int | None = None


def put(table: Table, row: Row) -> Change:
    """The change that stores a row if it is the next version."""
    return Change(table, row.key, row, row.version - 1)


class Database:
    """Tables of rows, which all tabs share."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask

    async def get(self, table: Table, keys: Sequence[str]) -> list[Row]:
        """Those of these rows that exist, in this order."""
        return [Row(**row) for row in await self._call("get", table, keys)]

    async def one(self, table: Table, key: str) -> Row | None:
        """A row, if it exists."""
        return next(iter(await self.get(table, [key])), None)

    async def listing(
        self, table: Table, prefix: str = "", tags: Sequence[str] = (), limit: int | None = None
    ) -> list[tuple[str, int, str | None]]:
        """The key, version and label of rows whose keys begin so, unless a label lacks a tag."""
        return list(await self._call("list", table, prefix, tags, limit))

    async def all(self, table: Table, prefix: str = "") -> list[Row]:
        """The rows whose keys begin so."""
        return await self.get(table, [key for key, _, _ in await self.listing(table, prefix)])

    async def write(self, *changes: Change, lasting: bool = False) -> bool:
        """Make all changes durably, or none if one of them does not find what it expects.

        If the disk fails they are made in memory, unless they must be `lasting`.
        """
        sent = [one._asdict() | {"row": one.row and one.row._asdict()} for one in changes]
        if isinstance(written := await self._call("write", sent, lasting), bool):
            return written
        raise refuse("storage-full" if written == "full" else "storage-closed")

    async def _call(self, *call: object) -> Any:
        return json.loads(await self._ask(json.dumps(call)))
