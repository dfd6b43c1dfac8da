"""What sets a game of a tournament apart from others."""

from ..._play import Game, Seat
from ..._rules import OPPONENT, Board, Colour, Outcome
from ..data.games import Edit, Event, Sequel, StoredGame
from ..requests import NewGame


def first_game(request: NewGame, seats: dict[Colour, Seat], event: Event, now: int) -> StoredGame:
    """A pairing's game. One on a real board has no visitors and no clock, only a result."""
    clock = request.new_clock() if seats["white"].visitor else None
    return StoredGame(Game.begin(request.board(), seats, clock, True, now), event=event)


def second_game(draft: StoredGame, now: int) -> StoredGame | None:
    """When the first game of a match has ended, the one with the colours swapped."""
    game, event = draft.game, draft.event
    if not (event and event.has_second and game.result) or game.rematch:
        return None
    seats = {OPPONENT[colour]: seat for colour, seat in game.seats.items()}
    board, clock = Board(game.variant, game.start, game.rules), game.clock and game.clock.reset()
    sequel = StoredGame(Game.begin(board, seats, clock, True, now))
    sequel.event, game.rematch = event._replace(has_second=False), sequel.id
    return sequel


def decide(outcome: Outcome) -> Edit:
    """The edit by which the organiser ends a game or corrects its result."""
    return lambda draft, now: draft.game.adjudicate(outcome, now)


def forfeit(nickname: str) -> Edit:
    """The edit that ends a running game as lost by the player of this name."""

    def edit(draft: StoredGame, now: int) -> None:
        for colour, seat in draft.game.seats.items():
            if seat.nickname == nickname and not draft.game.result:
                draft.game.adjudicate(Outcome(OPPONENT[colour], "forfeit"), now)

    return edit


def call_off(draft: StoredGame, now: int) -> None:
    """The edit that ends a running game with no points for either."""
    if not draft.game.result:
        draft.game.adjudicate(Outcome(None, "aborted"), now)


def change_seat(nickname: str, new: str, visitor: str | None = None) -> Edit:
    """The edit that gives the player of this name another name, or another browser."""

    def edit(draft: StoredGame, _: int) -> None:
        for colour, seat in draft.game.seats.items():
            if seat.nickname == nickname:
                draft.game.seat(
                    colour, seat._replace(nickname=new, visitor=visitor or seat.visitor)
                )

    return edit


def detach(draft: StoredGame, now: int) -> Sequel:
    """The edit for a game whose tournament is deleted: it stays for those who still have it."""
    draft.event = None
    call_off(draft, now)
    return None if any(seat.visitor for seat in draft.game.seats.values()) else "delete"
