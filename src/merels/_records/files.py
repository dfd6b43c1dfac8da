"""Whole files, in and out."""

import json
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Literal, get_args

from .._rules import Board, MerelsError, clip, preset_named
from .encoding import decode
from .errors import MAX_BYTES, MAX_GAMES, RecordError, refuse
from .jsonform import VERSION, read_json, to_json
from .model import GameRecord
from .pgn import to_pgn
from .reader import Assumed, read_text

Format = Literal["pgn", "moves", "json"]
FORMATS: tuple[Format, ...] = get_args(Format)
Games = GameRecord | Board | Iterable[GameRecord | Board]
OnError = Callable[[RecordError], object] | None
_JSON_HEAD = f'{{"version": {VERSION}, "games": ['


def load_each(
    text: str,
    *,
    variant: str | None = None,
    rules: Mapping[str, object] | None = None,
    most: int = MAX_GAMES,
) -> Iterator[GameRecord | RecordError]:
    """Each game in turn, or its fault. A fault of the whole file is raised."""
    if len(text) > MAX_BYTES:
        raise refuse("file-too-large", most=MAX_BYTES)
    if variant:
        known = Board(variant, rules=rules).variant
        variant = variant if preset_named(variant) else known  # A preset's name brings its rules.
    text = _unwrap(re.sub("\r+\n?", "\n", text).lstrip("\ufeff"))
    if "\nMove=[Move:" in text:
        raise refuse("ludii-trial")
    games = read_json(text) if is_json(text) else read_text(text, Assumed(variant, rules or {}))
    number = 0
    for number, game in enumerate(games, 1):
        if number > most:
            raise refuse("file-too-many-games", most=most)
        yield game.at(game=number) if isinstance(game, RecordError) else game
    if not number:
        raise refuse("no-games")


def is_json(text: str) -> bool:
    """Whether a text begins as our JSON does. PGN may begin with a brace or a bracket too."""
    return bool(re.match(r'\s*+(//.*+\s*+)*+(\[\s*+)?\{\s*+"\w+"\s*:', text))


def _unwrap(text: str) -> str:
    """Without what comes along from a terminal or a chat: colour codes and a Markdown fence."""
    text = re.sub(r"\x1b\[[0-9;]{0,20}m", "", text)
    fence = re.match(r"\s*+```\w*+(?=\n)", text)
    return text[fence.end() :].rstrip().removesuffix("```") if fence else text


def loads(
    data: str | bytes,
    *,
    variant: str | None = None,
    rules: Mapping[str, object] | None = None,
    encoding: str | None = None,
    on_error: OnError = None,
) -> list[GameRecord]:
    """The games in a text or in a file's bytes, in any format that Merels knows.

    `variant` and `rules` hold for games that do not state their own. A bad game raises
    `RecordError`, unless `on_error` is given: then that gets the error, and the rest is read.
    An encoding that has to be assumed is named in a `UnicodeWarning`.
    """
    text = data if isinstance(data, str) else _decode_aloud(data, encoding)
    games = []
    for game in load_each(text, variant=variant, rules=rules):
        if isinstance(game, GameRecord):
            games.append(game)
        elif on_error:
            on_error(game)
        else:
            raise game
    return games


def _decode_aloud(data: bytes, encoding: str | None) -> str:
    text, assumed = decode(data, encoding)
    if assumed:
        message = f"the file is not Unicode, so {assumed} was assumed: if it is not, give encoding="
        warnings.warn(message, UnicodeWarning, stacklevel=3)
    return text


def take_bytes(file: IO[bytes]) -> bytes:
    """What a file holds, but no more than shows that it is too large."""
    return file.read(MAX_BYTES + 1)


def read(
    path: str | os.PathLike[str],
    *,
    variant: str | None = None,
    rules: Mapping[str, object] | None = None,
    encoding: str | None = None,
    on_error: OnError = None,
) -> list[GameRecord]:
    """The games in a file. The options are those of `loads`."""
    with Path(path).open("rb") as file:
        text = _decode_aloud(take_bytes(file), encoding)
    return loads(text, variant=variant, rules=rules, on_error=on_error)


def dump_each(games: Games, format: Format = "pgn") -> Iterator[str]:
    """The text of a file, a game at a time."""
    if format not in FORMATS:
        message = f"unknown format {clip(format)!r}: choose from {', '.join(FORMATS)}"
        raise MerelsError("bad-option", message)
    count = 0
    for count, game in enumerate([games] if isinstance(games, GameRecord | Board) else games, 1):
        record = GameRecord.from_board(game) if isinstance(game, Board) else game
        if format == "pgn":
            yield ("\n" if count > 1 else "") + to_pgn(record)
        elif format == "moves":
            yield " ".join(map(str, record.moves)) + "\n"
        else:
            lead = ",\n" if count > 1 else _JSON_HEAD + "\n"
            text = json.dumps(to_json(record), ensure_ascii=False)
            yield lead + text.encode(errors="backslashreplace").decode()
    if format == "json":
        yield "\n]}\n" if count else _JSON_HEAD + "]}\n"


def dumps(games: Games, format: Format = "pgn") -> str:
    """One game or several as the text of a file: "pgn", "moves" or "json"."""
    return "".join(dump_each(games, format))


def write(path: str | os.PathLike[str], games: Games, format: Format = "pgn") -> None:
    """Save games as UTF-8. A game that cannot be written leaves the file as it was."""
    Path(path).write_bytes(dumps(games, format).encode())
