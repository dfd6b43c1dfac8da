"""What a solve will need, and whether this machine has it."""

import os
import shutil
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import psutil

from ..._rules import MerelsError
from ..format.sectors import Group, Keeps, SectorPlan
from .planes.suitability import fits_planes

# Fitted to the solves of nine and morabaraba on an AMD EPYC (Zen 5), and rounded up.
_SECONDS_A_SLIDE, _SECONDS_A_PLACEMENT = 88e-9, 34e-9
"""For each position in which the mover may slide, and for each in which it may place."""
_SECONDS_ON_PLANES = 13e-9
"""For a placement whose value alone is kept, in a game that planes can solve."""
_NINE_EDGES, _NINE_MILLS = 32, 16
_READ_BACK = 1.5
"""Where both go on at once, a sector has too many inputs to keep, and they are worked out again."""
_BITS_A_POSITION = {Keeps.VALUES: 0.7, Keeps.LOSS_DISTANCES: 1.6, Keeps.ALL_DISTANCES: 1.5}
_SECONDS_A_GROUP = 0.03
_SECONDS_TO_COMPILE = {
    "..format.sets": 1.0, "..format.coding": 3.7, ".retrograde": 5.2, ".placing": 1.8,
    ".planes.steps": 2.9, ".planes.conversion": 1.0,
}  # fmt: skip
_BYTES_A_FILE = 8000
_BASE_MEMORY = 400_000_000
"""Python, the compiler, the index and the threads' scratch memory."""
_SLACK = 1.14
"""Arrays that were freed are not all given back to the system."""


class Estimate(NamedTuple):
    """The positions left to solve, up to symmetry, with the seconds and bytes that they take."""

    positions: int
    seconds: float
    memory: int
    disk: int

    def __str__(self) -> str:
        return (
            f"{self.positions:,} positions: about {say_time(self.seconds)},"
            f" {say_bytes(self.memory)} of memory and {say_bytes(self.disk)} of disk"
        )


def say_bytes(count: int) -> str:
    """A size in words."""
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.1f} MB"


def say_time(seconds: float) -> str:
    """A duration in words."""
    if seconds < 100:
        return f"{max(round(seconds), 1)} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


def default_threads() -> int:
    """As many threads as this process may run at once."""
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _positions(plan: SectorPlan, group: Group) -> int:
    """The positions of a group, and of the sector without a file that is worked out with it."""
    unkept = [after for after in plan.successors(group[0])[:1] if not plan.keeps(after)]
    return sum(map(plan.size, [*group, *unkept]))


def cost(plan: SectorPlan, group: Group) -> float:
    """The seconds that a group takes on one thread. More edges and more mills mean more moves."""
    if plan.keeps(group[0]) == Keeps.VALUES and fits_planes(plan):
        return _SECONDS_A_GROUP + _positions(plan, group) * _SECONDS_ON_PLANES
    geometry = plan.ruleset.geometry
    edges = sum(near.bit_count() for near in geometry.neighbours.values()) / 2
    slides = plan.slides(group[0]) * _SECONDS_A_SLIDE * edges / _NINE_EDGES
    places = any(sector.mover_hand for sector in group) * _SECONDS_A_PLACEMENT
    each = slides + places * len(geometry.mills) / _NINE_MILLS
    again = _READ_BACK if slides and places and plan.keeps(group[0]) < Keeps.ALL_DISTANCES else 1
    return _SECONDS_A_GROUP + _positions(plan, group) * each * again


def array_room(plan: SectorPlan, groups: list[Group]) -> int:
    """The bytes of arrays within which these groups are solved.

    At the worst moment, one sector of a pair has its scores and counts, and the other has those
    too, or is restoring an input from two more. Each kind of move that leaves the group adds some.
    """
    near = {sector for group in groups for sector in (*group, *plan.inputs(group))}
    copies = 2.5 + 2 * max(plan.ruleset.most_removed, 1) + 2.5 * plan.variant.slide_while_placing
    return int(copies * max(map(plan.size, near), default=0))


def compiling(plan: SectorPlan, groups: list[Group]) -> float:
    """The seconds for those of the kernels that these groups need and the cache lacks."""
    from ..._kernels.cache import folder_of

    firsts = [group[0] for group in groups]
    planes = fits_planes(plan) and any(plan.keeps(sector) == Keeps.VALUES for sector in firsts)
    needed = {
        ".retrograde": any(map(plan.slides, firsts)),
        ".placing": any(sector.mover_hand or sector.other_hand for sector in firsts),
        ".planes.steps": planes,
        ".planes.conversion": planes,
    }
    return sum(
        seconds
        for name, seconds in _SECONDS_TO_COMPILE.items()
        if groups
        and needed.get(name, True)
        and not folder_of(import_module(name, __package__)).exists()
    )


def _space(plan: SectorPlan, groups: list[Group]) -> tuple[int, int]:
    """The bytes of memory and of disk that these groups take."""
    stored = [sector for group in groups for sector in group]
    bits = sum(plan.size(sector) * _BITS_A_POSITION[plan.keeps(sector)] for sector in stored)
    memory = _BASE_MEMORY + int(_SLACK * array_room(plan, groups))
    return memory, int(bits / 8) + _BYTES_A_FILE * len(stored)


def estimate(plan: SectorPlan, groups: list[Group], threads: int | None = None) -> Estimate:
    """What these groups take, the compiling included."""
    solving = sum(cost(plan, group) for group in groups) / min(
        threads or 1 << 16, default_threads()
    )
    positions = sum(_positions(plan, group) for group in groups)
    return Estimate(positions, solving + compiling(plan, groups), *_space(plan, groups))


def free_memory() -> int:
    """The memory to be had, within a container's limit if there is one."""
    free = int(psutil.virtual_memory().available)
    with suppress(OSError, ValueError):
        free = min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return free


def free_disk(plan: SectorPlan) -> int:
    """The room on the disk that a game's tables go to."""
    return shutil.disk_usage(
        next(p for p in (plan.folder, *plan.folder.parents) if p.exists())
    ).free


def check_room(plan: SectorPlan, groups: list[Group], *, memory: bool = True) -> None:
    """Refuse a solve that this machine cannot finish."""
    memory_needed, disk_needed = _space(plan, groups)
    needs = [("no-disk", "disk space", disk_needed, free_disk(plan))]
    if memory:
        needs.append(("no-memory", "memory", memory_needed, free_memory()))
    for code, what, needed, free in needs:
        if groups and needed > free:
            message = (
                f"not enough {what}: this solve needs {say_bytes(needed)} and {say_bytes(free)} is"
                " free. Make room, or solve only the endings with --max-stones"
            )
            raise MerelsError(code, message, needed=needed, free=free)
