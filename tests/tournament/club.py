"""Tournaments played on paper, with no server and no games."""

import random

from merels._rules import Outcome
from merels._tournament.model import Player, Tournament, outcome_of
from merels._tournament.pairing import pair


def entered(system, players, rounds=None, games=1, **more):
    field = [Player(f"p{number}") for number in range(players)]
    return Tournament("", system, {}, rounds, games, players=field, **more)


def start(tournament, rng):
    """Start the next round, and give its pairings."""
    for pairings in pair(tournament, rng):
        tournament.rounds.append(pairings)
        for one in pairings:
            if one.black is not None:
                one.games, one.results = [f"{len(tournament.rounds)}/{one.white}"], [None]
    return tournament.rounds[-1]


def end(tournament, pairing, winner, forfeit=False):
    """End all games of a pairing. Without a winner they are drawn."""
    while pairing.running:
        game, played = pairing.games[-1], len(pairing.games)
        white = pairing.players[played - 1]
        result = "1/2-1/2" if winner is None else "1-0" if winner == white else "0-1"
        second = f"{game}b" if played < tournament.games_a_round else None
        tournament.record(game, outcome_of(result, forfeit), 0, second)


def leave(tournament, player):
    tournament.withdraw(player, removed=False)
    for pairing in tournament.running:
        if player in pairing.players:
            end(tournament, pairing, sum(pairing.players) - player, forfeit=True)


def rounds_of(tournament, seed, upsets=0.0, decide=None):
    """Play to the end, and give each round as soon as it is paired.

    `upsets` is how often somebody leaves, comes back, joins late or does not turn up.
    """
    rng = random.Random(seed)
    while tournament.can_pair:
        yield start(tournament, rng)
        if rng.random() < upsets:
            leave(tournament, rng.choice(tournament.active))
        for pairing in tournament.running:
            if rng.random() < upsets / 10:
                tournament.record(pairing.games[0], Outcome(None, "aborted"), 0)
            elif rng.random() < upsets / 3:
                end(tournament, pairing, rng.choice(pairing.players), forfeit=True)
            else:
                winner = decide(pairing) if decide else rng.choice([*pairing.players, None])
                end(tournament, pairing, winner)
        if rng.random() < upsets and tournament.status != "over":
            player = rng.randrange(len(tournament.players))
            if tournament.players[player].status == "left":
                tournament.come_back(player)
            elif len(tournament.players) < 10:
                tournament.add(f"late{len(tournament.players)}")


def play_out(tournament, seed, **how):
    list(rounds_of(tournament, seed, **how))
    return tournament
