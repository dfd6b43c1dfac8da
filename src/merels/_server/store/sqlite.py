"""SQLite: one file, for the processes of one machine."""

import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event

from ..._app.data.games import wall_time
from ..._rules import MerelsError
from .backend import Backend, Versions

_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # On Apple's systems a plain flush stops at the drive's cache.
    "foreign_keys=ON",
    "secure_delete=ON",
)


class SQLite(Backend):
    """A process shows that it lives by a lock on a file of its own, which dies with it."""

    announces = False

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._badges = path.with_name(path.name + "-servers")
        self._badges.mkdir(parents=True, exist_ok=True)
        self._badge: sqlite3.Connection | None = None
        # SQLite makes a second writer poll, so threads queue here instead.
        self._writing = threading.Lock()
        self.engine = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"isolation_level": None, "timeout": 5},
            pool_size=8,
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", _configure)

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._writing, self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def exclude_others(self, connection: Connection) -> None:
        """Every transaction does."""

    def wall_time(self, connection: Connection) -> int:
        return wall_time()

    def enrol(self, hear: Callable[[Versions | None], None]) -> None:
        with self.transaction():
            # Badges are made and swept in a transaction, so none is swept before it is locked.
            for badge in self._badges.glob("[0-9]*"):
                if not _is_locked(badge):
                    with suppress(OSError):
                        badge.unlink()
            self._badge = sqlite3.connect(self._badges / str(self.server), check_same_thread=False)
            self._badge.execute("PRAGMA journal_mode=OFF")
            self._badge.execute("BEGIN EXCLUSIVE")

    def servers(self, connection: Connection) -> set[int]:
        names = {badge.name for badge in self._badges.glob("[0-9]*")} - {str(self.server)}
        return {int(name) for name in names if name.isdigit() and _is_locked(self._badges / name)}

    def announce(self, connection: Connection, versions: Versions) -> None:
        """SQLite has no way to."""

    def set_aside(self, folder: Path) -> Path:
        """Move the files into a new folder within this one, which it gives."""
        if any(map(_is_locked, self._badges.glob("[0-9]*"))):
            raise MerelsError("bad-database", f"{self._path} is damaged: stop the server first")
        self.engine.dispose()
        aside = Path(tempfile.mkdtemp(prefix="unusable-", dir=folder))
        for end in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError):
                shutil.move(f"{self._path}{end}", aside)
        return aside

    def close(self) -> None:
        if self._badge:
            self._badge.close()
            (self._badges / str(self.server)).unlink(missing_ok=True)
        self.engine.dispose()


def _configure(connection: sqlite3.Connection, _: object) -> None:
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _is_locked(badge: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{badge.as_uri()}?mode=ro", timeout=0, uri=True)) as probe:
            probe.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
