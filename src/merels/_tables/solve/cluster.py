"""Runs the graph of sectors on a Dask cluster whose workers share the tables' folder."""

import uuid
from collections.abc import Generator
from contextlib import closing
from typing import Any

from ..._rules import MerelsError, clip
from ..format.files import discard
from ..format.sectors import Group, Sector, SectorPlan
from .estimates import array_room

_CONNECT_SECONDS = 10


def _build(plan: SectorPlan, group: Group, threads: int, *inputs: None) -> None:
    """One task. It may run twice, for it writes the same bytes and writes them whole."""
    from .workspace import Workspace

    if not plan.folder.is_dir():
        message = f"a worker cannot see {plan.folder}: all must share it under that path"
        raise MerelsError("no-shared-folder", message)
    with closing(Workspace(plan, [group], threads, array_room(plan, [group]))) as workspace:
        workspace.build(group)


def build_on_cluster(
    plan: SectorPlan, groups: list[Group], scheduler: str, threads: int
) -> Generator[Group]:
    """Solve these groups, one task each, and give each as it is finished."""
    try:
        import distributed
    except ImportError:
        message = "--scheduler needs Dask: pip install 'dask[distributed]'"
        raise MerelsError("no-dask", message) from None
    dask: Any = distributed
    try:
        client = dask.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        message = f"cannot reach a Dask scheduler at {clip(scheduler)!r}: {error}"
        raise MerelsError("no-scheduler", message) from None
    with client:
        run = uuid.uuid4().hex[:8]
        makers: dict[Sector, Any] = {}
        tasks = {}
        for step, group in enumerate(groups):
            # Restoring the wins of an input reads the files of its own successors.
            inputs = plan.inputs(group)
            needed = {*inputs, *(after for sector in inputs for after in plan.successors(sector))}
            waits = [makers[sector] for sector in sorted(needed) if sector in makers]
            key = f"solve_{run}-{step}"
            future = client.submit(_build, plan, group, threads, *waits, key=key, priority=-step)
            makers.update(dict.fromkeys(group, future))
            tasks[future] = group
        try:
            for future in dask.as_completed(tasks, loop=client.loop):
                future.result()
                yield tasks[future]
        except (dask.KilledWorker, dask.CancelledError) as error:
            message = f"the cluster gave up ({error}). What is finished is kept"
            raise MerelsError("cluster-failed", message) from None
    for leftover in plan.folder.glob("*.part"):
        discard(leftover)
