"""Getting the compiled search ready without making anybody wait."""

import logging
import sys
import threading
from collections.abc import Callable
from typing import Any

from .._rules import Board, MerelsError, clip
from .runtime.webassembly import WebAssembly
from .settings import Limits

ready = threading.Event()
"""Set once this process can search at once."""

_started = threading.Lock()
"""Held from the start of a warm-up until its failure has been reported."""
_failures: list[Exception] = []


def load() -> None:
    """Load the compiled search, compiling it if the cache lacks it."""
    if not ready.is_set():
        from .searcher import Searcher

        Searcher(megabytes=1).search(Board(), Limits(depth=1))
        ready.set()


def load_webassembly(hire: Callable[[], Any]) -> None:
    """Say where the search runs under Pyodide. A host calls this once, in place of `warm_up`."""
    WebAssembly.hire = hire
    ready.set()


def load_all() -> None:
    """Load the code that probes tables, and the search."""
    from .._tables import load_compiled

    load_compiled()
    load()


def _prepare() -> None:
    import subprocess

    try:
        # The compiler holds the GIL for seconds, so it gets a process of its own.
        quiet, script = subprocess.DEVNULL, f"import {__name__} as it; it.load_all()"
        command = [sys.executable, "-P", "-c", script]
        subprocess.run(command, stdin=quiet, stdout=quiet, stderr=quiet)
        load_all()
    except Exception as error:
        logging.getLogger("merels").exception("The engine could not be prepared.")
        _failures.append(error)


def warm_up() -> None:
    """Start loading the compiled search in the background, and return at once."""
    if _started.acquire(blocking=False):
        threading.Thread(target=_prepare, name="merels-warm-up", daemon=True).start()


def poll() -> bool:
    """Whether the search is ready, for a caller who waits for it.

    If the warm-up has failed this raises, once, and the next call starts another.
    """
    if ready.is_set():
        return True
    try:
        error = _failures.pop()
    except IndexError:
        warm_up()
        return False
    _started.release()
    cause = clip(str(error) or type(error).__name__, 200)
    message = f"the engine could not be prepared: {cause}"
    raise MerelsError("engine-failed", message, cause=cause) from error
