"""Python's files, which the site holds in packs. Opening one waits until its pack is fetched.

`_web/offline/packs.js` is the other end.
"""

import os
import sys
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

from .._waiting import can_wait, wait_for

T = TypeVar("T")

_repeatable = ContextVar("repeatable", default=False)


class _Missing(BaseException):
    """Unwinds a request as far as `reading`. Its argument starts the download."""


def watch(packs: Any) -> None:
    """From now on, let other work go on while a file that is being opened is fetched."""

    def before(event: str, given: tuple[Any, ...]) -> None:
        if event != "open" or isinstance(given[0], int):
            return
        if name := packs.lacking(os.fsdecode(given[0])):
            fetch = partial(_fetch, packs, name)
            if can_wait():
                wait_for(name, fetch)
            elif _repeatable.get():
                raise _Missing(fetch)

    sys.addaudithook(before)


async def _fetch(packs: Any, name: str) -> None:
    download = packs.fetch(name)
    try:
        if not await download.done:
            raise OSError(f"{name} could not be fetched")
    finally:
        download.leave()


async def reading(request: Callable[[], Awaitable[T]]) -> T:
    """The answer to a request that changes nothing, and so may begin again after a download."""
    outside = _repeatable.set(True)
    try:
        while True:
            try:
                return await request()
            except _Missing as missing:
                await missing.args[0]()
    finally:
        _repeatable.reset(outside)  # Or the build would leave it set in the snapshot.
