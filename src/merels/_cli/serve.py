"""`merels serve`."""

import os
from typing import Annotated

import typer

from .._rules import MerelsError
from .options import DatabaseOption

_LOG_LEVELS = ("debug", "info", "warning", "error")


def command(
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The port. By default 8765, or the next free one."),
    ] = None,
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 lets your network in.")
    ] = "127.0.0.1",
    browser: Annotated[bool, typer.Option(help="Open the game in a browser.")] = True,
    database: DatabaseOption = None,
    daily_copies: Annotated[
        int, typer.Option(min=0, help="How many daily backups to keep in MERELS_HOME.")
    ] = 7,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address of the reverse proxy in front, if any."),
    ] = None,
    log_level: Annotated[str, typer.Option(help=", ".join(_LOG_LEVELS) + ".")] = "info",
) -> None:
    """Serve the web game."""
    if log_level.lower() not in _LOG_LEVELS:
        raise MerelsError("bad-option", f"--log-level takes one of {', '.join(_LOG_LEVELS)}")
    if not host.strip():
        raise MerelsError("bad-option", "--host takes an address, such as 127.0.0.1 or 0.0.0.0")

    from .._server.hostkey import host_key
    from .._server.http.addresses import read_public_url
    from .._server.run import serve
    from .._server.settings import DEFAULT_PORT, Settings
    from .._tables import allow_background_solves

    allow_background_solves()
    settings = Settings(
        host=host,
        port=DEFAULT_PORT if port is None else port,
        database=database or os.environ.get("MERELS_DATABASE") or None,
        public_url=public_url and read_public_url(public_url),
        daily_copies=daily_copies,
        host_key=host_key(),
    )
    serve(settings, any_port=port is None, browser=browser, log_level=log_level)
