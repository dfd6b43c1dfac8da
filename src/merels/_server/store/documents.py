"""Queries on a visitor's documents."""

from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from ..._app.data.games import StoredGame
from ..._app.data.shelf import in_steps
from ..._app.data.store import Document
from . import games
from .schema import documents
from .visitors import lock

_KEYS_A_QUERY = 500


def versions(connection: Connection, visitor: str, kind: str) -> dict[str, int]:
    """By key, the version of each document of a kind, newest first."""
    query = select(documents.c.key, documents.c.version).filter_by(visitor_id=visitor, kind=kind)
    return dict(connection.execute(query.order_by(documents.c.updated.desc())).all())


def load(connection: Connection, visitor: str, kind: str, keys: Sequence[str]) -> list[Document]:
    """Those of these documents that exist, in this order."""
    query = select(*documents.c[Document._fields]).filter_by(visitor_id=visitor, kind=kind)
    found = {
        row.key: Document(*row)
        for step in in_steps(keys, _KEYS_A_QUERY)
        for row in connection.execute(query.where(documents.c.key.in_(step)))
    }
    return [found[key] for key in keys if key in found]


def size(connection: Connection, visitor: str, kind: str) -> int:
    """How many letters a visitor's documents of a kind hold."""
    query = select(func.sum(func.length(documents.c.body))).filter_by(visitor_id=visitor, kind=kind)
    return int(connection.scalar(query) or 0)


def put(
    connection: Connection, visitor: str, changed: Sequence[Document], new: Sequence[StoredGame]
) -> bool:
    """Store the next versions of documents, and new games: all, or none if one is outdated."""
    lock(connection, visitor)
    for kind in {one.kind for one in changed}:
        expected = {one.key: one.version - 1 for one in changed if one.kind == kind}
        stored = {one.key: one.version for one in load(connection, visitor, kind, list(expected))}
        if any(stored.get(key, 0) != version for key, version in expected.items()):
            return False
    if games.versions(connection, [one.id for one in new]):
        return False
    if new:
        games.add(connection, *new)
    if first := [one._asdict() | {"visitor_id": visitor} for one in changed if one.version == 1]:
        connection.execute(documents.insert(), first)
    for one in (one for one in changed if one.version > 1):
        row = documents.update().filter_by(visitor_id=visitor, kind=one.kind, key=one.key)
        connection.execute(row.values(version=one.version, updated=one.updated, body=one.body))
    return True


def delete(connection: Connection, visitor: str, kind: str, keys: Sequence[str]) -> None:
    """Delete those of these documents that exist."""
    own = documents.delete().filter_by(visitor_id=visitor, kind=kind)
    for step in in_steps(keys, _KEYS_A_QUERY):
        connection.execute(own.where(documents.c.key.in_(step)))
