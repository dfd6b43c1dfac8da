"""Arguments that several commands share."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from .._i18n import languages
from .._records import ENCODINGS, GameRecord, RecordError, decode, load_each
from .._records.files import take_bytes
from .._rules import MerelsError, clip, variants

VariantArgument = Annotated[
    str, typer.Argument(help=f"The game: {', '.join(variants())}.", autocompletion=variants)
]
RuleOption = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="KEY=VALUE", help="Change a rule. May be repeated."),
]
LanguageOption = Annotated[
    str | None,
    typer.Option(
        "--lang",
        help=f"One of {', '.join(languages())}. By default that of your locale.",
        autocompletion=lambda: list(languages()),
    ),
]
PositionOption = Annotated[
    str | None, typer.Option("--position", help="Start here, as in W:Wa1,d1:Bb2,d2:H7,7.")
]
DatabaseOption = Annotated[
    str | None,
    typer.Option(metavar="URL", envvar="MERELS_DATABASE", help="postgresql://… or sqlite:///…"),
]
FileArgument = Annotated[Path, typer.Argument(help="A game file, or - for standard input.")]
VariantOption = Annotated[
    str | None, typer.Option(help="The game, if the file does not say.", autocompletion=variants)
]
EncodingOption = Annotated[
    str | None, typer.Option(help="The file's encoding, if the wrong one is assumed.")
]


def say(text: str) -> None:
    """Tell the user something that is not the command's result."""
    print(text, file=sys.stderr, flush=True)


def read_games(
    file: Path, encoding: str | None, variant: str | None, rule: list[str] | None
) -> Iterator[tuple[int, GameRecord | RecordError]]:
    """The numbered games of a `FileArgument`. An encoding that had to be assumed is named."""
    with sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
        text, assumed = decode(take_bytes(source), encoding)
    if assumed:
        others = ", ".join(name for name in ENCODINGS if name not in (assumed, "utf-8"))
        advice = f"If names look wrong, give --encoding, such as {others}."
        say(f"merels: the file is not Unicode, so {assumed} was assumed. {advice}")
    return enumerate(load_each(text, variant=variant, rules=read_rules(rule)), 1)


def read_pairs(pairs: list[str] | None, what: str) -> dict[str, str]:
    """The values of a repeated KEY=VALUE option."""
    values = {}
    for pair in pairs or ():
        key, equals, value = pair.partition("=")
        if not equals:
            raise MerelsError("bad-option", f"{what} takes KEY=VALUE, not {clip(pair)!r}")
        values[key.strip()] = value
    return values


def read_rules(pairs: list[str] | None) -> dict[str, str]:
    """The rule keys given with --rule."""
    return read_pairs(pairs, "--rule")
