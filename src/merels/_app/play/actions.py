"""What an action does to a game."""

from collections.abc import Mapping
from typing import NamedTuple

from ..._play import Game, Seat
from ..._rules import OPPONENT, Colour
from ..data.games import StoredGame
from ..host import Moment
from ..refusals import refuse
from ..requests import Action
from .linkform import next_key
from .presence import time_to_claim
from .seating import own_colour, require_player, settle_rating


class Groundwork(NamedTuple):
    """What had to be found out before an action, since an edit cannot wait for anything."""

    seats: Mapping[Colour, Seat] = {}
    """For a rematch, the players' seats with their present names and ratings."""
    draws_at: int | None = None
    """The `seq` at which the computer agreed to a draw."""


def apply(
    stored: StoredGame, visitor: str, action: Action, moment: Moment, known: Groundwork
) -> StoredGame | None:
    """Do an action or refuse it. An agreed rematch gives the new game."""
    game, now = stored.game, moment.now
    colours = require_player(stored, visitor)
    if action.colour and action.colour not in colours:
        raise refuse("not-a-player")
    if action.type == "move":
        assert action.move is not None and action.seq is not None
        # A clock that two visits at different hours had started would fall on whoever came first.
        if game.clock and stored.awaits_appointment:
            raise refuse("by-appointment")
        game.move([action.colour] if action.colour else colours, action.move, action.seq, now)
        return None
    if action.seq not in (None, game.seq):
        raise refuse("stale-action")
    if action.offer is not None and not (game.offer and game.offer_id == action.offer):
        raise refuse("no-offer")
    if stored.event and action.type in ("abort", "rematch"):
        raise refuse("tournament-game")
    # What has been sent cannot be called back.
    own_offer = action.type == "decline" and game.offer and game.offer.by in colours
    if stored.by_link and (own_offer or action.type in ("abort", "takeback")):
        raise refuse("link-game")
    colour = action.colour or own_colour(game, colours, moved=action.type == "takeback")
    match _meaning(game, action, colour):
        case "resign":
            game.resign(colour, now)
        case "draw":
            if game.computer and known.draws_at != game.seq and not game.result:
                raise refuse("draw-declined")
            game.draw(colour, now)
        case "takeback":
            game.take_back(colour, now)
            if not game.online:
                stored.aided = True
        case "rematch":
            return rematch(stored, colour, known.seats, now)
        case "decline":
            game.decline(colour)
        case "claim":
            if colour == game.turn or time_to_claim(stored, moment.processes) != 0:
                raise refuse("finished" if game.result else "too-early")
            game.claim(colour, now)
        case "abort":
            game.abort(now)
        case "pause":
            game.pause("player", now)
        case "resume":
            game.pause(None, now)
    return None


def _meaning(game: Game, action: Action, colour: Colour) -> str:
    """The type of an action, where "accept" has become the kind of the offer."""
    theirs = game.offer.kind if game.offer and game.offer.by != colour else None
    if action.type == "accept":
        if theirs is None:
            raise refuse("no-offer")
        return theirs
    # Crossing wishes for a draw or a rematch agree, but two for a take-back want different things.
    if action.colour and action.type == theirs == "takeback":
        raise refuse("stale-action")
    return action.type


def rematch(
    stored: StoredGame, colour: Colour, seats: Mapping[Colour, Seat], now: int
) -> StoredGame | None:
    """Offer or accept a rematch. Once it is agreed, this gives the new game."""
    if stored.game.rematch:
        return None
    if not (stored.by_link or all(s.visitor or s.level for s in stored.game.seats.values())):
        raise refuse("opponent-gone")
    game = stored.game.play_again(colour, now)
    if game is None:
        return None
    for old_colour, seat in seats.items():
        game.seat(OPPONENT[old_colour], seat)
    sequel = StoredGame(game, listed=stored.listed, rated=stored.rated and game.online, aided=False)
    settle_rating(sequel)
    if stored.by_link:
        sequel.id, sequel.by_link = next_key(stored.id) + sequel.id, True
    stored.game.rematch = sequel.id
    return sequel
