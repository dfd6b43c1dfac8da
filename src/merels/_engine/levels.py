"""The levels of the computer, and the one call that asks any of them for a move."""

import math
import random
import time
from dataclasses import replace

from .._rules import Board, MerelsError, Move, clip
from . import readiness
from .fallback import fallback_move
from .heuristics import Habits, habitual_move
from .ladder import LEVELS, rung
from .settings import TABLE_SHARE, Limits, Stop

_SEEDED_NODES_A_SECOND = 1_000_000
"""With a seed, time is counted in nodes so that a move repeats. A slow laptop manages this."""

_FALLBACK_SECONDS = 0.7
_BETWEEN_EQUALS, _TO_CONVERT = 0.35, 0.6
"""The share of its time for which `perfect` searches, after waiting for a web host's values. Only
the search finds the way through a win that has no distance."""


def levels() -> list[str]:
    """The names of the levels, weakest first."""
    return list(LEVELS)


def check_level(level: str) -> None:
    """Refuse a name that is no level."""
    if level not in levels():
        message = f"unknown level {clip(level)!r}: choose from {', '.join(levels())}"
        raise MerelsError("unknown-level", message, level=clip(level))


def check_movetime(movetime: object) -> None:
    """Refuse what is no time to think in."""
    if not (isinstance(movetime, int | float) and 0 < movetime < math.inf):
        message = f"movetime is a positive number of seconds, not {clip(repr(movetime))}"
        raise MerelsError("bad-movetime", message)


def choose_move(
    board: Board,
    level: str,
    movetime: float,
    seed: int | None = None,
    *,
    stop: Stop | None = None,
    wait: bool = True,
) -> Move:
    """`best_move` for a host: `stop` ends the thinking, and `wait=False` never waits to compile."""
    check_level(level)
    check_movetime(movetime)
    moves = board.legal_moves()
    if not moves:
        raise MerelsError("game-over", "the game is over, so there is no move to find")
    if len(moves) == 1:
        return moves[0]
    # With the position mixed in, one seed for a whole game does not repeat one choice for ever.
    rng = random.Random(None if seed is None else f"{seed} {len(board.moves)} {board.position()}")
    manner = rung(board.ruleset, level)
    if isinstance(manner, Habits):
        return habitual_move(board, rng, manner)
    began, among, tables = time.perf_counter(), None, None
    if level == "perfect":
        from .._tables import ensure_small, open_tables
        from .perfect import perfect_move, sound_moves

        ensure_small(board.ruleset, wait)
        if move := perfect_move(board, rng, movetime * TABLE_SHARE):
            return move
        among, tables = sound_moves(board), open_tables(board.ruleset)
        if len(among) == 1:
            return among[0]
        brief = tables.is_far(board.state) or (board.state.mover_hand and tables.reach_the_end)
        if brief and (known := tables.probe(board.state)):
            converts = known.value == "win" and not board.state.mover_hand
            movetime *= _TO_CONVERT if converts else _BETWEEN_EQUALS
    limits, style = manner
    if not wait and not readiness.ready.is_set():
        readiness.warm_up()
        return fallback_move(
            board, among or moves, rng, limits.depth, min(movetime, _FALLBACK_SECONDS)
        )
    if not readiness.ready.is_set():
        readiness.load()
        began = time.perf_counter()

    from .searcher import DEFAULT_MEGABYTES, Searcher

    # Only now, because holding tables in memory takes compiled code too.
    resident = tables.resident() if tables else None
    unlimited = limits == Limits()
    if unlimited and seed is not None:
        limits = Limits(nodes=math.ceil(movetime * _SEEDED_NODES_A_SECOND))
    report = Searcher(DEFAULT_MEGABYTES if unlimited else 1).search(
        board,
        replace(limits, seconds=began + movetime - time.perf_counter()),
        style=style,
        seed=rng.getrandbits(32),
        among=among,
        resident=resident,
        stop=stop,
    )
    return report.lines[0].moves[0]


def best_move(
    board: Board, level: str = "hard", movetime: float = 0.5, seed: int | None = None
) -> Move:
    """The move that a level plays, thinking for at most `movetime` seconds.

    The same seed gives the same move. The first call on a machine also compiles the search.
    """
    return choose_move(board, level, movetime, seed)
