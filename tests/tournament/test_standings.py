import random

import pytest

from merels._tournament.model import Pairing
from merels._tournament.standings import standings
from tests.tournament.club import end, entered, leave, play_out, rounds_of, start


def test_ties_are_broken_by_the_opponents_and_else_places_are_shared():
    tournament = entered("swiss", 4, 2)
    tournament.rounds = [
        [Pairing(0, 1, ["a"], ["1-0"]), Pairing(2, 3, ["b"], ["1-0"])],
        [Pairing(0, 2, ["c"], ["1/2-1/2"]), Pairing(1, 3, ["d"], ["1/2-1/2"])],
    ]
    assert standings(tournament) == [
        (0, 1, 1.5, (2, 1.25, 1)),
        (2, 1, 1.5, (2, 1.25, 1)),
        (1, 3, 0.5, (2, 0.25, 0)),
        (3, 3, 0.5, (2, 0.25, 0)),
    ]
    tournament.rounds[1][1].results = ["1-0"]
    assert [line.player for line in standings(tournament)] == [0, 2, 1, 3]


def test_unplayed_rounds_count_as_fide_has_them():
    """3 leaves after round 1, 4 has a bye and loses by forfeit, and 5 comes for round 2."""
    tournament = entered("swiss", 6, 3)
    tournament.rounds = [
        [Pairing(0, 1, ["a"], ["1-0"]), Pairing(2, 3, ["b"], ["0-1"]), Pairing(4, None)],
        [Pairing(4, 0, ["c"], ["0-1"], ["c"]), Pairing(1, 5, ["d"], ["1/2-1/2"]), Pairing(2, None)],
        [Pairing(2, 0, ["e"], ["0-1"]), Pairing(5, 4, ["f"], ["1-0"]), Pairing(1, None)],
    ]
    table = {line.player: (line.points, *line.tie_breaks) for line in standings(tournament)}
    assert table == {
        0: (3, 1.5 + 1 + 1, 1.5 + 1 + 1, 3),
        1: (1.5, 3 + 1.5 + 1.5, 0.75 + 1.5, 1),
        2: (1, 2 + 1 + 3, 1, 1),
        3: (1, 1 + 1 + 1, 1, 1),
        4: (1, 1 + 1 + 1.5, 1, 1),
        5: (1.5, 1.5 + 1.5 + 1, 0.75 + 1, 1),
    }


def test_a_bye_does_not_sink_a_tie_break():
    below = tied = 0
    for seed in range(60):
        tournament = play_out(entered("swiss", 13, 4), seed)
        holders = {one.white for one in tournament.pairings if one.black is None}
        table = standings(tournament)
        for holder in (line for line in table if line.player in holders):
            for rival in table:
                if rival.player not in holders and rival.points == holder.points:
                    tied += 1
                    below += holder.place > rival.place
    assert tied > 200 and 0.3 < below / tied < 0.7


@pytest.mark.parametrize("games", [1, 2])
@pytest.mark.parametrize("players", range(3, 9))
def test_whoever_beats_everybody_wins_a_round_robin_alone(players, games):
    for seed in range(15):
        tournament, rng = entered("round-robin", players, games=games), random.Random(seed)
        rounds = rounds_of(tournament, seed, decide=lambda pairing: max(pairing.players))
        for number, _ in enumerate(rounds):
            if number == seed % 3:
                tournament.add("the strongest")
            if number == seed % 5:
                leave(tournament, rng.randrange(players - 1))
        first, second, *_ = standings(tournament)
        assert first.player == len(tournament.players) - 1, seed
        assert games * (len(tournament.players) - 2) <= first.points > second.points, seed


def test_the_point_for_a_leavers_game_stays_with_whoever_stayed_longer_until_it_is_played():
    tournament = entered("round-robin", 4)
    one, two = start(tournament, random.Random(1))
    for pairing in (one, two):
        end(tournament, pairing, None)

    def points():
        table = {line.player: line.points for line in standings(tournament)}
        return [table[player] for player in (*one.players, *two.players)]

    leave(tournament, one.white)
    assert points() == [0.5, 0.5, 1.5, 1.5]
    leave(tournament, two.white)
    assert points() == [0.5, 1.5, 1.5, 1.5]
    tournament.come_back(one.white)
    tournament.come_back(two.white)
    assert points() == [0.5] * 4
