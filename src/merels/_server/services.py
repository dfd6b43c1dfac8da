"""`Services`: the parts of one running server, made and ended in order."""

from .._app.play.runner import Runner
from .limits import Meters
from .live.clock import ServerClock
from .live.engines import Engines
from .live.housekeeping import Housekeeping, Sockets
from .live.keeper import ServerKeeper
from .live.snapshots import Snapshots
from .metrics import Metrics
from .settings import Settings
from .store.database import Database


class Services:
    """What routes work with."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.metrics = Metrics()
        self.meters = Meters(settings.limits)
        self.database = Database(settings.database)
        self.clock = ServerClock(self.database)
        self.snapshots = Snapshots(self.database)
        self.engines = Engines(settings, self.metrics)
        keeper = ServerKeeper(self.database, self.clock, self.engines, self.metrics)
        self.runner = Runner(keeper, settings.think_seconds, settings.reply_seconds)
        self.signed_in: Sockets = {}
        self._housekeeping = Housekeeping(
            self.runner, self.database, self.clock, self.signed_in, settings
        )
        self.metrics.rooms.set_function(lambda: len(self.runner.rooms))
        self.metrics.database.set_function(lambda: self.clock.healthy)

    @property
    def cookie(self) -> str:
        """Cookies ignore ports, so two servers on one machine must not share a cookie's name."""
        return f"merels-{self.database.site}"

    @property
    def host_cookie(self) -> str:
        """The name of the one that proves the key."""
        return f"{self.cookie}-host"

    async def start(self) -> None:
        """Begin to keep the clocks."""
        await self._housekeeping.start()

    async def wind_down(self) -> None:
        """End all thinking, so that stopping waits for no search."""
        await self.runner.stop()
        self.engines.interrupt()

    async def stop(self) -> None:
        """Pause the local games and close the database."""
        await self.wind_down()
        self.engines.close()
        await self._housekeeping.stop()
        self.database.close()
