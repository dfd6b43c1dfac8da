"""Games get the labels that lists find them by. Progress and imported files become documents."""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from merels._app.data.kind import MALFORMED
from merels._server.store.damage import readable_games
from merels._server.store.rows import from_row, labels_of

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    connection, tables = op.get_bind(), sa.MetaData()
    op.add_column("games", sa.Column("white_label", sa.Text))
    op.add_column("games", sa.Column("black_label", sa.Text))
    tables.reflect(connection, only=["games", "documents", "imports", "progress"])
    games, documents = tables.tables["games"], tables.tables["documents"]
    ids = [row.id for row in readable_games(connection, sa.select(games.c.id))]
    for first in range(0, len(ids), 500):
        labelled = []
        some = sa.select(games).where(games.c.id.in_(ids[first : first + 500]))
        for row in readable_games(connection, some):
            with suppress(*MALFORMED):
                labelled.append({"game": row.id, **labels_of(from_row(row))})
        if labelled:
            connection.execute(games.update().where(games.c.id == sa.bindparam("game")), labelled)
    for table, kind in (("imports", "import"), ("progress", "progress")):
        rows = []
        for fields in map(dict, connection.execute(sa.select(tables.tables[table])).mappings()):
            key = fields.pop("game_id", None) or "{variant}.{kind}.{item}".format(**fields)
            own = {"visitor_id": fields.pop("visitor_id"), "updated": fields.pop("updated", 0)}
            body = json.dumps(fields, ensure_ascii=False)
            rows.append(own | {"kind": kind, "key": key, "version": 1, "body": body})
        # An earlier restore took documents of any made-up kind, also of these.
        connection.execute(documents.delete().filter_by(kind=kind))
        if rows:
            connection.execute(documents.insert(), rows)
        op.drop_table(table)
