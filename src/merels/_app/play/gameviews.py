"""Stored games as the API shows them."""

from typing import Literal

from typing_extensions import TypedDict

from ..._play import Game, OfferKind, Pause
from ..._rules import OPPONENT, Board, Colour
from ..data.games import StoredGame
from ..host import Moment
from .boardviews import BoardView, ResultView, show_board, show_result
from .linkform import letter_of, pack
from .presence import present, time_to_claim
from .seating import own_colour
from .variants import OwnView, own_of


class PlayerView(TypedDict):
    """The holder of a seat. `level` is set for the computer, and `rating` in a rated game."""

    nickname: str
    level: str | None
    bot: bool
    present: bool
    rating: int | None
    rating_change: int | None


class ClockView(TypedDict):
    """A clock, with the milliseconds that each side had left when the view was made."""

    move_seconds: float | None
    total_seconds: float | None
    increment_seconds: float
    white: int
    black: int
    running: Colour | None


class OfferView(TypedDict):
    """A standing offer."""

    kind: OfferKind
    by: Colour


class DeclinedView(OfferView):
    """An offer that the opponent declined, or that its maker withdrew."""

    withdrawn: bool


ClaimView = TypedDict("ClaimView", {"by": Colour, "in": int})


class HeadingView(OwnView):
    """What a whole game and its line in a list have in common.

    The clock waits for the `awaited`, who were shut out, and before a league's `appointment`.
    """

    id: str
    version: int
    seq: int
    variant: str
    rules: dict[str, str]
    status: Literal["waiting", "playing", "paused", "over"]
    paused: Pause | None
    result: ResultView | None
    online: bool
    by_link: bool
    listed: bool
    rated: bool
    created: int
    updated: int
    you: list[Colour]
    players: dict[Colour, PlayerView | None]
    clock: ClockView | None
    offer: OfferView | None
    offer_id: int
    declined: DeclinedView | None
    claim: ClaimView | None
    last_chance: list[Colour]
    awaited: list[Colour]
    appointment: bool
    rematch: str | None
    tournament: str | None
    aided: bool | None
    mine: Colour | None
    date: str | None


class GameView(BoardView, HeadingView):
    """A whole game. `takeback` counts the plies that the viewer's take-back would undo.

    In a game by link, `link` holds what there is to send, which follows `/link/` in its address.
    """

    takeback: int | None
    link: str | None


class SummaryView(HeadingView):
    """A game as a line of a list. `moves_played` is the number of its last move."""

    plies: int
    moves_played: int
    position: str
    turn: Colour
    pieces: dict[Colour, tuple[str, ...]]


def show_game(stored: StoredGame, viewer: str, moment: Moment, frames_from: int = 0) -> GameView:
    """A whole game as a visitor sees it."""
    board = show_board(stored.game.board, frames_from)
    if stored.game.result:
        board["legal"] = []
    letter = letter_of(stored) if stored.by_link else None
    link = pack(letter) if letter else None
    shown: GameView = {**board, **_heading(stored, viewer, moment), "takeback": None, "link": link}
    return seen_by(shown, stored.game, viewer)


def seen_by(shown: GameView, game: Game, viewer: str) -> GameView:
    """The same view for another visitor."""
    you = game.colours(viewer)
    takeback = (
        game.plies_to_take_back(own_colour(game, you, moved=True))
        if you and not shown["by_link"]
        else None
    )
    return {**shown, "you": you, "takeback": takeback}


def show_summary(stored: StoredGame, viewer: str, moment: Moment) -> SummaryView:
    """A game as a line of a list, for which no move is replayed."""
    game, plies = stored.game, len(stored.game.moves)
    board = Board(game.variant, game.position, game.rules) if game.known else None
    # Moves are numbered in pairs that White begins.
    black_began = (game.turn == "black") == (plies % 2 == 0)
    return {
        **_heading(stored, viewer, moment),
        "plies": plies,
        "moves_played": plies and (plies + black_began + 1) // 2,
        "position": game.position,
        "turn": game.turn,
        "pieces": {colour: board.pieces(colour) if board else () for colour in OPPONENT},
    }


def _heading(stored: StoredGame, viewer: str, moment: Moment) -> HeadingView:
    game, here = stored.game, present(stored, moment.processes)
    counted = any(seat.rating_change is not None for seat in game.seats.values())
    rated = stored.rated and (counted or not game.result)
    players: dict[Colour, PlayerView | None] = dict.fromkeys(OPPONENT)
    for colour, seat in game.seats.items():
        players[colour] = {
            "nickname": seat.nickname,
            "level": seat.level,
            "bot": seat.bot,
            "present": colour in here or seat.level is not None,
            "rating": seat.rating if rated else None,
            "rating_change": seat.rating_change,
        }
    offer, declined, wait = game.offer, game.declined, time_to_claim(stored, moment.processes)
    return {
        "id": stored.id,
        "version": stored.version,
        "seq": game.seq,
        "variant": game.variant,
        "rules": dict(game.rules),
        **own_of(game.variant, game.rules),
        "status": game.status,
        "paused": game.paused,
        "result": show_result(game.result),
        "online": game.online,
        "by_link": stored.by_link,
        "listed": stored.listed,
        "rated": rated,
        "created": stored.created,
        "updated": stored.updated,
        "you": game.colours(viewer),
        "players": players,
        "clock": _clock(game, moment.now),
        "offer": {"kind": offer.kind, "by": offer.by} if offer else None,
        "offer_id": game.offer_id,
        "declined": (
            {"kind": declined.kind, "by": declined.by, "withdrawn": declined.withdrawn}
            if declined
            else None
        ),
        "claim": None if wait is None else {"by": OPPONENT[game.turn], "in": wait},
        "last_chance": game.last_chance,
        "awaited": list(game.awaited),
        "appointment": stored.awaits_appointment,
        "rematch": game.rematch,
        "tournament": stored.event.tournament if stored.event else None,
        "aided": stored.aided,
        "mine": stored.mine,
        "date": stored.date,
    }


def _clock(game: Game, now: int) -> ClockView | None:
    clock = game.clock
    if clock is None:
        return None
    left = {game.turn: clock.left(now), OPPONENT[game.turn]: clock.waiting()}
    return {
        "move_seconds": _seconds(clock.limit) if clock.per_move else None,
        "total_seconds": None if clock.per_move else _seconds(clock.limit),
        "increment_seconds": _seconds(clock.increment),
        "white": left["white"],
        "black": left["black"],
        "running": game.turn if game.ticking else None,
    }


def _seconds(milliseconds: int) -> float:
    return milliseconds / 1000 if milliseconds % 1000 else milliseconds // 1000
