"""Making two visitors' data one, by the joins that a restore uses."""

from collections.abc import Mapping
from functools import partial

from ..host import Host
from . import copies, shelf
from .games import Sequel, StoredGame, wall_time
from .kind import Kind
from .kinds import KINDS, OF_GAME


async def join_namesakes(giver: Host, taker: Host) -> None:
    """Move each value whose key the taker has too. The host can then move the rest as it is."""
    for name, kind in KINDS.items():
        both = (await giver.store.versions(name)).keys() & await taker.store.versions(name)
        await _move(giver, taker, kind, {key: key for key in both})


async def join_copies(host: Host) -> None:
    """Drop each game of which the visitor now has a later copy, and give that one its notes."""
    for ids in copies.by_origin(await host.store.labels()).values():
        games = await host.store.load_games(ids) if len(ids) > 1 else []
        for copy in [one for one in games if not (one.game.online or one.event)]:
            home = copies.home_of(copy, [one for one in games if one is not copy])
            if home and copies.leads_to(copy, home):
                games.remove(copy)
                await host.store.change_game(home.id, partial(copies.absorb, copy))
                await host.store.change_game(copy.id, partial(_drop, home))
                for kind in OF_GAME:
                    await _move(host, host, kind, {copy.id: home.id})


def _drop(home: StoredGame, draft: StoredGame, _: int) -> Sequel:
    return "delete" if copies.leads_to(draft, home) else None


async def _move(giver: Host, taker: Host, kind: type[Kind], keys: Mapping[str, str]) -> None:
    """What cannot be joined stays where it is."""
    for step in shelf.in_steps(list(keys)):
        values = await shelf.some(giver, kind, step)
        entries = [shelf.Entry(keys[key], value, wall_time()) for key, value in values.items()]
        fates = await shelf.add_each(taker, kind, entries)
        moved = [key for key, fate in zip(values, fates, strict=True) if isinstance(fate, bool)]
        await giver.store.delete(kind.KIND, moved)
