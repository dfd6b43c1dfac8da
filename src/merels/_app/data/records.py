"""A stored game with its one set of notes as a game record, and a game record as a stored game."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, date, datetime

from ..._play import Game, Seat
from ..._records import GameRecord, Turn, from_json, loads, to_json
from ..._records.model import note_clock
from ..._rules import OPPONENT, Board, Colour, Move, Outcome, clip
from .games import StoredGame
from .labels import stamp
from .movetree import Sheet, as_played, ended_as, merge, outline
from .notes import Notes, Source

_LONGEST_NAME = 40


def to_stored(
    board: Board, names: Mapping[Colour, str], result: Outcome | None, visitor: str
) -> StoredGame:
    """A local game in which the visitor holds both seats. Without a result it can go on."""
    shown = {colour: "".join(filter(str.isprintable, names[colour])) for colour in OPPONENT}
    seats = {colour: Seat(visitor, clip(name, _LONGEST_NAME)) for colour, name in shown.items()}
    game = Game(board.variant, board.rules, board.start, board.position(), board.turn, False, seats)
    game.moves, game.seq, game.started = tuple(map(str, board.moves)), len(board.moves), True
    game.result = result
    return StoredGame(game)


def read_day(text: str) -> str | None:
    """A whole date with its year first, in ISO form. With the year last, the month is in doubt."""
    found = re.fullmatch(r"(\d{4})[./年-](\d\d?)[./月-](\d\d?)日?", text.strip())
    try:
        return date(*map(int, found.groups())).isoformat() if found else None
    except ValueError:
        return None


def is_untouched(stored: StoredGame) -> bool:
    """Whether an imported game still has the moves and the result of its file."""
    return stored.updated == stored.created


def tags_of_time(stored: StoredGame) -> dict[str, str]:
    """The tags that say where and when a game was played."""
    began = datetime.fromtimestamp(stored.created / 1000, UTC)
    return {"Site": "Merels", "Date": f"{began:%Y.%m.%d}", "UTCTime": f"{began:%H:%M:%S}"}


def to_record(
    stored: StoredGame, source: Source | None = None, notes: Notes | None = None
) -> GameRecord:
    """A game as it was played, with its players and clocks, and with all that was noted on it."""
    game, notes = stored.game, notes if notes and notes.fit(stored) else None
    turns = [Turn(Move.parse(move)) for move in game.moves]
    if source is None:
        record, remarks = _played_here(stored, turns), notes and notes.record
    else:
        file = loads(source.pgn)[0]
        record = replace(file, turns=turns, comment="")
        if file.moves != record.moves or file.ending() != game.result:
            record.end(game.result)
        elif notes is None:
            return file
        remarks = notes.record if notes else to_json(file)
    return from_json(as_played(to_json(record), remarks)) if remarks else record


def to_analysis(stored: StoredGame, source: Source | None, notes: Notes | None) -> Sheet:
    """A game's notes as they were left, or with its moves as the main line if it has gone on."""
    game = to_json(to_record(stored, source, notes))
    if notes is None or not notes.fit(stored):
        return merge(game)
    if notes.played is None:
        behind = len(outline(notes.record)) < len(outline(game))
    else:
        behind = notes.played != stamp(stored)
    lines = merge(game if behind and stored.game.moves else notes.record)
    return ended_as(game | {"comment": lines["comment"], "moves": lines["moves"]}, game)


def _played_here(stored: StoredGame, turns: list[Turn]) -> GameRecord:
    game, tags = stored.game, tags_of_time(stored)
    if stored.event:
        tags["Round"] = str(stored.event.round)
    for colour, seat in game.seats.items():
        if name := f"Merels {seat.level}" if seat.level else seat.nickname:
            tags[colour.title()] = name
        if seat.rating is not None:
            tags[f"{colour.title()}Elo"] = str(seat.rating)
    record = GameRecord(game.variant, dict(game.rules), game.start, turns, tags=tags)
    record.end(game.result)
    if clock := game.clock:
        note_clock(record, clock.limit, None if clock.per_move else clock.increment, clock.readings)
    return record
