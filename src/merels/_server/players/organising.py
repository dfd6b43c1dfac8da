"""The changes to a tournament that reach into its games."""

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TypeVar

from sqlalchemy import Connection

from ..._app.data.games import Event
from ..._app.host import Visitor
from ..._app.refusals import refuse
from ..._app.requests import NewGame
from ..._app.tournaments.games import change_seat, detach, first_game, forfeit
from ..._play import Seat
from ..._tournament.model import Pairing, Tournament
from ..services import Services
from ..store import games, tournaments
from ..store.tournaments import StoredTournament

T = TypeVar("T")


async def change(server: Services, name: str, edit: Callable[[StoredTournament], T]) -> T:
    """Make and store an edit."""
    return await server.database.write(tournaments.change, name, edit)


async def start_round(server: Services, seen: StoredTournament) -> None:
    """Pair the next round, and store it with its games in one transaction."""
    rounds = len(seen.tournament.rounds)
    while True:
        pairings = await server.engines.chore(
            Visitor(is_owner=True), partial(_pair, seen.tournament)
        )
        if await server.database.write(_store_round, seen, pairings):
            return
        # Somebody joined or left meanwhile, or a second tap was first.
        seen = await server.database.read(tournaments.load, seen.id)
        if len(seen.tournament.rounds) != rounds:
            raise refuse("round-running")


def _pair(tournament: Tournament) -> list[Pairing]:
    # NetworkX is slow to import, and most servers never need it.
    from ..._tournament.pairing import pair

    return pair(tournament)


def _store_round(connection: Connection, seen: StoredTournament, pairings: list[Pairing]) -> bool:
    if tournaments.load(connection, seen.id, lock=True).version != seen.version:
        return False
    tournament, made = seen.tournament, []
    request = NewGame(**tournament.game)
    event = Event(seen.id, len(tournament.rounds) + 1, tournament.games_a_round == 2)
    for pairing in pairings:
        if pairing.black is not None:
            white, black = (
                Seat(seen.holders.get(player), tournament.players[player].nickname)
                for player in (pairing.white, pairing.black)
            )
            made.append(first_game(request, {"white": white, "black": black}, event))
            pairing.games, pairing.results = [made[-1].id], [None]
    games.add(connection, *made)
    tournaments.change(connection, seen.id, lambda own: own.tournament.rounds.append(pairings))
    return True


async def enter(server: Services, name: str, visitor: str, nickname: str) -> None:
    """Add a player, bring one back, or give a released place and its games to this browser."""

    def edit(stored: StoredTournament) -> tuple[list[str], str]:
        player = stored.tournament.enter(nickname, stored.player_of(visitor))
        moved = stored.holders.get(player) != visitor
        stored.holders[player] = visitor
        own = stored.tournament.games_of(player) if moved else []
        return own, stored.tournament.players[player].nickname

    own, known_as = await change(server, name, edit)
    await server.runner.change_each(own, change_seat(known_as, known_as, visitor))


async def rename(server: Services, name: str, player: int, nickname: str) -> None:
    """Give a player another name, in their games too."""

    def edit(stored: StoredTournament) -> tuple[list[str], str]:
        old = stored.tournament.players[player].nickname
        stored.tournament.rename(player, nickname)
        return stored.tournament.games_of(player), old

    own, old = await change(server, name, edit)
    await server.runner.change_each(own, change_seat(old, nickname))


async def withdraw(server: Services, name: str, player: int, *, removed: bool) -> None:
    """Pair a player no more. They lose what is left of their round."""

    def edit(stored: StoredTournament) -> None:
        one = stored.tournament.players[player]
        one.status = "removed" if removed or one.status == "removed" else "left"

    await change(server, name, edit)
    for _ in ("first game", "second game"):
        tournament = (await server.database.read(tournaments.load, name)).tournament
        if game := tournament.running_games().get(player):
            await server.runner.change_each([game], forfeit(tournament.players[player].nickname))


async def delete(server: Services, stored: StoredTournament) -> None:
    """Delete a tournament. Its players keep their games."""
    tournament = stored.tournament
    await server.runner.change_each([g for one in tournament.pairings for g in one.games], detach)
    await server.database.write(tournaments.remove, stored.id)


async def forget(server: Services, visitor: str) -> None:
    """Delete the tournaments that a visitor runs, and leave the others under a mere number."""
    for name in await server.database.read(tournaments.of_visitor, visitor):
        stored = await server.database.read(tournaments.load, name)
        if stored.is_organiser(visitor):
            await delete(server, stored)
            continue
        for player in [player for player, holder in stored.holders.items() if holder == visitor]:
            await withdraw(server, name, player, removed=True)
            free = (n for n in count(player + 1) if stored.tournament.find(f"#{n}") is None)
            await rename(server, name, player, f"#{next(free)}")
