"""`merels bot`."""

import signal
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from .._engine.match.bots import names_a_bot
from .._rules import Board
from .options import RuleOption, read_rules
from .players import DialectOption, EngineOptions, MovetimeOption, PlayerArgument, maker, prepare


def command(
    player: PlayerArgument,
    server: Annotated[str, typer.Option(metavar="URL", help="The address of a Merels server.")],
    variant: Annotated[str, typer.Option(help="The game to offer.")] = "nine",
    name: Annotated[str | None, typer.Option(help="The bot's nickname there.")] = None,
    clock: Annotated[int, typer.Option(min=1, max=3600, help="Each side's seconds a move.")] = 60,
    games: Annotated[int | None, typer.Option(min=1, help="Stop after so many games.")] = None,
    invitation: Annotated[str | None, typer.Option(help="The code of a closed club.")] = None,
    movetime: MovetimeOption = 1,
    dialect: DialectOption = "merels",
    option: EngineOptions = None,
    rule: RuleOption = None,
) -> None:
    """Offer games in a server's lobby, and play them one after another."""
    from .._engine.match.lobby import Account, LobbyBot

    start = Board(variant, rules=read_rules(rule))
    make = maker(player, min(movetime, clock / 2), dialect, option)
    usual = Path(player.rpartition(":")[0] if names_a_bot(player) else player).stem
    with closing(Account(server, name or usual)) as account:
        account.sign_in(invitation)
        prepare(player)
        # Stopped as a service, it must withdraw its offer too. Only the main thread hears signals.
        with suppress(ValueError):
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            LobbyBot(account, make, lambda line: print(line, flush=True)).run(start, clock, games)
        except KeyboardInterrupt:
            raise typer.Exit(130) from None
