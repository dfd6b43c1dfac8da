"""A game that a visitor has made or added on the page."""

from dataclasses import dataclass
from typing import Self

from ..._rules import Variant
from ..._rules.definitions import MAX_DEFINITION, from_definition
from ..refusals import refuse
from .games import StoredGame
from .kind import Kind

MOST_VARIANTS = 50


@dataclass
class OwnVariant(Kind):
    """Its definition. Each game that was played by it has a copy, and so outlives it."""

    KIND, MOST = "variant", 3 * MAX_DEFINITION

    name: str
    definition: str
    made: int

    @property
    def variant(self) -> Variant:
        """The game."""
        return from_definition(self.name, self.definition)

    def key(self, found_under: str = "") -> str:
        return self.name

    def checked(self, game: StoredGame | None = None) -> Self:
        return type(self)(self.name, self.variant.definition, self.made)

    def require_place(self, others: list[Self]) -> None:
        if sum(other.name != self.name for other in others) >= MOST_VARIANTS:
            raise refuse("too-many-variants", most=MOST_VARIANTS)

    def join(self, other: Self) -> Self:
        """The later of two is an edit of the earlier."""
        return max(self, other, key=lambda one: (one.made, one.definition))
