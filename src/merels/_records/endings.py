"""How a game ended, in PGN's words and in ours."""

from collections.abc import Mapping

from .._rules import Colour, Outcome

WINNERS: dict[str, Colour | None] = {"1-0": "white", "0-1": "black", "1/2-1/2": None}
RESULTS = (*WINNERS, "*")

_ON_THE_BOARD = (
    *("too-few-pieces", "no-pieces", "blockade", "deadlock", "mill"),
    *("repetition", "quiet-limit", "ending-limit", "full-board", "insufficient-material"),
)
_WON_BY = {
    "resignation": "normal",
    "timeout": "time forfeit",
    "passes": "time forfeit",
    "desertion": "abandoned",
    "forfeit": "abandoned",
    "organiser": "adjudication",
}
_DRAWN_BY = {
    "agreement": "normal",
    "abandoned": "abandoned",
    "move-limit": "adjudication",
    "organiser": "adjudication",
}
_IN_PGN = (
    dict.fromkeys((*_ON_THE_BOARD, "recorded"), "normal")
    | _WON_BY
    | _DRAWN_BY
    | {"aborted": "abandoned"}
)
"""PGN's `Termination` value for each of our reasons."""
_DETAILS = "TerminationDetails"


def result_of(outcome: Outcome | None) -> str:
    """An outcome as PGN spells it."""
    if outcome is None or outcome.reason == "aborted":
        return "*"
    return next(result for result, winner in WINNERS.items() if winner == outcome.winner)


def read_ending(result: str, termination: str, on_board: Outcome | None) -> Outcome | None:
    """The outcome that a result, a reason in either vocabulary and the last position show."""
    reason = termination.strip().lower()
    if result == "*":
        return on_board or (Outcome(None, reason) if reason == "aborted" else None)
    winner = WINNERS[result]
    if on_board and on_board.winner == winner:
        return on_board
    if winner:
        reason = {"time forfeit": "timeout", "abandoned": "desertion"}.get(reason, reason)
    return Outcome(winner, reason if reason in (_WON_BY if winner else _DRAWN_BY) else "recorded")


def to_pgn_tags(tags: Mapping[str, str]) -> dict[str, str]:
    """The tags with PGN's own `Termination`, and our finer reason in a tag beside it."""
    reason = tags.get("Termination", "")
    if _IN_PGN.get(reason, reason) == reason:
        return dict(tags)
    return {**tags, "Termination": _IN_PGN[reason], _DETAILS: tags.get(_DETAILS, reason)}


def from_pgn_tags(tags: Mapping[str, str]) -> dict[str, str]:
    """Undo `to_pgn_tags`."""
    reason = tags.get(_DETAILS, "")
    if reason not in _IN_PGN or _IN_PGN[reason] != tags.get("Termination"):
        return dict(tags)
    return {name: tags[name] for name in tags if name != _DETAILS} | {"Termination": reason}


def with_reason(tags: Mapping[str, str], outcome: Outcome | None) -> dict[str, str]:
    """The tags with this outcome's reason in place of any other."""
    rest = {name: tags[name] for name in tags if name not in ("Termination", _DETAILS)}
    return rest | {"Termination": outcome.reason} if outcome else rest
