"""Solves in the background, each in a process of its own, so that its host stays responsive."""

import atexit
import json
import logging
import pickle
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from filelock import Timeout

from ..._rules import MerelsError
from ..format.sectors import SectorPlan
from ..probe.reader import Tables
from .estimates import check_room
from .run import PROGRESS_FILE, Progress, folder_lock, solve

_SOLVER = f"from {__name__} import serve_parent; serve_parent()"

_lock = threading.RLock()
_children: dict[Path, "subprocess.Popen[bytes]"] = {}
_failures: dict[Path, MerelsError] = {}


class Status(NamedTuple):
    """Whether anybody is solving a game, how far they are, and why our last solve failed."""

    running: bool
    progress: Progress | None
    failure: MerelsError | None


def serve_parent() -> None:
    """The child's side: solve the game that comes on standard input, and send back any failure."""
    plan, max_stones = pickle.load(sys.stdin.buffer)
    if not plan.small:
        # A long solve gives way to the games that are being played.
        with suppress(psutil.Error):
            psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    try:
        from ..probe.openfiles import compile_probe

        compile_probe()  # Or the parent would, while a player waits.
        solve(plan, max_stones)
    except MerelsError as error:
        pickle.dump(error, sys.stdout.buffer)
    except (OSError, MemoryError) as error:
        pickle.dump(_failed(str(error) or "out of memory"), sys.stdout.buffer)
    except KeyboardInterrupt:
        pass


def _failed(cause: str) -> MerelsError:
    return MerelsError("solve-failed", f"the solve failed: {cause}", cause=cause)


def _reap(plan: SectorPlan) -> bool:
    """Whether our own solve of a game is running. One that has ended leaves its failure."""
    with _lock:
        child = _children.get(plan.folder)
        if child and child.poll() is not None:
            with _children.pop(plan.folder):
                if sent := child.stdout and child.stdout.read():
                    _failures[plan.folder] = pickle.loads(sent)
                elif child.returncode:
                    _failures[plan.folder] = _failed(f"exit status {child.returncode}")
            if failure := _failures.get(plan.folder):
                logging.getLogger("merels.tables").error("%s", failure)
        return plan.folder in _children


def _published(plan: SectorPlan) -> dict[str, Any] | None:
    """What the holder of a game's folder has written of itself, or None if nobody holds it."""
    try:
        if plan.folder.is_dir():
            with folder_lock(plan).acquire(timeout=0):
                pass
    except Timeout:
        with suppress(OSError, ValueError):
            return dict(json.loads((plan.folder / PROGRESS_FILE).read_text()))
        return {}
    except OSError:
        pass  # Nobody is writing to a read-only folder.
    return None


def status(plan: SectorPlan) -> Status:
    """The state of a game's solve, whoever started it."""
    with _lock:
        ours, facts = _reap(plan), _published(plan)
    progress = Progress(facts["done"], max(facts["ends"] - time.time(), 0)) if facts else None
    return Status(ours or facts is not None, progress, _failures.get(plan.folder))


def start(tables: Tables, max_stones: int | None = None) -> None:
    """Start a solve unless one is running. One that cannot succeed is refused."""
    plan = tables.plan
    with _lock:
        if status(plan).running:
            return
        check_room(plan, tables.missing(max_stones))
        _failures.pop(plan.folder, None)
        pipe = subprocess.PIPE
        child = subprocess.Popen([sys.executable, "-P", "-c", _SOLVER], stdin=pipe, stdout=pipe)
        _children[plan.folder] = child
        if child.stdin:
            with child.stdin:
                pickle.dump((plan, max_stones), child.stdin)


def stop(plan: SectorPlan) -> None:
    """End a game's solve on this machine. What it has finished is kept."""
    with _lock:
        if child := _children.pop(plan.folder, None):
            with child:
                child.kill()
        facts = _published(plan)
    if facts and facts["host"] == socket.gethostname():
        with suppress(psutil.Error):
            process = psutil.Process(facts["pid"])
            # A program that solves in its own process has other work, and is not ours to end.
            if {"solve", _SOLVER} & set(process.cmdline()):
                process.terminate()
                process.wait(2)


@atexit.register
def _stop_children() -> None:
    for child in _children.values():
        with child:
            child.kill()
