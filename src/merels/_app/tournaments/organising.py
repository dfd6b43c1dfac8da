"""Opening a tournament, starting its rounds, giving results and deleting it."""

import random
from functools import partial

from ..._play import Seat
from ..._tournament.model import Pairing, outcome_of
from ..._tournament.pairing import pair
from ..data.games import Edit, Event, StoredGame
from ..refusals import refuse
from ..requests import NewGame, require
from .games import call_off, decide, detach, first_game
from .host import TournamentHost, Tournaments
from .looking import get_tournament
from .requests import NewTournament, TournamentChange, Verdict
from .stored import ORGANISER, StoredTournament
from .views import TournamentView


class _ChangedError(Exception):
    """Somebody joined or left while a round was being paired, or a second tap was first."""


async def organised(host: TournamentHost, name: str) -> StoredTournament:
    """A tournament that the visitor runs, or any for the host of the server."""
    stored = (await host.tournaments.get(name)).stored
    if not (stored.is_organiser(host.visitor.id) or host.visitor.is_owner):
        raise refuse("organiser-only")
    return stored


async def create_tournament(host: TournamentHost, request: NewTournament) -> TournamentView:
    """Open a tournament, whose maker is its organiser."""
    tournament, most = request.tournament(), int(host.limits["tournaments"])
    if len(await host.tournaments.own(organised=True)) >= most and not host.visitor.is_owner:
        raise refuse("too-many-tournaments", most=most)
    return await get_tournament(host, await host.tournaments.add(tournament))


async def take_over(host: TournamentHost, tournament_id: str) -> TournamentView:
    """Make the host of the server the organiser, in the place of one who has lost their browser."""
    seen = (await host.tournaments.get(tournament_id)).stored
    if not host.visitor.is_owner:
        raise refuse("host-only")
    await host.tournaments.change(seen.id, lambda s: s.holders.update({ORGANISER: host.visitor.id}))
    return await get_tournament(host, tournament_id)


async def change_tournament(
    host: TournamentHost, tournament_id: str, request: TournamentChange
) -> TournamentView:
    """Open or close analysis, or end the tournament early, which calls a league's games off."""
    seen = await organised(host, tournament_id)
    require(request.analysis is not False or not seen.tournament.league, "analysis")

    def edit(stored: StoredTournament) -> None:
        if request.analysis is not None:
            stored.tournament.analysis = request.analysis
        if request.ended is not None:
            stored.tournament.ended = request.ended

    await host.tournaments.change(seen.id, edit)
    if request.ended and seen.tournament.league:
        await end_games(host.tournaments, seen.id, call_off)
    return await get_tournament(host, tournament_id)


async def end_games(tournaments: Tournaments, name: str, end: Edit, of: int | None = None) -> None:
    """End what is left of the running pairings, or of one player's."""
    for _ in ("first games", "second games"):
        running = (await tournaments.get(name)).stored.tournament.running
        games = [one.games[-1] for one in running if of in (None, *one.players)]
        await tournaments.change_games(games, end)


async def start_round(host: TournamentHost, tournament_id: str) -> TournamentView:
    """Pair and start the next round, or in a league all that are left."""
    seen = await organised(host, tournament_id)
    paired = len(seen.tournament.rounds)
    while len(seen.tournament.rounds) == paired:
        rounds, games = await host.chore(partial(_draw_up, seen, host.moment().now))
        try:
            await host.tournaments.change(seen.id, partial(_add, seen.version, rounds), games)
        except _ChangedError:
            seen = await organised(host, seen.id)
        else:
            return await get_tournament(host, seen.id)
    raise refuse("round-running")


def _draw_up(stored: StoredTournament, now: int) -> tuple[list[list[Pairing]], list[StoredGame]]:
    """The next rounds, and the first game of each of their pairings."""
    tournament, games = stored.tournament, []
    rounds, request = pair(tournament, random.Random()), NewGame(**tournament.game)
    for number, pairings in enumerate(rounds, len(tournament.rounds) + 1):
        event = Event(stored.id, number, tournament.games_a_round == 2, tournament.league)
        for pairing in (one for one in pairings if one.black is not None):
            pairing.on_board = not all(player in stored.holders for player in pairing.players)
            holders = {} if pairing.on_board else stored.holders
            white, black = (
                Seat(holders.get(player), tournament.players[player].nickname)
                for player in pairing.players
            )
            games.append(first_game(request, {"white": white, "black": black}, event, now))
            pairing.games, pairing.results = [games[-1].id], [None]
    return rounds, games


def _add(version: int, rounds: list[list[Pairing]], stored: StoredTournament) -> None:
    if stored.version != version:
        raise _ChangedError
    stored.tournament.rounds += rounds


async def set_result(
    host: TournamentHost, tournament_id: str, game: str, request: Verdict
) -> TournamentView:
    """End a game of this tournament, or correct its result."""
    stored = await organised(host, tournament_id)
    if not any(game in pairing.games for pairing in stored.tournament.pairings):
        raise refuse("no-such-game")
    await host.tournaments.change_games([game], decide(outcome_of(request.result, request.forfeit)))
    return await get_tournament(host, tournament_id)


async def delete_tournament(host: TournamentHost, tournament_id: str) -> None:
    """Delete a tournament. Running games are called off, and the players keep theirs."""
    await delete(host.tournaments, await organised(host, tournament_id))


async def delete(tournaments: Tournaments, stored: StoredTournament) -> None:
    """Delete a tournament, whoever asks."""
    games = [game for pairing in stored.tournament.pairings for game in pairing.games]
    await tournaments.change_games(games, detach)
    await tournaments.remove(stored.id)
