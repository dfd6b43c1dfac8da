"""`VisitorTournaments`: the `Tournaments` of `_app`, over the runner and the database."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ..._app.data.games import Edit, StoredGame
from ..._app.tournaments.stored import StoredTournament
from ..._app.tournaments.views import Snapshot
from ..._rules import MerelsError
from ..._tournament.model import Tournament
from ..services import Services
from ..store import tournaments

T = TypeVar("T")
_WRONG_CODE_COST = 100
"""A wrong code counts as so many requests from its address, so that guessing is slow."""


class VisitorTournaments:
    """What one visitor can reach."""

    def __init__(self, server: Services, visitor: str, address: str = "") -> None:
        self._server, self._visitor, self._address = server, visitor, address

    async def add(self, tournament: Tournament) -> str:
        return (await self._server.database.write(tournaments.add, tournament, self._visitor)).id

    async def get(self, name: str) -> Snapshot:
        try:
            return await self._server.snapshots.get(name)
        except MerelsError as error:
            if error.code == "no-such-tournament":
                self._server.meters.address.charge(self._address, _WRONG_CODE_COST)
            raise

    async def own(self, organised: bool = False) -> Sequence[str]:
        return await self._server.database.read(tournaments.of_visitor, self._visitor, organised)

    async def newest(self, most: int) -> Sequence[str]:
        return await self._server.database.read(tournaments.newest, most)

    async def change(
        self, name: str, edit: Callable[[StoredTournament], T], new: Sequence[StoredGame] = ()
    ) -> T:
        return await self._server.database.write(tournaments.change, name, edit, new)

    async def change_games(self, ids: list[str], edit: Edit) -> None:
        await self._server.runner.change_each(ids, edit)

    async def remove(self, name: str) -> None:
        await self._server.database.write(tournaments.remove, name)
