"""All of a visitor's data as one JSON file, and a game read back from it."""

import json
from collections.abc import AsyncIterator, Sequence
from functools import partial
from typing import Any

from ..._engine.levels import check_level
from ..._play import Clock, Seat
from ..._records import GameRecord
from ..._rules import OPPONENT, Outcome
from ..data.games import StoredGame, wall_time
from ..host import Host
from ..play.gameviews import show_summary
from ..requests import Line, NewGame, require
from .downloads import Download, all_games, in_steps
from .gamefiles import read_marks, to_stored

FORMAT = 1
_LONGEST_READING = 100 * 3600 * 1000


async def export_data(host: Host) -> Download:
    """All of the visitor's data."""
    visitor = host.visitor

    def show(stored: StoredGame) -> dict[str, Any]:
        game = stored.game
        readings = game.clock.readings if game.clock else None
        summary = show_summary(stored, visitor.id, host.moment())
        hidden = any(game.seats[colour].hidden for colour in summary["you"])
        more = {"start": game.start, "moves": game.moves, "clock_readings": readings}
        return {**summary, **more, "hidden": hidden}

    def write_games(games: list[StoredGame]) -> str:
        return _items([show(stored) for stored in games])

    async def pieces() -> AsyncIterator[str]:
        head = {"format": FORMAT, "nickname": visitor.nickname, "ranked": visitor.ranked}
        yield json.dumps(head).removesuffix("}")
        for table, rows in (await host.store.rows()).items():
            yield f',\n"{table}": ['
            for index, step in enumerate(in_steps(rows)):
                yield "," * (index > 0) + await host.chore(partial(_items, step))
            yield "]"
        yield ',\n"games": ['
        comma = ""
        async for games in all_games(host):
            if games:
                yield comma + await host.chore(partial(write_games, games))
                comma = ","
        yield "]}\n"

    return Download("merels.json", "application/json", pieces())


def _items(rows: Sequence[dict[str, Any]]) -> str:
    return ",".join("\n" + json.dumps(row, ensure_ascii=False) for row in rows)


def read_game(row: dict[str, Any], visitor: str) -> StoredGame:
    """A game of a backup as a local game of the visitor's, with its clock stopped.

    The visitor holds the seat of an online opponent too, as in an imported game.
    """
    board = Line(row["variant"], row["rules"], row["start"], row["moves"]).board()
    players, result = row["players"], row["result"]
    names = {colour.title(): players[colour]["nickname"] for colour in OPPONENT}
    require(not result or result["winner"] in (*OPPONENT, None), "result")
    ending = result and Outcome(result["winner"], result["reason"])
    stored = to_stored(GameRecord.from_board(board, names, ending), visitor)
    game, stored.id = stored.game, row["id"]
    for colour in OPPONENT:
        if level := players[colour]["level"]:
            check_level(level)
            game.seat(colour, Seat(level=level))
    require(game.colours(visitor), "players")
    read_marks(stored, row)
    game.clock = row["clock"] and _read_clock(row, game.turn, len(game.moves))
    if not game.result and (game.clock or game.level_to_move):
        game.paused = "away"
    now = wall_time()
    stored.created, stored.updated = (max(0, min(int(row[n]), now)) for n in ("created", "updated"))
    return stored


def _read_clock(row: dict[str, Any], turn: str, plies: int) -> Clock:
    shown = row["clock"]
    clock = NewGame(clock=shown).new_clock()
    readings = tuple(max(0, min(int(left), _LONGEST_READING)) for left in row["clock_readings"])
    require(len(readings) == plies, "clock_readings")
    assert clock
    clock = clock._replace(readings=readings)
    return clock._replace(spent=max(0, clock.left(0) - max(0, int(shown[turn]))))
