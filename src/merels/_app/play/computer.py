"""The computer in its seat: how long it thinks, its move, its hints and its answer to a draw."""

import logging
import threading

from ..._engine.levels import choose_move, levels
from ..._play import Game
from ..._rules import OPPONENT, Move
from ..._tables import open_tables
from ..data.games import Edit, StoredGame
from ..refusals import refuse

REPLY_SECONDS = 0.45
"""The computer waits this long at least, so that a player sees their own move land."""
HINT_SECONDS = 0.5

_log = logging.getLogger("merels")
_QUIET_PLIES_TO_DRAW = 20
_FALLBACK_LEVEL = "medium"
_SHARE_OF_CLOCK = 1 / 20


def thinking_seconds(game: Game, now: int, most: float) -> float:
    """How long the computer may think about its move."""
    if game.clock is None:
        return most
    return min(most, max(0.01, game.clock.left(now) / 1000 * _SHARE_OF_CLOCK))


def think(
    stored: StoredGame, seconds: float, stop: threading.Event | None = None, *, wait: bool = False
) -> Move:
    """The computer's move. With `wait` it waits for the compiler, so that a seed repeats."""
    board, level = stored.game.board, stored.game.level_to_move
    assert level
    try:
        return choose_move(board.copy(), level, seconds, stored.seed, stop=stop, wait=wait)
    except Exception:
        # A damaged table, say. A weaker move is better than a game that hangs.
        _log.exception("level %s failed, so %s moves instead", level, _FALLBACK_LEVEL)
        return choose_move(board.copy(), _FALLBACK_LEVEL, seconds, stored.seed)


def reply(seen: Game, move: Move) -> Edit:
    """The edit that plays the computer's move, unless the game has gone on without it."""

    def play(draft: StoredGame, now: int) -> None:
        if not draft.game.level_to_move:
            raise refuse("not-your-turn")
        draft.game.move([seen.turn], str(move), seen.seq, now)

    return play


def suggest(stored: StoredGame, seconds: float, stop: threading.Event | None = None) -> Move:
    """The strongest level's move, as a hint."""
    board, seconds = stored.game.board.copy(), min(HINT_SECONDS, seconds)
    return choose_move(board, levels()[-1], seconds, stored.seed, stop=stop, wait=False)


def accepts_draw(game: Game) -> bool:
    """Yes with fewer pieces, even after its best capture, or as many in a game gone quiet.

    `perfect` also asks the tables, which may block, since it never gives a win away.
    """
    colour = game.computer
    if colour is None:
        return False
    board, position = game.board, game.board.state
    if game.seats[colour].level == "perfect":
        verdict = open_tables(board.ruleset).probe(position)
        if verdict and verdict.value != "draw":
            return (verdict.value == "loss") == (game.turn == colour)
    lead = position.left(colour) - position.left(OPPONENT[colour])
    if game.turn == colour:
        lead += max((len(move.removals) for move in board.legal_moves()), default=0)
    return lead < 0 or (lead == 0 and board.quiet_plies >= _QUIET_PLIES_TO_DRAW)
