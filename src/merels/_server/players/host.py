"""`ServerHost`: the server as the operations of `_app` see it, for one request."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import asdict
from typing import TypeVar

from ..._app.host import Job, Moment, Visitor
from ..._tournament.model import MOST_PLAYERS, MOST_ROUNDS
from ..services import Services
from .store import ServerStore
from .tournaments import VisitorTournaments

T = TypeVar("T")


class ServerHost:
    """Charges a visitor, or a stranger's address, for the work that they ask for."""

    def __init__(self, server: Services, visitor: Visitor, address: str) -> None:
        self.visitor, self.store = visitor, ServerStore(server, visitor.id)
        self.tournaments = VisitorTournaments(server, visitor.id, address)
        self.think_seconds = server.settings.think_seconds
        self._server, self._payer = server, visitor._replace(id=visitor.id or address)

    @property
    def limits(self) -> Mapping[str, float]:
        return asdict(self._server.settings.limits) | {
            "swiss_players": MOST_PLAYERS["swiss"],
            "swiss_rounds": MOST_ROUNDS,
            "round_robin_players": MOST_PLAYERS["round-robin"],
        }

    def moment(self) -> Moment:
        return self._server.clock.moment()

    async def compute(self, work: Callable[[], T], cost: int = 0) -> T:
        self._server.meters.visitor.take(self._payer.id, cost)
        return await self._server.engines.compute(work)

    async def search(self, job: Job[T]) -> T:
        return await self._server.engines.run(self._payer, job)

    def long_task(self) -> AbstractContextManager[object]:
        return self._server.engines.admit(self._payer)

    async def chore(self, work: Callable[[], T]) -> T:
        return await self._server.engines.chore(self._payer, work)

    def background_task(self) -> AbstractContextManager[object]:
        return self._server.engines.admit_background(self._payer)

    async def background_step(self, job: Job[T]) -> T:
        return await self._server.engines.background(job)
