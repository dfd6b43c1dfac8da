"""Starting, finding, joining, playing and deleting games."""

import secrets
from dataclasses import dataclass

from typing_extensions import TypedDict

from ..._engine.levels import check_level, levels
from ..._play import Game, Seat
from ..._rules import OPPONENT, Board, Colour, is_standard
from ..data.games import Sequel, StoredGame
from ..data.kinds import OF_GAME
from ..data.labels import Against, Result, tags
from ..host import Host, PlayHost
from ..refusals import refuse
from ..requests import Action, NewGame, Request, require
from .actions import Groundwork, apply
from .boardviews import MoveView, show_move
from .computer import accepts_draw, suggest
from .fairplay import refuse_running_game, refuse_running_position
from .gameviews import GameView, SummaryView, show_game, show_summary
from .seating import leave, require_player, require_room_for_game, settle_rating

_MOST_LISTED = 200


@dataclass
class Side(Request):
    """The visitor's own colour in a game, or None for neither."""

    colour: Colour | None


class GamesView(TypedDict):
    """A page of the visitor's games."""

    games: list[SummaryView]
    more: bool


class HintView(TypedDict):
    """A good move, and the state of the game that it is for."""

    move: MoveView
    seq: int


def new_game(request: NewGame, seat: Seat, now: int) -> StoredGame:
    """The game that the holder of this seat asks for."""
    board, online = request.board(), request.opponent == "online"
    if request.opponent not in ("human", "online", "link"):
        check_level(request.opponent)
    colour: Colour = (
        secrets.choice(list(OPPONENT)) if request.colour == "random" else request.colour
    )
    seats = {colour: seat}
    if request.opponent == "link":
        game = Game.begin(board, seats | {OPPONENT[colour]: Seat()}, None, True, now)
        return StoredGame(game, aided=False, by_link=True)
    if not online:
        other = seat if request.opponent == "human" else Seat(level=request.opponent)
        seats[OPPONENT[colour]] = other
    game = Game.begin(board, seats, request.new_clock(), online, now)
    rated = online and request.rated and _is_usual(board)
    stored = StoredGame(game, listed=online and request.listed, rated=rated, seed=request.seed)
    stored.aided = False
    settle_rating(stored)
    return stored


def _is_usual(board: Board) -> bool:
    return is_standard(board.ruleset) and board.state == board.ruleset.start


async def create_game(host: PlayHost, request: NewGame) -> GameView:
    """Start a game."""
    require(0 <= (request.seed or 0) < 2**32, "seed")
    board = request.board()
    by_link = request.opponent == "link"
    await require_room_for_game(host, by_link or request.opponent == "online", by_link)
    if request.opponent in levels() and not _is_usual(board):
        await refuse_running_position(host, board)
    seat = await host.store.seat(host.visitor.id, board.variant)
    stored = new_game(request, seat, host.moment().now)
    await host.store.add_game(stored)
    return _show(host, stored)


async def list_games(
    host: Host,
    limit: int = 50,
    offset: int = 0,
    variant: str | None = None,
    result: Result | None = None,
    against: Against | None = None,
) -> GamesView:
    """The visitor's games, last played first, or those that pass every filter that is given."""
    require(1 <= limit <= _MOST_LISTED, "limit")
    require(0 <= offset < 2**31, "offset")
    require((variant or "").isprintable(), "variant")
    wanted = tags(variant=variant, result=result, against=against)
    ids = list(await host.store.labels(*wanted, limit=limit + 1, offset=offset))
    found = await host.store.load_games(ids[:limit])
    moment = host.moment()
    shown = [show_summary(s, host.visitor.id, moment) for s in found if s.game.known]
    return {"games": shown, "more": len(ids) > limit}


async def open_game(host: PlayHost, game_id: str) -> StoredGame:
    """A game as it stands now, without its link to a rematch that has been deleted."""
    stored = await host.store.change_game(game_id)
    sequel = stored.game.rematch
    if sequel is None or await host.store.has_game(sequel):
        return stored

    def unlink(draft: StoredGame, _: int) -> None:
        if draft.game.rematch == sequel:
            draft.game.rematch = None

    return await host.store.change_game(game_id, unlink)


async def get_game(host: PlayHost, game_id: str) -> GameView:
    """One game."""
    return _show(host, await open_game(host, game_id))


async def get_game_to_study(host: Host, game_id: str) -> GameView:
    """One game, unless it is a running online game of the visitor's."""
    stored = await open_game(host, game_id)
    refuse_running_game(stored.game, host.visitor.id)
    return _show(host, stored)


async def delete_game(host: Host, game_id: str) -> None:
    """Take a game off the visitor's list, with their notes on it and its review."""
    await host.store.change_game(game_id, lambda s, _: leave(s, host.visitor.id, erase=False))
    await forget_game(host, game_id)


async def forget_game(host: Host, game_id: str) -> None:
    """Delete all that is kept under a game's id."""
    for kind in OF_GAME:
        await host.store.delete(kind.KIND, [game_id])


async def join_game(host: Host, game_id: str) -> GameView:
    """Take the free seat of a game that waits."""
    waiting, visitor = (await host.store.change_game(game_id)).game, host.visitor.id
    if waiting.status == "waiting" and not waiting.colours(visitor):
        await require_room_for_game(host, online=True)
    seat = await host.store.seat(visitor, waiting.variant)

    def sit(draft: StoredGame, _: int) -> None:
        game = draft.game
        if game.colours(visitor):
            return
        if game.status != "waiting":
            raise refuse("seat-taken" if len(game.seats) == 2 else "finished")
        game.seat(OPPONENT[next(iter(game.seats))], seat)
        settle_rating(draft)

    return _show(host, await host.store.change_game(game_id, sit))


async def act(host: PlayHost, game_id: str, action: Action) -> StoredGame:
    """Do and store an action, or refuse it."""
    known = Groundwork()
    if action.type in ("draw", "rematch", "accept"):
        known = await _prepare(host, await open_game(host, game_id), action)

    def edit(draft: StoredGame, now: int) -> Sequel:
        return apply(draft, host.visitor.id, action, host.moment()._replace(now=now), known)

    return await host.store.change_game(game_id, edit)


async def _prepare(host: PlayHost, stored: StoredGame, action: Action) -> Groundwork:
    game = stored.game
    require_player(stored, host.visitor.id)
    if action.type == "draw":
        agrees = not game.online and await host.compute(lambda: accepts_draw(game))
        return Groundwork(draws_at=game.seq if agrees else None)
    if not game.result or game.rematch:
        return Groundwork()
    await require_room_for_game(host, game.online, stored.by_link)
    holders = {colour: seat.visitor for colour, seat in game.seats.items() if seat.visitor}
    return Groundwork({c: await host.store.seat(who, game.variant) for c, who in holders.items()})


async def do_action(host: PlayHost, game_id: str, request: Action) -> GameView:
    """Do one action in a game."""
    return _show(host, await act(host, game_id, request))


async def hint(host: PlayHost, game_id: str) -> HintView:
    """A good move for the visitor in a local game."""
    stored = await host.store.change_game(game_id)
    game, colours = stored.game, require_player(stored, host.visitor.id)
    refuse_running_game(game, host.visitor.id)
    if game.result:
        raise refuse("finished")
    if game.turn not in colours:
        raise refuse("not-your-turn")
    await refuse_running_position(host, game.board)
    move = await host.search(lambda stop: suggest(stored, host.think_seconds, stop))
    await note_help(host, game_id)
    return {"move": show_move(game.board.ruleset, game.board.state, move), "seq": game.seq}


async def note_help(host: PlayHost, game_id: str) -> None:
    """Note that the visitor had help in a running local game, which then counts for no rating."""

    def note(draft: StoredGame, _: int) -> None:
        require_player(draft, host.visitor.id)
        if not (draft.game.online or draft.game.result):
            draft.aided = True

    await host.store.change_game(game_id, note)


async def mark_side(host: Host, game_id: str, request: Side) -> SummaryView:
    """Say which side was the visitor's in a game where they hold both, such as an imported one."""

    def mark(draft: StoredGame, _: int) -> None:
        require(len(require_player(draft, host.visitor.id)) == 2, "colour")
        draft.mine = request.colour

    return show_summary(await host.store.change_game(game_id, mark), host.visitor.id, host.moment())


def _show(host: PlayHost, stored: StoredGame) -> GameView:
    return show_game(stored, host.visitor.id, host.moment())
