"""A `StoredGame` as a row of `games`."""

from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import Row

from ..._app.data.games import StoredGame, from_fields, to_fields
from ..._app.data.labels import label
from ..._app.refusals import refuse
from ..._play import Seat
from ..._rules import OPPONENT

_NEVER = 2**62
"""The deadline of a clock that runs but cannot run out, which is the computer's."""


def to_row(stored: StoredGame) -> dict[str, Any]:
    """The columns of a game."""
    game, fields = stored.game, to_fields(stored)
    holders = {colour: seat.visitor for colour, seat in game.seats.items()}
    deadline = game.deadline
    return fields | {
        "status": game.status,
        "white_id": holders.get("white"),
        "black_id": holders.get("black"),
        "hidden_from": next((seat.visitor for seat in game.seats.values() if seat.hidden), None),
        "deadline": _NEVER if deadline is None and game.ticking else deadline,
        "state": to_json(fields["state"]).decode(),
    }


def labels_of(stored: StoredGame) -> dict[str, str | None]:
    """The columns by which each player's list finds a game."""
    holders = {colour: stored.game.seats.get(colour, Seat()).visitor for colour in OPPONENT}
    return {f"{colour}_label": who and label(stored, who) for colour, who in holders.items()}


def from_row(row: Row[Any]) -> StoredGame:
    """The game in a row, with its moves not yet replayed."""
    try:
        state = from_json(row.state)
    except (ValueError, TypeError):
        raise refuse("damaged") from None
    return from_fields(row._asdict() | {"state": state})
