"""The list of a published folder's files, from which a reader knows where to look in each.

docs/table-format.md describes it.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from .files import (
    HEADER_BYTES,
    MAX_BLOCK,
    MAX_MODEL,
    DamagedTableError,
    Header,
    read_head,
    unpack_header,
    write_whole,
)
from .sectors import Keeps, Sector, shipped_dir

NAME = "tables.json"
MOST_BYTES = 4 << 20
FORMAT = 1

_GAME = re.compile(r"[^/\\.:][^/\\:]*-[0-9a-f]{16}")
FILE = re.compile(r"(\d\d?)-(\d\d?)-(\d\d?)-(\d\d?)\.[0-9a-f]{8}\.gz", re.ASCII)
"""A sector, and its header's checksum, so that no cache mixes two files of one sector.

Nothing is gzipped. The ending keeps a host from compressing a file, which would spoil its ranges.
"""


class Entry(NamedTuple):
    """One file. `path` leads there from the manifest, and `start` is where its offsets begin."""

    path: str
    sector: Sector
    thin: bool
    keeps: Keeps
    block: int
    start: int
    length: int

    @classmethod
    def of(cls, game: str, header: Header) -> "Entry":
        """The entry of a file with this header."""
        path = f"{game}/{header.sector}.{header.crc:08x}.gz"
        facts = header.thin, header.keeps, header.block, header.body_start, header.length
        return cls(path, header.sector, *facts)


Listing = dict[Sector, Entry]
Manifest = dict[str, Listing]
"""By the name of each game's folder."""


def dumps(manifest: Mapping[str, Listing]) -> bytes:
    """A manifest as it is stored."""
    games = {
        game: {e.path.partition("/")[2]: [*map(int, e[2:])] for _, e in sorted(listing.items())}
        for game, listing in sorted(manifest.items())
    }
    return json.dumps({"format": FORMAT, "games": games}, separators=(",", ":")).encode()


def loads(data: bytes) -> Manifest:
    """A stored manifest. Raises ValueError for anything else."""
    try:
        stored = json.loads(data)
        if stored["format"] == FORMAT:
            return {
                game: {(entry := _entry(game, *file)).sector: entry for file in files.items()}
                for game, files in stored["games"].items()
            }
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ValueError(f"{NAME} is no list of Merels's tables") from None
    raise ValueError(f"{NAME} has another format than {FORMAT}, which this release reads")


def _entry(game: str, name: str, facts: list[int]) -> Entry:
    thin, keeps, block, start, length = facts
    named = FILE.fullmatch(name)
    if not (named and _GAME.fullmatch(game) and all(type(fact) is int for fact in facts)):
        raise ValueError
    if not (0 < block <= MAX_BLOCK and HEADER_BYTES <= start <= HEADER_BYTES + MAX_MODEL):
        raise ValueError
    sector = Sector(*map(int, named.groups()))
    return Entry(f"{game}/{name}", sector, bool(thin), Keeps(keeps), block, start, length)


def read(folder: Path) -> Manifest:
    """A folder's manifest. One that is missing or damaged lists nothing."""
    try:
        return loads((folder / NAME).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}


def replace(folder: Path, game: str, listing: Listing) -> None:
    """Change what a folder lists of one game."""
    write_whole(folder / NAME, [dumps(read(folder) | {game: listing})])


def fetched_dir(home: Path) -> Path:
    """The published folder that holds the thin files which `--fetch` has downloaded."""
    return home / "tables" / "fetched"


def entry_at(path: Path) -> Entry | None:
    """The entry of a file in a game's folder, unless it is missing or its header is damaged."""
    with suppress(OSError, DamagedTableError), path.open("rb") as file:
        header = unpack_header(read_head(file), path)
        if path.stat().st_size == header.length:
            return Entry.of(path.parent.name, header)
    return None


def held(home: Path) -> dict[Entry, Path]:
    """All that a machine has of all games, as if published. Own files come last, and so count."""
    fetched = fetched_dir(home)
    found = {e: fetched / e.path for listing in read(fetched).values() for e in listing.values()}
    for folder in (shipped_dir(), home / "tables"):
        found |= {entry: path for path in folder.glob("*/*.mtb") if (entry := entry_at(path))}
    return found
