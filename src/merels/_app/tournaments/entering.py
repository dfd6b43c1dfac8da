"""Who plays in a tournament: joining, leaving, and what the organiser changes of a player."""

from itertools import count

from ..._tournament.model import Tournament
from ..play.seating import read_nickname
from ..refusals import refuse
from ..requests import require
from .games import change_seat, forfeit
from .host import TournamentHost, Tournaments
from .looking import get_tournament
from .organising import delete, end_games, organised
from .requests import Entrants, Entry, PlayerChange, read_name
from .stored import StoredTournament
from .views import TournamentView


async def join_tournament(
    host: TournamentHost, tournament_id: str, request: Entry
) -> TournamentView:
    """Play from the next round on. A player who is already in keeps their name.

    Whoever gives the name of a released place takes it with its games, and gives up any other.
    """
    store, visitor = host.tournaments, host.visitor.id
    name, nickname = (await store.get(tournament_id)).stored.id, read_name(request.nickname)

    def edit(stored: StoredTournament) -> tuple[Tournament, int | None, int]:
        tournament, old = stored.tournament, stored.player_of(visitor)
        new = tournament.find(nickname)
        if new is None or not tournament.players[new].released:
            new = tournament.add(nickname) if old is None else old
        else:
            tournament.players[new].released = False
        tournament.come_back(new)
        if old is not None and old != new:
            tournament.withdraw(old, removed=True)
            del stored.holders[old]
        stored.holders[new] = visitor
        return tournament, old, new

    tournament, old, new = await store.change(name, edit)
    if old is not None and old != new:
        await end_games(store, name, forfeit(tournament.players[old].nickname), old)
    if old != new:
        tournament = (await store.get(name)).stored.tournament
        known_as = tournament.players[new].nickname
        own = [one for one in tournament.pairings if new in one.players and not one.on_board]
        games = [game for one in own for game in one.games]
        await store.change_games(games, change_seat(known_as, known_as, visitor))
    return await get_tournament(host, name)


async def add_players(
    host: TournamentHost, tournament_id: str, request: Entrants
) -> TournamentView:
    """Enter players who have no browser, and play on real boards. All are entered, or none."""
    name = (await organised(host, tournament_id)).id
    nicknames = [nickname for text in request.nicknames if (nickname := read_nickname(text))]
    require(nicknames, "nicknames")
    await host.tournaments.change(name, lambda s: [s.tournament.add(one) for one in nicknames])
    return await get_tournament(host, name)


async def leave_tournament(host: TournamentHost, tournament_id: str) -> TournamentView:
    """Be paired no more, and lose the games that are running."""
    stored = (await host.tournaments.get(tournament_id)).stored
    if (player := stored.player_of(host.visitor.id)) is None:
        raise refuse("not-a-player")
    await _withdraw(host.tournaments, stored.id, player, removed=False)
    return await get_tournament(host, tournament_id)


async def change_player(
    host: TournamentHost, tournament_id: str, player: int, request: PlayerChange
) -> TournamentView:
    """Rename, remove or readmit a player, or release their place to another browser."""
    seen = await organised(host, tournament_id)
    if not 0 <= player < len(seen.tournament.players):
        raise refuse("not-found")

    def edit(stored: StoredTournament) -> None:
        if request.released is not None:
            stored.tournament.players[player].released = request.released
        if request.status == "playing":
            stored.tournament.readmit(player)

    if request.nickname is not None:
        await _rename(host.tournaments, seen.id, player, read_name(request.nickname))
    if request.status == "removed":
        await _withdraw(host.tournaments, seen.id, player, removed=True)
    await host.tournaments.change(seen.id, edit)
    return await get_tournament(host, tournament_id)


async def forget(tournaments: Tournaments, visitor: str) -> None:
    """Delete the tournaments that a visitor runs, and leave the others under a mere number."""
    for name in await tournaments.own():
        stored = (await tournaments.get(name)).stored
        if stored.is_organiser(visitor):
            await delete(tournaments, stored)
            continue
        for player in [player for player, holder in stored.holders.items() if holder == visitor]:
            await _withdraw(tournaments, name, player, removed=True)
            free = (n for n in count(player + 1) if stored.tournament.find(f"#{n}") is None)
            await _rename(tournaments, name, player, f"#{next(free)}")


async def _rename(tournaments: Tournaments, name: str, player: int, nickname: str) -> None:
    def edit(stored: StoredTournament) -> tuple[list[str], str]:
        old = stored.tournament.players[player].nickname
        stored.tournament.rename(player, nickname)
        return stored.tournament.games_of(player), old

    own, old = await tournaments.change(name, edit)
    await tournaments.change_games(own, change_seat(old, nickname))


async def _withdraw(tournaments: Tournaments, name: str, player: int, *, removed: bool) -> None:
    def edit(stored: StoredTournament) -> str:
        stored.tournament.withdraw(player, removed=removed)
        return stored.tournament.players[player].nickname

    await end_games(tournaments, name, forfeit(await tournaments.change(name, edit)), player)
