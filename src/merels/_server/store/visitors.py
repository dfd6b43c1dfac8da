"""Queries on visitors. Secrets and codes are random enough for a plain hash."""

import hashlib
import secrets
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Table, and_, exc, func, or_, select

from ..._app.data.games import new_id, wall_time
from ..._app.data.shelf import in_steps
from ..._app.host import Visitor
from ..._app.play.seating import nickname_key
from ..._app.refusals import refuse
from .codes import new_code, read_code
from .schema import credentials, games, metadata, site, transfers, visitors

TRANSFER_SECONDS = 600
_TRANSFER_LETTERS, _RECOVERY_LETTERS = 16, 20
_SECRETS_A_QUERY = 500
_DAY = 86_400_000
_DAYS_KEPT = {"blank": 30, "named": 400}
"""How long after their last visit somebody who stored nothing is kept. A cookie lasts 400 days."""
_FORGOTTEN_AT_ONCE = 200
_OWNER = "owner"
"""In place of a secret's hash, which it can never be, this marks the host's own visitor."""
LAST_VISIT = func.coalesce(visitors.c.seen, visitors.c.created)
_CHOSE = (visitors.c.nickname != "") | visitors.c.ranked


def create(connection: Connection) -> tuple[Visitor, str]:
    """A new visitor, and their secret."""
    visitor = Visitor(new_id())
    row = {"id": visitor.id, "nickname": "", "ranked": False, "created": wall_time()}
    connection.execute(visitors.insert(), row)
    return visitor, _grant(connection, visitor.id)


def find(connection: Connection, secret: str, is_owner: bool = False) -> Visitor | None:
    """The holder of a secret. One who is suspended is refused, unless they run the server."""
    holder = select(visitors).join(credentials).where(credentials.c.hash == _hash(secret))
    row = connection.execute(holder).first()
    if row and row.suspended and not is_owner:
        raise refuse("suspended")
    return Visitor(row.id, row.nickname, row.ranked, row.bot) if row else None


def worthless(connection: Connection, given: list[str]) -> set[str]:
    """Those of these secrets that let nobody in."""
    left = {_hash(secret): secret for secret in given}
    good = select(credentials.c.hash).join(visitors).where(~visitors.c.suspended)
    for part in in_steps(list(left), _SECRETS_A_QUERY):
        for found in connection.scalars(good.where(credentials.c.hash.in_(part))):
            del left[found]
    return set(left.values())


def review_sockets(connection: Connection) -> None:
    """Have every process close the sockets whose secrets have become worthless."""
    connection.execute(site.update().values(epoch=site.c.epoch + 1))


def get(connection: Connection, visitor: object) -> Visitor | None:
    """The visitor with this id, which may be a subquery."""
    row = connection.execute(select(visitors).where(visitors.c.id == visitor)).first()
    return Visitor(row.id, row.nickname, row.ranked, row.bot) if row else None


def update(connection: Connection, visitor: Visitor) -> None:
    """Store a visitor's choices, or refuse a nickname that another has."""
    choices = {"nickname": visitor.nickname, "ranked": visitor.ranked, "bot": visitor.bot}
    choices["nickname_key"] = nickname_key(visitor.nickname) or None
    try:
        connection.execute(visitors.update().where(visitors.c.id == visitor.id), choices)
    except exc.IntegrityError:
        raise refuse("nickname-taken") from None


def lock(connection: Connection, visitor: str) -> None:
    """Keep another tab from inserting the same row of a visitor's until the transaction ends."""
    connection.execute(select(visitors.c.id).where(visitors.c.id == visitor).with_for_update())


def note_visit(connection: Connection, visitor: str) -> None:
    """Note that a visitor was here today."""
    stale = (visitors.c.id == visitor) & (wall_time() - _DAY > LAST_VISIT)
    connection.execute(visitors.update().where(stale), {"seen": wall_time()})


def forget_passers_by(connection: Connection) -> int:
    """Erase some of the visitors who have stored nothing and have long been away. How many."""
    blank, named = (wall_time() - days * _DAY for days in _DAYS_KEPT.values())
    away = or_(named > LAST_VISIT, and_(blank > LAST_VISIT, ~_CHOSE))
    idle = select(visitors.c.id).where(away, visitors.c.recovery.is_(None), ~_has_stored())
    found = connection.scalars(idle.limit(_FORGOTTEN_AT_ONCE)).all()
    return connection.execute(visitors.delete().where(visitors.c.id.in_(found))).rowcount


def _has_stored() -> ColumnElement[bool]:
    owners = [games.c.white_id, games.c.black_id, *(t.c.visitor_id for t in personal_tables())]
    return or_(*(select(owner).where(owner == visitors.c.id).exists() for owner in owners))


def has_something_to_lose() -> ColumnElement[bool]:
    """Whether a visitor has chosen or stored anything."""
    return _CHOSE | _has_stored()


def claim_owner(connection: Connection, asking: Visitor) -> tuple[Visitor, str] | None:
    """The host's own visitor with a new secret, or None if that is the one who asks.

    While the host's visitor has nothing to lose, the one who asks takes that place.
    """
    connection.execute(select(site).with_for_update())
    marked = credentials.c.hash == _OWNER
    holder = visitors.c.id == select(credentials.c.visitor_id).where(marked).scalar_subquery()
    owner = get(
        connection, connection.scalar(select(visitors.c.id).where(holder, has_something_to_lose()))
    )
    if owner:
        return None if owner.id == asking.id else (owner, _grant(connection, owner.id))
    made = None if asking.id else create(connection)
    connection.execute(credentials.delete().where(marked))
    row = {"hash": _OWNER, "visitor_id": made[0].id if made else asking.id}
    connection.execute(credentials.insert(), row)
    return made


def erase(connection: Connection, visitor: str) -> None:
    """Delete a visitor, and with them every row that has a `visitor_column`."""
    connection.execute(visitors.delete().where(visitors.c.id == visitor))


def offer_transfer(connection: Connection, visitor: str) -> str:
    """A code that makes another device this visitor. It replaces any earlier code."""
    code, expires = new_code(_TRANSFER_LETTERS), wall_time() + TRANSFER_SECONDS * 1000
    lock(connection, visitor)
    connection.execute(transfers.delete().where(transfers.c.visitor_id == visitor))
    row = {"visitor_id": visitor, "hash": _hash(read_code(code)), "expires": expires}
    connection.execute(transfers.insert(), row)
    return code


def offer_recovery(connection: Connection, visitor: str) -> str:
    """A code that makes any device this visitor, until it is replaced."""
    code = new_code(_RECOVERY_LETTERS)
    connection.execute(
        visitors.update().filter_by(id=visitor), {"recovery": _hash(read_code(code))}
    )
    return code


def recovery_state(connection: Connection, visitor: str) -> Literal["none", "due", "kept"]:
    """Whether a visitor has a recovery code, or should have one."""
    query = select(visitors.c.recovery, has_something_to_lose()).filter_by(id=visitor)
    code, due = connection.execute(query).first() or (None, False)
    return "kept" if code else "due" if due else "none"


def holder_of_recovery(connection: Connection, code: str) -> Visitor | None:
    """The visitor whose recovery code this is, however it was typed."""
    holder = select(visitors.c.id).filter_by(recovery=_hash(read_code(code)))
    return get(connection, connection.scalar(holder))


def recover(connection: Connection, code: str) -> tuple[Visitor, str] | None:
    """The holder of a recovery code, with a new secret."""
    visitor = holder_of_recovery(connection, code)
    return (visitor, _grant(connection, visitor.id)) if visitor else None


def sign_out_others(connection: Connection, visitor: str, secret: str) -> None:
    """Leave a visitor this one secret, and no transfer code."""
    others = credentials.c.hash.not_in([_hash(secret), _OWNER])
    connection.execute(credentials.delete().filter_by(visitor_id=visitor).where(others))
    connection.execute(transfers.delete().filter_by(visitor_id=visitor))
    review_sockets(connection)


def holder_of_code(connection: Connection, code: str) -> Visitor | None:
    """The visitor whose valid code this is, however it was typed."""
    return get(connection, select(transfers.c.visitor_id).where(_valid(code)).scalar_subquery())


def claim(connection: Connection, code: str) -> tuple[Visitor, str] | None:
    """Use up a code for a new secret of its visitor."""
    visitor = holder_of_code(connection, code)
    if visitor is None or not connection.execute(transfers.delete().where(_valid(code))).rowcount:
        return None
    return visitor, _grant(connection, visitor.id)


def _valid(code: str) -> ColumnElement[bool]:
    return (transfers.c.hash == _hash(read_code(code))) & (transfers.c.expires > wall_time())


def count_devices(connection: Connection, visitor: str) -> int:
    """How many secrets a visitor has."""
    query = select(func.count()).where(credentials.c.visitor_id == visitor)
    return connection.execute(query).scalar_one()


def revoke(connection: Connection, secret: str) -> None:
    """Make a secret worthless."""
    connection.execute(credentials.delete().where(credentials.c.hash == _hash(secret)))


def export(connection: Connection, visitor: str) -> dict[str, list[dict[str, Any]]]:
    """A visitor's own rows, by table, but for their documents."""
    found = {}
    for table in (one for one in personal_tables() if one.name != "documents"):
        shown = [column for column in table.c if column.name != "visitor_id"]
        rows = connection.execute(select(*shown).where(table.c.visitor_id == visitor))
        found[table.name] = [dict(row) for row in rows.mappings()]
    return found


def personal_tables() -> list[Table]:
    """The tables whose rows are exported, moved and erased with their visitor."""
    return [t for t in metadata.sorted_tables if "visitor_id" in t.c and not t.info.get("secret")]


def _grant(connection: Connection, visitor: str) -> str:
    secret = secrets.token_urlsafe(32)
    connection.execute(credentials.insert(), {"hash": _hash(secret), "visitor_id": visitor})
    return secret


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
