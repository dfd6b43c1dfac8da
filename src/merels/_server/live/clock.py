"""The time that game clocks go by. It passes only while some server can take a move.

The database holds one count of milliseconds served. Each process adds to it, beat by beat, the
time for which it has been up and in touch. So an outage of any kind is charged to nobody, and no
game needs repair after one.
"""

import time
from typing import NamedTuple

from sqlalchemy import Connection, select

from ..._app.host import Moment
from ..store import games
from ..store.database import Database
from ..store.schema import MOST_UNWRITTEN, site

_LONGEST_GAP = 2.0
"""A process silent for more seconds than this was stalled or asleep, and served nobody."""
_SHARE_AT_STAKE = 1 / 1000
"""A crash forgets the time that is not yet written, and so gives a clock up to this much more."""


class _Reading(NamedTuple):
    served: int
    taken: float
    unwritten: int = 0
    """The part of `served` that the database has yet to be told."""


class ServerClock:
    """One process's view of the served time, and of the other processes."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._backend = database.backend
        self._last = _Reading(0, 0.0)
        self.healthy = False
        self.servers = {self._backend.server}

    def now(self) -> int:
        """The served time, in milliseconds."""
        return self._last.served + self._since_last()

    def moment(self) -> Moment:
        """The served time, and the processes that are alive."""
        return Moment(self.now(), self.servers)

    async def beat(self, last: bool = False) -> None:
        """Count the time since the beat before. The `last` one leaves none of it unwritten."""
        try:
            self._last = await self._database.write(self._count, last or len(self.servers) > 1)
        except BaseException:
            self.healthy = False
            raise
        self.healthy = True

    async def call_roll(self) -> None:
        """Find out which processes are alive."""
        self.servers = await self._database.read(self._backend.servers) | {self._backend.server}

    def _since_last(self) -> int:
        gap = time.monotonic() - self._last.taken
        return round(gap * 1000) if self.healthy and gap <= _LONGEST_GAP else 0

    def _count(self, connection: Connection, at_once: bool) -> _Reading:
        due, passed = games.next_deadline(connection), self._last.unwritten + self._since_last()
        written = connection.execute(select(site.c.served)).scalar_one()
        # An idle server leaves the disk alone: with no clock running, time need not pass.
        if due is None and not self._last.unwritten:
            return _Reading(written, time.monotonic())
        # And so, nearly, does one whose clocks have days left.
        allowed = min(MOST_UNWRITTEN, (due - written) * _SHARE_AT_STAKE) if due else 0
        if passed < allowed and not at_once:
            return _Reading(written + passed, time.monotonic(), passed)
        row = connection.execute(select(site).with_for_update()).one()
        wall = self._backend.wall_time(connection)
        served = row.served + max(0, min(wall - row.wall, passed))
        reading = _Reading(served, time.monotonic())
        connection.execute(site.update(), {"served": served, "wall": wall})
        return reading
