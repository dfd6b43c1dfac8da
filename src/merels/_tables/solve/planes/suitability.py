"""Which games planes can solve. An estimate asks this too, so it loads no compiled code."""

from ...format.order import point_orbits
from ...format.sectors import SectorPlan

MOST_POINTS = 12
"""In one half of a board."""


def split_board(plan: SectorPlan) -> tuple[list[int], list[int]] | None:
    """The most even halves, in the tables' numbering, or None if one would be too large."""
    unions: dict[int, list[int]] = {0: []}
    first = 0
    for orbit in point_orbits(plan):
        for size, union in list(unions.items()):
            unions.setdefault(size + len(orbit), [*union, *range(first, first + len(orbit))])
        first += len(orbit)
    low = unions[min(unions, key=lambda size: abs(2 * size - plan.points))]
    high = [point for point in range(plan.points) if point not in low]
    return (low, high) if max(len(low), len(high)) <= MOST_POINTS else None


def fits_planes(plan: SectorPlan) -> bool:
    """Whether a game has placements without distances, of a kind that planes can solve."""
    rules = plan.ruleset
    if plan.small or not plan.whole or plan.variant.slide_while_placing:
        return False
    return rules.chooses_removals and rules.most_removed == 1 and split_board(plan) is not None
