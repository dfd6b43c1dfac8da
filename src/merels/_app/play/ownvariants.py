"""The games that a visitor makes on the page, or adds from a file."""

import re
import unicodedata
import zlib
from dataclasses import dataclass, field
from itertools import count

from typing_extensions import TypedDict

from ..._rules import Board, MerelsError, Variant, variant_files, variants
from ..._rules.definitions import SHIPPED, bad_file, define, from_toml, to_toml
from ..data import shelf
from ..data.games import wall_time
from ..data.variants import OwnVariant
from ..host import Host
from ..refusals import ErrorView, show_error
from ..requests import Request
from .variants import VariantView, show_variant


@dataclass
class Design(Request):
    """A game on the board of one of ours."""

    title: str
    board: str
    pieces: int
    slide_while_placing: bool = False
    first_mill_wins: bool = False
    rules: dict[str, str] = field(default_factory=dict)


class OwnVariantsView(TypedDict):
    """The visitor's games with each one's file. The host also sees why any of theirs is unused."""

    variants: list[VariantView]
    files: dict[str, str]
    faults: list[ErrorView]


async def list_own(host: Host) -> OwnVariantsView:
    """The visitor's own games, by name."""
    games = [own.variant for _, own in sorted((await shelf.every(host, OwnVariant)).items())]
    files = variant_files().values() if host.visitor.is_owner else ()
    return {
        "variants": [show_variant(game) for game in games],
        "files": {game.name: to_toml(game) for game in games},
        "faults": [show_error(fault) for fault in files if isinstance(fault, MerelsError)],
    }


async def draft_own(host: Host, request: Design) -> VariantView:
    """What a design would be, with the rule keys that it takes. Nothing is stored."""
    return show_variant(define("draft", vars(request)))


async def make_own(host: Host, request: Design) -> VariantView:
    """Keep a design under a name that follows from its title, and that no other game has."""
    own, taken, stem = await shelf.every(host, OwnVariant), variants(), _stem(request.title)
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    games = (define(name, vars(request)) for name in names if name not in taken)
    # A form that is sent twice makes one game.
    fits = (g for g in games if g.name not in own or own[g.name].definition == g.definition)
    return await _keep(host, next(fits))


def _stem(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title.lower()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall("[a-z][a-z0-9]*", plain.replace("'", "")))[:24].rstrip("-")
    return stem or f"game-{zlib.crc32(title.encode(errors='replace')):08x}"


async def add_own(host: Host, file: bytes, name: str) -> VariantView:
    """Keep the game in a file of that name, in the place of an earlier one from such a file."""
    game = from_toml(name, file)
    if game.name in variants():
        raise bad_file(name, f"the name {game.name!r} is taken")
    return await _keep(host, game)


async def _keep(host: Host, game: Variant) -> VariantView:
    own = OwnVariant(game.name, game.definition, wall_time())
    own.require_place(list((await shelf.every(host, OwnVariant)).values()))
    await shelf.update(host, OwnVariant, own.name, lambda _: own)
    return show_variant(game)


async def delete_own(host: Host, variant: str) -> None:
    """Take a game off the visitor's list. What was played by it stays."""
    if variant in await host.store.versions(OwnVariant.KIND):
        await host.store.delete(OwnVariant.KIND, [variant])


async def usual_board(host: Host, variant: str) -> Board:
    """The start of the game that a visitor knows by this name."""
    known = re.fullmatch("[a-z0-9-]{1,30}", variant) and variant not in SHIPPED
    own = await shelf.get(host, OwnVariant, variant) if known else None
    return Board(variant, rules=own.variant.defining if own else None)
