"""Answers that are files, and are made a little at a time so that they hold nobody up."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple, TypeVar

from ..data.games import StoredGame
from ..host import Host

T = TypeVar("T")
_A_STEP = 20


class Download(NamedTuple):
    """A UTF-8 file. Its pieces are made as they are read, so a reader who leaves ends the work."""

    name: str
    media_type: str
    pieces: AsyncIterator[str]


def in_steps(items: Sequence[T]) -> list[Sequence[T]]:
    """Items in groups that are quickly dealt with."""
    return [items[first : first + _A_STEP] for first in range(0, len(items), _A_STEP)]


async def all_games(host: Host) -> AsyncIterator[list[StoredGame]]:
    """Every game in which the visitor holds a seat, in such groups."""
    for ids in in_steps(await host.store.game_ids()):
        yield await host.store.load_games(ids)
