"""`merels convert`."""

import sys
from collections.abc import Iterator
from typing import Annotated, Literal

import typer

from .options import (
    EncodingOption,
    FileArgument,
    RuleOption,
    VariantOption,
    read_game_file,
    read_rules,
)


def command(
    file: FileArgument,
    to: Annotated[Literal["pgn", "moves", "json"], typer.Option(help="What to write.")] = "pgn",
    variant: VariantOption = None,
    rule: RuleOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Read a game file of any known kind and write it to standard output."""
    from .._records import GameRecord, dump_each, load_each
    from .._records.replay import half_made

    games = load_each(read_game_file(file, encoding), variant=variant, rules=read_rules(rule))
    faults = 0

    def good_games() -> Iterator[GameRecord]:
        nonlocal faults
        for number, game in enumerate(games, 1):
            if isinstance(game, GameRecord):
                # The other formats keep this note as a comment.
                for note in half_made(game) if to == "moves" else ():
                    print(f"merels: game {number}: {note}", file=sys.stderr)
                yield game
            else:
                faults += 1
                print(f"merels: {game}", file=sys.stderr)

    # Bytes, so that the output is UTF-8 whatever the terminal's code page is.
    for text in dump_each(good_games(), to):
        sys.stdout.buffer.write(text.encode())
    if faults:
        raise typer.Exit(1)
