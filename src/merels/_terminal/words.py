"""The terminal's names for a game's colours, endings and refusals."""

from .._i18n.catalogue import Catalogue
from .._rules import OPPONENT, Board, Colour, MerelsError, Outcome, Variant


class Words(Catalogue):
    """The sentences of one language."""

    def colour(self, colour: Colour) -> str:
        return self(f"common.colour.{colour}")

    def variant(self, variant: Variant) -> str:
        key = f"common.variant.{variant.name}"
        return self(key) if key in self else variant.titles.get(self.language, variant.title)

    def refusal(self, error: MerelsError) -> str:
        key = f"error.{error.code}"
        return self(key, **error.details) if key in self else str(error)

    def ending(self, outcome: Outcome, board: Board) -> str:
        """Who won and why."""
        key = f"common.reason.{outcome.reason}"
        if not outcome.winner:
            return self("common.pair", name=self("common.draw"), value=self(key))
        winner, loser = self.colour(outcome.winner), OPPONENT[outcome.winner]
        name = self("common.wins", colour=winner)
        reason = self(key, winner=winner, loser=self.colour(loser), count=board.state.left(loser))
        return self("common.pair", name=name, value=reason)
