"""Queries on games. A game is only ever replaced by its next version, so no write is lost."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Update, bindparam, case, or_, select

from ..._app.data.games import StoredGame
from ..._app.data.shelf import in_steps
from ..._rules import MerelsError
from .damage import readable_games
from .rows import from_row, labels_of, to_row
from .schema import games, visitors

_LOAD = select(games).where(games.c.id == bindparam("game"))
_REPLACE = games.update().where(
    games.c.id == bindparam("game"), games.c.version == bindparam("previous")
)
_CHANGED_BY_A_MOVE = ("version", "updated", "deadline", "state")
_IDS_A_QUERY = 500
_MOVES_A_STATEMENT = 16
_LAST_PLAYED = games.c.updated.desc(), games.c.id


def add(connection: Connection, *new: StoredGame) -> None:
    """Store new games."""
    connection.execute(games.insert(), [to_row(stored) | labels_of(stored) for stored in new])


def replace(connection: Connection, old: StoredGame, new: StoredGame) -> bool:
    """Store a game's next version, unless the stored one is no longer `old`."""
    row = to_row(new) | labels_of(new)
    row.pop("id", None)
    row.update(game=old.id, previous=old.version)
    return connection.execute(_REPLACE, row).rowcount == 1


def replace_many(
    connection: Connection, changes: Sequence[tuple[StoredGame, StoredGame]]
) -> list[StoredGame]:
    """Do `replace` for each of some games, and give those that were stored.

    A thread waits for the interpreter after every statement, so plain moves share theirs.
    """
    stored, moves = [], []
    for old, new in changes:
        alike = (old.game.status, old.game.seats) == (new.game.status, new.game.seats)
        if alike and not new.game.result:
            moves.append(new)
        elif replace(connection, old, new):
            stored.append(new)
    for some in in_steps(moves, _MOVES_A_STATEMENT):
        stored += _replace_moves(connection, list(some))
    return stored


def _replace_moves(connection: Connection, moves: list[StoredGame]) -> list[StoredGame]:
    rows = [to_row(new) for new in moves]
    names = ("id", *_CHANGED_BY_A_MOVE)
    values = {f"{name}{n}": row[name] for n, row in enumerate(rows) for name in names}
    if connection.execute(_moves_statement(len(moves)), values).rowcount == len(moves):
        return moves
    query = select(games.c.id, games.c.version, games.c.state)
    found = connection.execute(query.where(games.c.id.in_([new.id for new in moves]))).all()
    ours = [(row["id"], row["version"], row["state"]) for row in rows]
    return [new for new, row in zip(moves, ours, strict=True) if row in found]


@cache
def _moves_statement(count: int) -> Update:
    ids: list[ColumnElement[str]] = [bindparam(f"id{n}") for n in range(count)]

    def of_each(name: str) -> ColumnElement[Any]:
        given = [bindparam(f"{name}{n}", type_=games.c[name].type) for n in range(count)]
        return case(*zip(ids, given, strict=True), value=games.c.id)

    follows = games.c.id.in_(ids), games.c.version + 1 == of_each("version")
    # SQLite rewrites the index of every column that is set, changed or not.
    return games.update().where(*follows).values({c: of_each(c) for c in _CHANGED_BY_A_MOVE})


def remove(connection: Connection, old: StoredGame) -> bool:
    """Delete a game, on the same condition."""
    unchanged = (games.c.id == old.id) & (games.c.version == old.version)
    return connection.execute(games.delete().where(unchanged)).rowcount == 1


def load(connection: Connection, game: str) -> StoredGame | None:
    """One game."""
    row = connection.execute(_LOAD, {"game": game}).first()
    return from_row(row) if row else None


def versions(connection: Connection, ids: Sequence[str]) -> dict[str, int]:
    """The stored version of each of these games that exists."""
    found: dict[str, int] = {}
    for some in in_steps(ids, _IDS_A_QUERY):
        wanted = games.c.id.in_(some)
        rows = readable_games(connection, select(games.c.id, games.c.version).where(wanted))
        found.update((row.id, row.version) for row in rows)
    return found


def load_many(connection: Connection, ids: Sequence[str]) -> list[StoredGame]:
    """Those of a few games that exist, in this order."""
    found = {one.id: one for one in _games(connection, select(games).where(games.c.id.in_(ids)))}
    return [found[one] for one in ids if one in found]


def labels(
    connection: Connection, visitor: str, tags: Sequence[str], limit: int | None, offset: int
) -> dict[str, str]:
    """By id, the label of each game on a visitor's list with all these tags, last played first."""
    label = case((games.c.white_id == visitor, games.c.white_label), else_=games.c.black_label)
    listed = _seats(visitor), games.c.hidden_from.is_distinct_from(visitor)
    tagged = [label.contains(tag, autoescape=True) for tag in tags]
    query = select(games.c.id, label).where(*listed, *tagged).order_by(*_LAST_PLAYED)
    rows = readable_games(connection, query.limit(limit).offset(offset))
    return {row[0]: row[-1] or "" for row in rows}


def ids_of(connection: Connection, visitor: str, unfinished: bool = False) -> list[str]:
    """The games in which a visitor holds a seat, on their list or not, last played first."""
    query = select(games.c.id).where(_seats(visitor)).order_by(*_LAST_PLAYED)
    return _ids(connection, query.where(games.c.status != "over") if unfinished else query)


def unfinished(connection: Connection, visitor: str, online: bool) -> list[StoredGame]:
    """The online or local games that a visitor has under way."""
    wanted = _seats(visitor), games.c.status != "over", games.c.online == online
    return _games(connection, select(games).where(*wanted))


def listed(connection: Connection, status: str, limit: int) -> list[StoredGame]:
    """The newest games of the lobby that have this status."""
    query = select(games).where(games.c.listed == True, games.c.status == status)  # noqa: E712
    return _games(connection, query.order_by(games.c.created.desc()).limit(limit))


def overdue(connection: Connection, now: int, limit: int) -> list[str]:
    """Games whose clock has run out."""
    query = select(games.c.id).where(games.c.deadline <= now).order_by(games.c.deadline)
    return _ids(connection, query.limit(limit))


def next_deadline(connection: Connection) -> int | None:
    """When the first clock runs out, if one runs in any game."""
    query = select(games.c.deadline).where(games.c.deadline >= 0).order_by(games.c.deadline)
    due: int | None = connection.scalar(query.limit(1))
    return due


def playing_online(connection: Connection) -> list[str]:
    """Everybody's online games that are under way, but for those of suspended members."""
    barred = select(visitors).where(visitors.c.suspended, _seats(visitors.c.id)).exists()
    query = select(games.c.id).where(games.c.status == "playing", games.c.online, ~barred)
    return _ids(connection, query)


def ticking_locally(connection: Connection) -> list[str]:
    """Local games whose clock runs."""
    query = select(games.c.id).where(games.c.deadline >= 0, ~games.c.online)
    return _ids(connection, query)


def _seats(visitor: str | ColumnElement[str]) -> ColumnElement[bool]:
    return or_(games.c.white_id == visitor, games.c.black_id == visitor)


def _games(connection: Connection, query: Select[Any]) -> list[StoredGame]:
    found = []
    for row in readable_games(connection, query):
        with suppress(MerelsError):
            found.append(from_row(row))
    return found


def _ids(connection: Connection, query: Select[Any]) -> list[str]:
    return [row.id for row in readable_games(connection, query)]
