"""Visitors as the host sees them: who they are, and nothing of what they have played."""

from sqlalchemy import Connection, select
from typing_extensions import TypedDict

from ..._app.play.seating import nickname_key
from .schema import visitors
from .visitors import LAST_VISIT, has_something_to_lose, review_sockets


class MemberView(TypedDict):
    """A visitor who has a nickname or has stored something. Times are in milliseconds."""

    id: str
    nickname: str
    joined: int
    seen: int
    suspended: bool


def search(connection: Connection, part: str, limit: int, offset: int) -> list[MemberView]:
    """Those with this in their nickname, in its order. The nameless come last."""
    key = visitors.c.nickname_key
    query = select(visitors, LAST_VISIT.label("last")).where(has_something_to_lose())
    if wanted := nickname_key(part):
        query = query.where(key.contains(wanted, autoescape=True))
    query = query.order_by(key.is_(None), key, visitors.c.created.desc(), visitors.c.id)
    return [
        MemberView(
            id=r.id, nickname=r.nickname, joined=r.created, seen=r.last, suspended=r.suspended
        )
        for r in connection.execute(query.limit(limit).offset(offset))
    ]


def suspend(connection: Connection, visitor: str, suspended: bool) -> None:
    """Shut a visitor out, or let them in again."""
    connection.execute(visitors.update().filter_by(id=visitor), {"suspended": suspended})
    review_sockets(connection)
