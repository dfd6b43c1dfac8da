"""`StoredGame`: a game as a host keeps it. Every form ever written must stay readable here."""

import copy
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from ..._play import Clock, Declined, Game, Offer, Seat
from ..._rules import Colour, Outcome

_FORMAT = 1
_PLAIN = ("variant", "rules", "start", "position", "turn", "seq", "started", "paused", "rematch")
_MARKS = ("aided", "mine", "date")


def wall_time() -> int:
    """The date, in milliseconds. Game clocks go by `Moment.now` instead."""
    return time.time_ns() // 1_000_000


def new_id() -> str:
    """72 random bits, since knowing an online game's id is the invitation to it."""
    return secrets.token_urlsafe(9)


class Event(NamedTuple):
    """A game's place in a tournament, and whether a second with swapped colours follows it."""

    tournament: str
    round: int
    has_second: bool
    league: bool = False
    """Whether it is played whenever its players like, rather than with its round."""


@dataclass
class StoredGame:
    """A game, and what is known about it besides. Only an `Edit` may alter one."""

    game: Game
    id: str = field(default_factory=new_id)
    version: int = 1
    listed: bool = False
    rated: bool = False
    seed: int | None = None
    created: int = field(default_factory=wall_time)
    updated: int = field(default_factory=wall_time)
    presence: frozenset[tuple[int, Colour]] = frozenset()
    """Which colours have the game open, on which process."""
    presence_changed: int = 0
    """When a player last came or went."""
    event: Event | None = None
    aided: bool | None = None
    """Whether there was a hint, a take-back or other help. None where nobody kept track."""
    mine: Colour | None = None
    """The side that a visitor who holds both seats has marked as their own."""
    date: str | None = None
    """The day that an imported game's file gives, such as 2024-03-05."""
    by_link: bool = False
    """Whether it is one player's copy of an online game whose moves travel in links."""

    @property
    def is_shared(self) -> bool:
        """Whether it is the one game that two visitors of a server play."""
        return self.game.online and not self.by_link

    @property
    def awaits_appointment(self) -> bool:
        """Whether it is a league's game whose players have yet to sit down together."""
        return bool(
            self.event and self.event.league and not (self.game.started or self.game.result)
        )

    def side_of(self, visitor: str) -> Colour | None:
        """The one colour whose moves are a visitor's own, if there is one."""
        colours = self.game.colours(visitor)
        return self.mine if len(colours) == 2 else next(iter(colours), None)

    def copy(self) -> "StoredGame":
        """An independent draft."""
        twin = copy.copy(self)
        twin.game = copy.copy(self.game)
        return twin

    def succeed(self, old: "StoredGame") -> None:
        """Make this draft the version that follows the one it was copied from."""
        self.version = old.version + 1
        # That a player has left may be noticed much later, and is no play.
        status = old.game.status if self.game.paused in ("away", "server") else self.game.status
        if (self.game.seq, status) != (old.game.seq, old.game.status):
            self.updated = wall_time()


Sequel = StoredGame | Literal["delete"] | None
Edit = Callable[[StoredGame, int], Sequel]
"""Alters a draft at a given time. It may return a new game to store with it, or "delete".

It runs again if another process stores first, so it must do nothing else.
"""


def to_fields(stored: StoredGame) -> dict[str, Any]:
    """A game as plain data: what a store looks games up by, and the rest under `state`."""
    game = stored.game
    state = {name: getattr(game, name) for name in _PLAIN} | {
        "format": _FORMAT,
        "moves": " ".join(game.moves),
        "seats": {colour: seat._asdict() for colour, seat in game.seats.items()},
        "clock": game.clock._asdict() if game.clock else None,
        "result": game.result,
        "offer": game.offer,
        "offer_id": game.offer_id,
        "offered": game.offered,
        "declined": game.declined,
        "awaited": game.awaited,
        "rated": stored.rated,
        "seed": stored.seed,
        "attendance": sorted(stored.presence),
        "presence_changed": stored.presence_changed,
        "event": stored.event,
        "by_link": stored.by_link,
        **{name: getattr(stored, name) for name in _MARKS},
    }
    return {
        "id": stored.id,
        "version": stored.version,
        "online": game.online,
        "listed": stored.listed,
        "created": stored.created,
        "updated": stored.updated,
        "state": state,
    }


def from_fields(fields: Mapping[str, Any]) -> StoredGame:
    """The game that `to_fields` gave, with its moves not yet replayed."""
    state = fields["state"]
    clock, declined, event = state["clock"], state.get("declined"), state.get("event")
    game = Game(
        **{name: state[name] for name in _PLAIN},
        online=fields["online"],
        moves=tuple(state["moves"].split()),
        seats={colour: Seat(**seat) for colour, seat in state["seats"].items()},
        clock=clock and Clock(**clock | {"readings": tuple(clock["readings"])}),
        result=state["result"] and Outcome(*state["result"]),
        offer=state["offer"] and Offer(*state["offer"]),
        offer_id=state.get("offer_id", 0),
        offered=tuple(Offer(*offer) for offer in state["offered"]),
        awaited=tuple(state.get("awaited", ())),
        declined=declined and Declined(*declined),
    )
    return StoredGame(
        game,
        **{name: fields[name] for name in ("id", "version", "listed", "created", "updated")},
        rated=state["rated"],
        seed=state["seed"],
        presence=frozenset((process, colour) for process, colour in state["attendance"]),
        presence_changed=state.get("presence_changed", 0),
        event=event and Event(*event),
        by_link=state.get("by_link", False),
        **{name: state.get(name) for name in _MARKS},
    )
