"""`merels match`."""

import os
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from .._engine.match.runner import Game, openings, play_match
from .._home import data_dir
from .._records import GameRecord, appender
from .._rules import Board, MerelsError
from .options import RuleOption, VariantArgument, read_rules, say
from .players import DialectOption, EngineOptions, MovetimeOption, PlayerArgument, maker, prepare


def _record(game: Game, names: tuple[str, str]) -> GameRecord:
    white, black = (Path(name).name for name in names[:: 1 if game.first_plays == "white" else -1])
    tags = {"White": white, "Black": black, "Round": str(game.number + 1)}
    return GameRecord.from_board(game.board, tags)


def _print_summary(names: tuple[str, str], games: list[Game]) -> None:
    from .._engine.match.score import summarise

    for side, name in enumerate(names):
        efforts = [game.efforts[side] for game in games]
        mean = sum(e.seconds for e in efforts) / max(1, sum(e.moves for e in efforts))
        longest = max(e.longest for e in efforts)
        print(f"{name}: {1000 * mean:.0f} ms a move, {1000 * longest:.0f} ms at most")
    points = [game.points for game in sorted(games, key=lambda game: game.number)]
    print(f"{names[0]} against {names[1]}: {summarise(points)}")


def command(
    variant: VariantArgument,
    first: PlayerArgument,
    second: PlayerArgument,
    games: Annotated[int, typer.Option(min=2, max=100_000, help="An even number.")] = 100,
    movetime: MovetimeOption = 0.1,
    opening_plies: Annotated[int, typer.Option(min=0, max=20, help="Random first moves.")] = 4,
    seed: Annotated[int, typer.Option(help="Decides the openings.")] = 1,
    jobs: Annotated[int, typer.Option(min=1, max=256, help="Games at once.")] = 1,
    dialect: DialectOption = "merels",
    first_option: EngineOptions = None,
    second_option: EngineOptions = None,
    save: Annotated[Path | None, typer.Option(help="The PGN file to add the games to.")] = None,
    rule: RuleOption = None,
) -> None:
    """Play two levels, bots or engines against each other, each opening with both colours."""
    from rich.console import Console
    from rich.progress import Progress

    if games % 2:
        message = f"--games must be even, since each opening is played twice, not {games}"
        raise MerelsError("bad-option", message)
    start = Board(variant, rules=read_rules(rule))
    variant, rules = start.variant, start.rules
    makers = (
        maker(first, movetime, dialect, first_option),
        maker(second, movetime, dialect, second_option),
    )
    if save is None:
        name = f"{variant}-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.pgn"
        save = data_dir() / "matches" / name
        save.parent.mkdir(parents=True, exist_ok=True)
    append = appender(save)
    prepare(first, second)
    match = play_match(
        makers, openings(variant, rules, opening_plies, seed), games // 2, seed, jobs
    )
    played, errors = [], Console(stderr=True)
    try:
        with closing(match), Progress(console=errors, refresh_per_second=1) as progress:
            for game in progress.track(match, games, description="Playing"):
                append(_record(game, (first, second)))
                played.append(game)
    except KeyboardInterrupt:
        say(f"Stopped. The {len(played)} finished games are in {save}")
        sys.stdout.flush()
        os._exit(130)  # A plain exit would wait for the players who are thinking.
    say(f"The games are in {save}")
    _print_summary((first, second), played)
