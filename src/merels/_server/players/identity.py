"""Changing, merging and erasing visitors, each of which reaches into their games."""

from sqlalchemy import Connection
from typing_extensions import TypedDict

from ..._app.data.games import Sequel, StoredGame
from ..._app.data.practice import Progress
from ..._app.data.transfer import join_copies, join_namesakes
from ..._app.host import Visitor
from ..._app.play.seating import leave, reseat
from ..._app.refusals import refuse
from ..._app.tournaments.entering import forget
from ..services import Services
from ..store import documents, games, merging, visitors
from .host import ServerHost
from .tournaments import VisitorTournaments


class MergedRatingView(TypedDict):
    """The rating that two visitors' ratings in a game become."""

    variant: str
    rating: int


class ClaimPreviewView(TypedDict):
    """What a transfer code, or a code that `recovers`, would do to the browser that asks.

    It becomes the visitor `nickname`, unless it is the `same` one already. If it `merges`, it
    brings so many `games` and items of `progress`, of which the `shared` running games
    between the two go on as games on one screen. If not, its old visitor lives on elsewhere.
    """

    nickname: str
    recovers: bool
    same: bool
    merges: bool
    games: int
    shared: int
    ratings: list[MergedRatingView]
    progress: int


async def change_choices(server: Services, old: Visitor, new: Visitor) -> None:
    """Store a visitor's nickname and wish to be rated, and tell their unfinished games."""
    await server.database.write(visitors.update, new)
    if new != old:
        unfinished = await server.database.read(games.ids_of, old.id, True)
        server.meters.visitor.charge(old.id, len(unfinished) / 4)
        await server.runner.change_each(unfinished, lambda stored, _: reseat(stored, old, new))


def preview_claim(connection: Connection, old: Visitor, code: str) -> ClaimPreviewView:
    """What claiming a code would do, with the code left unused."""
    recovered = visitors.holder_of_recovery(connection, code)
    new = recovered or visitors.holder_of_code(connection, code)
    if new is None:
        raise refuse("bad-code")
    merges = _merges(connection, old, new)
    giver = old.id if merges else ""
    running = games.unfinished(connection, giver, online=True)
    merged = merging.common_ratings(connection, giver, new.id)
    return {
        "nickname": new.nickname,
        "recovers": recovered is not None,
        "same": old.id == new.id,
        "merges": merges or not old.id,
        "games": len(games.ids_of(connection, giver)),
        "shared": sum(bool(stored.game.colours(new.id)) for stored in running),
        "ratings": [{"variant": v, "rating": round(r["rating"])} for v, r in merged.items()],
        "progress": len(documents.versions(connection, giver, Progress.KIND)),
    }


async def move_over(server: Services, old: Visitor, secret: str, new: Visitor) -> None:
    """End a browser's old secret, now that it has become another visitor."""
    if await server.database.read(_merges, old, new):
        ids = await server.database.read(games.ids_of, old.id)
        await server.runner.change_each(ids, lambda stored, _: reseat(stored, old, new))
        # Nothing may be lost here, so no visitor's limit holds.
        giver, taker = (ServerHost(server, one._replace(is_owner=True), "") for one in (old, new))
        await join_namesakes(giver, taker)
        await server.database.write(merging.merge, old.id, new.id)
        await join_copies(taker)
    else:
        await server.database.write(visitors.revoke, secret)


def _merges(connection: Connection, old: Visitor, new: Visitor) -> bool:
    """Whether nobody could be `old` any more, so that what it has should go to `new`."""
    last_device = old.id != new.id and visitors.count_devices(connection, old.id) == 1
    return last_device and visitors.recovery_state(connection, old.id) != "kept"


async def erase(server: Services, visitor: str) -> None:
    """Resign a visitor's running games, so that they are rated, and then leave every seat."""

    def resign(stored: StoredGame, now: int) -> None:
        game = stored.game
        if game.online and game.status == "playing" and (colours := game.colours(visitor)):
            game.resign(colours[0], now)

    def vacate(stored: StoredGame, now: int) -> Sequel:
        resign(stored, now)
        return leave(stored, visitor, erase=True) if stored.game.colours(visitor) else None

    await forget(VisitorTournaments(server, visitor), visitor)
    await server.runner.change_each(await server.database.read(games.ids_of, visitor, True), resign)
    await server.runner.change_each(await server.database.read(games.ids_of, visitor), vacate)
    await server.database.write(visitors.erase, visitor)
