"""Games whose moves travel in links. Each player keeps a copy, with the friend's seat empty."""

import hashlib
from dataclasses import dataclass
from functools import partial

from typing_extensions import TypedDict

from ..._play import Game, Seat
from ..._rules import OPPONENT, Board, Colour, Outcome
from ..data.games import Sequel, StoredGame
from ..data.labels import tags
from ..host import Host
from ..refusals import refuse
from ..requests import Request, require
from .actions import rematch
from .gameviews import GameView, show_game
from .linkform import Letter, next_key, unpack
from .seating import read_nickname, require_player, require_room_for_game

_LONGEST_QR = 2000


@dataclass
class Link(Request):
    """What follows `/link/` in the address that a friend sent."""

    packed: str


@dataclass
class Friend(Request):
    """What the visitor calls their friend. No link carries it."""

    nickname: str


class QrView(TypedDict):
    """A QR code as a `data:` URL."""

    qr: str


async def open_link(host: Host, request: Link) -> GameView:
    """Bring the visitor's copy of a game up to a link, or refuse it and change nothing."""
    letter, visitor = await host.compute(partial(unpack, request.packed), 5), host.visitor.id
    stored = await _find(host, letter.key, OPPONENT[letter.sender])
    if stored is None:
        await require_room_for_game(host, online=True, by_link=True)
        stored = await host.compute(partial(_first_copy, letter, visitor, host.moment().now))
        if earlier := await _find(host, next_key(letter.key, -1), letter.sender):
            stored.game.seat(
                letter.sender, earlier.game.seats[OPPONENT[letter.sender]]._replace(visitor=None)
            )
        # Another tab may have been first, with the same id.
        await host.store.write([], [stored])
        if earlier:
            await host.store.change_game(earlier.id, partial(_lead_to, stored.id))
    stored = await host.store.change_game(stored.id, partial(_take_in, letter, visitor))
    return show_game(stored, visitor, host.moment())


async def name_friend(host: Host, game_id: str, request: Friend) -> GameView:
    """Put a name to the other seat, to tell one such game from another."""
    seat = Seat(nickname=read_nickname(request.nickname))

    def edit(draft: StoredGame, _: int) -> None:
        own = require_player(draft, host.visitor.id)[0]
        require(draft.by_link, "game_id")
        draft.game.seat(OPPONENT[own], seat)

    return show_game(await host.store.change_game(game_id, edit), host.visitor.id, host.moment())


async def show_qr(host: Host, text: str = "") -> QrView:
    """A link as a picture for a friend's camera."""
    require(0 < len(text.encode(errors="replace")) <= _LONGEST_QR, "text")
    return {"qr": await host.compute(partial(qr_code, text), 5)}


def qr_code(text: str) -> str:
    """A QR code as a `data:` URL."""
    import segno

    return segno.make_qr(text, error="m").svg_data_uri(scale=6, light="white")


async def _find(host: Host, key: str, side: Colour) -> StoredGame | None:
    """The visitor's copy of a game. Where backups have brought both, the one of this side."""
    ids = [one for one in await host.store.labels(*tags(against="online")) if one.startswith(key)]
    found = await host.store.load_games(ids) if ids else []
    copies = (stored for stored in found if stored.by_link)
    return max(copies, key=lambda stored: stored.side_of(host.visitor.id) == side, default=None)


def _first_copy(letter: Letter, visitor: str, now: int) -> StoredGame:
    """A browser that has nothing to compare a link with takes its word for all that went before."""
    played, own = letter.board, OPPONENT[letter.sender]
    seats = {own: Seat(visitor), letter.sender: Seat()}
    game = Game.begin(Board(played.variant, played.start, played.rules), seats, None, True, now)
    _play_on(game, letter, list(OPPONENT), now)
    if letter.ending and not game.result:
        winner: Colour = "black" if letter.ending == "white resigned" else "white"
        agreed = letter.ending == "agreed"
        game.adjudicate(
            Outcome(None, "agreement") if agreed else Outcome(winner, "resignation"), now
        )
    # On a server both players have a copy, so the key alone cannot be the id.
    mark = hashlib.sha256(f"{visitor} {letter.key}".encode()).hexdigest()[:10]
    return StoredGame(game, letter.key + mark, aided=False, by_link=True)


def _play_on(game: Game, letter: Letter, colours: list[Colour], now: int) -> None:
    moves = letter.board.moves
    while len(game.moves) < len(moves) and not game.result:
        if game.turn not in colours:
            raise refuse("link-both-sides")
        game.move(colours, str(moves[len(game.moves)]), game.seq, now)


def _take_in(letter: Letter, visitor: str, stored: StoredGame, now: int) -> Sequel:
    """The edit that does what the friend has done. A link with nothing new does nothing."""
    draft, board = stored.copy(), letter.board
    game, moves = draft.game, tuple(map(str, board.moves))
    (own,) = game.colours(visitor)
    friend, shared = OPPONENT[own], min(len(moves), len(game.moves))
    same_game = (game.variant, game.start, game.board.rules) == (
        board.variant,
        board.start,
        board.rules,
    )
    if not same_game or moves[:shared] != game.moves[:shared]:
        raise refuse("link-rewrites")
    theirs, sequel = letter.sender == friend, None
    _play_on(game, letter, [friend] if theirs else [], now)
    if letter.ending and not game.result:
        if theirs and letter.ending == f"{friend} resigned":
            game.resign(friend, now)
        elif theirs and letter.ending == "agreed" and game.offer == ("draw", own):
            game.draw(friend, now)
        else:
            raise refuse("link-both-sides")
    answered = game.declined and game.declined.by == friend
    if theirs and letter.offers and not (answered or (game.offer and game.offer.by == friend)):
        if letter.ending or board.outcome():
            sequel = rematch(draft, friend, {}, now) if game.result else None
        elif moves == game.moves and not game.result:
            game.draw(friend, now)
    # A refusal above must leave the game as it was, and not with half of the link played.
    stored.game = game
    return sequel


def _lead_to(sequel: str, draft: StoredGame, _: int) -> None:
    if draft.game.result:
        draft.game.offer, draft.game.rematch = None, sequel
