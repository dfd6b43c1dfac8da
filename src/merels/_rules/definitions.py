"""From what defines a game, which is a TOML file or the same keys in JSON, to its `Variant`."""

import json
import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from .errors import InvalidRulesError, bad_board, clip
from .geometry import Geometry
from .keys import KEYS, resolve
from .variants import Variant

MAX_DEFINITION = 4_000
"""The letters of a definition. A file may have four times as many bytes."""
_MAX_PIECES, _MAX_TITLE = 12, 60
_ORDER = "nine liuziqi three six twelve morabaraba lasker chengsan chamgonu"
_FIELDS: dict[str, tuple[type, str]] = {
    "name": (str, "a text in quotes"),
    "title": (str, "a text in quotes"),
    "titles": (dict, 'a table of texts by language, such as de = "Mühle"'),
    "other_names": (list, "a list of texts"),
    "board": (str, "the name of a game that comes with Merels"),
    "lines": (list, 'a list of texts, such as ["a1 d1 g1"]'),
    "pieces": (int, "a whole number"),
    "slide_while_placing": (bool, "true or false"),
    "first_mill_wins": (bool, "true or false"),
    "rules": (dict, "a table of rule keys"),
}
"""What a user's definition may hold."""

_geometry = lru_cache(maxsize=256)(Geometry)
"""Games on one board share it, and with it all that has been worked out for it."""


def _build(name: str, fields: Mapping[str, Any], boards: Mapping[str, Variant]) -> Variant:
    rest = {"title": name, **fields}
    board = rest.pop("board", None)
    geometry = boards[board].geometry if board else _geometry(tuple(rest.pop("lines")))
    given = rest.pop("rules", {})
    rest = {key: tuple(value) if type(value) is list else value for key, value in rest.items()}
    variant = Variant(name, geometry=geometry, **rest)
    values = resolve(name, variant.keys, given).items()
    return replace(variant, defaults={k: value for k, value in values if value != KEYS[k].default})


def _read_shipped() -> dict[str, Variant]:
    games: dict[str, Variant] = {}
    for name in _ORDER.split():
        text = (Path(__file__).parent / "games" / f"{name}.toml").read_text("utf-8")
        games[name] = _build(name, tomllib.loads(text), games)
    return games


SHIPPED: Mapping[str, Variant] = _read_shipped()
"""The games that come with Merels, the two main ones first."""


def define(name: str, fields: Mapping[str, Any]) -> Variant:
    """A user's game, with every field checked. Equal definitions give the same object."""
    if not re.fullmatch("[a-z][a-z0-9-]{0,29}", name):
        raise bad_board(
            f"the name {clip(name)!r} is not up to 30 small letters, digits and hyphens"
        )
    if name in SHIPPED:
        raise bad_board(f"the name {name!r} is taken")
    _check_fields(fields)
    if fields.get("name", name) != name:
        raise bad_board(f"name is {clip(fields['name'])!r}, but the file is named for {name!r}")
    game = _build(name, {key: fields[key] for key in fields if key != "name"}, SHIPPED)
    _check_game(game)
    plain = {
        "title": game.title,
        "titles": game.titles,
        "other_names": game.other_names,
        "pieces": game.pieces,
        "lines": [" ".join(line) for line in game.geometry.lines],
        "slide_while_placing": game.slide_while_placing,
        "first_mill_wins": game.first_mill_wins,
        "rules": game.defaults,
    }
    kept = {key: value for key, value in plain.items() if value}
    definition = json.dumps(kept, ensure_ascii=False, separators=(",", ":"))
    if len(definition) > MAX_DEFINITION:
        raise bad_board(f"the definition is longer than {MAX_DEFINITION} letters")
    return _interned(name, definition)


@lru_cache(maxsize=256)
def _interned(name: str, definition: str) -> Variant:
    return replace(_build(name, json.loads(definition), SHIPPED), definition=definition)


def _check_fields(fields: Mapping[str, Any]) -> None:
    for key, value in fields.items():
        if key not in _FIELDS:
            hint = "it belongs under [rules]" if key in KEYS else f"use {', '.join(_FIELDS)}"
            raise bad_board(f"unknown key {clip(key)!r}: {hint}")
        kind, expected = _FIELDS[key]
        items = value.values() if type(value) is dict else value if type(value) is list else ()
        texts = key == "rules" or all(type(item) is str for item in items)
        if type(value) is not kind or not texts or (key == "board" and value not in SHIPPED):
            raise bad_board(f"{key} takes {expected}, not {clip(value)!r}")
    if "pieces" not in fields:
        raise bad_board("pieces is missing")
    if ("lines" in fields) == ("board" in fields):
        raise bad_board("give either lines or board")


def _check_game(game: Variant) -> None:
    if any(len(line) > 3 for line in game.geometry.lines):
        raise bad_board("a line of a mill game has two or three points")
    most = min(_MAX_PIECES, len(game.geometry.points) // 2)
    if not 3 <= game.pieces <= most:
        raise bad_board(f"this board takes 3 to {most} pieces a side" if most >= 3 else _TOO_SMALL)
    for title in (game.title, *game.titles.values(), *game.titles, *game.other_names):
        if not title.strip() or len(title) > _MAX_TITLE or re.search(_UNSEEN, title):
            raise bad_board(
                f"a title is one line of up to {_MAX_TITLE} letters, not {clip(title)!r}"
            )


_TOO_SMALL = "a board has at least six points"
_UNSEEN = r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]"


def from_definition(name: object, definition: object) -> Variant:
    """The game that a record, a link or a stored game brings with it."""
    if type(name) is not str or type(definition) is not str or len(definition) > MAX_DEFINITION:
        raise bad_board(f"a definition is a text of up to {MAX_DEFINITION} letters")
    return _parsed(name, definition)


@lru_cache(maxsize=256)
def _parsed(name: str, definition: str) -> Variant:
    try:
        fields = json.loads(definition)
    except (ValueError, RecursionError):
        fields = None
    if type(fields) is not dict:
        raise bad_board(f"the definition of {clip(name)!r} is not a JSON object")
    return define(name, fields)


def from_toml(file_name: str, content: bytes) -> Variant:
    """The game in a file NAME.toml. A refusal names the file."""
    try:
        if len(content) > 4 * MAX_DEFINITION:
            raise bad_board(f"the file is larger than {4 * MAX_DEFINITION} bytes")
        return define(re.sub(r"\.toml$", "", file_name.lower()), tomllib.loads(_text(content)))
    except (tomllib.TOMLDecodeError, RecursionError, InvalidRulesError) as error:
        raise bad_file(file_name, str(error)) from None


def _text(content: bytes) -> str:
    try:
        return content.decode().removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise bad_board("it is not UTF-8: save it in that encoding") from None


def bad_file(file_name: str, cause: str) -> InvalidRulesError:
    """The refusal of a variant's file."""
    file = clip(file_name, 80)
    return InvalidRulesError("bad-variant-file", f"{file}: {cause}", file=file, cause=cause)


def to_toml(game: Variant) -> str:
    """A user's game as its file. JSON's texts, lists and truth values are TOML's too."""
    rows: list[str] = []
    fields = sorted(json.loads(game.definition).items(), key=lambda pair: type(pair[1]) is dict)
    for key, value in fields:
        table = type(value) is dict
        rows += ["", f"[{key}]"] * table
        for name, item in value.items() if table else [(key, value)]:
            written = name if re.fullmatch(r"[\w-]+", name, re.A) else json.dumps(name)
            rows.append(f"{written} = {json.dumps(item, ensure_ascii=False)}")
    return "\n".join([*rows, ""])
