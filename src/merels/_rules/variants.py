"""`Variant`: one game, as its file defines it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from .geometry import Geometry
from .keys import DEFINITION, KEYS


@dataclass(frozen=True, eq=False)
class Variant:
    """One game. `defaults` holds the rule keys on which it differs from the usual default."""

    name: str
    title: str
    geometry: Geometry
    pieces: int
    family: Literal["mills", "captures"] = "mills"
    setup: tuple[str, str] = ("", "")
    """White's and Black's points at the start. The other pieces begin in hand."""
    fewest: int = 3
    """A player left with fewer pieces loses, unless a rule key says otherwise."""
    slide_while_placing: bool = False
    first_mill_wins: bool = False
    timeout: Literal["loses", "passes"] = "loses"
    defaults: Mapping[str, str] = field(default_factory=dict)
    other_names: tuple[str, ...] = ()
    """What else players and other programs call the game."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """The title in other languages, by their codes. Ours are in the catalogues."""
    definition: str = ""
    """All of this as one line of JSON, if Merels does not ship the game."""

    @property
    def defining(self) -> dict[str, str]:
        """What to add to rule keys so that they make this game anywhere. For ours, nothing."""
        return {DEFINITION: self.definition} if self.definition else {}

    @property
    def has_hands(self) -> bool:
        """Whether pieces are placed during play."""
        return self.setup == ("", "")

    @property
    def keys(self) -> dict[str, str]:
        """The rule keys that this game takes, each with its default."""
        mills = self.family == "mills"
        takes = {
            "all": True,
            "captures": not mills,
            "mills": mills,
            "removals": mills and not self.first_mill_wins,
            "phases": mills and not self.slide_while_placing,
            "filling": 2 * self.pieces == len(self.geometry.points),
        }
        return {n: self.defaults.get(n, key.default) for n, key in KEYS.items() if takes[key.games]}
