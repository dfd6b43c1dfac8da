"""What a host needs for tournaments, beyond the usual. Only a server has it."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from ..._tournament.model import Tournament
from ..data.games import Edit, StoredGame
from ..host import Host
from .stored import StoredTournament
from .views import Snapshot

T = TypeVar("T")


class Tournaments(Protocol):
    """Every tournament, as one visitor reaches them. A `name` is an id or a code."""

    async def add(self, tournament: Tournament) -> str:
        """Store a new one with the visitor as its organiser, and give its id."""

    async def get(self, name: str) -> Snapshot:
        """One as it stands."""

    async def own(self, organised: bool = False) -> Sequence[str]:
        """Those that the visitor runs or plays, newest first, or only those that they run."""

    async def newest(self, most: int) -> Sequence[str]:
        """Anybody's, newest first."""

    async def change(
        self, name: str, edit: Callable[[StoredTournament], T], new: Sequence[StoredGame] = ()
    ) -> T:
        """Make an edit and store it with any new games, all or nothing."""

    async def change_games(self, ids: list[str], edit: Edit) -> None:
        """Make one edit to games, whoever plays them. A result reaches its tournament."""

    async def remove(self, name: str) -> None:
        """Delete one."""


class TournamentHost(Host, Protocol):
    """A host at which people meet."""

    @property
    def tournaments(self) -> Tournaments:
        """Its tournaments."""
