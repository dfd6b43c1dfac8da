"""`Lockout`: online clocks wait for players who cannot reach the server."""

import asyncio

from ..._app.data.games import Edit, StoredGame
from ..._app.play.presence import shut_out
from ..._app.play.runner import Runner
from ..._app.tasks import Tasks
from ..store import games
from ..store.database import Database


class Lockout:
    """A game goes on as soon as both its players are back, whatever this does."""

    def __init__(self, runner: Runner, database: Database) -> None:
        self._runner, self._database, self._ending = runner, database, Tasks()

    async def begin(self, *, hurried_only: bool = False) -> None:
        """Have every running game wait for whoever is not there, or only those short of time."""

        def edit(stored: StoredGame, now: int) -> None:
            if not hurried_only or (stored.game.ticking and not stored.game.runs_unattended):
                shut_out(stored, now)

        await self.stop()
        await self._change_all(edit)

    async def end_after(self, seconds: float) -> None:
        """Let the clocks go on once the players have had this long to come back."""

        async def end() -> None:
            await asyncio.sleep(seconds)
            await self._change_all(lambda stored, now: stored.game.wait_for((), now))

        await self.stop()
        self._ending.spawn(end())

    async def stop(self) -> None:
        """Leave the games as they are."""
        await self._ending.cancel()

    async def _change_all(self, edit: Edit) -> None:
        await self._runner.change_each(await self._database.read(games.playing_online), edit)
