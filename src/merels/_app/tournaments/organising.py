"""Opening a tournament, starting its rounds, giving results and deleting it."""

from functools import partial

from ..._play import Seat
from ..._tournament.model import Pairing, Tournament, outcome_of
from ..data.games import Event, StoredGame
from ..refusals import refuse
from ..requests import NewGame
from .games import decide, detach, first_game
from .host import TournamentHost, Tournaments
from .looking import get_tournament
from .requests import NewTournament, TournamentChange, Verdict
from .stored import StoredTournament
from .views import TournamentView


class _ChangedError(Exception):
    """Somebody joined or left while a round was being paired, or a second tap was first."""


async def organised(host: TournamentHost, name: str) -> StoredTournament:
    """A tournament that the visitor runs."""
    stored = (await host.tournaments.get(name)).stored
    if not stored.is_organiser(host.visitor.id):
        raise refuse("organiser-only")
    return stored


async def create_tournament(host: TournamentHost, request: NewTournament) -> TournamentView:
    """Open a tournament, whose maker is its organiser."""
    tournament, most = request.tournament(), int(host.limits["tournaments"])
    if len(await host.tournaments.own(organised=True)) >= most and not host.visitor.is_owner:
        raise refuse("too-many-tournaments", most=most)
    return await get_tournament(host, await host.tournaments.add(tournament))


async def change_tournament(
    host: TournamentHost, tournament_id: str, request: TournamentChange
) -> TournamentView:
    """Open or close analysis, or end the tournament early."""

    def edit(stored: StoredTournament) -> None:
        if request.analysis is not None:
            stored.tournament.analysis = request.analysis
        if request.ended is not None:
            stored.tournament.ended = request.ended

    await host.tournaments.change((await organised(host, tournament_id)).id, edit)
    return await get_tournament(host, tournament_id)


async def start_round(host: TournamentHost, tournament_id: str) -> TournamentView:
    """Pair and start the next round."""
    seen = await organised(host, tournament_id)
    rounds = len(seen.tournament.rounds)
    while len(seen.tournament.rounds) == rounds:
        pairings = await host.chore(partial(_pair, seen.tournament))
        edit = partial(_add_round, seen.version, pairings)
        try:
            await host.tournaments.change(seen.id, edit, _set_up(seen, pairings))
        except _ChangedError:
            seen = await organised(host, seen.id)
        else:
            return await get_tournament(host, seen.id)
    raise refuse("round-running")


def _pair(tournament: Tournament) -> list[Pairing]:
    # NetworkX is slow to import, and most servers never need it.
    from ..._tournament.pairing import pair

    return pair(tournament)


def _set_up(stored: StoredTournament, pairings: list[Pairing]) -> list[StoredGame]:
    """Give each pairing of the next round its game."""
    tournament, made = stored.tournament, []
    request = NewGame(**tournament.game)
    event = Event(stored.id, len(tournament.rounds) + 1, tournament.games_a_round == 2)
    for pairing in pairings:
        if pairing.black is not None:
            white, black = (
                Seat(stored.holders.get(player), tournament.players[player].nickname)
                for player in (pairing.white, pairing.black)
            )
            made.append(first_game(request, {"white": white, "black": black}, event))
            pairing.games, pairing.results = [made[-1].id], [None]
    return made


def _add_round(version: int, pairings: list[Pairing], stored: StoredTournament) -> None:
    if stored.version != version:
        raise _ChangedError
    stored.tournament.rounds.append(pairings)


async def set_result(
    host: TournamentHost, tournament_id: str, game: str, request: Verdict
) -> TournamentView:
    """End a game of this tournament, or correct its result."""
    stored = await organised(host, tournament_id)
    if not any(game in pairing.games for pairing in stored.tournament.pairings):
        raise refuse("no-such-game")
    await host.tournaments.change_games([game], decide(outcome_of(request.result)))
    return await get_tournament(host, tournament_id)


async def delete_tournament(host: TournamentHost, tournament_id: str) -> None:
    """Delete a tournament. Running games are called off, and the players keep theirs."""
    await delete(host.tournaments, await organised(host, tournament_id))


async def delete(tournaments: Tournaments, stored: StoredTournament) -> None:
    """Delete a tournament, whoever asks."""
    games = [game for pairing in stored.tournament.pairings for game in pairing.games]
    await tournaments.change_games(games, detach)
    await tournaments.remove(stored.id)
