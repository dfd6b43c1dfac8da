"""A sector's file on disk: its header, its checksums, and writing it whole or not at all.

docs/table-format.md describes the format.
"""

import errno
import filecmp
import os
import struct
import time
import uuid
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeVar

from ..._rules import MerelsError
from .sectors import Keeps, Sector, SectorPlan

MAGIC = b"MERELSTB"
VERSION = 1
PRECISION = 13
VALUE_CONTEXTS, DISTANCE_CONTEXTS = 21, 48
CONTEXTS = VALUE_CONTEXTS + 2 * DISTANCE_CONTEXTS
MAX_BLOCK = 3840
MAX_MODEL = 4 * 256 * CONTEXTS

_HEADER = struct.Struct("<8sH4BBB8sQQQQhhIIQI")
_CRC = struct.Struct("<I")
HEADER_BYTES = _HEADER.size + _CRC.size

_PAUSES = 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0
_Result = TypeVar("_Result")


class DamagedTableError(MerelsError):
    """A table file that is cut short, altered, or not what its name says."""


def damaged(path: Path, cause: str) -> DamagedTableError:
    """The error for a file that must not be believed."""
    message = f"the table file {path} is damaged ({cause}): `merels solve` rebuilds it"
    return DamagedTableError("damaged-table", message, file=str(path), cause=cause)


class Counts(NamedTuple):
    """A sector's positions with every mirror image counted, and its longest games in plies."""

    wins: int
    draws: int
    losses: int
    longest_win: int | None
    longest_loss: int | None


class Header(NamedTuple):
    """What a file says of itself. `model` is pairs of 16-bit numbers: token and frequency."""

    key: bytes
    sector: Sector
    thin: bool
    """Whether it was made for publishing: values alone, with a row for each set of the mover."""
    keeps: Keeps
    positions: int
    counts: Counts
    block: int
    length: int
    body_crc: int
    crc: int
    model: bytes

    @property
    def blocks(self) -> int:
        """How many blocks the file has."""
        return -(-self.positions // self.block)

    @property
    def body_start(self) -> int:
        """Where the blocks' offsets start. The blocks follow them."""
        return HEADER_BYTES + len(self.model)


def own_path(plan: SectorPlan, sector: Sector) -> Path:
    """Where a solve writes a sector's file."""
    return plan.folder / f"{sector}.mtb"


def shipped_path(plan: SectorPlan, sector: Sector) -> Path:
    """Where a sector's file is if it comes with Merels."""
    return plan.shipped / f"{sector}.mtb"


def path_of(plan: SectorPlan, sector: Sector) -> Path:
    """The file to read: the user's own, or failing that a shipped one."""
    own, shipped = own_path(plan, sector), shipped_path(plan, sector)
    # Unlike `Path.exists`, this takes a folder that cannot be entered for an empty one.
    return shipped if not os.path.exists(own) and shipped.exists() else own  # noqa: PTH110


def seed_of(plan: SectorPlan, sector: Sector, thin: bool = False) -> int:
    """What the checksum of block 0 starts from, so that no block passes in another's place."""
    return zlib.crc32(plan.key + bytes(sector) + b"\1" * thin)


def unpack_header(head: bytes, path: Path) -> Header:
    """What comes before a file's offsets, if it is sound in itself."""
    if len(head) < HEADER_BYTES or not head.startswith(MAGIC):
        raise damaged(path, "it has no header")
    _, version, *fields = _HEADER.unpack_from(head)
    if version != VERSION:
        raise damaged(path, f"it has format {version}, and this release reads format {VERSION}")
    keeps, thin, key, positions, *counts, block, _, length, body_crc = fields[4:]
    model, (crc,) = head[HEADER_BYTES:], _CRC.unpack_from(head, _HEADER.size)
    if zlib.crc32(head[: _HEADER.size] + model) != crc:
        raise damaged(path, "its header fails its checksum")
    if not 0 < block <= MAX_BLOCK or block % 8 or not Keeps.VALUES <= keeps <= Keeps.ALL_DISTANCES:
        raise damaged(path, "its header makes no sense")
    longest = [plies if plies >= 0 else None for plies in counts[3:]]
    found = Counts(counts[0], counts[1], counts[2], *longest)
    named = key, Sector(*fields[:4]), bool(thin)
    return Header(*named, Keeps(keeps), positions, found, block, length, body_crc, crc, model)


def parse_header(head: bytes, path: Path, plan: SectorPlan, sector: Sector, thin: bool) -> Header:
    """The same, if it is also that of this sector's file."""
    header = unpack_header(head, path)
    size, keeps = plan.size(sector.turned if thin else sector), plan.keeps(sector)
    if (header.key, header.sector, header.thin, header.positions) != (plan.key, sector, thin, size):
        raise damaged(path, "it belongs to another sector or to other rules")
    if header.keeps != (Keeps.VALUES if thin else keeps):
        raise damaged(path, "its header makes no sense")
    return header


def read_head(file: BinaryIO) -> bytes:
    """All of a file that comes before the offsets."""
    head = file.read(HEADER_BYTES)
    model_bytes = _HEADER.unpack_from(head)[-3] if len(head) == HEADER_BYTES else 0
    return head + file.read(min(model_bytes, MAX_MODEL))


def read_header(
    file: BinaryIO, path: Path, plan: SectorPlan, sector: Sector, thin: bool = False
) -> Header:
    """Read and check a file's header, and its length."""
    header = parse_header(read_head(file), path, plan, sector, thin)
    if (actual := os.fstat(file.fileno()).st_size) != header.length:
        raise damaged(path, f"it has {actual} bytes in place of {header.length}")
    return header


def inspect(
    path: Path, plan: SectorPlan, sector: Sector, *, whole: bool = False, thin: bool = False
) -> Header | None:
    """A file's header, or None if there is no file. With `whole`, every byte is checked."""
    try:
        with patiently(lambda: path.open("rb")) as file:
            header, crc = read_header(file, path, plan, sector, thin), 0
            while whole and (chunk := file.read(1 << 20)):
                crc = zlib.crc32(chunk, crc)
    except (FileNotFoundError, NotADirectoryError):
        return None
    if whole and crc != header.body_crc:
        raise damaged(path, "it fails its checksum")
    return header


def assemble(
    plan: SectorPlan,
    sector: Sector,
    counts: Counts,
    block: int,
    model: bytes,
    body: Sequence[bytes],
    thin: bool = False,
) -> list[bytes]:
    """The parts of a sector's file, in order. The first is all that comes before the offsets."""
    crc = 0
    for part in body:
        crc = zlib.crc32(part, crc)
    longest = [-1 if plies is None else plies for plies in counts[3:]]
    length = HEADER_BYTES + len(model) + sum(map(len, body))
    keeps, rows_of = (Keeps.VALUES, sector.turned) if thin else (plan.keeps(sector), sector)
    head = _HEADER.pack(
        MAGIC, VERSION, *sector, keeps, thin, plan.key, plan.size(rows_of),
        *counts[:3], *longest, block, len(model), length, crc,
    )  # fmt: skip
    return [head + _CRC.pack(zlib.crc32(head + model)) + model, *body]


def patiently(step: Callable[[], _Result]) -> _Result:
    """Open, replace or remove a file. Windows refuses that while another program is at it."""
    for pause in _PAUSES:
        try:
            return step()
        except PermissionError:
            time.sleep(pause)
    return step()


def discard(path: Path) -> None:
    """Remove a file that does no harm if it has to stay."""
    with suppress(FileNotFoundError, PermissionError):
        path.unlink()


def write_whole(path: Path, parts: Sequence[bytes], *, durable: bool = True) -> None:
    """Write under another name first, so that no reader and no later run sees half a file."""
    draft = path.with_name(f"{path.name}.{uuid.uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            file.writelines(parts)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        # A reader may hold the old file for hours, and a task that runs twice writes the same.
        if not (path.exists() and filecmp.cmp(draft, path, shallow=False)):
            patiently(lambda: draft.replace(path))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        message = (
            f"the disk is full: cannot write {path} ({error.strerror})."
            " Free some space and try again; what is finished is kept"
        )
        raise MerelsError("disk-full", message, file=str(path)) from None
    finally:
        discard(draft)
