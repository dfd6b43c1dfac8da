"""The operations of `_app`, and the browser's own answers where a server has its own."""

from typing_extensions import TypedDict

from .._app import api
from .._app.api import Operation
from .._app.requests import Setup
from .._tables import open_tables
from .host import BrowserHost
from .starts import store_game


class ShippedView(TypedDict):
    """Whether the tables that come with Merels hold a whole game. No more can be built here."""

    complete: bool


async def tables_status(request: Setup) -> ShippedView:
    """What there is of a game's tables."""
    return {"complete": open_tables(request.board().ruleset).complete}


async def erase_me(host: BrowserHost) -> None:
    """Delete all games, notes and progress."""
    await host.store.erase()


OPERATIONS = [
    *api.OPERATIONS,
    Operation("POST", "/api/page/tables", tables_status),
    Operation("PUT", "/api/page/games/{game_id}", store_game),
    Operation("DELETE", "/api/v1/me", erase_me),
]
