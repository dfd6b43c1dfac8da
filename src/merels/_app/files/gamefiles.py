"""A stored game as a game record, and a game record as a stored game."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Any

from ..._play import Game, Seat
from ..._records import GameRecord, Turn, loads
from ..._records.model import note_clock
from ..._rules import OPPONENT, Move, clip
from ..data.games import StoredGame

_LONGEST_NAME = 40
_FIRST_NOON = 12 * 3600 * 1000


def to_stored(source: GameRecord, visitor: str) -> StoredGame:
    """A local game of the visitor's with a record's main line. Without a result it can go on."""
    board = source.board()
    names = {colour: source.tags.get(colour.title(), "") for colour in OPPONENT}
    seats = {colour: Seat(visitor, _shown(name)) for colour, name in names.items()}
    game = Game(board.variant, board.rules, board.start, board.position(), board.turn, False, seats)
    game.moves, game.seq, game.started = tuple(map(str, board.moves)), len(board.moves), True
    game.result = source.ending()
    return StoredGame(game, date=_day(source.tags.get("Date", "")))


def _day(text: str) -> str | None:
    """A whole date with its year first, in ISO form. With the year last, the month is in doubt."""
    found = re.fullmatch(r"(\d{4})[./年-](\d\d?)[./月-](\d\d?)日?", text.strip())
    try:
        return date(*map(int, found.groups())).isoformat() if found else None
    except ValueError:
        return None


def backdate(stored: StoredGame, now: int) -> int:
    """The time by which an imported game is listed: noon of its day, or now if it has none."""
    if stored.date is None:
        return now
    noon = datetime.fromisoformat(f"{stored.date}T12:00Z").timestamp()
    return min(now, max(_FIRST_NOON, int(noon) * 1000))


def read_marks(stored: StoredGame, row: Mapping[str, Any]) -> None:
    """Give a restored game the marks of its row in a backup, and keep it the visitor's own."""
    aided, you = row.get("aided"), row.get("you", [])
    side = you[0] if len(you) == 1 else row.get("mine")
    both = all(seat.visitor for seat in stored.game.seats.values())
    stored.aided = aided if isinstance(aided, bool) else None
    stored.mine = side if both and side in OPPONENT else None
    stored.date = _day(str(row.get("date")))


def _shown(name: str) -> str:
    return clip("".join(letter for letter in name if letter.isprintable()), _LONGEST_NAME)


def is_untouched(stored: StoredGame) -> bool:
    """Whether an imported game still has the moves and the result of its file."""
    return stored.updated == stored.created


def to_record(stored: StoredGame, imported: str | None = None) -> GameRecord:
    """A game with its players and clocks, or with all that its file held if it was imported."""
    game = stored.game
    turns = [Turn(Move.parse(move)) for move in game.moves]
    if imported:
        return _played_on(loads(imported)[0], game, turns)
    began = datetime.fromtimestamp(stored.created / 1000, UTC)
    tags = {"Site": "Merels", "Date": f"{began:%Y.%m.%d}", "UTCTime": f"{began:%H:%M:%S}"}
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


def _played_on(source: GameRecord, game: Game, turns: list[Turn]) -> GameRecord:
    """The file's record, in which any moves that were since taken back become a variation."""
    pairs = list(zip(source.turns, turns, strict=False))
    same = next((ply for ply, (a, b) in enumerate(pairs) if a.move != b.move), len(pairs))
    kept, dropped, added = source.turns[:same], source.turns[same:], turns[same:]
    if not (added or dropped) and game.result == source.ending():
        return source
    record = replace(source, turns=kept + added)
    if dropped and added:
        added[0].variations = [[replace(dropped[0], variations=[]), *dropped[1:]]]
        added[0].variations += dropped[0].variations
    elif dropped and kept:
        # A variation stands in the place of a move, so this one begins by repeating the last.
        kept[-1].variations.append([Turn(kept[-1].move), *dropped])
    elif dropped:
        moves = " ".join(str(turn.move) for turn in dropped)
        record.comment = f"{source.comment} ({moves})".strip()
    record.end(game.result)
    return record
