"""`merels play`."""

import math
from pathlib import Path
from typing import Annotated, Literal

import typer

from .._engine.levels import check_level, levels
from .._records import appender, dumps
from .._rules import MerelsError
from .._tables import allow_background_solves
from .options import LanguageOption, PositionOption, RuleOption, VariantArgument, read_rules

Side = Literal["white", "black", "random"]


def command(
    variant: VariantArgument = "nine",
    opponent: Annotated[
        str,
        typer.Option(
            help="A level, or human for two at one keyboard.",
            autocompletion=lambda: ["human", *levels()],
        ),
    ] = "easy",
    colour: Annotated[Side, typer.Option(help="Your side.")] = "white",
    clock: Annotated[int, typer.Option(help="Seconds a move, 0 for no clock.")] = 60,
    lang: LanguageOption = None,
    position: PositionOption = None,
    rule: RuleOption = None,
    movetime: Annotated[float, typer.Option(help="The computer's seconds a move.")] = 1.0,
    seed: Annotated[int | None, typer.Option(help="Makes the computer's play repeat.")] = None,
    save: Annotated[Path | None, typer.Option(help="Add the game to this PGN file.")] = None,
) -> None:
    """Play a game in the terminal."""
    import asyncio

    from .._app.data.records import to_record
    from .._app.requests import NewGame
    from .._terminal.host import TerminalHost
    from .._terminal.screen import Screen
    from .._terminal.session import Session
    from .._terminal.words import Words

    allow_background_solves()
    if opponent != "human":
        check_level(opponent)
    if not 0 < movetime < math.inf:
        raise MerelsError("bad-option", "--movetime takes a positive number of seconds")
    wish = NewGame(variant, {**read_rules(rule)}, position, opponent, colour)
    wish.seed = seed and seed % 2**32
    wish.clock = {"move_seconds": clock} if clock else None
    words, screen = Words(lang), Screen()
    host = TerminalHost(screen.now, movetime)
    append = appender(save) if save else None
    try:
        asyncio.run(Session(host, screen, words).run(wish))
    finally:
        for stored in host.games.values():
            if append and stored.game.moves:
                try:
                    append(to_record(stored))
                except OSError:
                    print(dumps(to_record(stored)))  # The only copy, since the file has none.
                    raise
                screen.say(words("terminal.saved", file=save))
