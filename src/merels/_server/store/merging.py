"""Making two visitors one, with nothing lost."""

from typing import Any

from sqlalchemy import Connection, select

from ..._app.data.games import new_id
from . import ratings, schema, tournaments, visitors

_KEY_LENGTH = 50


def common_ratings(connection: Connection, old: str, new: str) -> dict[str, dict[str, Any]]:
    """For each game in which both have a rating, the columns of the one that they become."""
    merged = {}
    for row in connection.execute(select(schema.ratings).filter_by(visitor_id=old)).all():
        if other := ratings.find(connection, new, row.variant):
            rating = ratings.rested(row).pooled(ratings.rested(other))
            merged[row.variant] = ratings.columns(rating, row.games + other.games)
    return merged


def merge(connection: Connection, old: str, new: str) -> None:
    """Give `new` all that `old` has but for games, and erase `old`."""
    tournaments.touch(connection, old)
    for variant, values in common_ratings(connection, old, new).items():
        connection.execute(
            schema.ratings.update().filter_by(visitor_id=new, variant=variant), values
        )
    for table in visitors.personal_tables():
        theirs = table.alias()
        same = [theirs.c[key.name] == key for key in table.primary_key if key.name != "visitor_id"]
        taken = select(theirs).where(theirs.c.visitor_id == new, *same).correlate(table).exists()
        connection.execute(
            table.update().where(table.c.visitor_id == old, ~taken).values(visitor_id=new)
        )
    # A document that could not be joined to its namesake comes along under another key.
    left = select(schema.documents.c.kind, schema.documents.c.key).filter_by(visitor_id=old)
    for kind, key in connection.execute(left).all():
        one = schema.documents.update().filter_by(visitor_id=old, kind=kind, key=key)
        connection.execute(one.values(visitor_id=new, key=f"{key[:_KEY_LENGTH]}-{new_id()}"))
    visitors.erase(connection, old)
