"""The games that a name can stand for: ours, those of `add_variant`, and the user's files."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from .._home import data_dir
from .definitions import MAX_DEFINITION, SHIPPED, bad_file, define, from_toml
from .errors import InvalidRulesError, bad_board, clip
from .presets import PRESETS, Preset
from .variants import Variant

_LONGEST_NAME = 200

VARIANTS = dict(SHIPPED)
"""The games that need no file of the user's."""


def variant_files() -> dict[str, Variant | InvalidRulesError]:
    """By name, the game in each file of MERELS_HOME/variants as it is now, or its fault."""
    found: dict[str, Variant | InvalidRulesError] = {}
    for path in sorted((data_dir() / "variants").glob("[!.]*.[tT][oO][mM][lL]")):
        found[path.stem.lower()] = _read(path)
    return found


def _read(path: Path) -> Variant | InvalidRulesError:
    try:
        with path.open("rb") as file:
            return _parse(path.name, file.read(4 * MAX_DEFINITION + 1))
    except OSError as error:
        return bad_file(path.name, error.strerror or "it cannot be read")
    except InvalidRulesError as error:
        return error


_parse = lru_cache(maxsize=256)(from_toml)
_warn_once = lru_cache(maxsize=256)(logging.getLogger("merels").warning)


def all_variants() -> dict[str, Variant]:
    """Every game that can be played here, by name."""
    files = variant_files().items()
    for _, fault in files:
        if isinstance(fault, InvalidRulesError):
            _warn_once(f"merels: a variant is left out. {fault}")
    return VARIANTS | {n: g for n, g in files if isinstance(g, Variant) and n not in VARIANTS}


def variants() -> list[str]:
    """The names of all games, the two main ones first and those of the user's files last."""
    return list(all_variants())


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).lower())


def _means(text: str, *names: str) -> bool:
    wanted = _letters(text) if len(text) <= _LONGEST_NAME else ""
    return bool(wanted) and wanted in map(_letters, names)


def variant_named(text: str) -> str | None:
    """The variant with this name, title or other name, however it is spaced and capitalised."""
    return _among(VARIANTS, text) or _among(all_variants(), text)


def _among(games: Mapping[str, Variant], text: str) -> str | None:
    named = (n for n, game in games.items() if _means(text, n, game.title, *game.other_names))
    return text if text in games else next(named, None)


def preset_named(text: object) -> Preset | None:
    """The preset that has this title, such as "Russian Mill", unless a game has that very name."""
    if not isinstance(text, str) or text in VARIANTS:
        return None
    preset = next((p for p in PRESETS if p.titles and _means(text, p.name, *p.titles)), None)
    return None if preset and text in variant_files() else preset


def find_variant(name: str) -> Variant:
    """The variant of that name, in any of its spellings."""
    if isinstance(name, str):
        if name in VARIANTS:
            return VARIANTS[name]
        if isinstance(fault := variant_files().get(name.lower()), InvalidRulesError):
            raise fault
        games = all_variants()
        if known := _among(games, name):
            return games[known]
    message = f"unknown variant {clip(name)!r}: choose from {', '.join(variants())}"
    raise InvalidRulesError("unknown-variant", message, variant=clip(name))


def add_variant(
    name: str,
    *,
    pieces: int,
    lines: Iterable[str] | None = None,
    board: str | None = None,
    title: str | None = None,
    titles: Mapping[str, str] | None = None,
    other_names: Iterable[str] = (),
    rules: Mapping[str, object] | None = None,
    slide_while_placing: bool = False,
    first_mill_wins: bool = False,
) -> None:
    """Add a mill game for the life of this process. A file with these keys adds one for good.

    Each line names its points in order, such as "a1 d1 g1". A line of three is a mill, and a line
    of two only joins its points. `board` instead takes the lines of one of our games. `rules`
    gives the game's defaults for the rule keys, and `titles` its title by language.
    """
    if name in VARIANTS:
        raise bad_board(f"the name {name!r} is taken")
    fields = {
        "pieces": pieces,
        "lines": None if lines is None else list(lines),
        "board": board,
        "title": title or None,
        "titles": dict(titles or {}),
        "other_names": list(other_names),
        "rules": dict(rules or {}),
        "slide_while_placing": bool(slide_while_placing),
        "first_mill_wins": bool(first_mill_wins),
    }
    VARIANTS[name] = define(name, {key: v for key, v in fields.items() if v is not None})
