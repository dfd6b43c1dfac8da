"""Writing a game's tables as a folder that any host of ranges can serve."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from ..._rules import MerelsError
from ..format import manifest
from ..format.files import Header, discard, inspect, path_of, unpack_header, write_whole
from ..format.manifest import Entry, Listing
from ..format.pool import KernelPool
from ..format.sectors import SEARCHED_SIZE, Group, Keeps, Sector, SectorPlan
from ..solve.estimates import default_threads
from .thinning import thin_file

_LISTED_BYTES = 64
"""More than a file's line in the manifest takes."""
_UNSEEN = 0.2
"""A sector that none of the sample games reached counts as reached so often."""


def publish(
    plan: SectorPlan,
    folder: Path,
    budget: int | None = None,
    reached: Callable[[], Iterable[Sector]] = tuple,
    report: Callable[[float], object] = lambda done: None,
) -> Listing:
    """Replace what a folder holds of a game, within so many bytes.

    `reached` gives the sector of each position of some games. It is called only if values must go.
    """
    game, stored = plan.folder.name, [sector for group in plan.groups() for sector in group]
    headers = {s: h for s in stored if (h := inspect(path_of(plan, s), plan, s, whole=True))}
    if not headers:
        message = f"no table of {plan.variant.name} is built for these rules: see `merels solve`"
        raise MerelsError("no-tables", message)
    (folder / game).mkdir(parents=True, exist_ok=True)
    listing = whole = {sector: Entry.of(game, header) for sector, header in headers.items()}
    room = None if budget is None else budget - len(manifest.dumps({game: {}}))
    if room is not None and _cost(whole.values()) > room:
        listing = _write_thin(plan, folder, headers, report)
        if _cost(listing.values()) > room:
            listing = _most_reached(plan, listing, room, reached())
        else:
            _restore_distances(plan, listing, whole, room)
    for sector, entry in listing.items():
        if not entry.thin:
            write_whole(folder / entry.path, [path_of(plan, sector).read_bytes()], durable=False)
    if listing:
        manifest.replace(folder, game, listing)
    listed = {folder / entry.path for entry in manifest.read(folder).get(game, {}).values()}
    for path in (folder / game).iterdir():
        if manifest.FILE.match(path.name) and path not in listed:
            discard(path)
    if not listing:
        raise MerelsError("bad-option", f"no table fits into a budget of {budget} bytes")
    return listing


def _cost(entries: Iterable[Entry]) -> int:
    return sum(entry.length + _LISTED_BYTES for entry in entries)


def _left_out(plan: SectorPlan, sector: Sector) -> bool:
    return plan.follows_from_twin(sector) and plan.size(sector) >= SEARCHED_SIZE


def _write_thin(
    plan: SectorPlan, folder: Path, headers: dict[Sector, Header], report: Callable[[float], object]
) -> Listing:
    wanted = [s for s in headers if not (_left_out(plan, s) and s.turned in headers)]
    total, done, listing = sum(map(plan.size, wanted)), 0, Listing()
    with closing(KernelPool(default_threads())) as pool:
        for sector in wanted:
            report(done / total)
            parts = thin_file(plan, sector, headers[sector].counts, pool)
            listing[sector] = entry = Entry.of(plan.folder.name, unpack_header(parts[0], folder))
            write_whole(folder / entry.path, parts, durable=False)
            done += plan.size(sector)
    return listing


def _most_reached(plan: SectorPlan, thin: Listing, room: int, reached: Iterable[Sector]) -> Listing:
    """The files that answer the most positions of real games for each of their bytes."""
    uses = Counter[Sector]()

    def count(sector: Sector) -> None:
        if sector in thin:
            uses[sector] += 1
        elif not plan.keeps(sector) or _left_out(plan, sector):
            for after in plan.successors(sector):
                count(after)

    for sector in reached:
        count(sector)
    chosen = Listing()
    for sector in sorted(thin, key=lambda s: thin[s].length / (uses[s] + _UNSEEN)):
        if (cost := _cost([thin[sector]])) <= room:
            chosen[sector], room = thin[sector], room - cost
    return chosen


def _urgency(group: Group) -> tuple[int, int, int]:
    """Among equal counts of pieces, the closest fights first, whose wins are hardest to find."""
    mover, other, *hands = first = group[0]
    return first.stones, sum(hands), abs(mover - other)


def _restore_distances(plan: SectorPlan, listing: Listing, whole: Listing, room: int) -> None:
    """Spend what is left on the solver's own files, from the fewest pieces up.

    A distance is of use only if those of all later positions are there too.
    """
    room -= _cost(listing.values())
    timed: set[Sector] = set()
    for group in sorted(plan.groups(), key=_urgency):
        solved = all(sector in whole and plan.keeps(sector) > Keeps.VALUES for sector in group)
        if solved and timed.issuperset(plan.inputs(group)):
            more = _cost(whole[s] for s in group) - _cost(listing[s] for s in group if s in listing)
            if more <= room:
                listing |= {sector: whole[sector] for sector in group}
                timed.update(group)
                room -= more
