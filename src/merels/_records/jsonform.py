"""A game as JSON, for programs and for the page."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

from .._rules import Board, MerelsError, Outcome, clip
from .endings import RESULTS, result_of
from .errors import MAX_ITEMS, MAX_NESTING, RecordError, refuse
from .model import GameRecord, Turn
from .movetext import Written
from .replay import play
from .tags import tags_of

VERSION = 1
_LONGEST_CLOCK = 100_000 * 3600
_FIELDS = ("variant", "rules", "start", "result", "tags", "comment", "moves")
_SPACE = re.compile(r"\s*")
_T = TypeVar("_T")


def to_json(record: GameRecord) -> dict[str, Any]:
    """A game as plain data. A move's empty notes are left out."""
    return {
        "variant": record.variant,
        "rules": record.rules,
        "start": record.start,
        "result": record.result,
        "tags": record.tags,
        "comment": record.comment,
        "moves": _show_line(record.turns),
    }


def _show_line(turns: list[Turn]) -> list[dict[str, Any]]:
    line = []
    for turn in turns:
        notes = {
            "before": turn.before,
            "nags": list(turn.nags),
            "comment": turn.comment,
            "clock": turn.clock,
            "variations": [_show_line(variation) for variation in turn.variations],
        }
        kept = {key: note for key, note in notes.items() if note or note == 0}
        line.append({"move": str(turn.move), **kept})
    return line


def from_json(data: object) -> GameRecord:
    """A game that is being edited, with every move checked. Any field may be left out.

    If its main line ends the game, that is its result, whatever the result was before.
    """
    record, outcome = _read_game(data)
    if outcome and record.result != result_of(outcome):
        record.end(outcome)
    return record


def _read_game(data: object) -> tuple[GameRecord, Outcome | None]:
    """The game that `to_json` gave, and the outcome of its last position."""
    game = _fields(data, "games")
    if game and not game.keys() & _FIELDS:
        raise refuse("unknown-format")
    variant = _text(game.get("variant", "nine"), "variant")
    board = Board(variant, game.get("start"), game.get("rules"))
    result = game.get("result", "*")
    if result not in RESULTS:
        raise refuse("bad-json", field="result")
    tags = {name: _text(value, "tags") for name, value in _field(game, "tags", dict).items()}
    line = _read_line(_field(game, "moves", list), 0, iter(range(MAX_ITEMS)))
    comment = _text(game.get("comment", ""), "comment")
    turns, _ = play(board, line)
    record = GameRecord(board.variant, board.rules, board.start, turns, result, tags, comment)
    tags_of(record)
    if "result" not in game:
        record.result = result_of(board.outcome())
    return record, board.outcome()


def _checked(value: object, kind: type[_T], name: str) -> _T:
    if not isinstance(value, kind):
        raise refuse("bad-json", field=name)
    return value


def _fields(value: object, name: str) -> dict[str, Any]:
    return {key: field for key, field in _checked(value, dict, name).items() if field is not None}


def _field(data: dict[str, Any], name: str, kind: type[_T]) -> _T:
    return _checked(data.get(name, kind()), kind, name)


def _text(value: object, name: str) -> str:
    return _checked(value, str, name).encode(errors="replace").decode()


def _read_line(moves: list[Any], depth: int, allowance: Iterator[int]) -> list[Written]:
    if depth > MAX_NESTING:
        raise refuse("too-deep", most=MAX_NESTING)
    line = []
    for item in moves:
        if next(allowance, None) is None:
            raise refuse("game-too-large", most=MAX_ITEMS)
        move = _fields({"move": item} if isinstance(item, str) else item, "moves")
        if "move" not in move:
            raise refuse("unknown-format")
        text, comment, before = (_text(move.get(k, ""), k) for k in ("move", "comment", "before"))
        nags, clock = tuple(_field(move, "nags", list)), move.get("clock")
        if not all(type(nag) is int and 0 <= nag < 1000 for nag in nags):
            raise refuse("bad-json", field="nags")
        if clock is not None and not (type(clock) in (int, float) and 0 <= clock < _LONGEST_CLOCK):
            raise refuse("bad-json", field="clock")
        variations = [
            _read_line(variation, depth + 1, allowance)
            for variation in _field(move, "variations", list)
            if _checked(variation, list, "variations")
        ]
        line.append(Written(text, None, [comment], before, nags, clock, variations))
    return line


def read_json(text: str) -> Iterator[GameRecord | RecordError]:
    """Each game of a JSON file, or its fault."""
    for data in _documents(text):
        if isinstance(data, dict) and "moves" not in data:
            if (version := data.get("version", VERSION)) != VERSION:
                raise refuse("newer-file" if type(version) is int else "bad-json", field="version")
            data = _checked(data["games"], list, "games") if "games" in data else data
        for game in data if isinstance(data, list) else [data]:
            try:
                _check_keys(_fields(game, "games"))
                yield _read_game(game)[0]
            except MerelsError as error:
                yield RecordError.of(error)


def _check_keys(game: dict[str, Any]) -> None:
    """Every field may be left out, so a misspelt one would make another game in silence."""
    if not game.keys() & _FIELDS:
        return
    from difflib import get_close_matches  # Late, as the site starts without it.

    missing = [name for name in ("moves", "variant", "rules") if name not in game]
    for key in sorted(game.keys() - _FIELDS):
        if "moves" in missing or get_close_matches(clip(key).lower(), missing, cutoff=0.8):
            raise refuse("bad-json", field=repr(clip(key)))


def _documents(text: str) -> Iterator[object]:
    """A file's JSON values: one, or several if it has a game a line or was joined from several."""
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            data, at = json.JSONDecoder().raw_decode(text, space.end())
        except RecursionError:
            raise refuse("too-deep", most=MAX_NESTING) from None
        except ValueError as error:
            raise refuse("bad-json", field=f"line {getattr(error, 'lineno', 1)}") from None
        yield data
