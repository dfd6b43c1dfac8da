"""How the visitor's tries at each line, trap and ending have gone."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from typing_extensions import TypedDict

from ..data import shelf
from ..data.games import wall_time
from ..data.practice import Tally
from ..host import Host
from ..refusals import refuse

T = TypeVar("T")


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
    """Each item's tally."""
    own = (await shelf.every(host, Tally, f"{variant}-")).values()
    shown = {tally.item: _show(tally) for tally in own if tally.variant == variant}
    return defaultdict(lambda: _show(Tally(variant, "")), shown)


async def count(host: Host, variant: str, item: str, clean: bool) -> TallyView:
    """Add one try."""
    none, now = Tally(variant, item), wall_time()
    tally = await shelf.update(host, Tally, none.key(), lambda own: (own or none).after(clean, now))
    return _show(tally)


def _show(tally: Tally) -> TallyView:
    tries, clean, streak = tally.totals()
    return {"tries": tries, "clean": clean, "streak": streak}
