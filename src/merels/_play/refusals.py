"""Why a game refuses an action that the rules of the board have no word on."""

from .._rules import MerelsError

CAUSES = {
    "not-started": "the game is still waiting for a second player",
    "by-appointment": "this game begins when both players have it open",
    "finished": "the game is already over",
    "not-finished": "the game is not over yet",
    "paused": "the game is paused",
    "not-your-turn": "it is not your turn",
    "stale-move": "the game has moved on since this move was chosen",
    "stale-action": "the game has moved on since this was asked for",
    "doubled-move": "this move has already been played",
    "pass-by-clock": "only the clock can pass a turn",
    "nothing-to-take-back": "there is no move of yours to take back",
    "no-offer": "this offer no longer stands",
    "offer-repeated": "you have already made this offer on this move",
    "draw-declined": "the computer declines the draw",
    "local-only": "this is not possible in an online game",
    "too-late-to-abort": "both players have moved, so the game can only be resigned",
    "too-early": "the game cannot be claimed yet",
    "bad-clock": "a clock takes a second to 14 days a move, or to a day in all plus 600 s a move",
    "dead-position": "the game is already over in this position",
}


def refuse(code: str) -> MerelsError:
    """The error for one of the `CAUSES`."""
    return MerelsError(code, CAUSES[code])
