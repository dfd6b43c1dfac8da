"""What the host has said of the club, and whether it takes an invitation to join."""

import json
from typing import NamedTuple

from sqlalchemy import Connection, select

from .schema import site


class Club(NamedTuple):
    """All of it is plain text. An empty `invitation` lets anybody join."""

    name: str = ""
    legal: str = ""
    privacy: str = ""
    invitation: str = ""


def load(connection: Connection) -> Club:
    """The club as it is now."""
    return Club(**json.loads(connection.scalar(select(site.c.club)) or "{}"))


def change(connection: Connection, fields: dict[str, str]) -> None:
    """Set some of the club's fields."""
    connection.execute(select(site.c.id).with_for_update())
    connection.execute(site.update(), {"club": json.dumps(load(connection)._asdict() | fields)})
