"""Cutting headers and blocks out of table files, whether those are on a disk or on a web host."""

import struct
import zlib
from bisect import bisect_right
from collections.abc import Awaitable, Callable, Collection, Coroutine, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar

from ..format.blocks import MAX_CODED
from ..format.files import damaged, parse_header, seed_of
from ..format.manifest import Entry
from ..format.sectors import Sector, SectorPlan

T = TypeVar("T")

HEAD = -1
_GAP, _LONGEST = 1024, 1 << 16
"""Spans this near each other are read as one, up to this length: a request costs about as much."""


class Piece(NamedTuple):
    """A block of a file by its number, or with `HEAD` its header."""

    entry: Entry
    number: int


class Span(NamedTuple):
    """The bytes of a file from `start` up to `end`."""

    path: str
    start: int
    end: int


Read = Callable[[Sequence[Span]], Awaitable[list[bytes]]]


class Source(Protocol):
    """Where a reader's files are."""

    def entry(self, plan: SectorPlan, sector: Sector) -> Entry | None:
        """A sector's file, if there is one."""

    def load(self, plan: SectorPlan, wanted: frozenset[Piece]) -> dict[Piece, bytes]:
        """Those of the pieces that can be had, each checked."""


async def cut(plan: SectorPlan, read: Read, wanted: Collection[Piece]) -> dict[Piece, bytes]:
    """The pieces, unchecked, in two rounds of reading: headers and offsets, and then blocks."""
    first = {}
    for piece in wanted:
        (entry, number), at = piece, piece.entry.start + 4 * piece.number
        first[piece] = Span(entry.path, *((0, entry.start) if number == HEAD else (at, at + 8)))
    found, second = await _read_joined(read, first), {}
    for piece, data in found.items():
        if piece.number != HEAD:
            entry, (start, end) = piece.entry, struct.unpack("<II", data.ljust(8, b"\0"))
            positions = plan.size(entry.sector.turned if entry.thin else entry.sector)
            blocks = entry.start + 4 * (-(-positions // entry.block) + 1)
            if 8 <= end - start <= MAX_CODED and blocks + end <= entry.length:
                second[piece] = Span(entry.path, blocks + start, blocks + end)
            found[piece] = b""
    return found | await _read_joined(read, second)


async def _read_joined(read: Read, spans: dict[Piece, Span]) -> dict[Piece, bytes]:
    joined: list[Span] = []
    for span in sorted(spans.values()):
        path, start, end = joined[-1] if joined else ("", 0, 0)
        if span.path == path and span.start <= end + _GAP and span.end <= start + _LONGEST:
            joined[-1] = Span(path, start, max(end, span.end))
        else:
            joined.append(span)
    found, parts = {}, await read(joined) if joined else []
    starts = [span[:2] for span in joined]
    for piece, span in spans.items():
        at = bisect_right(starts, span[:2]) - 1
        found[piece] = parts[at][span.start - joined[at].start : span.end - joined[at].start]
    return found


def check(plan: SectorPlan, piece: Piece, data: bytes, path: Path) -> None:
    """Refuse bytes that are not this piece of this file."""
    entry = piece.entry
    if piece.number == HEAD:
        header = parse_header(data, path, plan, entry.sector, entry.thin)
        if Entry.of(plan.folder.name, header) != entry:
            raise damaged(path, "it is not the file that was listed")
        return
    crc = zlib.crc32(data[:-4], seed_of(plan, entry.sector, entry.thin) + piece.number)
    if len(data) < 8 or len(data) % 2 or data[-4:] != crc.to_bytes(4, "little"):
        raise damaged(path, "a block fails its checksum")


def at_once(work: Coroutine[Any, Any, T]) -> T:
    """The result of a coroutine whose reading blocks, and which therefore never pauses."""
    try:
        work.send(None)
    except StopIteration as end:
        result: T = end.value
        return result
    raise RuntimeError("blocking work has paused")
