"""The entries of a backup as checked values. Each that is damaged raises one of `MALFORMED`."""

import json
import re
from typing import Any

from ..._engine.levels import check_level
from ..._play import Clock, Offer, Seat
from ..._records.endings import read_ending, result_of
from ..._rules import OPPONENT, Colour, Outcome
from ..data.copies import ORIGIN
from ..data.games import StoredGame, wall_time
from ..data.kind import MALFORMED
from ..data.records import read_day, to_stored
from ..data.store import Document
from ..play.gameviews import OfferView
from ..refusals import refuse
from ..requests import ClockChoice, Line, NewGame, require
from ..validation import read
from .save_backup import FORMAT, OWN_TABLES

Row = dict[str, Any]
_LONGEST_READING = 1000 * 24 * 3600 * 1000
_SECONDS = range(10**9, 10**10)
"""Today in seconds. In milliseconds this is early in 1970."""


def read_tables(file: bytes) -> dict[str, list[Row]]:
    """The entries of each table, not yet checked."""
    try:
        data = json.loads(file)
        version = data["format"]
    except MALFORMED:
        data, version = {}, None
    if type(version) is int and version > FORMAT:
        raise refuse("newer-backup")
    tables = {name: data.get(name, []) for name in ("games", *OWN_TABLES.values(), "documents")}
    sound = all(
        type(rows) is list and all(type(r) is dict for r in rows) for rows in tables.values()
    )
    if version != FORMAT or "games" not in data or not sound:
        raise refuse("bad-backup")
    return tables


def read_document(table: str, row: Row) -> Document:
    """An entry of any table but that of the games. Its body is not yet checked."""
    if table == "documents":
        kind, key, body = (_field(row, name, str) for name in ("kind", "key", "body"))
        return Document(kind, key, 0, _time(row, "updated"), body)
    kind = next(kind for kind, own in OWN_TABLES.items() if own == table)
    body = json.dumps({name: row[name] for name in row.keys() - {"game_id", "updated"}})
    key = _field(row, "game_id", str) if table == "imports" else ""
    return Document(kind, key, 0, _time({"updated": 0} | row, "updated"), body)


def read_game(row: Row, visitor: str) -> StoredGame:
    """A game as a local game of the visitor's, with its clock stopped.

    The visitor holds the seat of an online opponent too, as in an imported game. A game by link
    stays one, since the friend's next link must find it.
    """
    require(re.fullmatch(rf"[\w-]{{{ORIGIN},32}}", _field(row, "id", str), re.ASCII), "id")
    line = {name: row.get(name) for name in ("variant", "rules", "moves")}
    board = read(Line, line | {"position": _field(row, "start", str)}).board()
    seats = _field(row, "players", dict[Colour, dict[str, Any] | None])
    players = {colour: seats.get(colour) or {"nickname": ""} for colour in OPPONENT}
    names = {colour: _field(player, "nickname", str) for colour, player in players.items()}
    ending = board.outcome()
    if (result := _field(row, "result", dict[str, Any] | None)) is not None:
        said = Outcome(_field(result, "winner", Colour | None), _field(result, "reason", str))
        ending = read_ending(result_of(said), said.reason, ending)
    stored = to_stored(board, names, ending, visitor)
    game, stored.id = stored.game, row["id"]
    for colour, player in players.items():
        if level := _field(player, "level", str | None):
            check_level(level)
            game.seat(colour, Seat(level=level))
    require(game.colours(visitor), "players")
    you = _field(row, "you", list[Colour] | None) or []
    side = you[0] if len(you) == 1 else _field(row, "mine", Colour | None)
    stored.mine, stored.aided = None if game.computer else side, _field(row, "aided", bool | None)
    if _field(row, "by_link", bool | None):
        require(side and not game.computer, "you")
        game.seats = {
            c: s._replace(visitor=visitor if c == side else None) for c, s in game.seats.items()
        }
        game.online, stored.by_link, stored.mine = True, True, None
        if offer := _field(row, "offer", OfferView | None):
            game.offer = Offer(offer["kind"], offer["by"])
    stored.date = read_day(_field(row, "date", str | None) or "")
    stored.created, stored.updated = (_time(row, name) for name in ("created", "updated"))
    game.clock = _read_clock(row, game.turn, len(game.moves))
    if not game.result and (game.clock or game.level_to_move):
        game.paused = "away"
    return stored


def _read_clock(row: Row, turn: Colour, plies: int) -> Clock | None:
    shown = _field(row, "clock", dict[str, Any] | None)
    if shown is None:
        return None
    choice = {name: shown[name] for name in ClockChoice.__annotations__ if name in shown}
    clock = NewGame(clock=read(ClockChoice, choice, "clock")).new_clock()
    readings = _field(row, "clock_readings", list[int])
    require(len(readings) == plies, "clock_readings")
    assert clock
    clock = clock._replace(readings=tuple(max(0, min(one, _LONGEST_READING)) for one in readings))
    return clock._replace(spent=max(0, clock.left(0) - max(0, read(int, shown.get(turn), "clock"))))


def _time(row: Row, name: str) -> int:
    """The clock of the device that wrote it may have been ahead. An imported game may be old."""
    time: int = _field(row, name, int)
    require(time >= 0 and (time not in _SECONDS or row.get("date")), name)
    return min(time, wall_time())


def _field(row: Row, name: str, kind: Any) -> Any:
    return read(kind, row.get(name), name)
