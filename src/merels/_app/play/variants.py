"""The games and levels on offer, for a client that knows no rules."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from typing_extensions import TypedDict

from ..._engine.ladder import rating
from ..._engine.levels import levels
from ..._play import MAX_PLIES
from ..._records import ENCODINGS
from ..._render.layout import LayoutView, show_layout
from ..._rules import DEFINITION, KEYS, PRESETS, Board, Preset, Variant, all_variants
from ..._rules.definitions import from_definition
from ..host import Host
from .boardviews import MoveView, show_move
from .presence import CLAIM_SECONDS


class RuleKeyView(TypedDict):
    """A choice of one of `values`, a subset of them, or a number from `least` to `most` or 0."""

    key: str
    kind: Literal["choice", "subset", "number"]
    default: str
    values: tuple[str, ...]
    least: int
    most: int


class PresetView(TypedDict):
    """Rule keys that have a name, and a move that shows them.

    `official` ones can be rated. `one_way` says that the move may not be reversed at once.
    """

    name: str
    rules: dict[str, str]
    official: bool
    position: str
    move: MoveView
    after: str
    one_way: bool


class VariantView(LayoutView):
    """All that is needed to draw a game's board and to offer its rule keys and levels.

    A game that Merels does not ship has a `definition`, and may have `titles` by language.
    """

    name: str
    title: str
    titles: dict[str, str]
    definition: str
    family: Literal["mills", "captures"]
    chooses_removals: bool
    pieces: int
    fewest: int
    slide_while_placing: bool
    first_mill_wins: bool
    timeout: Literal["loses", "passes"]
    start: str
    rules: list[RuleKeyView]
    presets: list[PresetView]
    ratings: dict[str, int]


class OwnView(TypedDict, total=False):
    """The variant of a game that Merels does not ship, as it was when the game was played."""

    own: VariantView


class CatalogueView(TypedDict):
    """The games, the levels from the weakest, the limits, and the encodings of game files."""

    variants: list[VariantView]
    levels: list[str]
    limits: dict[str, float]
    encodings: list[str]


async def list_variants(host: Host) -> CatalogueView:
    """What can be played here."""
    return {
        "variants": [show_variant(variant) for variant in all_variants().values()],
        "levels": levels(),
        "limits": {**host.limits, "plies": MAX_PLIES, "claim_seconds": CLAIM_SECONDS},
        "encodings": list(ENCODINGS),
    }


def own_of(variant: str, rules: Mapping[str, str]) -> OwnView:
    """What the view of a game adds, for a variant that the catalogue may lack."""
    if DEFINITION not in rules:
        return {}
    return {"own": show_variant(from_definition(variant, rules[DEFINITION]))}


@lru_cache(maxsize=128)
def show_variant(variant: Variant) -> VariantView:
    """One game."""
    board = Board(variant.name, rules=variant.defining)
    return {
        "name": variant.name,
        "title": variant.title,
        "titles": dict(variant.titles),
        "definition": variant.definition,
        "family": variant.family,
        "chooses_removals": board.ruleset.chooses_removals,
        "pieces": variant.pieces,
        "fewest": variant.fewest,
        "slide_while_placing": variant.slide_while_placing,
        "first_mill_wins": variant.first_mill_wins,
        "timeout": variant.timeout,
        "start": board.position(),
        **show_layout(variant.geometry.lines),
        "rules": [_show_key(name, default) for name, default in variant.keys.items()],
        "presets": [_show_preset(preset) for preset in PRESETS if preset.variant == variant.name],
        "ratings": {level: rating(level, board.ruleset) for level in levels()},
    }


def _show_preset(preset: Preset) -> PresetView:
    board = Board(preset.variant, preset.position, preset.rules)
    before, move = board.state, board.push(preset.move)
    return {
        "name": preset.name,
        "rules": dict(preset.rules),
        "official": preset.official,
        "position": preset.position,
        "move": show_move(board.ruleset, before, move),
        "after": board.position(),
        "one_way": bool(board.state.other_barred),
    }


def _show_key(name: str, default: str) -> RuleKeyView:
    key = KEYS[name]
    return {
        "key": name,
        "kind": key.kind,
        "default": default,
        "values": key.values,
        "least": key.least,
        "most": key.most,
    }
