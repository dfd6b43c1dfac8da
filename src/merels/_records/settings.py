"""The settings that Sanmill writes above a list of moves, as a variant and our rule keys."""

import re
from collections.abc import Mapping

from .._rules import clip
from .errors import refuse

_Rules = dict[str, str]
_BOARD = {"PiecesCount": "9", "HasDiagonalLines": "false", "MayMoveInPlacingPhase": "false"}
"""The settings that choose the variant, with their defaults."""
_VARIANTS: dict[tuple[str, ...], str] = {
    ("9", "false", "false"): "nine",
    ("12", "true", "false"): "twelve",
    ("10", "false", "true"): "lasker",
}
_NUMBERS = {"NMoveRule": "quiet-limit", "EndgameNMoveRule": "ending-limit"}
_MARKS, _FROM_HAND = {"placing-mill": "marks"}, {"placing-mill": "from-hand"}
_DRAW, _PASSES = {"full-board": "draw"}, {"blocked": "passes"}
_CHOICES: dict[str, dict[str, _Rules]] = {
    "MayFly": {"true": {"flying": "yes"}, "false": {"flying": "no"}},
    "FlyPieceCount": {"3": {}, "4": {"flying-pieces": "4"}},
    "PiecesAtLeastCount": {"3": {}},
    "MayRemoveMultiple": {"false": {}, "true": {"removals": "per-mill"}},
    "MayRemoveFromMillsAlways": {"false": {}, "true": {"remove-from-mills": "yes"}},
    "RestrictRepeatedMillsFormation": {"false": {}, "true": {"reform-mill": "no"}},
    "ThreefoldRepetitionRule": {"true": {}, "false": {"repetition": "0"}},
    "HasBannedLocations": {"false": {}, "true": _MARKS},
    "MillFormationActionInPlacingPhase": {
        "removeopponentspiecefromboard": {},
        "markanddelayremovingpieces": _MARKS,
        "removeopponentspiecefromhandthenopponentsturn": _FROM_HAND,
    },
    "IsWhiteLoseButNotDrawWhenBoardFull": {"true": {}, "false": _DRAW},
    "BoardFullAction": {
        "firstplayerlose": {},
        "agreetodraw": _DRAW,
        "sidetomoveremovepiece": {"full-board": "mover-removes"},
        "firstandsecondplayerremovepiece": {"full-board": "both-remove"},
    },
    "IsLoseButNotChangeSideWhenNoWay": {"true": {}, "false": _PASSES},
    "StalemateAction": {"endwithstalemateloss": {}, "changesidetomove": _PASSES},
    "IsDefenderMoveFirst": {"false": {}, "true": {"first-slide": "second"}},
    "MayOnlyRemoveUnplacedPieceInPlacingPhase": {"false": {}, "true": _FROM_HAND},
    "OneTimeUseMill": {"false": {}, "true": {"mill-counts": "once"}},
    "StopPlacingWhenTwoEmptySquares": {"false": {}},
    "EnableCustodianCapture": {"false": {}},
    "EnableInterventionCapture": {"false": {}},
    "EnableLeapCapture": {"false": {}},
}
"""The values of each setting that we can play, with the rule keys that each stands for."""

SETTINGS = (*_BOARD, *_NUMBERS, *_CHOICES)
SETTING = re.compile(rf'"?({"|".join(SETTINGS)})"?\s*[=:]\s*(?:\w+\.)?(\w+)[,;"]*\s*\Z', re.I)
"""A line that gives one."""


def read_settings(tags: Mapping[str, str]) -> tuple[str, _Rules] | None:
    """The game that any settings among the tags describe. One that we lack is refused by name."""
    given = {name: tags[name].lower() for name in SETTINGS if name in tags}
    if not given:
        return None
    variant = _VARIANTS.get(tuple(given.get(name, usual) for name, usual in _BOARD.items()), "")
    lacking = [] if variant else [n for n in _BOARD if given.get(n, _BOARD[n]) != _BOARD[n]]
    lacking += [n for n, values in _CHOICES.items() if n in given and given[n] not in values]
    if lacking:
        text = ", ".join(f"{name} = {clip(tags[name])}" for name in lacking)
        raise refuse("foreign-rule", text=text)
    rules = {"flying": "yes", "full-board": "loss"}
    for name, value in given.items():
        if name in _CHOICES:
            rules |= _CHOICES[name][value]
        elif name in _NUMBERS and value != "100":
            rules[_NUMBERS[name]] = value
    if variant != "twelve":
        del rules["full-board"]  # No other board fills up.
    return variant, rules
