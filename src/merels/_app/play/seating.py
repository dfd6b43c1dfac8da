"""Who sits where: taking a seat, changing its holder, and leaving it for good."""

import re
import unicodedata
from typing import Literal

from ..._play import Game, Seat
from ..._rules import OPPONENT, Colour
from ..data.games import StoredGame
from ..host import PlayHost, Visitor
from ..refusals import refuse

_NICKNAME_LENGTH = 24
_JOINERS = "\u200c\u200d"
"""Invisible, but part of emoji and of Persian and Indic words."""
_UNSEEN = re.compile(f"[{_JOINERS}\u034f\u115f\u1160\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def read_nickname(text: str) -> str:
    """Any script and any sign, but nothing that hides itself or reorders the text around it."""
    nickname = " ".join(unicodedata.normalize("NFC", text).split())
    unseen = (unicodedata.category(c) in ("Cc", "Cf", "Cs") and c not in _JOINERS for c in nickname)
    if len(nickname) > _NICKNAME_LENGTH or any(unseen):
        raise refuse("bad-nickname", most=_NICKNAME_LENGTH)
    return nickname


def nickname_key(nickname: str) -> str:
    """What two nicknames share if they differ only in case, width or what cannot be seen."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", nickname).casefold())
    return " ".join(_UNSEEN.sub("", plain).split())


def require_viewer(stored: StoredGame, visitor: str) -> None:
    """A local game, or a copy of one by link, exists for its owner alone."""
    if not stored.is_shared and not stored.game.colours(visitor):
        raise refuse("no-such-game")


def require_player(stored: StoredGame, visitor: str) -> list[Colour]:
    """The colours that a visitor plays, of which there must be one."""
    if colours := stored.game.colours(visitor):
        return colours
    raise refuse("not-a-player")


def own_colour(game: Game, colours: list[Colour], *, moved: bool = False) -> Colour:
    """A player's colour. Where one browser plays both, the side to move or the side that moved."""
    if len(colours) == 1:
        return colours[0]
    return OPPONENT[game.turn] if moved else game.turn


async def room_for_games(host: PlayHost, online: bool) -> int | None:
    """How many more games the visitor may have under way, or None for any number."""
    if host.visitor.is_owner and not online:
        return None
    unfinished = await host.store.unfinished_games(online)
    # A league alone may give somebody more games than they could start.
    return most_games(host, online) - sum(not stored.event for stored in unfinished)


def most_games(host: PlayHost, online: bool) -> int:
    """How many unfinished online or local games a visitor may have."""
    return int(host.limits["online_games" if online else "local_games"])


async def require_room_for_game(host: PlayHost, online: bool, by_link: bool = False) -> None:
    """Refuse a visitor who has too many games under way."""
    if by_link and host.visitor.is_owner:
        return
    if (room := await room_for_games(host, online)) is not None and room < 1:
        raise refuse("too-many-games", most=most_games(host, online))


def settle_rating(stored: StoredGame) -> None:
    """A game stays rated only while every seat has a rating, and only then shows them."""
    game = stored.game
    stored.rated &= all(seat.rating is not None for seat in game.seats.values())
    if not stored.rated:
        game.seats = {colour: seat._replace(rating=None) for colour, seat in game.seats.items()}


def counts_for_rating(stored: StoredGame) -> bool:
    """Whether a game that has just ended changes its players' ratings."""
    game = stored.game
    played = game.result is not None and game.result.reason != "abandoned"
    return stored.rated and played and len(game.moves) >= 2


def reseat(stored: StoredGame, old: Visitor, new: Visitor) -> None:
    """Give a visitor's seats to another, or to the same one after a change of their choices."""
    game = stored.game
    for colour in game.colours(old.id):
        seat = game.seats[colour]
        # A seat under another name than its holder's, as in an imported game, keeps that name.
        own_name = seat.nickname == old.nickname and not stored.event
        nickname = new.nickname if own_name else seat.nickname
        game.seat(colour, seat._replace(visitor=new.id, nickname=nickname, bot=seat.bot or new.bot))
    against_oneself = game.online and len(game.colours(new.id)) == 2
    if against_oneself:
        hidden = all(seat.hidden for seat in game.seats.values())
        game.seats = {colour: seat._replace(hidden=hidden) for colour, seat in game.seats.items()}
        game.online, game.offer, game.started, stored.listed = False, None, True, False
    if (against_oneself and not game.result) or (game.status == "waiting" and not new.ranked):
        stored.rated = False
        settle_rating(stored)


def leave(stored: StoredGame, visitor: str, *, erase: bool) -> Literal["delete"] | None:
    """Take a game off a visitor's list. It is deleted when it is on nobody else's."""
    game, colours = stored.game, require_player(stored, visitor)
    if stored.is_shared and game.status == "playing":
        raise refuse("not-finished")
    if stored.event:
        # Its tournament still needs it, and renames a player who is erased.
        for colour in colours:
            game.seat(colour, game.seats[colour]._replace(visitor=None))
        return None
    if not any(s.visitor not in (None, visitor) and not s.hidden for s in game.seats.values()):
        return "delete"
    game.offer = None
    game.seat(colours[0], Seat() if erase else game.seats[colours[0]]._replace(hidden=True))
    return None
