"""`merels solve`."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from .._rules import find_ruleset
from .._tables import open_tables
from .options import RuleOption, VariantArgument, read_rules, say

MaxStonesOption = Annotated[
    int | None,
    typer.Option(help="Keep to positions with at most this many pieces, board and hands together."),
]
_SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, str], None]]:
    """Shows a share done and a remark: a bar on a terminal, a line now and then in a log."""
    from rich.console import Console
    from rich.progress import Progress

    console, last = Console(stderr=True), time.monotonic() - _SECONDS_BETWEEN_LINES
    columns = Progress.get_default_columns()[:3]
    bar = Progress(
        *columns, "{task.fields[remark]}", console=console, transient=True, refresh_per_second=2
    )
    task = bar.add_task(title, total=1, remark="", visible=False)

    def show(done: float, remark: str) -> None:
        nonlocal last
        if console.is_terminal:
            bar.update(task, completed=done, remark=remark, visible=True)
            bar.start()
        elif time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            say(f"{title}: {done:.0%}, {remark}")

    try:
        yield show
    finally:
        if console.is_terminal:
            bar.stop()


def command(
    variant: VariantArgument,
    max_stones: MaxStonesOption = None,
    threads: Annotated[
        int | None,
        typer.Option(min=1, max=1024, help="All cores by default; on a cluster, 1 for each task."),
    ] = None,
    scheduler: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Solve on a Dask cluster that shares MERELS_HOME."),
    ] = None,
    estimate: Annotated[
        bool, typer.Option("--estimate", help="Only say what time, memory and disk it needs.")
    ] = False,
    rule: RuleOption = None,
) -> None:
    """Build a game's tables. It may be stopped at any time, and goes on from there."""
    from .._tables.solve import estimates, run

    tables = open_tables(find_ruleset(variant, read_rules(rule)))
    plan, began = tables.plan, time.monotonic()

    def needs(most: int | None) -> str:
        groups = tables.missing(most)
        return str(estimates.estimate(plan, groups, threads)) if groups else "nothing"

    if estimate:
        print(f"To solve: {needs(max_stones)}.")
    else:
        with progress_bar(f"Solving {variant}") as show:

            def report(progress: run.Progress) -> None:
                show(progress.done, f"{estimates.say_time(progress.seconds_left)} left")

            run.solve(plan, max_stones, threads, scheduler=scheduler, say=say, report=report)
        extent = "" if plan.whole else "'s moving phase"
        extent += "" if tables.built else f" up to {tables.max_stones} pieces"
        size = estimates.say_bytes(tables.size)
        took = estimates.say_time(time.monotonic() - began)
        print(f"Solved {variant}{extent} in {took}: {size} in {plan.folder}")
        if verdict := tables.probe(plan.ruleset.start):
            whose = "" if verdict.value == "draw" else " for the first player"
            print(f"The start is a {verdict}{whose}.")
    if max_stones is not None and not tables.built:
        print(f"The full solve still needs {needs(None)}.")
