"""The players that `merels match` and `merels bot` can be given."""

import gc
import shutil
import sys
from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from .._engine import readiness
from .._engine.levels import levels
from .._engine.match.bots import load_bot, names_a_bot
from .._engine.match.dialects import DIALECTS
from .._engine.match.players import Engine, Player
from .._rules import MerelsError, clip
from .interrupt import killed_by_ctrl_c
from .options import read_pairs

PlayerArgument = Annotated[
    str,
    typer.Argument(
        help="A level, 'random', FILE.py:FUNCTION, 'uci' for this engine, or the path of a program."
    ),
]
MovetimeOption = Annotated[float, typer.Option(min=0.001, max=3600, help="Seconds a move.")]
DialectOption = Annotated[str, typer.Option(help="How programs speak: merels or sanmill.")]
EngineOptions = Annotated[
    list[str] | None, typer.Option(metavar="NAME=VALUE", help="A UCI option. May be repeated.")
]


def maker(
    name: str, movetime: float, dialect: str, pairs: list[str] | None
) -> Callable[[], Player]:
    """What makes the player of that name, which is checked at once."""
    options = read_pairs(pairs, "an engine option")
    if dialect not in DIALECTS:
        message = f"unknown dialect {clip(dialect)!r}: choose from {', '.join(DIALECTS)}"
        raise MerelsError("bad-dialect", message)
    built_in = name in (*levels(), "random")
    if options and (built_in or names_a_bot(name)):
        raise MerelsError("bad-option", f"{name} is no UCI engine, so it takes no options")
    if built_in:
        return partial(Player, name, movetime)
    if names_a_bot(name):
        first = [load_bot(name)]  # Now, so that a slip in it is told before anything is compiled.
        return lambda: first.pop() if first else load_bot(name)
    if name == "uci":
        ours = [sys.executable, "-m", "merels", "uci"]
        return partial(Engine, name, movetime, ours, DIALECTS["merels"], options)
    if not (program := shutil.which(name)):
        message = f"{clip(name, 200)!r} is no program and no level ({', '.join(levels())})"
        raise MerelsError("unknown-player", f"{message}. A bot is named FILE.py:FUNCTION.")
    spoken = DIALECTS[dialect]
    return partial(Engine, name, movetime, [program, *spoken.arguments], spoken, options)


def prepare(*names: str) -> None:
    """Load the compiled search now if one of these players may need it, so that no move waits."""
    if not all(name in ("random", "easy", "medium") or names_a_bot(name) for name in names):
        with killed_by_ctrl_c():
            readiness.load()
        gc.freeze()  # A full collection of Numba's objects would count as a player's time.
