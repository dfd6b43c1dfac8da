"""From a variant's name and a user's rule keys to the rules of that game."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from .captures import CaptureRules
from .catalogue import find_variant, preset_named
from .definitions import from_definition
from .errors import InvalidRulesError
from .keys import DEFINITION, resolve
from .mills import MillRules
from .presets import PRESETS
from .ruleset import Ruleset
from .variants import Variant

_FAMILIES = {"mills": MillRules, "captures": CaptureRules}


def find_ruleset(variant: str, rules: Mapping[str, object] | None = None) -> Ruleset:
    """The rules of a variant or of a preset that has a title, with any rule keys changed.

    Rules that hold a definition are of that game, whatever else has its name here.
    """
    given = {} if rules is None else rules
    if not isinstance(given, Mapping):
        raise InvalidRulesError("bad-rules", "rules must be a mapping, such as {'flying': 'no'}")
    if DEFINITION in given:
        found = from_definition(variant, given[DEFINITION])
        given = {key: value for key, value in given.items() if key != DEFINITION}
    elif preset := preset_named(variant):
        found, given = find_variant(preset.variant), {**preset.rules, **given}
    else:
        found = find_variant(variant)
    values = resolve(found.name, found.keys, given)
    return _build(found, tuple(values.items()))


def is_standard(rules: Ruleset) -> bool:
    """Whether these are the default or the official rules of a game that Merels ships."""
    official = (p.rules for p in PRESETS if p.official and p.variant == rules.variant.name)
    return rules.changed in ({}, *official) and not rules.variant.definition


@lru_cache(maxsize=128)
def _build(variant: Variant, values: tuple[tuple[str, str], ...]) -> Ruleset:
    return _FAMILIES[variant.family](variant, MappingProxyType(dict(values)))
