"""Reading and changing a visitor's documents as values of their kinds."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from ..._rules import MerelsError
from ..host import Host
from ..refusals import refuse
from .games import wall_time
from .kind import MALFORMED, Kind
from .store import Document

K = TypeVar("K", bound=Kind)
T = TypeVar("T")
_Change = tuple[str, Callable[[K | None], K], int]
Fate = bool | MerelsError
"""Whether something was added or was there already, or why it was left out."""


class Entry(NamedTuple, Generic[K]):
    """A value, where it is to go, and when it was last changed."""

    key: str
    value: K
    updated: int


def in_steps(items: Sequence[T], size: int = 20) -> list[Sequence[T]]:
    """Items in groups that are quickly dealt with."""
    return [items[first : first + size] for first in range(0, len(items), size)]


async def some(host: Host, kind: type[K], keys: Sequence[str]) -> dict[str, K]:
    """By key, those of these values that are there and can be read."""
    documents = await host.store.documents(kind.KIND, keys) if keys else []
    return await host.compute(partial(_values, kind, documents)) if documents else {}


async def get(host: Host, kind: type[K], key: str) -> K | None:
    """One value, if it is there and can be read."""
    return (await some(host, kind, [key])).get(key)


async def every(host: Host, kind: type[K], prefix: str = "") -> dict[str, K]:
    """The values whose keys begin so, newest first. Any that are out of place are moved first."""
    keys = [key for key in await host.store.versions(kind.KIND) if key.startswith(prefix)]
    values = await some(host, kind, keys)
    for key, value in list(values.items()):
        if (home := value.key(key)) != key:
            values[home] = await add(host, home, values.pop(key))
            await host.store.delete(kind.KIND, [key])
    return values


async def update(
    host: Host, kind: type[K], key: str, change: Callable[[K | None], K], *, weigh: bool = False
) -> K:
    """Store what `change` makes of a value. It runs again if another tab has stored one first.

    `weigh` holds the visitor to the kind's `ROOM`, where nothing else bounds what they write.
    """
    [fate], values = await _change_each(host, kind, [(key, change, wall_time())], weigh, False)
    if isinstance(fate, MerelsError):
        raise fate
    return values[key]


async def add(host: Host, key: str, value: K) -> K:
    """Join a value to the one that is there."""
    return await update(host, type(value), key, partial(_joined, value, []))


async def add_each(host: Host, kind: type[K], entries: Sequence[Entry[K]]) -> list[Fate]:
    """Join a few values to those that are there, in one lasting write and within all limits."""
    counted = kind.require_place is not Kind.require_place
    others = list((await every(host, kind)).values()) if counted else []
    changes = [(key, partial(_joined, value, others), time) for key, value, time in entries]
    return (await _change_each(host, kind, changes, True, True))[0]


async def require_room(host: Host, kind: type[Kind], more: int) -> None:
    """Refuse so many more letters of a kind, if they do not fit."""
    if not host.visitor.is_owner:
        _require_room(kind, await host.store.size(kind.KIND), more)


def _require_room(kind: type[Kind], used: float, more: int) -> None:
    if more > max(0, kind.ROOM - used):
        raise refuse(kind.FULL, most=kind.ROOM // 1_000_000)


def _joined(value: K, others: list[K], own: K | None) -> K:
    if own:
        return own.join(value)
    others[:] = [other for other in others if other is not value]  # This may be a second try.
    value.require_place(others)
    others.append(value)
    return value


def _values(kind: type[K], documents: Iterable[Document]) -> dict[str, K]:
    """An earlier release restored anything, so a store may hold what is no value of its kind."""
    values = {}
    for document in documents:
        with suppress(*MALFORMED):
            values[document.key] = kind.load(document)
    return values


async def _change_each(
    host: Host, kind: type[K], changes: Sequence[_Change[K]], weigh: bool, lasting: bool
) -> tuple[list[Fate], dict[str, K]]:
    def work(found: list[Document], used: float) -> tuple[list[Fate], dict[str, K], list[Document]]:
        stored, values = {one.key: one for one in found}, _values(kind, found)
        fates: list[Fate] = []
        new: dict[str, Document] = {}
        for key, change, time in changes:
            old = stored.get(key, Document(kind.KIND, key, 0, 0, ""))
            try:
                if changed := (value := change(values.get(key))) != values.get(key):
                    if len(body := value.dump()) > kind.MOST:
                        raise refuse("too-large", most=kind.MOST)
                    _require_room(kind, used, more := len(body) - len(new.get(key, old).body))
                    new[key] = Document(
                        kind.KIND, key, old.version + 1, max(time, old.updated), body
                    )
                    values[key], used = value, used + more
                fates.append(changed)
            except MerelsError as error:
                fates.append(error)
        return fates, values, list(new.values())

    while True:
        found = await host.store.documents(kind.KIND, [key for key, _, _ in changes])
        used = (
            await host.store.size(kind.KIND) if weigh and not host.visitor.is_owner else -math.inf
        )
        fates, values, new = await (host.chore if weigh else host.compute)(
            partial(work, found, used)
        )
        if not new or await host.store.write(new, lasting=lasting):
            return fates, values
