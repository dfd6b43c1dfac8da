"""The source on a web host: a published folder, read by range requests and kept for the next time.

A host that fails is left alone for a while, and what it would have told is simply not known.
"""

import logging
import time
from collections.abc import Callable, Coroutine, Hashable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol, TypeVar

from ..._waiting import can_wait, wait_for
from ..format import manifest
from ..format.files import DamagedTableError
from ..format.manifest import Entry
from ..format.sectors import Sector, SectorPlan
from .pieces import Piece, Span, at_once, check, cut

T = TypeVar("T")

PATIENCE_SECONDS = 5.0
"""For each request, from its start to its last byte."""
KEPT_BYTES = 32 << 20
"""What has been fetched stays on the device until this much has been fetched after it."""
REST_SECONDS = 20.0
_FRESH_SECONDS = 600.0


class Link(Protocol):
    """The network and the device's cache, natively or in a browser. A failure is an `OSError`."""

    blocks: bool
    """Whether its coroutines do their work before they return, and so need no event loop."""

    async def whole(self, url: str, most: int) -> bytes:
        """A small file."""

    async def ranges(self, spans: Sequence[Span]) -> list[bytes]:
        """Parts of the files at these addresses. That of a file which is not there is empty."""

    async def recall(self, keys: Sequence[str]) -> Mapping[str, bytes]:
        """What the cache holds under these keys. A cache that fails holds nothing."""

    async def keep(self, items: Mapping[str, bytes]) -> None:
        """Add to the cache, if it can be done."""


def _key(piece: Piece) -> str:
    return f"{piece.entry.path} {piece.number}"


def _sound(plan: SectorPlan, piece: Piece, data: bytes) -> bool:
    try:
        check(plan, piece, data, Path(piece.entry.path))
    except DamagedTableError:
        return False
    return True


class Remote:
    """The published folder at one address."""

    def __init__(self, address: str, link: Link) -> None:
        self.address, self._link = address.rstrip("/") + "/", link
        self.misses = 0
        """How often something was wanted that the host failed to give."""
        self._listed: manifest.Manifest | None = None
        self._listed_until = self._resting_until = self._lacking_until = 0.0
        self._lacking: set[Piece] = set()
        """Pieces that have lately been asked for in vain."""

    @property
    def away(self) -> bool:
        """Whether the host has failed of late."""
        return time.monotonic() < self._lacking_until

    def listing(self, plan: SectorPlan) -> manifest.Listing:
        """A game's files."""
        if time.monotonic() >= self._listed_until:
            self._wait(self.address, self._list)
        if self._listed is None:
            self.misses += 1
        return (self._listed or {}).get(plan.folder.name, {})

    def entry(self, plan: SectorPlan, sector: Sector) -> Entry | None:
        return self.listing(plan).get(sector)

    def load(self, plan: SectorPlan, wanted: frozenset[Piece]) -> dict[Piece, bytes]:
        if not self.away:
            self._lacking = set()
        hopeful = wanted - self._lacking
        found = (self._wait(hopeful, lambda: self._load(plan, hopeful)) if hopeful else None) or {}
        self.misses += len(found) < len(wanted)
        return found

    def _wait(self, key: Hashable, start: Callable[[], Coroutine[Any, Any, T]]) -> T | None:
        if self._link.blocks:
            return at_once(start())
        return wait_for(key, start) if can_wait() else None

    async def _list(self) -> None:
        url = self.address + manifest.NAME
        try:
            data = await self._link.whole(url, manifest.MOST_BYTES)
            self._listed = manifest.loads(data)
        except (OSError, ValueError) as error:
            self._resting_until = self._fail(str(error))
            self._listed_until = self._resting_until
            if self._listed is None and (kept := (await self._link.recall([url])).get(url)):
                with suppress(ValueError):
                    self._listed = manifest.loads(kept)
        else:
            self._listed_until, self._resting_until = time.monotonic() + _FRESH_SECONDS, 0
            await self._link.keep({url: data})

    async def _load(self, plan: SectorPlan, wanted: frozenset[Piece]) -> dict[Piece, bytes]:
        kept = await self._link.recall([*map(_key, wanted)])
        found = {p: kept[_key(p)] for p in wanted if _sound(plan, p, kept.get(_key(p), b""))}
        missing = wanted - found.keys()
        if missing and time.monotonic() >= self._resting_until:
            try:
                fetched = await cut(plan, self._read, missing)
            except OSError as error:
                self._resting_until = self._fail(str(error))
            else:
                sound = {p: data for p, data in fetched.items() if _sound(plan, p, data)}
                await self._link.keep({_key(piece): data for piece, data in sound.items()})
                found |= sound
                for piece in sorted(missing - sound.keys())[:1]:
                    self._fail(f"{piece.entry.path} is missing or damaged")
        self._lacking |= wanted - found.keys()
        return found

    async def _read(self, spans: Sequence[Span]) -> list[bytes]:
        return await self._link.ranges([s._replace(path=self.address + s.path) for s in spans])

    def _fail(self, cause: str) -> float:
        """Say so once in a while. Gives the time at which to try again, with a new manifest."""
        if not self.away:
            logging.getLogger("merels.tables").warning(
                "the tables at %s cannot be read (%s), so some values are not exact for now",
                self.address, cause,
            )  # fmt: skip
            self._lacking_until = time.monotonic() + REST_SECONDS
        self._listed_until = min(self._listed_until, self._lacking_until)
        return self._lacking_until
