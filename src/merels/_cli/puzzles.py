"""`merels puzzles`."""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from .._rules import Board, MerelsError
from .._study.mining import is_proven, mine, self_play
from .._study.oracle import Oracle
from .._study.puzzles import collections, write_puzzles
from .._tables import ensure_small
from .options import VariantArgument


def command(
    variant: VariantArgument,
    count: Annotated[int, typer.Option(min=1, max=100_000, help="How many to find.")] = 360,
    games: Annotated[int, typer.Option(min=1, help="The most games to play for them.")] = 5000,
    seed: Annotated[int, typer.Option(help="Decides the games.")] = 1,
    output: Annotated[Path | None, typer.Option(help="Write here, not to standard output.")] = None,
    check: Annotated[
        bool, typer.Option("--check", help="Prove the puzzles that come with Merels instead.")
    ] = False,
) -> None:
    """Mine puzzles from games between the computer's levels, and prove them with the tables."""
    from rich.console import Console
    from rich.progress import track

    rules, console = Board(variant).ruleset, Console(stderr=True)
    if rules.changed:
        raise MerelsError("no-puzzles", f"puzzles keep to a game's usual rules, not to {variant}")
    variant = rules.variant.name
    if check and variant not in collections():
        message = f"no puzzles come with {variant}: try {' or '.join(collections())}"
        raise MerelsError("no-puzzles", message)
    oracle = Oracle(rules)
    partly = not check and any(map(oracle.tables.header, oracle.tables.stored))
    if not ensure_small(rules, wait=True) and not partly:
        message = f"puzzles are proved by the tables: run `merels solve {variant}` first"
        raise MerelsError("no-tables", message)
    if check:
        shipped = track(collections()[variant].values(), "Proving", console=console)
        if failed := [puzzle.id for puzzle in shipped if not is_proven(oracle, variant, puzzle)]:
            raise MerelsError("unproved", f"the tables do not prove {', '.join(failed)}")
        print(f"All {len(collections()[variant])} puzzles are proved.")
        return
    if output:
        output.touch()  # A path that cannot be written is refused before the work, not after it.
    mined = mine(oracle, islice(self_play(variant, seed), games), count)
    puzzles = list(track(mined, "Mining", count, console=console, refresh_per_second=1))
    if output:
        output.write_text(write_puzzles(puzzles), "utf-8")
    else:
        print(write_puzzles(puzzles), end="")
    console.print(f"Found {len(puzzles)} of {count} puzzles.")
