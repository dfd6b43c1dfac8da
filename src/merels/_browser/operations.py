"""The operations of `_app`, and the browser's own answers where a server has its own."""

from typing_extensions import TypedDict

from .._app import api
from .._app.api import Operation
from .._app.requests import Setup
from .._tables import open_tables
from .host import BrowserHost
from .starts import store_game


class SiteTablesView(TypedDict):
    """The part of a server's `TablesView` that holds where no tables can be built."""

    complete: bool
    exact: bool
    away: bool


async def tables_status(host: BrowserHost, request: Setup) -> SiteTablesView:
    """What there is of a game's tables."""
    tables = open_tables(request.board().ruleset)
    exact = await host.compute(lambda: tables.reach_the_end)
    return {"complete": tables.complete, "exact": exact, "away": tables.host_away}


async def erase_me(host: BrowserHost) -> None:
    """Delete all games, notes and progress."""
    await host.store.erase()


OPERATIONS = [
    *api.OPERATIONS,
    Operation("POST", "/api/page/tables", tables_status),
    Operation("PUT", "/api/page/games/{game_id}", store_game),
    Operation("DELETE", "/api/v1/me", erase_me),
]
