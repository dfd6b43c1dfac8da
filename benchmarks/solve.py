"""The time, memory and disk that `merels solve` takes, from nothing.

python -m benchmarks.solve VARIANT [--max-stones N] [--threads N] [--workers N] [--keep FOLDER]

The compiled code is warm unless --cold is given. With --workers, the solve runs on a local Dask
cluster of so many processes, whose memory is not counted.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from merels._home import cache_dir

_SOLVE = [sys.executable, "-m", "merels", "solve"]


def _disk(folder: Path) -> int:
    size = 0
    for path in folder.glob("tables/*/*"):
        with suppress(FileNotFoundError):
            size += path.stat().st_size
    return size


def _warm(cache: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        Path(home, "cache").symlink_to(cache)
        environment = os.environ | {"MERELS_HOME": home}
        subprocess.run([*_SOLVE, "six"], env=environment, check=True, capture_output=True)


def _cluster(stack: ExitStack, workers: int) -> str:
    """Start a cluster whose workers have loaded the solver, and give its address."""
    from distributed import Client, LocalCluster

    shape = {"n_workers": workers, "threads_per_worker": 1, "memory_limit": 0}
    place = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    cluster = stack.enter_context(LocalCluster(**shape, **place))
    with Client(cluster) as client:
        client.run(lambda: bool(__import__("merels._tables.solve.workspace")))
    return str(cluster.scheduler_address)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--cold", action="store_true")
    parser.add_argument("--keep", type=Path, help="a new MERELS_HOME to leave the tables in")
    options, passed = parser.parse_known_args()
    with ExitStack() as stack:
        # A solve would copy what ships, and not work it out.
        os.environ["MERELS_SHIPPED_TABLES"] = stack.enter_context(tempfile.TemporaryDirectory())
        home = options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        home.mkdir(exist_ok=not options.keep)
        if not options.cold:
            cache_dir().mkdir(parents=True, exist_ok=True)
            _warm(cache_dir())
            (home / "cache").symlink_to(cache_dir())
        os.environ["MERELS_HOME"] = str(home)
        if options.workers:
            passed.append(f"--scheduler={_cluster(stack, options.workers)}")
        before, began, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic(), 0
        with subprocess.Popen([*_SOLVE, *passed]) as solver:
            while solver.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    solver.wait(1)
                peak = max(peak, _disk(home))
        seconds, after = time.monotonic() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
        if solver.returncode:
            sys.exit(solver.returncode)
        memory = after.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(
            f"{seconds:.1f} s, {sum(after[:2]) - sum(before[:2]):.1f} s of processor time,"
            f" {memory / 1e6:,.0f} MB of memory,"
            f" {_disk(home) / 1e6:,.1f} MB on disk, {peak / 1e6:,.1f} MB at the peak"
        )


if __name__ == "__main__":
    main()
