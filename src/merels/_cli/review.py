"""`merels review`."""

import json
import sys
import unicodedata
from typing import Annotated, Literal

import typer

from .._records import GameRecord, dumps
from .._rules import Board, MerelsError, clip
from .._study.career import Played, mistakes_in, results_by_opponent
from .._study.library import in_words
from .._study.oracle import Oracle
from .._study.review import Review, review_in_steps
from .._study.summary import faults_of, side_named
from .._study.views import show_review
from .._tables import ensure_small
from .options import (
    EncodingOption,
    FileArgument,
    LanguageOption,
    RuleOption,
    VariantOption,
    read_games,
    say,
)

_UNSEEN = ("Cc", "Cf", "Cs")
Format = Literal["text", "pgn", "json"]


def _review(board: Board) -> Review:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Reviewing", total=None)
        ensure_small(board.ruleset, wait=True)
        steps = review_in_steps(Oracle(board.ruleset), board)
        while not isinstance(step := next(steps), Review):
            progress.update(task, total=1, completed=step)
    return step


def _write(lines: list[str]) -> None:
    """A name from a file must not steer the terminal, so control characters are left out."""
    plain = ("".join(c for c in line if unicodedata.category(c) not in _UNSEEN) for line in lines)
    sys.stdout.buffer.write("".join(f"{line}\n" for line in plain).encode())
    sys.stdout.buffer.flush()


def command(
    file: FileArgument,
    game: Annotated[int | None, typer.Option(min=1, help="Only this game of the file.")] = None,
    player: Annotated[
        str | None, typer.Option(help="Only this player's games, with a summary of them all.")
    ] = None,
    lang: LanguageOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a game.")] = False,
    to: Annotated[Format, typer.Option(help="Text, or the games with notes as PGN.")] = "text",
    whole_lines: Annotated[
        bool, typer.Option("--whole-lines", help="Follow each line beyond its point.")
    ] = False,
    variant: VariantOption = None,
    rule: RuleOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Show each move that changed a game's value, why it did, and what was better."""
    from .._terminal.review import Reporter

    if as_json and to == "pgn":
        raise MerelsError("bad-option", "--json and --to pgn ask for two formats: give one")
    as_json = as_json or to == "json"
    reporter, number, faults = Reporter(lang), 0, 0
    careers: dict[str, list[Played]] = {}
    for number, record in read_games(file, encoding, variant, rule):
        if game not in (None, number):
            continue
        if not isinstance(record, GameRecord):
            faults += 1
            say(f"merels: {record}")
            continue
        side = side_named(record.tags, player or "")
        if player is not None and side is None:
            continue
        board = record.board()
        review = _review(board)
        if side:
            played = Played(record, side, faults_of(review, side))
            careers.setdefault(board.variant, []).append(played)
        if to == "pgn":
            annotated = in_words(review, record, reporter).annotated()
            sys.stdout.buffer.write(f"{dumps(annotated)}\n".encode())
            continue
        if as_json:
            lines = [json.dumps({"game": number, "variant": board.variant} | show_review(review))]
        else:
            names = " – ".join(clip(record.tags.get(side, "?")) for side in ("White", "Black"))
            heading = f"#{number}  {board.variant}  {names}  {record.result}"
            lines = [heading, *reporter.report(board, review, whole_lines), ""]
        _write(lines)
    for name, games in () if to == "pgn" else careers.items():
        results, mistakes = results_by_opponent(games), mistakes_in(games)
        if as_json:
            _write(
                [json.dumps({"player": player, "variant": name, "results": results, **mistakes})]
            )
        else:
            _write([f"{player}  {name}", *reporter.career(results, mistakes), ""])
    if game and game > number:
        raise MerelsError("no-such-game", f"there is no game {game}: the file has {number}")
    if player is not None and not careers:
        raise MerelsError("no-such-player", f"no game has one player called {clip(player)!r}")
    if faults:
        raise typer.Exit(1)
