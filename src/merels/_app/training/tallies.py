"""How the visitor's tries at each line, trap and ending have gone."""

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from typing_extensions import TypedDict

from ..data.games import wall_time
from ..host import Document, Host
from ..refusals import refuse

T = TypeVar("T")
_KIND, _FORMAT = "tally", 1


class TallyView(TypedDict):
    """All tries, those without a slip or a hint, and how many such came last in a row."""

    tries: int
    clean: int
    streak: int


def find(known: Mapping[str, T], name: str) -> T:
    """What an address names."""
    if name not in known:
        raise refuse("not-found")
    return known[name]


async def read(host: Host, variant: str) -> dict[str, TallyView]:
    """Each item's tally. A transfer may have left it two documents, which add up."""
    tallies: dict[str, TallyView] = defaultdict(lambda: {"tries": 0, "clean": 0, "streak": 0})
    for document in reversed(await host.store.documents(_KIND)):
        body = json.loads(document.body)
        if body["variant"] == variant:
            tally = tallies[body["item"]]
            tally["tries"] += body["tries"]
            tally["clean"] += body["clean"]
            tally["streak"] = body["streak"]
    return tallies


async def count(host: Host, variant: str, item: str, clean: bool) -> TallyView:
    """Add one try."""
    key = f"{variant}-{item}"
    while True:
        own = next(iter(await host.store.documents(_KIND, key)), None)
        old = json.loads(own.body) if own else {"tries": 0, "clean": 0}
        streak = (await read(host, variant))[item]["streak"] + 1 if clean else 0
        counts = {"tries": old["tries"] + 1, "clean": old["clean"] + clean, "streak": streak}
        body = json.dumps({"format": _FORMAT, "variant": variant, "item": item, **counts})
        document = Document(key, own.version + 1 if own else 1, wall_time(), body)
        if await host.store.put_document(_KIND, document):
            return (await read(host, variant))[item]


async def forget(host: Host, variant: str, item: str) -> None:
    """Delete an item's tally."""
    for document in await host.store.documents(_KIND):
        body = json.loads(document.body)
        if (body["variant"], body["item"]) == (variant, item):
            await host.store.delete_document(_KIND, document.key)
