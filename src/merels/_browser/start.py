"""What the build calls before it takes its snapshot of Python, and what the worker calls after."""

import gc
import json
import random
from collections.abc import Callable
from importlib import import_module
from typing import Any

from .._app.requests import Action, NewGame
from .._app.validation import read
from .._engine import readiness
from .._engine.worker import lay_out
from .._rules import VARIANTS, Board
from . import packs
from .database import Ask
from .session import Session
from .starts import first_views

_IMPORTED_LATE = (
    "merels._browser.tables",
    "merels._engine.searcher",
    "merels._engine.perfect",
    "encodings.cp437",
)
"""Every game against the computer needs these. Any other module is fetched when it is imported."""


def prepare() -> str:
    """Do the work that every visit would begin with. Gives the page's first answers, by file."""
    for name in _IMPORTED_LATE:
        import_module(name)

    async def no_storage(_: str) -> str:
        raise NotImplementedError

    def ask(method: str, address: str) -> Any:
        answers: list[str] = []
        asking = Session(no_storage, answers.append).answer(0, method, address, b"")
        # It waits for nothing, and a snapshot cannot hold a running event loop.
        next(asking.__await__(), None)
        return json.loads(answers[0]).get("answer")

    for method in ("GET", "POST", "PUT"):
        ask(method, "/")  # Compiles the pattern of each address.
    read(NewGame, {"clock": {"move_seconds": 60}})
    read(Action, {"type": "ping"})
    for name in VARIANTS:
        lay_out(Board(name).ruleset)
    files = {"variants.json": ask("GET", "/api/v1/variants"), "starts.json": first_views()}
    gc.collect()
    gc.freeze()
    return json.dumps(files)


def start(
    ask: Ask, post: Callable[[str], None], files: Any, hire: Callable[[], Any]
) -> Callable[[str, Any], None]:
    """The function that takes the page's messages, each with a `Uint8Array` or None."""
    random.seed()
    packs.watch(files)
    readiness.load_webassembly(hire)
    session = Session(ask, post)

    def receive(text: str, body: Any = None) -> None:
        session.receive(text, body.to_bytes() if body else b"")

    return receive
