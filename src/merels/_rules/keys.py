"""The rule keys: which values each takes, and how a user's spelling of one is read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from .errors import InvalidRulesError, clip

_SPELLINGS = {"true": "yes", "on": "yes", "false": "no", "off": "no"}

Games = Literal["all", "captures", "mills", "removals", "phases", "filling"]
"""Which games take a key. The last three are mill games: those in which a mill removes, those
that place every piece before they slide, and those whose pieces can fill the board."""


@dataclass(frozen=True)
class Key:
    """A choice of one of `values`, a non-empty subset of them, or a number where 0 means off."""

    kind: Literal["choice", "subset", "number"]
    default: str
    values: tuple[str, ...] = ()
    least: int = 0
    most: int = 0
    games: Games = "all"
    bears_on_tables: bool = True
    """False if a position's solved value is the same whatever the key says."""
    unsolvable: tuple[str, ...] = ()
    """The values that the solver refuses."""
    placing_unsolvable: tuple[str, ...] = ()
    """The values that change the placing phase alone, so that the solver leaves only that out."""

    def read(self, value: object) -> str | None:
        """The one spelling of a value, or None if the key does not take it."""
        if isinstance(value, list | tuple | set | frozenset):
            value = ",".join(map(str, value))
        text = str(value).strip().lower()
        if self.kind == "number":
            if not (text.isascii() and text.isdigit() and len(text) < 10):
                return None
            return (
                str(int(text)) if int(text) == 0 or self.least <= int(text) <= self.most else None
            )
        if self.kind == "subset":
            if text == "all":
                return self.default  # The word is older than the values that are off by default.
            chosen = {word.strip() for word in text.split(",")}
            known = [word for word in self.values if word in chosen]
            return ",".join(known) if len(known) == len(chosen) else None
        text = _SPELLINGS.get(text, text)
        return text if text in self.values else None

    def expectation(self) -> str:
        """What the key takes, in words."""
        if self.kind == "number":
            return f"a whole number from {self.least} to {self.most}, or 0 for off"
        if self.kind == "subset":
            return "one or more of " + ", ".join(self.values)
        return " or ".join(self.values)


KEYS = {
    "flying": Key("choice", "yes", ("yes", "no"), games="mills"),
    "flying-pieces": Key("choice", "3", ("3", "4"), games="removals"),
    "remove-from-mills": Key("choice", "no", ("no", "yes"), games="removals"),
    "removals": Key("choice", "one", ("one", "per-mill"), games="removals"),
    "reform-mill": Key("choice", "yes", ("yes", "no"), games="removals", unsolvable=("no",)),
    "mill-counts": Key(
        "choice", "always", ("always", "once"), games="removals", unsolvable=("once",)
    ),
    "placing-mill": Key(
        "choice",
        "removes",
        ("removes", "marks", "from-hand"),
        games="removals",
        placing_unsolvable=("marks", "from-hand"),
    ),
    "first-slide": Key(
        "choice", "first", ("first", "second"), games="phases", placing_unsolvable=("second",)
    ),
    "full-board": Key(
        "choice",
        "draw",
        ("draw", "loss", "mover-removes", "both-remove"),
        games="filling",
        placing_unsolvable=("mover-removes", "both-remove"),
    ),
    "captures": Key(
        "subset",
        "two-against-one,pincer,insertion",
        ("two-against-one", "pincer", "insertion", "two-against-two"),
        games="captures",
    ),
    "lone-piece": Key("choice", "loses", ("loses", "carries"), games="captures"),
    "blocked": Key("choice", "loses", ("loses", "passes"), unsolvable=("passes",)),
    "ending-limit": Key(
        "number", "0", least=1, most=10_000, games="removals", bears_on_tables=False
    ),
    "repetition": Key("number", "3", least=2, most=100, bears_on_tables=False),
    "quiet-limit": Key("number", "100", least=1, most=10_000, bears_on_tables=False),
    "first": Key("choice", "white", ("white", "black"), bears_on_tables=False),
}
DEFINITION = "definition"
"""Among a game's rules, and so wherever those go: the definition of a variant that we lack."""
FIRST_KEYS = (
    *("flying", "remove-from-mills", "removals", "reform-mill", "full-board", "captures"),
    *("repetition", "quiet-limit", "first"),
)
"""The keys that files always state. Add none: see `Ruleset.stated`."""


def resolve(
    variant: str, defaults: Mapping[str, str], given: Mapping[str, object]
) -> dict[str, str]:
    """Every key of a variant with its value: the given one, checked, or else the default."""
    values = dict(defaults)
    for key, value in given.items():
        if key not in defaults:
            message = f"{variant} has no rule {clip(key)!r}: its rules are {', '.join(defaults)}"
            raise InvalidRulesError("unknown-rule", message, rule=clip(key))
        spelled = KEYS[key].read(value)
        if spelled is None:
            message = f"rule {key} takes {KEYS[key].expectation()}, not {clip(value)!r}"
            raise InvalidRulesError("bad-rule-value", message, rule=key, value=clip(value))
        values[key] = spelled
    return values
