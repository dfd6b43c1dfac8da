"""`StoredTournament`: a tournament as a host keeps it."""

from dataclasses import dataclass

from ..._tournament.model import Tournament

ORGANISER = -1


@dataclass
class StoredTournament:
    """A tournament, and the visitor behind each of its players and its `ORGANISER`.

    A player with no visitor behind them plays on a real board.
    """

    id: str
    code: str
    version: int
    created: int
    tournament: Tournament
    holders: dict[int, str]

    def player_of(self, visitor: str) -> int | None:
        """A visitor's number, if they play."""
        own = (p for p, holder in self.holders.items() if holder == visitor and p != ORGANISER)
        return min(own, default=None)

    def is_organiser(self, visitor: str) -> bool:
        """Whether a visitor runs it."""
        return self.holders.get(ORGANISER) == visitor
