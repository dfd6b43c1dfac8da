"""PGN's tags: those that set a game up, and those that only describe it."""

import re
import unicodedata
from collections.abc import Mapping

from .._rules import DEFINITION, Board, clip, preset_named, variant_named
from .endings import to_pgn_tags
from .errors import refuse
from .foreign import SANMILL_RULES, to_sanmill
from .model import GameRecord
from .settings import SETTINGS

NAME = "[A-Za-z][A-Za-z0-9_]{0,63}"
ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}
"""The tags that every PGN game begins with, and what stands in them when nothing is known."""
DERIVED = ("Result", "Variant", "Rules", "Definition", "Position", "SetUp", "FEN", "PlyCount")
"""The tags that a record's own fields stand for."""

_KNOWN = (*ROSTER, *DERIVED, *SETTINGS, "TimeControl", "Termination")
_SPELLED = {name.lower(): name for name in _KNOWN}


def spell(name: str) -> str:
    """A well-known tag's name in its usual capitals."""
    return _SPELLED.get(name.lower(), name)


def stated_variant(tags: Mapping[str, str]) -> str | None:
    """The variant that the tags name. Sanmill calls any game with changed rules "Custom"."""
    text = tags.get("Variant", "").strip()
    if "Definition" in tags or preset_named(text):
        return text
    return None if text.lower() in ("", "?", "-", "custom") else variant_named(text) or text


def stated_rules(tags: Mapping[str, str], variant: str) -> dict[str, str]:
    """The rule keys that the tags give, and any definition."""
    definition = {DEFINITION: tags["Definition"]} if "Definition" in tags else {}
    if "Rules" not in tags:
        from_sanmill = tags.get("Site", "").lower() == "sanmill"
        return dict(SANMILL_RULES.get(variant, {})) if from_sanmill else definition
    text = " ".join(unicodedata.normalize("NFKC", tags["Rules"]).lower().split())
    words = re.sub(" ?([=,]) ?", r"\1", text)
    pairs = (word.partition("=") for word in re.split(r"[ ;]|,(?=[\w-]{1,30}=)", words) if word)
    return {key: value for key, _, value in pairs} | definition


def tags_of(record: GameRecord) -> dict[str, str | None]:
    """All tags to write, in order. None stands for a tag of the roster that is unknown."""
    for name in record.tags:
        if not re.fullmatch(NAME, name) or spell(name) in DERIVED:
            raise refuse("bad-tag", text=repr(clip(name)))
    board = record.board(0)
    game = board.ruleset.variant
    tags = dict.fromkeys(ROSTER) | {
        "Result": record.result,
        # Sanmill knows its games by their titles.
        "Variant": game.name if game.definition else game.title,
        "Rules": " ".join(f"{key}={value}" for key, value in board.ruleset.stated.items()),
    }
    if game.definition:
        tags["Definition"] = game.definition
    if board.start != Board(record.variant, rules=game.defining).start:
        tags |= {"Position": board.start, "SetUp": "1", "FEN": to_sanmill(board) or board.start}
    return tags | to_pgn_tags(record.tags)
