"""`Snapshots`: each version of a tournament is read and shown once, however many follow it."""

import asyncio
import time

from sqlalchemy import Connection

from ..._app.tournaments.views import Snapshot, show_tournament
from ..store import tournaments
from ..store.database import Database

_KEPT = 32


class Snapshots:
    """The tournaments that this process was last asked for, and when each was last the newest."""

    def __init__(self, database: Database) -> None:
        self._database, self._reading = database, asyncio.Lock()
        self._kept: dict[str, tuple[Snapshot, float]] = {}

    async def get(self, name: str, age: float = 0) -> Snapshot:
        """The tournament with this id or code, as it stood at most `age` seconds ago."""
        asked = time.monotonic()
        async with self._reading:
            if name in self._kept and self._kept[name][1] > asked - age:
                return self._kept[name][0]
            checked, seen = time.monotonic(), await self._database.read(self._read, name)
            self._kept.pop(seen.stored.id, None)
            self._kept[seen.stored.id] = seen, checked
            if len(self._kept) > _KEPT:
                del self._kept[next(iter(self._kept))]
            return seen

    def _read(self, connection: Connection, name: str) -> Snapshot:
        found, version = tournaments.version_of(connection, name)
        if found in self._kept and self._kept[found][0].stored.version == version:
            return self._kept[found][0]
        stored = tournaments.load(connection, found)
        return Snapshot(stored, show_tournament(stored))
