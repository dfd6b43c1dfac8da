"""Copies of a whole server. Each is one SQLite file, whatever database it came from."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import (
    URL,
    Column,
    Connection,
    LargeBinary,
    MetaData,
    Table,
    Text,
    create_engine,
    exc,
    func,
    inspect,
    select,
    text,
)

from ..._home import data_dir
from ..._rules import MerelsError
from . import schema
from .backend import Backend
from .damage import cause_of, is_sound
from .games import next_deadline
from .migrations import migrate, revision_of
from .rows import from_row, to_row

_ROWS_AT_ONCE = 1000
_VARIANTS = Table("variant_files", MetaData(), Column("name", Text), Column("file", LargeBinary))
"""A table that only a copy has, for the games of the server's own."""


def back_up(backend: Backend, target: Path) -> None:
    """Write what is stored at this moment, while play goes on. The file appears whole or not."""
    with TemporaryDirectory(prefix=".merels-", dir=target.parent) as scratch:
        (draft := Path(scratch, "copy")).touch(0o600)
        with _explained(f"cannot write {target}"), backend.engine.connect() as source:
            if source.dialect.name == "sqlite":
                source.exec_driver_sql("VACUUM INTO ?", (str(draft),))
            else:
                source.execution_options(isolation_level="REPEATABLE READ")
                with _opened(draft) as copy:
                    migrate(copy, revision_of(source))
                    (tables := MetaData()).reflect(copy)
                    _replace_rows(source, copy, tables.sorted_tables)
            # This commit also flushes the whole file.
            with _opened(draft) as copy:
                _VARIANTS.drop(copy, checkfirst=True)
                _VARIANTS.create(copy)
                for file in (data_dir() / "variants").glob("*.toml"):
                    copy.execute(_VARIANTS.insert(), {"name": file.stem, "file": file.read_bytes()})
        draft.replace(target)


def keep_copy(backend: Backend, occasion: str) -> Path:
    """Make a copy that stays until the host deletes it."""
    target = folder() / f"{occasion}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
    back_up(backend, target)
    return target


def keep_daily_copies(backend: Backend, site: str, count: int) -> None:
    """Make today's copy if it is missing, and keep only so many."""
    if not (today := folder() / f"daily-{date.today()}-{site}.sqlite3").exists():
        back_up(backend, today)
    for old in sorted(folder().glob(f"daily-*-{site}.sqlite3"))[:-count]:
        old.unlink(missing_ok=True)


@contextmanager
def checked(file: Path) -> Iterator[Connection]:
    """What a copy holds, in today's schema. The file itself is left as it is."""
    file.stat()
    broken = f"{file} is not a whole backup of a Merels server"
    with TemporaryDirectory(prefix=".merels-", dir=folder()) as scratch:
        draft = Path(scratch, "copy")
        with (
            _explained(broken),
            closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as given,
            closing(sqlite3.connect(draft)) as private,
        ):
            given.backup(private)
        with _opened(draft) as copy:
            if not (is_sound(copy) and inspect(copy).has_table("site") and revision_of(copy)):
                raise MerelsError("bad-database", broken)
            migrate(copy)
            _VARIANTS.create(copy, checkfirst=True)
            yield copy


def restore(backend: Backend, copy: Connection) -> Path:
    """Put a `checked` copy in the place of all that is stored. Gives a copy of what was there."""
    tables = schema.metadata.sorted_tables
    with _explained("nothing was restored"), backend.transaction() as live:
        if live.dialect.name != "sqlite":
            live.execute(text(f"LOCK {', '.join(t.name for t in tables)} IN EXCLUSIVE MODE"))
        replaced = keep_copy(backend, "before-restore")
        # Processes that are running must find everything newer than what they have in memory.
        for column in (schema.games.c.version, schema.tournaments.c.version, schema.site.c.epoch):
            step = (live.scalar(select(func.max(column))) or 0) + 1
            copy.execute(column.table.update().values({column: column + step}))
        site, wall = live.execute(select(schema.site)).one(), backend.wall_time(live)
        lag = min(max(0, wall - site.wall), schema.MOST_UNWRITTEN) if next_deadline(live) else 0
        _set_clocks(copy, site.served + lag, wall)
        _replace_rows(copy, live, tables)
    for name, content in copy.execute(select(_VARIANTS)):
        (own := data_dir() / "variants").mkdir(exist_ok=True)
        (own / Path(f"{name}.toml").name).write_bytes(content)
    return replaced


def folder() -> Path:
    """Where a server keeps the copies that it makes by itself."""
    (found := data_dir() / "backups").mkdir(0o700, parents=True, exist_ok=True)
    return found


def _set_clocks(copy: Connection, served: int, wall: int) -> None:
    """Move a copy's running clocks to the served time that running processes go by."""
    gap = served - copy.execute(select(schema.site.c.served)).scalar_one()
    copy.execute(schema.site.update(), {"served": served, "wall": wall})
    for row in copy.execute(select(schema.games).where(schema.games.c.deadline >= 0)).all():
        with suppress(MerelsError):
            game = (stored := from_row(row)).game
            assert game.clock and game.clock.since is not None
            game.clock = game.clock._replace(since=game.clock.since + gap)
            moved = {name: to_row(stored)[name] for name in ("deadline", "state")}
            # A flag that has fallen unseen must still be found.
            moved["deadline"] = max(0, moved["deadline"])
            copy.execute(schema.games.update().filter_by(id=row.id), moved)


def _replace_rows(source: Connection, target: Connection, tables: Iterable[Table]) -> None:
    for table in reversed(tables := list(tables)):
        target.execute(table.delete())
    for table in tables:
        found = source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for rows in found.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])


@contextmanager
def _opened(file: Path) -> Iterator[Connection]:
    engine = create_engine(URL.create("sqlite", database=str(file)), hide_parameters=True)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


@contextmanager
def _explained(what: str) -> Iterator[None]:
    try:
        yield
    except (exc.DBAPIError, sqlite3.Error) as error:
        raise MerelsError("bad-database", f"{what}: {cause_of(error)}") from None
