"""Queries on what a visitor has done of the puzzles and lessons."""

from sqlalchemy import Connection, func, select

from ..._app.data.games import wall_time
from ..._app.host import ProgressState, further
from .schema import progress
from .visitors import lock


def of_visitor(
    connection: Connection, visitor: str, variant: str, kind: str
) -> dict[str, ProgressState]:
    """The state of each puzzle or each lesson that a visitor has touched."""
    query = select(progress).filter_by(visitor_id=visitor, variant=variant, kind=kind)
    return {row.item: row.state for row in connection.execute(query)}


def count(connection: Connection, visitor: str) -> int:
    """How many puzzles and lessons a visitor has touched."""
    query = select(func.count()).where(progress.c.visitor_id == visitor)
    return connection.execute(query).scalar_one()


def advance(
    connection: Connection, visitor: str, variant: str, kind: str, item: str, state: ProgressState
) -> ProgressState:
    """Store a state unless a better one is there, and return the one that stands."""
    lock(connection, visitor)
    key = {"visitor_id": visitor, "variant": variant, "kind": kind, "item": item}
    stored: ProgressState | None = connection.scalar(select(progress.c.state).filter_by(**key))
    values = {"state": state, "updated": wall_time()}
    if stored is None:
        connection.execute(progress.insert(), key | values)
    elif further(stored, state) != stored:
        connection.execute(progress.update().filter_by(**key), values)
    else:
        return stored
    return state
