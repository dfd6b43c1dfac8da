"""The sources on this machine: the solver's files, and a published folder that was fetched."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path

from ..format import manifest
from ..format.files import DamagedTableError, inspect, path_of
from ..format.manifest import Entry
from ..format.sectors import Sector, SectorPlan
from .pieces import Piece, Span, at_once, check, cut


def _load(
    plan: SectorPlan, wanted: frozenset[Piece], place: Callable[[Entry], Path]
) -> dict[Piece, bytes]:
    paths = {piece.entry.path: place(piece.entry) for piece in wanted}

    async def read(spans: Sequence[Span]) -> list[bytes]:
        parts = []
        for name, start, end in spans:
            with paths[name].open("rb", buffering=0) as file:
                file.seek(start)
                parts.append(file.read(end - start))
        return parts

    found = at_once(cut(plan, read, wanted))
    for piece, data in found.items():
        check(plan, piece, data, paths[piece.entry.path])
    return found


class SolvedFiles:
    """The user's own files and the shipped ones, none kept open. Damage raises its error."""

    def __init__(self) -> None:
        self._seen: dict[Sector, tuple[Entry, Path]] = {}

    def entry(self, plan: SectorPlan, sector: Sector) -> Entry | None:
        if sector not in self._seen:
            path = path_of(plan, sector)
            if not (plan.keeps(sector) and (header := inspect(path, plan, sector))):
                return None
            self._seen[sector] = Entry.of(plan.folder.name, header), path
        return self._seen[sector][0]

    def load(self, plan: SectorPlan, wanted: frozenset[Piece]) -> dict[Piece, bytes]:
        seen = self._seen
        try:
            return _load(plan, wanted, lambda e: seen[e.sector][1])
        except (FileNotFoundError, NotADirectoryError, DamagedTableError, KeyError) as error:
            self._seen = {}
            if isinstance(error, DamagedTableError):
                raise
            return {}


class FetchedFiles:
    """What `--fetch` has downloaded. A damaged file is named once, and then counts as missing."""

    def __init__(self, home: Path) -> None:
        self._folder, self._stamp = manifest.fetched_dir(home), 0
        self._listed: manifest.Manifest = {}
        self.damage: list[DamagedTableError] = []

    def listing(self, plan: SectorPlan) -> manifest.Listing:
        """A game's files, as they are now."""
        try:
            stamp = (self._folder / manifest.NAME).stat().st_mtime_ns
        except OSError:
            return {}
        if stamp != self._stamp:
            self._listed, self._stamp, self.damage = manifest.read(self._folder), stamp, []
        return self._listed.get(plan.folder.name, {})

    def entry(self, plan: SectorPlan, sector: Sector) -> Entry | None:
        return self.listing(plan).get(sector)

    def load(self, plan: SectorPlan, wanted: frozenset[Piece]) -> dict[Piece, bytes]:
        found: dict[Piece, bytes] = {}
        for entry in {piece.entry for piece in wanted}:
            path, own = self._folder / entry.path, frozenset(p for p in wanted if p.entry == entry)
            try:
                found |= _load(plan, own, lambda e: self._folder / e.path)
            except (OSError, DamagedTableError):
                message = f"the table file {path} is damaged: `--fetch` downloads it again"
                logging.getLogger("merels.tables").warning("%s", message)
                self.damage.append(DamagedTableError("damaged-table", message, file=str(path)))
                self.listing(plan).pop(entry.sector, None)
        return found
