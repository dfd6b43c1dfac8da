"""What differs between the places where Merels runs: storage, the time, and where work is done."""

import threading
from collections.abc import Callable, Mapping, Set
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol, TypeVar

from .data.store import GameStore, Store

T = TypeVar("T")
Job = Callable[[threading.Event], T]
"""Blocking work, which should return soon after its event is set."""


class Visitor(NamedTuple):
    """Whoever is asking. `id` is never shown, and is empty for a stranger."""

    id: str = ""
    nickname: str = ""
    ranked: bool = False
    bot: bool = False
    is_owner: bool = False
    """Whether they run this server, whose disk is then their own affair. This is not stored."""


class Moment(NamedTuple):
    """The time that game clocks go by, and the processes that are alive."""

    now: int
    processes: Set[int]


class PlayHost(Protocol):
    """The server, the browser or the terminal, as one visitor's request to play sees it.

    A browser may run a piece of work more than once: see `_waiting`.
    """

    visitor: Visitor
    think_seconds: float

    @property
    def store(self) -> GameStore:
        """The visitor's games."""

    @property
    def limits(self) -> Mapping[str, float]:
        """What the visitor is held to: `online_games`, `local_games`, and any more for show."""

    def moment(self) -> Moment:
        """Now."""

    async def compute(self, work: Callable[[], T], cost: int = 0) -> T:
        """Do a short piece of work that somebody waits for. It counts as `cost` more requests."""

    async def search(self, job: Job[T]) -> T:
        """Run the engine on the visitor's share of its time, or refuse."""


class Host(PlayHost, Protocol):
    """A host that also keeps a player's data and does long work: the server or the browser."""

    @property
    def store(self) -> Store:
        """The visitor's data."""

    def long_task(self) -> AbstractContextManager[object]:
        """Count as one of the visitor's heavy requests for a while, or refuse."""

    async def chore(self, work: Callable[[], T]) -> T:
        """Do one small step of something long, in turn with other such steps."""

    def background_task(self) -> AbstractContextManager[object]:
        """Count as the visitor's one task that nobody waits for, or refuse."""

    async def background_step(self, job: Job[T]) -> T:
        """Do a short step of that task when nothing else is to be done. It costs them nothing."""
