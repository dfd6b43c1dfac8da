"""`Database`: queries run on threads, so that the event loop never waits for a disk."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, closing
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, event, exc, make_url, select
from sqlalchemy.engine import ExceptionContext

from ..._app.data.games import StoredGame
from ..._app.refusals import refuse
from ..._home import data_dir
from ..._rules import MerelsError
from . import backups, games
from .backend import Backend
from .damage import cause_of, is_damage, is_sound
from .migrations import migrate, revision_of, revisions
from .schema import site
from .sqlite import SQLite

T = TypeVar("T")
_Change = tuple[StoredGame, StoredGame]
_log = logging.getLogger("merels")
_COMMIT_SECONDS = 0.005
"""Commits begin at least this far apart. One costs as much as several moves, so they share it."""
_URL_HELP = "--database takes postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH"


class Database:
    """An open database with the newest schema. A query is a function of a connection."""

    def __init__(self, url: str | None) -> None:
        self.backend = open_backend(url)
        self.damaged = False
        """Whether part of the file has been found unreadable."""
        event.listen(self.backend.engine, "handle_error", self._on_error)
        try:
            with self.backend.transaction() as connection:
                self.backend.exclude_others(connection)
                if (revision := revision_of(connection)) in revisions()[:-1]:
                    backups.keep_copy(self.backend, f"before-upgrade-from-{revision}")
                migrate(connection)
                self.site: str = connection.execute(select(site.c.id)).scalar_one()
        except exc.DBAPIError as error:
            self.backend.close()
            where = self.backend.engine.url.database
            message = f"cannot open the database {where}: {cause_of(error)}"
            raise MerelsError("bad-database", message) from None
        self._threads = ThreadPoolExecutor(4, "query")
        # Moves have a thread of their own, so that no slow query stands in their way.
        self._saver = ThreadPoolExecutor(1, "save")
        self._unsaved: list[tuple[_Change, asyncio.Future[bool]]] = []
        self._saving: asyncio.Task[None] | None = None
        self._complained = 0.0

    async def read(self, query: Callable[..., T], *arguments: Any) -> T:
        """Run `query(connection, *arguments)`, which must not write."""
        return await self._run(self._threads, self.backend.engine.connect, query, *arguments)

    async def write(self, query: Callable[..., T], *arguments: Any) -> T:
        """Run `query(connection, *arguments)` as one transaction."""
        return await self._run(self._threads, self.backend.transaction, query, *arguments)

    async def save(self, old: StoredGame, new: StoredGame) -> bool:
        """Store a game's next version durably. False if another process was first.

        Games that change while one commit is under way share the next, and so its disk flush.
        """
        saved = asyncio.get_running_loop().create_future()
        self._unsaved.append(((old, new), saved))
        if self._saving is None:
            self._saving = asyncio.create_task(self._save_batches())
        return bool(await saved)

    async def check(self) -> None:
        """Look for damage in a SQLite file, before a player meets it."""
        if isinstance(self.backend, SQLite) and not await self.read(is_sound):
            self._note_damage()

    def close(self) -> None:
        """Finish what is under way, and let go."""
        self._saver.shutdown()
        self._threads.shutdown()
        self.backend.close()

    def _on_error(self, context: ExceptionContext) -> None:
        if is_damage(context.original_exception):
            self._note_damage()

    def _note_damage(self) -> None:
        if not self.damaged:
            where = self.backend.engine.url.database
            _log.error("the database %s is damaged: restore a backup, or recover it", where)
        self.damaged = True

    async def _save_batches(self) -> None:
        while self._unsaved:
            batch, self._unsaved = self._unsaved, []
            changes, began = [change for change, _ in batch], time.monotonic()
            try:
                stored = await self._run(self._saver, self.backend.transaction, self._save, changes)
            except Exception as error:
                for _, saved in batch:
                    if not saved.done():
                        saved.set_exception(error)
            else:
                for (record, _), saved in batch:
                    if not saved.done():
                        saved.set_result(record.id in stored)
            await asyncio.sleep(began + _COMMIT_SECONDS - time.monotonic())
        self._saving = None

    def _save(self, connection: Connection, changes: list[_Change]) -> dict[str, int]:
        # All processes lock rows in one order, so they cannot deadlock.
        ordered = sorted(changes, key=lambda change: change[0].id)
        stored = {new.id: new.version for new in games.replace_many(connection, ordered)}
        self.backend.announce(connection, stored)
        return stored

    async def _run(
        self,
        threads: Executor,
        connect: Callable[[], AbstractContextManager[Connection]],
        query: Callable[..., T],
        *arguments: Any,
    ) -> T:
        def run() -> T:
            with connect() as connection:
                return query(connection, *arguments)

        try:
            return await asyncio.get_running_loop().run_in_executor(threads, run)
        except exc.SQLAlchemyError as error:
            if is_damage(error):
                raise refuse("damaged") from error
            if not isinstance(error, exc.OperationalError | exc.InterfaceError | exc.TimeoutError):
                raise
            if time.monotonic() - self._complained > 5:
                self._complained = time.monotonic()
                _log.error("the database failed: %s", cause_of(error))
            raise refuse("unavailable") from error


def restore_database(url: str | None, file: Path) -> Path:
    """Put a copy of a server in the place of a database. Gives the place of what that held."""
    with backups.checked(file) as copy, closing(open_backend(url)) as backend:
        aside = None
        if isinstance(backend, SQLite) and not _is_usable(backend):
            aside = backend.set_aside(backups.folder())
        with closing(Database(url)) as database:
            replaced = backups.restore(database.backend, copy)
    return aside or replaced


def _is_usable(backend: SQLite) -> bool:
    """False for a file that is damaged, or a later release's."""
    try:
        with backend.engine.connect() as connection:
            return is_sound(connection) and revision_of(connection) in (None, *revisions())
    except exc.DatabaseError as error:
        return not is_damage(error)


def open_backend(url: str | None) -> Backend:
    """The database at an address, or the usual one, with its schema as it is."""
    if url is None:
        return SQLite((data_dir() / "games.sqlite3").resolve())
    try:
        parsed = make_url(url)
    except (exc.ArgumentError, ValueError):
        raise MerelsError("bad-database", _URL_HELP) from None
    kind = parsed.get_backend_name()
    if kind == "sqlite" and parsed.database and parsed.database != ":memory:":
        return SQLite(Path(parsed.database).expanduser().resolve())
    if kind not in ("postgresql", "postgres"):
        raise MerelsError("bad-database", _URL_HELP)
    try:
        from .postgres import Postgres
    except ImportError:
        message = "PostgreSQL needs a driver: pip install 'psycopg[binary]'"
        raise MerelsError("bad-database", message) from None
    return Postgres(parsed)
