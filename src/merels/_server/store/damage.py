"""Reading around the damaged pages of a SQLite file, so that one bad game hides no other."""

import sqlite3
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, Select, exc, text

_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_BY_INDEX = "FROM main.games INDEXED BY games_by_deadline"
"""An index still knows the rows of a page that cannot be read, and lets a query skip them."""


def is_damage(error: BaseException | None) -> bool:
    """Whether SQLite, or SQLAlchemy on its behalf, says that its file is damaged."""
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF in _CODES


def cause_of(error: Exception) -> str:
    """The database's own words for a fault, on one line."""
    return " ".join(str(getattr(error, "orig", error)).split())


def is_sound(connection: Connection) -> bool:
    """Whether every page of a SQLite file can be read."""
    return bool(connection.scalar(text("PRAGMA quick_check(1)")) == "ok")


def readable_games(connection: Connection, query: Select[Any]) -> Sequence[Row[Any]]:
    """The rows that a query on `games` finds, but for any that are damaged."""
    try:
        return connection.execute(query).all()
    except exc.DatabaseError as error:
        if not is_damage(error):
            raise
    if "damaged" not in connection.info:
        rows = connection.scalars(text(f"SELECT rowid {_BY_INDEX}")).all()
        connection.info["damaged"] = ",".join(str(r) for r in rows if not _reads(connection, r))
    sound = text(f"SELECT * {_BY_INDEX} WHERE rowid NOT IN ({connection.info['damaged']})")
    return connection.execute(query.add_cte(sound.columns().cte("games"))).all()


def _reads(connection: Connection, row: int) -> bool:
    try:
        connection.exec_driver_sql("SELECT length(state) FROM games WHERE rowid = ?", (row,)).all()
    except exc.DatabaseError:
        return False
    return True
