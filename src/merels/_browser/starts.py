"""Games that the page begins before Python is up. `_web/offline/firstViews.js` is the other end."""

from .._app.host import Moment, PlayHost
from .._app.play.games import new_game
from .._app.play.gameviews import GameView, show_game
from .._app.requests import NewGame
from .._engine.levels import levels
from .._play import Seat
from .._rules import PRESETS, VARIANTS

_LONGEST = {"move_seconds": 3600, "total_seconds": 10_800, "increment_seconds": 180}
"""A clock up to these is never refused. A longer one waits for Python's word."""


def first_views() -> dict[str, object]:
    """The first view of each game and each preset, as two people at one screen would get it."""
    wishes = [NewGame(name, clock=None) for name in VARIANTS]
    wishes += [NewGame(preset.variant, dict(preset.rules), clock=None) for preset in PRESETS]
    return {
        "levels": levels(),
        "longest": _LONGEST,
        "views": [_first_view(wish) for wish in wishes],
    }


def _first_view(wish: NewGame) -> GameView:
    stored = new_game(wish, Seat("anybody"), 0)
    stored.presence = frozenset((0, colour) for colour in stored.game.seats)
    return show_game(stored, "anybody", Moment(0, {0})) | {"id": ""}


async def store_game(host: PlayHost, game_id: str, request: NewGame) -> None:
    """Start the game that the page already shows, unless another tab or an earlier visit has."""
    if not await host.store.has_game(game_id):
        seat = await host.store.seat(host.visitor.id, request.variant)
        stored = new_game(request, seat, host.moment().now)
        stored.id = game_id
        await host.store.add_game(stored)
