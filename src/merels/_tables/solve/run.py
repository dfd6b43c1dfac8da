"""A solve from start to end: take the folder, see what is missing, build it, and report."""

import json
import os
import socket
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from filelock import FileLock, Timeout

from ..._rules import MerelsError
from ..format.files import (
    DamagedTableError,
    discard,
    inspect,
    own_path,
    patiently,
    shipped_path,
    write_whole,
)
from ..format.sectors import Group, Sector, SectorPlan
from .estimates import array_room, check_room, compiling, cost, default_threads, estimate

PROGRESS_FILE = "progress.json"
MOST_THREADS = 1024


class Progress(NamedTuple):
    """How far a solve has come: a share of its work from 0 to 1, and a guess at the time left."""

    done: float
    seconds_left: float


def folder_lock(plan: SectorPlan) -> FileLock:
    """Held by whoever writes a game's tables. The system frees it when its process dies."""
    return FileLock(plan.folder / "lock")


def _intact(plan: SectorPlan, sector: Sector, say: Callable[[str], None]) -> bool:
    """Whether a sector has a file that is right in every byte. A damaged one is removed."""
    path = own_path(plan, sector)
    try:
        return inspect(path, plan, sector, whole=True) is not None
    except DamagedTableError as error:
        say(f"Rebuilding {path}, which is damaged: {error.details['cause']}.")
    try:
        patiently(path.unlink)
    except PermissionError:
        message = f"cannot remove the damaged {path}: close the programs that have it open"
        raise MerelsError("solve-failed", message, cause=message) from None
    return False


def _copy_shipped(plan: SectorPlan, sector: Sector) -> bool:
    """Copy a sector's shipped file, if it has a sound one, so that the folder stands by itself."""
    path = shipped_path(plan, sector)
    with suppress(DamagedTableError):
        if inspect(path, plan, sector, whole=True):
            write_whole(own_path(plan, sector), [path.read_bytes()])
            return True
    return False


@contextmanager
def own_folder(plan: SectorPlan, say: Callable[[str], None]) -> Iterator[None]:
    """Be the only one who writes a game's tables, after whoever is at it now."""
    plan.folder.mkdir(parents=True, exist_ok=True)
    lock = folder_lock(plan)
    try:
        lock.acquire(timeout=0.2)
    except Timeout:
        say("Another solve of this game is running. Waiting for it to end.")
        lock.acquire()
    try:
        for leftover in (*plan.folder.glob("*.part"), plan.folder / PROGRESS_FILE):
            discard(leftover)
        yield
    finally:
        discard(plan.folder / PROGRESS_FILE)
        lock.release()


def _build_here(plan: SectorPlan, groups: list[Group], threads: int) -> Generator[Group]:
    from .workspace import Workspace

    with closing(Workspace(plan, groups, threads, array_room(plan, groups))) as workspace:
        for group in groups:
            workspace.build(group)
            yield group


def solve(
    plan: SectorPlan,
    max_stones: int | None = None,
    threads: int | None = None,
    *,
    scheduler: str | None = None,
    from_shipped: bool = True,
    say: Callable[[str], None] = lambda text: None,
    report: Callable[[Progress], object] = lambda progress: None,
) -> None:
    """Build what is missing or damaged, here or on a Dask cluster."""
    if threads is not None and not 1 <= threads <= MOST_THREADS:
        raise MerelsError("bad-threads", f"threads must be from 1 to {MOST_THREADS}, not {threads}")
    wanted = plan.groups(max_stones)
    with own_folder(plan, say):
        intact = {
            sector
            for group in wanted
            for sector in group
            if _intact(plan, sector, say) or (from_shipped and _copy_shipped(plan, sector))
        }
        groups = [group for group in wanted if not intact.issuperset(group)]
        if not groups:
            return
        needs = estimate(plan, groups, threads)
        say(f"To solve: {needs}{' on one machine like this' if scheduler else ''}.")
        check_room(plan, groups, memory=not scheduler)
        if scheduler:
            from .cluster import build_on_cluster

            built = build_on_cluster(plan, groups, scheduler, threads or 1)
        else:
            built = _build_here(plan, groups, threads or default_threads())
        with closing(built):
            _follow(plan, groups, built, needs.seconds, report)


def _follow(
    plan: SectorPlan,
    groups: list[Group],
    built: Iterator[Group],
    expected: float,
    report: Callable[[Progress], object],
) -> None:
    """Drive the work, and tell both the caller and other processes how it goes."""
    total, spent, began = sum(cost(plan, group) for group in groups), 0.0, time.monotonic()
    # The first sectors wait for the compiler, which says nothing of the pace of the others.
    solving = 1 - compiling(plan, groups) / expected

    def publish() -> None:
        done = 1 - solving * max(1 - spent / total, 0) if spent else 0.0
        # The estimate counts for a twentieth of the work, so that the first sectors do not sway it.
        pace = (time.monotonic() - began + expected / 20) / (done + 1 / 20)
        progress = Progress(done, pace * (1 - done))
        facts = {
            "done": done,
            "ends": time.time() + progress.seconds_left,
            "pid": os.getpid(),
            "host": socket.gethostname(),
        }
        with suppress(PermissionError):  # On Windows, a reader that will not let go of the last.
            write_whole(plan.folder / PROGRESS_FILE, [json.dumps(facts).encode()], durable=False)
        report(progress)

    publish()
    for group in built:
        spent += cost(plan, group)
        publish()
