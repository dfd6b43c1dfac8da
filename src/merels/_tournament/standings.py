"""Points, tie-breaks and places. Unplayed rounds count as in FIDE's C.07 of 2026, article 16."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from .model import Score, System, Tournament

TieBreak = Literal["buchholz", "sonneborn-berger", "wins"]
"""The opponents' points; the same, each weighed by the score against them; the games won."""
TIE_BREAKS: dict[System, tuple[TieBreak, ...]] = {
    "swiss": ("buchholz", "sonneborn-berger", "wins"),
    "round-robin": ("sonneborn-berger", "wins"),
}


class Standing(NamedTuple):
    """A player's line of the table. Players equal in points and all tie-breaks share a place."""

    player: int
    place: int
    points: float
    tie_breaks: tuple[float, ...]


def standings(tournament: Tournament) -> list[Standing]:
    """The table, best first."""
    swiss, listed = tournament.system == "swiss", tournament.listed
    scores = [score for pairing in tournament.pairings for score in pairing.scores()]
    scores += _unpaired(tournament) if swiss else _walkovers(tournament)
    points = dict.fromkeys(listed, 0.0)
    for score in scores:
        points[score.player] += score.points
    strength = _with_draws_after_leaving(tournament, points) if swiss else points
    all_drawn = len(tournament.rounds) * tournament.games_a_round / 2
    breaks = {player: dict.fromkeys(TIE_BREAKS["swiss"], 0.0) for player in listed}
    for player, opponent, scored, played in scores:
        against = strength[opponent]
        if swiss and not played:
            # It counts as a game against somebody with the player's own points, up to a limit.
            against = min(points[player], all_drawn if opponent == player else against)
        breaks[player]["buchholz"] += against / tournament.games_a_round
        breaks[player]["sonneborn-berger"] += against * scored
        breaks[player]["wins"] += scored == 1
    order = TIE_BREAKS[tournament.system]
    merits = {p: (points[p], tuple(breaks[p][name] for name in order)) for p in listed}
    ranked = sorted(merits.values(), reverse=True)
    table = [Standing(p, ranked.index(merit) + 1, *merit) for p, merit in merits.items()]
    return sorted(table, key=lambda standing: standing.place)


def _unpaired(tournament: Tournament) -> Iterator[Score]:
    """A Swiss round without an opponent: a bye wins all its games, and absence loses them."""
    listed = set(tournament.listed)
    for pairings in tournament.rounds:
        byes = {pairing.white for pairing in pairings if pairing.black is None}
        absent = listed.difference(*(pairing.players for pairing in pairings))
        for player in byes | absent:
            yield from [Score(player, player, player in byes, False)] * tournament.games_a_round


def _with_draws_after_leaving(tournament: Tournament, points: dict[int, float]) -> dict[int, float]:
    """What each player is worth to their opponents' tie-breaks.

    A round that they missed counts as drawn, unless they were there for a later one.
    """
    missed = dict.fromkeys(points, 0)
    for pairings in tournament.rounds:
        for player in missed.keys() - {p for pairing in pairings for p in pairing.players}:
            missed[player] += 1
        for pairing in pairings:
            winners = [score.player for score in pairing.scores() if score.points]
            for player in pairing.players if pairing.black is None or pairing.played else winners:
                missed[player] = 0
    return {p: points[p] + missed[p] * tournament.games_a_round / 2 for p in points}


def _walkovers(tournament: Tournament) -> Iterator[Score]:
    """The games of a round robin that somebody went without playing, won by whoever stayed.

    So all play for the same points, whenever their turn to meet the leaver would have come.
    """
    players = tournament.players
    began = {p for one in tournament.pairings if one.black is not None for p in one.players}
    gone = began.difference(tournament.active)
    for two in tournament.options(tournament.listed) if gone else ():
        for stayer, leaver in (two, two[::-1]):
            stayed = players[stayer].status == "playing"
            if leaver in gone and (stayed or players[stayer].departure > players[leaver].departure):
                yield from [Score(stayer, leaver, 1, False)] * tournament.games_a_round
