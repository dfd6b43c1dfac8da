"""A solve as a job: what it needs, being killed, company, a full disk, and a cluster."""

import json
import os
import re
import resource
import signal
import subprocess
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from merels import batch, tables
from merels._rules import find_ruleset
from merels._tables import ensure_small, open_tables
from merels._tables.format import files
from merels._tables.format.sectors import Sector, SectorPlan
from merels._tables.solve import estimates, jobs
from tests.tables.helpers import MERELS, digests, harm, run, wait_until

SOLVE = [*MERELS, "solve", "nine", "--max-stones=9"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


@pytest.fixture
def nine(home):
    return SectorPlan(find_ruleset("nine"), home)


@pytest.fixture
def truth(solved_home):
    return digests(SectorPlan(find_ruleset("nine"), solved_home))


def written(plan):
    return {path.name: path.stat().st_ino for path in plan.folder.glob("*.mtb")}


@pytest.mark.parametrize("variant", ["nine", "lasker", "twelve", "liuziqi"])
def test_every_group_comes_after_all_that_it_needs(variant):
    plan, done = SectorPlan(find_ruleset(variant)), set()
    for group in plan.groups():
        assert {sector for sector in plan.inputs(group) if plan.keeps(sector)} <= done
        done.update(group)
    assert all(done.issuperset(plan.files_for(sector)) for sector in plan.sectors)


def test_the_estimate_is_of_what_is_left(solved):
    assert tables.estimate("nine", max_stones=9).positions == 0
    ten, whole = tables.estimate("nine", max_stones=10), tables.estimate("nine")
    assert ten.positions == 181_387_485
    assert ten.disk < whole.disk < 4e9
    assert ten.memory < whole.memory < 3.5e9


def test_the_estimate_counts_the_compiling_until_that_is_done(solved_home, tmp_path):
    fresh = os.environ | {"MERELS_HOME": str(tmp_path)}
    said = run("solve", "three", "--estimate", env=fresh, text=True).stdout
    assert int(re.search(r"about (\d+) s", said)[1]) > 10 > 3 > tables.estimate("three").seconds


def test_the_compiling_counts_as_done_with_the_first_sector(monkeypatch):
    for module in ("estimates", "run"):
        monkeypatch.setattr(f"merels._tables.solve.{module}.compiling", lambda *given: 1000)
    shares = []
    tables.solve("three", progress=lambda done, left: shares.append(done))
    assert (shares[0], shares[-1]) == (0, 1)
    assert shares[1] > 0.99


def test_a_sample_is_seeded_and_agrees_with_the_probe(solved, tmp_path):
    lines = run("tables", "six", "--sample", "40", "--seed", "3", text=True).stdout.splitlines()
    run("tables", "six", "--sample", "40", "--seed", "3", "--output", tmp_path / "six.npz")
    arrays = np.load(tmp_path / "six.npz")
    positions = batch.Positions("six", arrays["pieces"], arrays["hands"], arrays["turn"])
    assert len(set(lines)) == len(positions) == 40
    assert list(batch.labels(positions)) == list(arrays["value"])
    for row, line in enumerate(map(json.loads, lines)):
        value, plies, best = tables.probe(board := positions.board(row))
        assert list(line.values()) == [board.position(), value, plies, list(map(str, best))]
        assert (arrays["plies"][row], arrays["best"][row].split()) == (plies or -1, line["best"])
    assert b"merels solve" in run("tables", "lasker", "--sample", "1").stderr


@pytest.mark.parametrize("lacking", ["memory", "disk"])
def test_a_solve_that_cannot_fit_is_refused_before_it_starts(nine, monkeypatch, lacking):
    plenty = {"memory": 10**12, "disk": 10**12} | {lacking: 10**9}
    monkeypatch.setattr(estimates, "free_memory", lambda: plenty["memory"])
    usage = SimpleNamespace(free=plenty["disk"])
    monkeypatch.setattr(estimates.shutil, "disk_usage", lambda folder: usage)
    with pytest.raises(ValueError, match=f"not enough {lacking}.* 1.0 GB is free"):
        tables.solve("nine")
    assert not written(nine)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": {"reform-mill": "no"}}, "reform-mill=no cannot be solved"),
        ({"max_stones": 5}, "at least 6"),
        ({"threads": 0}, "threads must be"),
        ({"max_stones": 6, "scheduler": "nowhere://"}, "cannot reach a Dask scheduler"),
    ],
)
def test_what_cannot_be_solved_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        tables.solve("nine", **options)


def test_progress_runs_from_nothing_to_all():
    steps = []
    tables.solve("six", progress=lambda *step: steps.append(step))
    assert [done for done, _ in steps] == sorted(done for done, _ in steps)
    assert (steps[0][0], steps[-1]) == (0, pytest.approx((1, 0)))


def test_a_killed_solve_keeps_what_it_finished_and_two_runs_complete_it(nine, truth):
    with subprocess.Popen(SOLVE, **QUIET) as first:
        wait_until(lambda: len(written(nine)) >= 25)
        first.kill()
    kept = written(nine)
    assert len(kept) < len(truth)
    (nine.folder / "3-3-0-0.mtb.cut-off.part").write_bytes(b"half")
    rivals = [subprocess.Popen([*SOLVE, f"--threads={threads}"], **QUIET) for threads in (1, 3)]
    assert [rival.wait() for rival in rivals] == [0, 0]
    assert digests(nine) == truth
    assert kept.items() <= written(nine).items()
    assert not list(nine.folder.glob("*.part"))


def test_a_full_disk_is_a_clear_error_and_leaves_only_sound_files(nine, truth):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    done = run("solve", "nine", "--max-stones=9", preexec_fn=limit_files, text=True)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("merels: the disk is full")
    assert digests(nine).items() < truth.items()
    assert not list(nine.folder.glob("*.part"))


@pytest.mark.parametrize("refusals", [2, 10**6])
def test_a_solve_outlasts_readers_that_hold_its_files_as_on_windows(six, monkeypatch, refusals):
    truth, tries = digests(six), Counter()
    harm(six, Sector(3, 4, 0, 0), "block")

    def refusing(step):
        def attempt(path, *target, **options):
            held = Path(*target) if target else path
            tries[held.name] += 1
            # The page reads the progress, and a probe keeps the sound half of the group open.
            most = refusals if held.name in ("progress.json", "4-3-0-0.mtb") else 2
            if held.exists() and held.suffix in (".json", ".mtb") and tries[held.name] <= most:
                raise PermissionError(13, "Access is denied")
            return step(path, *target, **options)

        return attempt

    monkeypatch.setattr(Path, "replace", refusing(Path.replace))
    monkeypatch.setattr(Path, "unlink", refusing(Path.unlink))
    monkeypatch.setattr(files, "_PAUSES", (0, 0, 0))
    tables.solve("six")
    assert digests(six) == truth
    assert min(tries["progress.json"], tries["3-4-0-0.mtb"]) > 2
    assert not list(six.folder.glob("*.part"))


def test_a_small_game_is_built_in_the_background_and_a_large_one_is_not(own_board, nine):
    own_board("a1 b1 c1,c1 c2 c3,a3 b3 c3,a1 a2 a3", pieces=3)
    rules = find_ruleset("own")
    assert not ensure_small(rules, wait=False)
    wait_until(lambda: open_tables(rules).complete)
    assert ensure_small(rules, wait=False)
    assert not ensure_small(nine.ruleset, wait=True)
    assert not nine.folder.exists()


def test_a_solve_at_the_terminal_can_be_watched_and_stopped(nine):
    with subprocess.Popen([*MERELS, "solve", "nine", "--max-stones=10"], **QUIET):
        wait_until(lambda: jobs.status(nine).progress)
        jobs.stop(nine)
    assert jobs.status(nine) == (False, None, None)
    assert open_tables(nine.ruleset).max_stones != 10


def test_a_background_failure_is_reported(nine):
    nine.folder.parent.write_text("a file in the place of a folder")
    jobs.start(open_tables(nine.ruleset), 6)
    wait_until(lambda: not jobs.status(nine).running)
    assert "Not a directory" in str(jobs.status(nine).failure)


def test_a_cluster_writes_the_same_files_even_if_a_worker_is_killed(nine, truth):
    from distributed import Client, LocalCluster

    shape = {"n_workers": 2, "threads_per_worker": 1, "processes": True, "memory_limit": 0}
    place = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**shape, **place) as cluster, Client(cluster) as client:
        workers = client.run(os.getpid)
        command = [*SOLVE, f"--scheduler={cluster.scheduler_address}"]
        with subprocess.Popen(command, **QUIET) as solver:
            wait_until(lambda: len(written(nine)) >= 25 or solver.poll() is not None)
            victim = max(workers, key=lambda worker: len(client.processing()[worker]))
            os.kill(workers[victim], signal.SIGKILL)
            assert len(written(nine)) < len(truth)
    assert solver.returncode == 0
    assert digests(nine) == truth
    assert not list(nine.folder.glob("*.part"))
