"""`Tables`: what is known of one game, from whichever files exist."""

import logging
import os
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ..._rules import Ply, Position, Ruleset
from ..format.files import DamagedTableError, Header, inspect, path_of, shipped_path
from ..format.scores import VERDICTS, Verdict
from ..format.sectors import Group, Keeps, Sector, SectorPlan
from .disk import FetchedFiles, SolvedFiles
from .plain import PlainReader, Scorer
from .remote import Link, Remote

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from .openfiles import LoadedSectors, OpenFiles

NATIVE = sys.platform != "emscripten"
"""False in a browser, which has no NumPy, no compiler and no other processes."""
RESIDENT_BYTES = 64 << 20

_compiled = threading.Event()
"""Set once this process has the compiled probe, which is then used for shipped files too."""

_log = logging.getLogger("merels.tables")

_Stamp = tuple[int, int, int]
_Answer = TypeVar("_Answer")


class Tables:
    """The solved positions of one game. It builds nothing, and sees files that appear later.

    The solver's files are asked first, then those that were fetched whole, and then a web host.
    A damaged file is logged by name, once, and from then on counts as missing until it is replaced.
    """

    def __init__(self, plan: SectorPlan, remote: Remote | None = None) -> None:
        self.plan, self._remote, self.fetched = plan, remote, FetchedFiles(plan.home)
        self._fetched_reader = PlainReader(plan, self.fetched, self._nearer)
        self._remote_reader = remote and PlainReader(plan, remote, self._nearer)
        self._lock = threading.RLock()
        self._seen: dict[Sector, tuple[_Stamp, Header | DamagedTableError | None]] = {}
        self._trusted: dict[tuple[int, ...], bool] = {}
        """The sectors known to be covered, and for each whether all its files come with Merels."""
        self._loaded: LoadedSectors | None = None

    @cached_property
    def stored(self) -> list[Sector]:
        """The sectors that have a file when the game is solved."""
        groups = self.plan.groups() if self.plan.solvable else []
        return [sector for group in groups for sector in group]

    @property
    def complete(self) -> bool:
        """Whether the whole game is solved."""
        return self.plan.whole and self.built

    @property
    def built(self) -> bool:
        """Whether all is solved that can be."""
        return bool(self.stored) and all(map(self._has, reversed(self.stored)))

    @property
    def max_stones(self) -> int | None:
        """The most pieces up to which every position is solved, if there is such a number."""
        stones = {sector.stones for sector in self.stored}
        gap = min((sector.stones for sector in self.stored if not self.header(sector)), default=99)
        return max((count for count in stones if count < gap), default=None)

    @property
    def opening(self) -> int:
        """How many plies from the start of a game lead to solved positions only."""
        start = self.plan.ruleset.start
        hands = start.mover_hand + start.other_hand
        unsolved = (sum(s[2:]) for s in self.plan.sectors if not self.reach(s))
        return max(hands - max(unsolved, default=0) - 1, 0) if self.reach(Sector.of(start)) else 0

    @property
    def size(self) -> int:
        """The bytes of all sound files."""
        return sum(header.length for header in map(self.header, self.stored) if header)

    def solved_to(self, stones: int) -> bool:
        """Whether every position with at most so many pieces is solved."""
        return all(self._trusts(sector) for sector in self.stored if sector.stones <= stones)

    def missing(self, max_stones: int | None = None) -> list[Group]:
        """The groups still to solve, as far as can be told without reading whole files."""
        return [group for group in self.plan.groups(max_stones) if not all(map(self.header, group))]

    @property
    def damage(self) -> list[DamagedTableError]:
        """The damaged files noticed so far that have not been replaced."""
        found = [self._look(sector) for sector in list(self._seen)]
        return [*(e for e in found if isinstance(e, DamagedTableError)), *self.fetched.damage]

    def header(self, sector: Sector) -> Header | None:
        """The header of a sector's file, unless that is missing or known to be damaged."""
        found = self._look(sector)
        return found if isinstance(found, Header) else None

    def covers(self, sector: Sector) -> bool:
        """Whether the files that a sector's probes need are there."""
        return sector in self.plan.sectors and all(map(self._has, self.plan.files_for(sector)))

    @property
    def misses(self) -> int:
        """How often a host of tables has failed to give what was wanted."""
        return self._remote.misses if self._remote else 0

    @property
    def host_away(self) -> bool:
        """Whether such a host has failed of late."""
        return bool(self._remote and self._remote.away)

    @property
    def reach_the_end(self) -> bool:
        """Whether every position of any game has a value, from here or from a host."""
        sectors = self.plan.sectors
        published = (all(map(reader.covers, sectors)) for reader in self._published())
        return self.plan.whole and bool(sectors) and (self.built or any(published))

    def reach(self, sector: Sector) -> bool:
        """Whether a sector's positions have values, from here or from a host."""
        published = (reader.covers(sector) for reader in self._published())
        return sector in self.plan.sectors and (self._trusts(sector) or any(published))

    def is_far(self, position: Position) -> bool:
        """Whether a position would be asked of a web host, where each probe takes its time."""
        sector = Sector.of(position)
        near = (reader.covers(sector) for reader in self._published(far=False))
        return bool(self._remote) and not (self._trusts(sector) or any(near))

    def probe(self, position: Position) -> Verdict | None:
        """The verdict for the side to move, or None where no table covers the position."""
        return self._probe_here(position) or self._probe_published([position])[0]

    def probe_all(self, positions: Sequence[Position], *, far: bool = True) -> list[Verdict | None]:
        """The same for many positions, whose blocks are fetched together. Unless `far`, none is."""
        uncovered: set[Sector] = set()
        found = [self._probe_here(position, uncovered) for position in positions]
        if None not in found:
            return found
        rest = [p for p, verdict in zip(positions, found, strict=True) if not verdict]
        published = iter(self._probe_published(rest, far))
        return [verdict or next(published) for verdict in found]

    def moves(self, position: Position, *, far: bool = True) -> list[tuple[Ply, Verdict | None]]:
        """Each legal move with its verdict for the side that makes it, the move itself counted."""
        rules = self.plan.ruleset
        plies = rules.plies(position)
        after = self.probe_all([rules.play(position, ply) for ply in plies], far=far)
        return [(ply, found and found.before()) for ply, found in zip(plies, after, strict=True)]

    def prefetch(self, positions: Iterable[Position], *, moves: bool = False) -> None:
        """Fetch in one go what probes of these positions, or of their moves, will ask of a host."""
        if self._remote:
            rules = self.plan.ruleset
            if moves:
                positions = [rules.play(p, ply) for p in positions for ply in rules.plies(p)]
            self.probe_all(list(positions))

    def _probe_here(
        self, position: Position, uncovered: set[Sector] | None = None
    ) -> Verdict | None:
        """What the rules or the solver's files say. To find that there is no file takes long."""
        rules = self.plan.ruleset
        outcome = rules.decided(position)
        if not (outcome or position.due or (uncovered and Sector.of(position) in uncovered)):
            if (score := self._score(*position.pieces)) is not None:
                return VERDICTS[score]
            if uncovered is not None:
                uncovered.add(Sector.of(position))
        if not (outcome := outcome or rules.outcome(position)):
            return None
        if outcome.winner is None:
            return Verdict("draw", None)
        return Verdict("win" if outcome.winner == position.turn else "loss", 0)

    def _probe_published(self, positions: list[Position], far: bool = True) -> list[Verdict | None]:
        found: dict[Position, int | None] = {}
        for reader in self._published(far):
            rest = [p for p in positions if found.get(p) is None]
            if rest := [p for p in rest if Sector.of(p) in self.plan.sectors and not p.due]:
                try:
                    found.update(zip(rest, reader.scores(rest), strict=True))
                except DamagedTableError as error:
                    _log.warning("%s", error)
        return [None if (score := found.get(p)) is None else VERDICTS[score] for p in positions]

    def _published(self, far: bool = True) -> list[PlainReader]:
        """The readers of what was fetched whole and of a host, as far as there are such."""
        fetched = [self._fetched_reader] if NATIVE and self.fetched.listing(self.plan) else []
        return fetched + ([self._remote_reader] if far and self._remote_reader else [])

    def _nearer(self, sector: Sector) -> Scorer | None:
        return (lambda position: self._score(*position.pieces)) if self._trusts(sector) else None

    def label(
        self,
        mover: "ArrayLike",
        other: "ArrayLike",
        mover_hand: "ArrayLike",
        other_hand: "ArrayLike",
    ) -> "NDArray[np.int8]":
        """For arrays of sets and hands: 1, 0 or -1 for the side to move, or `UNCOVERED`."""
        from .labels import label

        return label(self.plan, self._scores, mover, other, mover_hand, other_hand)

    def resident(self) -> "NDArray[np.int64] | None":
        """The view for `probe_resident`, or None if it would be empty. It stays valid for ever."""
        wanted = [sector for sector in self._smallest if self.header(sector)] if NATIVE else []
        with self._lock:
            if wanted and not self._loaded:
                from .openfiles import LoadedSectors

                load_compiled()
                self._loaded = LoadedSectors(self.plan)
            if not self._loaded:
                return None
            for sector in wanted:
                try:
                    if sector not in self._loaded.held:
                        self._loaded.admit(sector)
                except DamagedTableError as error:
                    self._distrust(error, [sector])
            return self._loaded.view

    @cached_property
    def _smallest(self) -> list[Sector]:
        """The sectors with all distances that fit in memory together, the moving phase first."""
        plan, room, chosen = self.plan, RESIDENT_BYTES, []
        for sector in sorted(self.stored, key=lambda s: (s[2:] != (0, 0), s.stones, plan.size(s))):
            if plan.keeps(sector) == Keeps.ALL_DISTANCES and plan.size(sector) <= room:
                chosen.append(sector)
                room -= plan.size(sector)
        return chosen

    @cached_property
    def _files(self) -> "OpenFiles":
        from .openfiles import OpenFiles

        load_compiled()
        return OpenFiles(self.plan)

    @cached_property
    def _plain_files(self) -> PlainReader:
        return PlainReader(self.plan, SolvedFiles())

    def _reader(self, sector: tuple[int, ...]) -> "OpenFiles | PlainReader":
        plain = not NATIVE or (not _compiled.is_set() and self._trusted.get(sector))
        return self._plain_files if plain else self._files

    def _trusts(self, sector: tuple[int, ...]) -> bool:
        if sector in self._trusted:
            return True
        if not self.covers(Sector(*sector)):
            return False
        needed = self.plan.files_for(Sector(*sector))
        self._trusted[sector] = all(shipped_path(self.plan, file).exists() for file in needed)
        return True

    def _score(self, mover: int, other: int, mover_hand: int, other_hand: int) -> int | None:
        sector = mover.bit_count(), other.bit_count(), mover_hand, other_hand
        pieces = mover, other, mover_hand, other_hand
        return self._ask(sector, lambda: self._reader(sector).score(*pieces))

    def _scores(self, sector: Sector, sets: "NDArray[np.int64]") -> "NDArray[np.int64] | None":
        found = self._ask(sector, lambda: self._files.scores(sector, sets))
        if found is None and self._published():
            import numpy as np

            positions = [Position(a, b, *sector[2:], "white") for a, b in sets.tolist()]
            verdicts = self._probe_published(positions)
            return np.array([VERDICTS.index(v) if v else -1 for v in verdicts], np.int64)
        return found

    def _ask(self, sector: tuple[int, ...], question: Callable[[], _Answer]) -> _Answer | None:
        if not self._trusts(sector):
            return None
        try:
            try:
                return question()
            except DamagedTableError:
                # The file that was open may since have been rebuilt. It is now opened anew.
                return question()
        except DamagedTableError as error:
            self._distrust(error, self.plan.files_for(Sector(*sector)))
            return None

    def _has(self, sector: Sector) -> bool:
        if NATIVE or sector in self._seen:
            return self.header(sector) is not None
        return sector in self._names

    @cached_property
    def _names(self) -> set[Sector]:
        """The sectors with files in a browser. There, none ever comes, and to open one is dear."""
        folders = self.plan.shipped, self.plan.folder
        names = {path.name for folder in folders for path in folder.glob("*.mtb")}
        return {sector for sector in self.stored if f"{sector}.mtb" in names}

    def _stamp(self, sector: Sector) -> _Stamp:
        try:
            status = path_of(self.plan, sector).stat()
        except OSError:
            return 0, 0, 0
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _look(self, sector: Sector) -> Header | DamagedTableError | None:
        stamp = self._stamp(sector)
        if sector not in self._seen or self._seen[sector][0] != stamp:
            try:
                header = inspect(path_of(self.plan, sector), self.plan, sector)
                self._seen[sector] = stamp, header and header._replace(model=b"")
            except DamagedTableError as error:
                self._distrust(error, [sector])
        return self._seen[sector][1]

    def _distrust(self, error: DamagedTableError, suspects: Iterable[Sector]) -> None:
        _log.warning("%s", error)
        self._trusted.clear()
        for sector in suspects:
            if str(path_of(self.plan, sector)) == error.details["file"]:
                self._seen[sector] = self._stamp(sector), error


def load_compiled() -> None:
    """Load the compiled probe, compiling it if the cache lacks it."""
    if NATIVE and not _compiled.is_set():
        from .openfiles import compile_probe

        compile_probe()
        _compiled.set()


def open_tables(ruleset: Ruleset) -> Tables:
    """The tables of a set of rules."""
    places = "MERELS_TABLES_URL", "MERELS_HOME", "MERELS_SHIPPED_TABLES"
    return _open_in(ruleset, *map(os.environ.get, places))


def use_link(address: str, link: Link) -> None:
    """For a browser, which has a network of its own: ask the tables at this address."""
    os.environ["MERELS_TABLES_URL"], _links[address] = address, link


_opened: dict[object, Tables] = {}
_links: dict[str, Link] = {}


@cache
def _remote_at(address: str, home: Path) -> Remote:
    if address in _links:
        return Remote(address, _links[address])
    from .network import Network

    return Remote(address, Network(home / "tables" / "blocks.sqlite3"))


@lru_cache(maxsize=128)
def _open_in(ruleset: Ruleset, address: str | None, *folders: str | None) -> Tables:
    # Rules that differ only in keys that the tables ignore share their open files.
    plan = SectorPlan(ruleset)
    remote = _remote_at(address, plan.home) if address else None
    return _opened.setdefault((plan.folder, plan.shipped, address), Tables(plan, remote))
