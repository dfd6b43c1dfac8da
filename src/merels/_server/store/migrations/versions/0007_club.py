"""The club's texts, recovery codes, suspensions, and nicknames that no two visitors share."""

from itertools import count

import sqlalchemy as sa
from alembic import op

from merels._app.play.seating import nickname_key

revision = "0007"
down_revision = "0006"

_NICKNAME_LENGTH = 24


def upgrade() -> None:
    op.add_column("site", sa.Column("club", sa.Text))
    op.add_column("site", sa.Column("epoch", sa.Integer, nullable=False, server_default="0"))
    suspended = sa.Column("suspended", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("visitors", suspended)
    op.add_column("visitors", sa.Column("recovery", sa.Text))
    op.add_column("visitors", sa.Column("nickname_key", sa.Text))
    _number_namesakes()
    op.create_index("visitors_by_recovery", "visitors", ["recovery"])
    op.create_index("visitors_by_nickname", "visitors", ["nickname_key"], unique=True)


def _number_namesakes() -> None:
    """Of two called Ada, the one who was here last stays Ada, and the other becomes Ada 2."""
    connection = op.get_bind()
    named = "SELECT id, nickname FROM visitors ORDER BY coalesce(seen, created) DESC, id"
    rows = [row for row in connection.execute(sa.text(named)) if nickname_key(row.nickname)]
    taken, given = {nickname_key(row.nickname) for row in rows}, set()
    rename = sa.text("UPDATE visitors SET nickname = :name, nickname_key = :key WHERE id = :id")
    for visitor, name in rows:
        if nickname_key(name) in given:
            numbered = (f"{name[: _NICKNAME_LENGTH - len(f' {n}')].strip()} {n}" for n in count(2))
            name = next(other for other in numbered if nickname_key(other) not in taken)
        taken.add(key := nickname_key(name))
        given.add(key)
        connection.execute(rename, {"name": name, "key": key, "id": visitor})
