import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from merels._rules import MerelsError, Outcome
from merels._tournament.model import Pairing, Tournament
from merels._tournament.standings import standings
from tests.tournament.club import end, entered, leave, play_out, rounds_of, start


def was_played(pairing):
    return any(
        result != "0-0" and game not in pairing.forfeited
        for game, result in zip(pairing.games, pairing.results, strict=True)
    )


def meetings(tournament):
    return Counter(frozenset(p.players) for p in tournament.pairings if was_played(p))


def byes(tournament):
    return Counter(p.white for p in tournament.pairings if p.black is None)


def colours(tournament, player):
    own = (p for p in tournament.pairings if was_played(p) and player in p.players)
    return "".join("wb"[p.black == player] for p in own)


def excess(sequence):
    return abs(sequence.count("w") - sequence.count("b"))


def unfair(sequence):
    return excess(sequence) > 2 or sequence.endswith(("www", "bbb"))


def all_rounds(players, met):
    """Every way to pair an even number of players who have not met."""
    if not players:
        yield []
    for other in players[1:]:
        if frozenset((players[0], other)) not in met:
            for rest in all_rounds([p for p in players[1:] if p != other], met):
                yield [(players[0], other), *rest]


def legal_rounds(tournament):
    """By brute force, each round that FIDE's basic rules allow: its bye, and its colour faults."""
    players, met, gifted = tournament.active, meetings(tournament), set(byes(tournament))
    for one in tournament.pairings:
        if one.forfeited:
            gifted.add(one.players[one.results == ["0-1"]])
    had = {player: colours(tournament, player) for player in players}

    def clash(a, b):
        return all(unfair(had[w] + "w") or unfair(had[k] + "b") for w, k in ((a, b), (b, a)))

    for bye in set(players) - gifted if len(players) % 2 else [None]:
        for pairs in all_rounds([player for player in players if player != bye], met):
            if pairs:
                yield bye, {frozenset(two) for two in pairs}, sum(clash(*two) for two in pairs)


@pytest.mark.parametrize("players", range(3, 10))
def test_every_swiss_round_is_one_that_brute_force_finds_best(players):
    for seed in range(25):
        tournament = entered("swiss", players, 3 + seed % 3)
        for pairings in rounds_of(tournament, seed, upsets=0.3):
            before = replace(tournament, rounds=tournament.rounds[:-1])
            place = {line.player: line.place for line in standings(before)}
            legal = [
                ((clashes, -place.get(bye, 0)), bye, pairs)
                for bye, pairs, clashes in legal_rounds(before)
            ]
            least = min(cost for cost, *_ in legal)
            bye = next((one.white for one in pairings if one.black is None), None)
            pairs = {frozenset(one.players) for one in pairings if one.black is not None}
            assert (least, bye, pairs) in legal, seed
            seated = (player for two in pairs for player in two)
            assert least[0] or not any(unfair(colours(tournament, p)) for p in seated), seed
        assert not (tournament.rounds_to_come and any(legal_rounds(tournament))), seed


@pytest.mark.parametrize("players", [*range(2, 13), 19, 20, 39, 40])
def test_a_round_robin_has_everybody_meet_once_with_even_colours(players):
    tournament = play_out(entered("round-robin", players), players)
    assert list(meetings(tournament).values()) == [1] * (players * (players - 1) // 2)
    assert len(tournament.rounds) == players - 1 + players % 2
    assert list(byes(tournament).values()) == [1] * (players * (players % 2))
    assert max(excess(colours(tournament, player)) for player in range(players)) <= 1


@pytest.mark.parametrize("players", [7, 8])
def test_a_league_has_every_game_at_once_and_a_latecomers_with_even_colours(players):
    tournament, rng = entered("round-robin", players, league=True), random.Random(1)
    start(tournament, rng)
    assert len(tournament.running) == players * (players - 1) // 2 and not tournament.can_pair
    late = tournament.add("late")
    start(tournament, rng)
    for pairing in tournament.running:
        end(tournament, pairing, None)
    assert list(meetings(tournament).values()) == [1] * (players * (players + 1) // 2)
    assert excess(colours(tournament, late)) <= 2 and byes(tournament).total() <= players
    assert tournament.status == "over"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("players", "rounds"), [(16, 5), (17, 6), (31, 7), (60, 9)])
def test_a_large_swiss_repeats_no_pair_or_bye_and_balances_colours(players, rounds, seed):
    tournament = play_out(entered("swiss", players, rounds), seed)
    assert len(tournament.rounds) == rounds
    assert max(meetings(tournament).values()) == 1 >= max(byes(tournament).values(), default=0)
    for sequence in (colours(tournament, player) for player in range(players)):
        assert not any(unfair(sequence[:length]) for length in range(rounds + 1))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("players", "rounds"), [(5, 5), (6, 4), (6, 5), (7, 7), (8, 7), (10, 9)])
def test_a_small_swiss_does_not_pair_itself_into_a_corner(players, rounds, seed):
    tournament = play_out(entered("swiss", players, rounds), seed)
    assert (len(tournament.rounds), max(meetings(tournament).values())) == (rounds, 1)


def test_a_swiss_pairs_winners_with_winners_and_gives_the_last_the_bye():
    tournament = entered("swiss", 9, 3)
    wins = [Pairing(white, white + 1, ["game"], ["1-0"]) for white in (0, 2, 4, 6)]
    tournament.rounds.append([*wins, Pairing(8, None)])
    *games, bye = start(tournament, random.Random(1))
    assert bye.black is None and bye.white % 2 == 1
    assert sum(game.white % 2 == game.black % 2 for game in games) == 3


def test_the_sole_leader_does_not_get_the_last_bye():
    for seed in range(10):
        tournament = entered("swiss", 5, 3)
        tournament.rounds = [
            [Pairing(0, 2, ["a"], ["1-0"]), Pairing(1, 3, ["b"], ["1-0"]), Pairing(4, None)],
            [Pairing(4, 0, ["c"], ["0-1"]), Pairing(2, 1, ["d"], ["1-0"]), Pairing(3, None)],
        ]
        assert start(tournament, random.Random(seed))[-1].players in ((1,), (2,))


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_the_first_round_is_drawn_by_lot(system):
    drawn = Counter(
        one.players for seed in range(500) for one in start(entered(system, 5), random.Random(seed))
    )
    assert all(70 < drawn[(player,)] < 130 for player in range(5))
    games = [times for players, times in drawn.items() if len(players) == 2]
    assert len(games) == 20 and 25 < min(games) <= max(games) < 75


@pytest.mark.parametrize(
    ("reason", "plies", "met"),
    [("forfeit", 1, False), ("forfeit", 2, True), ("timeout", 0, False), ("resignation", 0, True)],
)
def test_a_game_that_was_won_by_absence_before_both_had_moved_is_no_meeting(reason, plies, met):
    tournament = entered("swiss", 2, 3)
    (one,) = start(tournament, random.Random(1))
    tournament.record(one.games[0], Outcome("white", reason), plies)
    assert tournament.status == ("over" if met else "between-rounds")


def test_no_round_is_paired_while_one_runs_or_for_one_player():
    tournament, rng = entered("swiss", 4, 3), random.Random(1)
    start(tournament, rng)
    with pytest.raises(MerelsError, match="not every game"):
        start(tournament, rng)
    with pytest.raises(MerelsError, match="two players"):
        start(entered("swiss", 1, 3), rng)


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_a_tournament_of_three_waits_for_one_who_has_just_left(system):
    tournament = entered(system, 3, 3)
    game, bye = start(tournament, random.Random(1))
    leave(tournament, bye.white)
    end(tournament, game, game.white)
    assert (tournament.status, tournament.can_pair) == ("stalled", False)
    tournament.come_back(bye.white)
    assert len(play_out(tournament, 1).rounds) == 3


def test_nobody_enters_once_the_last_round_has_begun():
    tournament = entered("swiss", 5, 1)
    leave(tournament, 4)
    start(tournament, random.Random(1))
    for enter in (lambda: tournament.add("late"), lambda: tournament.come_back(4)):
        with pytest.raises(MerelsError, match="last round"):
            enter()


def test_a_tournament_of_the_first_format_that_was_over_stays_over():
    data = json.loads("""{
        "name": "", "system": "swiss", "game": {}, "planned_rounds": 3, "games_a_round": 1,
        "analysis": true, "ended": false,
        "players": [{"nickname": "Ada", "status": "playing", "released": false},
                    {"nickname": "Ben", "status": "playing", "released": false},
                    {"nickname": "Cy", "status": "left", "released": false}],
        "rounds": [[{"white": 0, "black": 1, "games": ["a"], "results": ["1-0"]},
                    {"white": 2, "black": null, "games": [], "results": []}]]}""")
    assert Tournament.from_data(data).status == "over"
    data["players"][2]["status"] = "playing"
    assert Tournament.from_data(data).status == "between-rounds"
