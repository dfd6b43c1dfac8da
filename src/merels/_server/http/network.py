"""The host's switch that opens a running server to the local network, and closes it again."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import uvicorn
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp
from typing_extensions import TypedDict

from ..._app.refusals import refuse
from ..._app.requests import Request
from ..._home import data_dir
from ..live.lockout import Lockout
from ..services import Services
from . import addresses
from .depends import HOST_ONLY, Server
from .links import LinkView, show_link
from .listening import configure, listen
from .routing import Routes

routes = Routes()


@dataclass
class NetworkChoice(Request):
    """Whether the local network may join."""

    open: bool


class NetworkView(TypedDict):
    """Whether the switch is on, whether the way the server was started leaves one, and the link.

    If a restart has `interrupted` it, the host should be asked whether to turn it on again.
    """

    open: bool
    interrupted: bool
    switchable: bool
    link: LinkView


class _Listener(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """They are for the main listener, which ends this one."""
        yield


class NetworkSwitch:
    """A second listener for the same application, on this machine's address in its network.

    It is off at every start. Online games wait for the players whom that shuts out.
    """

    def __init__(self, services: Services, app: ASGIApp) -> None:
        self._services, self._app, self._turning = services, app, asyncio.Lock()
        self._running: tuple[_Listener, asyncio.Task[None]] | None = None
        self._lockout = Lockout(services.runner, services.database)
        self._mark = data_dir() / f"network-was-open-{services.database.site}"

    @property
    def interrupted(self) -> bool:
        """Whether it was on when the server last stopped, and the host has not chosen since."""
        private = addresses.is_private(self._services.settings)
        return private and not self._running and self._mark.exists()

    async def start(self) -> None:
        """Have the games wait that were under way when a server for this machine alone stopped."""
        settings, alone = self._services.settings, len(self._services.clock.servers) == 1
        private = addresses.is_private(settings)
        if private and alone:
            await self._lockout.begin(hurried_only=not self.interrupted)
        if (private or self._mark.exists()) and not self.interrupted:
            await self._lockout.end_after(settings.return_seconds)

    async def choose(self, on: bool) -> None:
        """Do as the host says."""
        await self._turn(on)
        if on:
            self._mark.parent.mkdir(parents=True, exist_ok=True)
            self._mark.touch()
            await self._lockout.end_after(self._services.settings.return_seconds)
        else:
            self._mark.unlink(missing_ok=True)
            await self._lockout.begin()

    async def stop(self) -> None:
        """Stop listening, and leave the next start to ask whether to go on."""
        await self._lockout.stop()
        await self._turn(False)

    async def _turn(self, on: bool) -> None:
        """Start or stop listening. Stopping also drops everybody who came this way."""
        async with self._turning:
            services = self._services
            if on and not self._running:
                address = next(iter(addresses.network_addresses()), None)
                if address is None:
                    raise refuse("no-network")
                try:
                    socket = listen(address, services.settings.port, or_next=False)
                except OSError:
                    raise refuse("no-network") from None
                listener = _Listener(configure(self._app, services.settings, "off"))
                self._running = listener, asyncio.create_task(listener.serve([socket]))
                services.settings = replace(services.settings, shared_at=address)
            elif self._running and not on:
                (listener, serving), self._running = self._running, None
                services.settings = replace(services.settings, shared_at=None)
                listener.should_exit = True
                await serving


@routes.add("GET", "/api/page/network", dependencies=[HOST_ONLY])
async def show_network(connection: HTTPConnection, server: Server) -> NetworkView:
    """The state of the switch."""
    settings = server.settings
    return {
        "open": settings.shared_at is not None,
        "interrupted": connection.app.state.network.interrupted,
        "switchable": addresses.is_private(settings),
        "link": await show_link(connection, "/"),
    }


@routes.add("PUT", "/api/page/network", dependencies=[HOST_ONLY])
async def set_network(
    request: NetworkChoice, connection: HTTPConnection, server: Server
) -> NetworkView:
    """Turn the switch."""
    switch: NetworkSwitch = connection.app.state.network
    if addresses.is_private(server.settings):
        await switch.choose(request.open)
    return await show_network(connection, server)
