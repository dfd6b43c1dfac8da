"""From `merels serve` to a listening process, and back."""

import asyncio
import gc
import logging
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote

import uvicorn

from .._engine.readiness import warm_up
from .http.addresses import EVERY_INTERFACE, http_url, is_private, network_urls
from .http.app import create_app
from .http.listening import configure, listen
from .http.network import NetworkSwitch
from .services import Services
from .settings import Settings

_log = logging.getLogger("merels")
_YOUNG_SECONDS, _FULL_SECONDS = 0.1, 600


class WebServer(uvicorn.Server):
    """The main listener."""

    def __init__(self, settings: Settings, ready: Callable[[], None]) -> None:
        app = create_app(settings)
        self.services: Services = app.state.services
        self._ready = ready
        self._network: NetworkSwitch = app.state.network
        super().__init__(configure(app, settings, "on"))

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Windows' usual Proactor loop stops listening after a failed accept (CPython issue 93821).
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self.serve(sockets))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._ready()
            if self._network.interrupted:
                _log.warning("the local network is shut out: open your link to let it join again")

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await asyncio.gather(self._network.stop(), self.services.wind_down())
        await super().shutdown(sockets)
        _log.info("stopped")


def serve(settings: Settings, *, any_port: bool, browser: bool, log_level: str) -> None:
    """Serve until a signal says to stop."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    _log.setLevel(log_level.upper())
    with listen(settings.host, settings.port, or_next=any_port) as listener:
        settings = replace(settings, port=listener.getsockname()[1])

        def ready() -> None:
            _collect_garbage()
            _announce(settings, browser)

        server = WebServer(settings, ready)
        _tune_process()
        with suppress(KeyboardInterrupt):
            server.run([listener])
    if not server.started:
        raise OSError("the server could not start")


def _announce(settings: Settings, browser: bool) -> None:
    url = http_url(
        "127.0.0.1" if settings.host in EVERY_INTERFACE else settings.host, settings.port
    )
    lines = [f"Merels is ready at {url}/"]
    where = "For everyone" if settings.public_url else "On your network"
    lines += [f"{where}: {other}/" for other in network_urls(settings) if other != url]
    door = f"{settings.public_url or url}/api/v1/host?key="
    link = door + quote(settings.host_key, safe="")
    # Whoever set the key knows it, and a service's output goes into a log.
    shown = f"{door}$MERELS_HOST_KEY" if os.environ.get("MERELS_HOST_KEY") else link
    lines.append(f"Your own link, to your games and the host's controls. Do not share it:\n{shown}")
    if is_private(settings):
        lines.append("To let others play, press 'Let this network join' on an invitation.")
    print(*lines, "Press Ctrl+C to stop.", sep="\n", flush=True)
    # Without a display, `webbrowser` would start a text browser in this very terminal.
    graphical = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & {*os.environ}
    if browser and graphical:
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
    warm_up()


def _collect_garbage(turn: int = 1) -> None:
    """A collection stops every game, so young ones are kept small and full ones rare.

    Python starts one by the count of objects made less those freed. A move frees as many as it
    makes, so left alone, the young would grow to hold every game.
    """
    gc.collect(1 if turn % round(_FULL_SECONDS / _YOUNG_SECONDS) else 2)
    asyncio.get_running_loop().call_later(_YOUNG_SECONDS, _collect_garbage, turn + 1)


def _tune_process() -> None:
    gc.freeze()
    gc.set_threshold(5_000, 3, 10_000)
    # The database's threads need the interpreter often and briefly, also while Python code thinks.
    sys.setswitchinterval(0.001)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
