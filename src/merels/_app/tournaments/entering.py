"""Who plays in a tournament: joining, leaving, and what the organiser changes of a player."""

from itertools import count

from ..refusals import refuse
from .games import change_seat, forfeit
from .host import TournamentHost, Tournaments
from .looking import get_tournament
from .organising import delete, organised
from .requests import Entry, PlayerChange, read_name
from .stored import StoredTournament
from .views import TournamentView


async def join_tournament(
    host: TournamentHost, tournament_id: str, request: Entry
) -> TournamentView:
    """Play from the next round on. A player who is already in keeps their name."""
    seen, visitor = await host.tournaments.get(tournament_id), host.visitor.id
    nickname = read_name(request.nickname)

    def edit(stored: StoredTournament) -> tuple[list[str], str]:
        player = stored.tournament.enter(nickname, stored.player_of(visitor))
        moved = stored.holders.get(player) != visitor
        stored.holders[player] = visitor
        own = stored.tournament.games_of(player) if moved else []
        return own, stored.tournament.players[player].nickname

    own, known_as = await host.tournaments.change(seen.stored.id, edit)
    await host.tournaments.change_games(own, change_seat(known_as, known_as, visitor))
    return await get_tournament(host, tournament_id)


async def leave_tournament(host: TournamentHost, tournament_id: str) -> TournamentView:
    """Be paired no more, and lose a game that is running."""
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
        if request.status == "playing" and player in stored.holders:
            stored.tournament.players[player].status = "playing"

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
    def edit(stored: StoredTournament) -> None:
        one = stored.tournament.players[player]
        one.status = "removed" if removed or one.status == "removed" else "left"

    await tournaments.change(name, edit)
    for _ in ("first game", "second game"):
        tournament = (await tournaments.get(name)).stored.tournament
        if game := tournament.running_games().get(player):
            await tournaments.change_games([game], forfeit(tournament.players[player].nickname))
