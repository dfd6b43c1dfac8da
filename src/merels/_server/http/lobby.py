"""Where players meet: invitations, open challenges, games to watch, and the leaderboard."""

from functools import partial

from starlette.requests import HTTPConnection
from typing_extensions import TypedDict

from ..._app.data.games import StoredGame, wall_time
from ..._app.host import Host
from ..._app.play.gameviews import SummaryView, show_summary
from ..._app.play.presence import present
from ..._rules import find_variant
from ..store import games, ratings
from .depends import MaybeVisitor, Server
from .links import LinkView, show_link
from .routing import Routes

routes = Routes()
_SHOWN = 50
_LEADERS = 100
_UNATTENDED_MILLISECONDS = 10 * 60_000
"""A game that no player has open leaves the lobby this long after it was made or last played.

A slow challenge is made to wait, and stays for as long as one of its moves may take.
"""


class LobbyView(TypedDict):
    """The listed games that wait for a player, and those that run."""

    challenges: list[SummaryView]
    games: list[SummaryView]


class LeaderboardView(TypedDict):
    """The best people at a game, and apart from them the best bots."""

    players: list[ratings.LeaderView]
    bots: list[ratings.LeaderView]


@routes.add("GET", "/api/page/games/{game_id}/invite")
async def invite(game_id: str, host: Host, connection: HTTPConnection) -> LinkView:
    """A game's address as others can reach it."""
    stored = await host.store.change_game(game_id)
    return await show_link(connection, f"/game/{stored.id}")


@routes.add("GET", "/api/v1/lobby")
async def lobby(server: Server, visitor: MaybeVisitor) -> LobbyView:
    """The listed games."""
    moment = server.clock.moment()

    def is_fresh(stored: StoredGame) -> bool:
        clock, waits = stored.game.clock, stored.game.status == "waiting"
        stay = clock.limit if waits and clock and clock.slow else _UNATTENDED_MILLISECONDS
        return stored.updated > wall_time() - stay

    async def listed(status: str) -> list[SummaryView]:
        live = [
            stored
            for stored in await server.database.read(games.listed, status, 2 * _SHOWN)
            if stored.game.known
            if is_fresh(stored) or present(stored, moment.processes)
        ]
        return [show_summary(stored, visitor.id, moment) for stored in live[:_SHOWN]]

    return {"challenges": await listed("waiting"), "games": await listed("playing")}


@routes.add("GET", "/api/v1/leaderboard/{variant}")
async def leaderboard(variant: str, server: Server, visitor: MaybeVisitor) -> LeaderboardView:
    """The best 100 of those who opted in."""
    name = find_variant(variant).name
    best = partial(server.database.read, ratings.leaders, name, visitor.id, _LEADERS)
    return {"players": await best(False), "bots": await best(True)}
