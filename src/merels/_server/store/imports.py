"""Queries on imported games."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from ..._app.data.games import StoredGame
from ..._app.host import Imported
from . import games
from .schema import imports


def add(connection: Connection, visitor: str, found: Sequence[tuple[StoredGame, Imported]]) -> None:
    """Store games, each with what it came from."""
    games.add(connection, *(stored for stored, _ in found))
    rows = [imported._asdict() | {"visitor_id": visitor} for _, imported in found]
    connection.execute(imports.insert(), rows)


def of_visitor(connection: Connection, visitor: str, ids: Sequence[str] | None) -> list[Imported]:
    """What a visitor's imported games came from, or those among these games."""
    wanted = imports.c.visitor_id == visitor if ids is None else imports.c.game_id.in_(ids)
    query = select(*imports.c[Imported._fields]).where(wanted)
    return [Imported(*row) for row in connection.execute(query)]
