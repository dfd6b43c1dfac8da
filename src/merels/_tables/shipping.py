"""Makes the tables that ship with Merels: `python -m merels._tables.shipping [VARIANT ...]`.

They are copies of files in the data folder. What takes seconds is solved first. An opening needs
the whole game, which `merels solve` must have finished.
"""

import sys
from typing import NamedTuple

from .._rules import MerelsError, find_ruleset
from .format.files import inspect, own_path, write_whole
from .format.sectors import Sector, SectorPlan


class Extent(NamedTuple):
    """The positions up to so many placements from the start, and with at most so many pieces."""

    opening: int
    stones: int


WHOLE = Extent(0, 24)
SHIPPED = {
    "liuziqi": WHOLE,
    "three": WHOLE,
    "six": WHOLE,
    "nine": Extent(9, 9),
    "morabaraba": Extent(6, 0),
    "twelve": Extent(6, 0),
}


def files_to_ship(plan: SectorPlan, extent: Extent) -> list[Sector]:
    """The sectors within an extent that have files, and those that their probes search."""
    least_in_hand = 2 * plan.variant.pieces - extent.opening
    within = (
        sector
        for sector in plan.sectors
        if sector.stones <= extent.stones or sector.mover_hand + sector.other_hand >= least_in_hand
    )
    return sorted({needed for sector in within for needed in plan.files_for(sector)})


def ship(variant: str) -> int:
    """Replace a game's shipped files by those of the data folder. Gives their bytes."""
    from .solve.run import solve

    plan, extent = SectorPlan(find_ruleset(variant)), SHIPPED[variant]
    if plan.shipped.resolve() == plan.folder.resolve():
        raise MerelsError("no-tables", "MERELS_SHIPPED_TABLES names the data folder's own tables")
    if extent.stones:
        solve(plan, extent.stones, from_shipped=False)
    sectors = files_to_ship(plan, extent)
    if not all(inspect(own_path(plan, sector), plan, sector, whole=True) for sector in sectors):
        raise MerelsError("no-tables", f"its opening needs `merels solve {variant}` first")
    files = {path.name: path.read_bytes() for path in (own_path(plan, s) for s in sectors)}
    plan.shipped.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        write_whole(plan.shipped / name, [data])
    for path in plan.shipped.iterdir():
        if path.name not in files:
            path.unlink()
    return sum(map(len, files.values()))


def main(variants: list[str]) -> int:
    """Ship these games, or all, and say how each went. Gives the exit status."""
    if not set(variants) <= set(SHIPPED):
        print(f"choose from {', '.join(SHIPPED)}", file=sys.stderr)
        return 2
    failed = False
    for variant in variants or SHIPPED:
        try:
            print(f"{variant}: {ship(variant):,} bytes")
        except MerelsError as error:
            print(f"{variant} is left as it was: {error}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
