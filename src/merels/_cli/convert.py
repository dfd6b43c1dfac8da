"""`merels convert`."""

import sys
from collections.abc import Iterator
from typing import Annotated, Literal

import typer

from .._records import GameRecord, dump_each
from .._records.replay import half_made
from .options import EncodingOption, FileArgument, RuleOption, VariantOption, read_games, say


def command(
    file: FileArgument,
    to: Annotated[Literal["pgn", "moves", "json"], typer.Option(help="What to write.")] = "pgn",
    variant: VariantOption = None,
    rule: RuleOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Read a game file of any known kind and write it to standard output."""
    faults = 0

    def good_games() -> Iterator[GameRecord]:
        nonlocal faults
        for number, game in read_games(file, encoding, variant, rule):
            if isinstance(game, GameRecord):
                # The other formats keep this note as a comment.
                for note in half_made(game) if to == "moves" else ():
                    say(f"merels: game {number}: {note}")
                yield game
            else:
                faults += 1
                say(f"merels: {game}")

    # Bytes, so that the output is UTF-8 whatever the terminal's code page is.
    for text in dump_each(good_games(), to):
        sys.stdout.buffer.write(text.encode())
    if faults:
        raise typer.Exit(1)
