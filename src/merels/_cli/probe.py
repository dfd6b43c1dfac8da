"""`merels probe`."""

import io
import sys
from collections.abc import Iterator
from typing import Annotated, cast

import typer

from .._records.encoding import detect
from .._rules import Board, InvalidPositionError, MerelsError, clip
from .._tables import Verdict, open_tables
from .options import PositionOption, RuleOption, VariantArgument, read_rules

JsonOption = Annotated[bool, typer.Option("--json", help="Write JSON, for programs.")]
_LONGEST_LINE = 1000


def _lines(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """The numbered lines that say something, as they arrive."""
    text = io.TextIOWrapper(stream, detect(stream.peek()), errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
        if len(line) == _LONGEST_LINE:
            message = f"line {number} has more than {_LONGEST_LINE - 2} characters"
            raise MerelsError("position-syntax", message, position=clip(line))
        # Spreadsheets quote a cell that holds commas, and joined files keep their byte-order marks.
        if plain := line.partition("#")[0].replace("\ufeff", "").strip().strip('"\x1a'):
            yield number, plain


def _boards(variant: str, rules: dict[str, str]) -> Iterator[Board]:
    for number, line in _lines(cast(io.BufferedReader, sys.stdin.buffer)):
        try:
            yield Board(variant, line, rules)
        except InvalidPositionError as error:
            raise MerelsError(error.code, f"line {number}: {error}", **error.details) from None


def command(
    variant: VariantArgument,
    as_json: JsonOption = False,
    rule: RuleOption = None,
    position: PositionOption = None,
) -> None:
    """Give the value and the best moves of --position, or of each line of standard input."""
    from .._tables.queries import probe, to_json

    rules = read_rules(rule)
    tables = open_tables(Board(variant, rules=rules).ruleset)
    boards = _boards(variant, rules) if position is None else [Board(variant, position, rules)]
    for board in boards:
        value, plies, best = found = probe(board)
        if as_json:
            print(to_json(board, found), flush=True)
        else:
            verdict = Verdict(value, plies) if value else "not in the tables"
            print(f"{board.position()}  {verdict}  {' '.join(map(str, best))}".rstrip(), flush=True)
    if tables.damage or tables.misses:
        raise typer.Exit(1)  # Each damaged file, or the host, has been named on standard error.
