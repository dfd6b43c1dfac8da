"""Queries on tournaments. One changes only in `change`, with its row locked."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, Connection, Select, select

from ..._app.data.games import StoredGame, new_id, wall_time
from ..._app.refusals import refuse
from ..._app.tournaments.stored import ORGANISER, StoredTournament
from ..._rules import MerelsError
from ..._tournament.model import Tournament
from . import games
from .codes import new_code, read_code
from .schema import entrants, tournaments

T = TypeVar("T")
_CODE_LENGTH = 6


def add(connection: Connection, tournament: Tournament, organiser: str) -> StoredTournament:
    """Store a new tournament under a code that no other has."""
    code = None
    while not code or connection.scalar(select(tournaments.c.id).filter_by(code=code)):
        code = read_code(new_code(_CODE_LENGTH))
    stored = StoredTournament(new_id(), code, 1, wall_time(), tournament, {ORGANISER: organiser})
    row = {"id": stored.id, "code": code, "created": stored.created} | _changing(stored)
    connection.execute(tournaments.insert(), row)
    _hold(connection, stored.id, ORGANISER, organiser)
    return stored


def load(connection: Connection, name: str, lock: bool = False) -> StoredTournament:
    """The tournament with this id or code."""
    query = select(tournaments).where(_named(name))
    row = connection.execute(query.with_for_update() if lock else query).first()
    if row is None:
        raise refuse("no-such-tournament")
    held = select(entrants.c.player, entrants.c.visitor_id).filter_by(tournament_id=row.id)
    holders = {one.player: one.visitor_id for one in connection.execute(held)}
    tournament = Tournament.from_data(from_json(row.state))
    return StoredTournament(row.id, row.code, row.version, row.created, tournament, holders)


def change(
    connection: Connection,
    name: str,
    edit: Callable[[StoredTournament], T],
    new: Sequence[StoredGame] = (),
) -> T:
    """Make an edit and store the next version with any new games. A refusal stores nothing."""
    stored = load(connection, name, lock=True)
    before = dict(stored.holders)
    answer = edit(stored)
    if new:
        games.add(connection, *new)
    stored.version += 1
    connection.execute(tournaments.update().filter_by(id=stored.id), _changing(stored))
    for player, _ in before.items() - stored.holders.items():
        connection.execute(entrants.delete().filter_by(tournament_id=stored.id, player=player))
    for player, visitor in stored.holders.items() - before.items():
        _hold(connection, stored.id, player, visitor)
    return answer


def score(connection: Connection, ended: StoredGame, second: str | None) -> None:
    """Note a game's result in its tournament, unless that is just being deleted."""
    result, plies = ended.game.result, len(ended.game.moves)
    assert ended.event and result
    with suppress(MerelsError):
        change(
            connection,
            ended.event.tournament,
            lambda stored: stored.tournament.record(ended.id, result, plies, second),
        )


def remove(connection: Connection, tournament: str) -> None:
    """Delete a tournament."""
    connection.execute(tournaments.delete().filter_by(id=tournament))


def version_of(connection: Connection, name: str) -> tuple[str, int]:
    """The id and the version of the tournament with this id or code."""
    query = select(tournaments.c.id, tournaments.c.version).where(_named(name))
    row = connection.execute(query).first()
    if row is None:
        raise refuse("no-such-tournament")
    return row.id, row.version


def of_visitor(connection: Connection, visitor: str, organised: bool = False) -> Sequence[str]:
    """The tournaments that a visitor runs or plays, newest first, or those that they run."""
    query = _of(visitor, *[entrants.c.player == ORGANISER] * organised)
    return connection.scalars(query.order_by(tournaments.c.created.desc())).all()


def newest(connection: Connection, most: int) -> Sequence[str]:
    """Anybody's tournaments, newest first."""
    query = select(tournaments.c.id).order_by(tournaments.c.created.desc())
    return connection.scalars(query.limit(most)).all()


def bar_analysis(connection: Connection, visitor: str) -> bool:
    """Whether a visitor plays in a running tournament that is closed to analysis."""
    ids = connection.scalars(_of(visitor).where(tournaments.c.bars_analysis)).all()
    barring = (load(connection, one) for one in ids)
    return any(stored.player_of(visitor) in stored.tournament.active for stored in barring)


def touch(connection: Connection, visitor: str) -> None:
    """Have every process read a visitor's tournaments again."""
    own = tournaments.c.id.in_(of_visitor(connection, visitor))
    connection.execute(tournaments.update().where(own).values(version=tournaments.c.version + 1))


def _of(visitor: str, *role: ColumnElement[bool]) -> Select[Any]:
    own = select(entrants.c.tournament_id).where(entrants.c.visitor_id == visitor, *role)
    return select(tournaments.c.id).where(tournaments.c.id.in_(own))


def _named(name: str) -> ColumnElement[bool]:
    plain = name if name.isascii() and name.isprintable() else ""
    return (tournaments.c.id == plain) | (tournaments.c.code == read_code(name))


def _changing(stored: StoredTournament) -> dict[str, Any]:
    tournament = stored.tournament
    running = tournament.status not in ("entering", "over")
    return {
        "version": stored.version,
        "bars_analysis": running and not tournament.analysis,
        "state": to_json(tournament).decode(),
    }


def _hold(connection: Connection, tournament: str, player: int, visitor: str) -> None:
    row = {"tournament_id": tournament, "player": player, "visitor_id": visitor}
    connection.execute(entrants.insert(), row)
