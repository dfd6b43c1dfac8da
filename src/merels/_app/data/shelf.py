"""Reading and changing a visitor's documents as values of their kinds."""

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
    while True:
        found = await host.store.documents(kind.KIND, [key])
        own, value = await host.compute(partial(_changed, kind, found, change))
        if value == own:
            return value
        old = next(iter(found), None)
        new = following(old, Entry(key, value, wall_time()))
        if weigh and _growth(old, new) > await room(host, kind):
            raise full(kind)
        if await host.store.write([new]):
            return value


async def add(host: Host, key: str, value: K) -> K:
    """Join a value to the one that is there."""
    return await update(host, type(value), key, lambda own: own.join(value) if own else value)


async def add_each(host: Host, kind: type[K], entries: Sequence[Entry[K]]) -> list[Fate]:
    """Join a few values to those that are there, in one write and within the kind's limits."""
    while True:
        found = await host.store.documents(kind.KIND, [entry.key for entry in entries])
        counted = kind.require_place is not Kind.require_place
        others = await every(host, kind) if counted else {}
        work = partial(_join_each, kind, entries, found, others, await room(host, kind))
        fates, documents = await host.chore(work)
        if not documents or await host.store.write(documents, lasting=True):
            return fates


async def room(host: Host, kind: type[Kind]) -> float:
    """How many more letters of a kind the visitor may keep."""
    if host.visitor.is_owner:
        return float("inf")
    return max(0, kind.ROOM - await host.store.size(kind.KIND))


def full(kind: type[Kind]) -> MerelsError:
    """The refusal of a value for which there is no room."""
    return refuse(kind.FULL, most=kind.ROOM // 1_000_000)


def following(old: Document | None, entry: Entry[K]) -> Document:
    """The document that takes the place of another, or of none."""
    key, value, updated = entry
    if len(body := value.dump()) > value.MOST:
        raise refuse("too-large", most=value.MOST)
    if old is None:
        return Document(value.KIND, key, 1, updated, body)
    return Document(value.KIND, key, old.version + 1, max(updated, old.updated), body)


def _values(kind: type[K], documents: Iterable[Document]) -> dict[str, K]:
    """An earlier release restored anything, so a store may hold what is no value of its kind."""
    values = {}
    for document in documents:
        with suppress(*MALFORMED):
            values[document.key] = kind.load(document)
    return values


def _changed(
    kind: type[K], found: list[Document], change: Callable[[K | None], K]
) -> tuple[K | None, K]:
    own = next(iter(_values(kind, found).values()), None)
    return own, change(own)


def _growth(old: Document | None, new: Document) -> int:
    return len(new.body) - len(old.body if old else "")


def _join_each(
    kind: type[K],
    entries: Sequence[Entry[K]],
    found: list[Document],
    others: dict[str, K],
    left: float,
) -> tuple[list[Fate], list[Document]]:
    stored, values = {one.key: one for one in found}, others | _values(kind, found)
    fates: list[Fate] = []
    new: dict[str, Document] = {}
    for key, value, updated in entries:
        try:
            if own := values.get(key):
                value = own.join(value)
            else:
                value.require_place(list(values.values()))
            if value != own:
                document = following(stored.get(key), Entry(key, value, updated))
                if (growth := _growth(new.get(key) or stored.get(key), document)) > left:
                    raise full(kind)
                new[key], values[key], left = document, value, left - growth
            fates.append(value != own)
        except MerelsError as error:
            fates.append(error)
    return fates, list(new.values())
