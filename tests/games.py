"""Seeded random games, and the rule settings that the property tests run through."""

import random

import merels
from merels._rules import KEYS, PRESETS, VARIANTS

_ONE_BY_ONE = {
    **dict.fromkeys(("nine", "liuziqi", "three"), tuple(KEYS)),
    "six": ("flying", "placing-mill"),
    "twelve": ("flying", "removals", "full-board", "blocked"),
    "lasker": ("flying-pieces", "reform-mill", "placing-mill"),
}
"""The keys that are also changed alone: those that act otherwise in a game than in `nine`."""
_TOGETHER = (
    {"placing-mill": "from-hand", "removals": "per-mill", "first-slide": "second"},
    {"full-board": "both-remove", "first-slide": "second", "blocked": "passes"},
)


def _settings():
    for name, variant in VARIANTS.items():
        yield name, {}
        others = {}
        for key, default in variant.keys.items():
            for value in sorted(set(KEYS[key].values) - {default}):
                others[key] = value
                if key in _ONE_BY_ONE.get(name, ()):
                    yield name, {key: value}
        if "ending-limit" in variant.keys:
            others["ending-limit"] = "6"
        yield name, dict(sorted(others.items())) | {"repetition": "0"}
    yield from (("twelve", rules) for rules in _TOGETHER)
    yield from ((preset.variant, preset.rules) for preset in PRESETS if len(preset.rules) > 1)


SETTINGS = sorted(_settings(), key=str)
"""Every variant by default, with all rule keys changed, with some of them, and the presets."""


def setting_id(value):
    return value if isinstance(value, str) else ",".join(f"{k}={v}" for k, v in value.items())


def random_boards(variant, rules=None, games=3, seed=0, longest=150):
    """Each position of some games, the last included. Captures are favoured, to reach endings."""
    rng = random.Random(seed)
    for _ in range(games):
        board = merels.Board(variant, rules=rules)
        yield board
        while (moves := board.legal_moves()) and len(board.moves) < longest:
            captures = [move for move in moves if move.removals]
            board.push(rng.choice(captures if captures and rng.random() < 0.6 else moves))
            yield board
