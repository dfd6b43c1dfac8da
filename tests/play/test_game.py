import copy
import random

import pytest

from merels._play import Clock, Game, Seat
from merels._play import game as game_module
from merels._rules import Board, MerelsError

MINUTE = Clock.of(60, per_move=True)
SEATS = {"white": Seat("ada"), "black": Seat("bo")}


def begin(variant="nine", clock=MINUTE, online=False, seats=SEATS):
    game = Game.begin(Board(variant), seats, clock, online, 0)
    game.start_clock(0)
    return game


def play(game, move, now=0):
    game.advance(now)
    game.move([game.turn], move, game.seq, now)


def follow(game, *plies):
    """Play these, letting the clock run out for each "pass"."""
    now = 0
    for ply in plies:
        if ply == "pass":
            game.advance(now := game.deadline)
        else:
            play(game, ply, now)
    return game


def refusal(action, *arguments):
    with pytest.raises(MerelsError) as refused:
        action(*arguments)
    return refused.value.code


def test_each_move_has_its_own_minute_and_a_timeout_loses_nine():
    game = begin()
    play(game, "d2", 59_999)
    game.advance(119_998)
    assert game.result is None
    assert refusal(play, game, "d6", 119_999) == "finished"
    assert game.result == ("white", "timeout")


def test_a_timeout_passes_the_turn_in_liuziqi_and_no_player_may_pass():
    game = begin("liuziqi")
    game.advance(130_000)
    assert (game.moves, game.result, game.clock.left(130_000)) == (("pass", "pass"), None, 50_000)
    assert refusal(play, game, "pass", 130_000) == "pass-by-clock"


def test_three_passes_each_pause_a_local_game_every_time():
    game = begin("liuziqi")
    game.advance(10**9)
    assert (len(game.moves), game.paused) == (6, "passes")
    game.pause(None, 10**9)
    game.advance(10**10)
    assert (len(game.moves), game.paused) == (12, "passes")


def test_three_passes_each_abandon_an_online_game():
    game = begin("liuziqi", online=True)
    game.advance(10**9)
    assert (len(game.moves), game.result) == (6, (None, "abandoned"))


@pytest.mark.parametrize(
    ("plies", "result"),
    [
        ("pass b4-b3 pass b3-b4 pass", ("black", "passes")),
        ("pass pass pass b4-b3 pass", ("black", "passes")),
        ("pass pass pass pass pass b4-b3 pass", ("black", "passes")),
        ("b1-b2 pass pass pass pass pass", None),
        ("pass b4-b3 pass b3-b4 b1-b2 c4-c3 pass", None),
    ],
)
def test_a_third_pass_in_a_row_loses_online_if_the_opponent_moved(plies, result):
    assert follow(begin("liuziqi", online=True), *plies.split()).result == result
    assert follow(begin("liuziqi"), *plies.split()).result is None


def test_a_total_time_gains_its_increment_and_a_take_back_restores_it():
    game = begin("liuziqi", Clock.of(100, per_move=False, increment=5))
    play(game, "b1-b2", 10_000)
    play(game, "c4-c3", 40_000)
    assert (game.clock.left(40_000), game.clock.waiting()) == (95_000, 75_000)
    game.take_back("black", 50_000)
    assert (game.clock.left(50_000), game.clock.waiting()) == (100_000, 95_000)
    game.advance(150_000)
    assert game.result == ("white", "timeout")


def test_a_pause_stops_the_clock_and_only_the_players_own_bars_a_move():
    game = begin()
    game.pause("player", 10_000)
    assert refusal(play, game, "d2", 10**6) == "paused"
    game.pause(None, 10**6)
    assert game.deadline == 10**6 + 50_000
    game.pause("server", 10**6)
    play(game, "d2", 10**7)
    assert game.deadline == 10**7 + 60_000


def test_the_computer_never_runs_out():
    game = begin(seats=SEATS | {"white": Seat(level="hard")})
    game.advance(10**9)
    assert (game.result, game.level_to_move) == (None, "hard")


def test_an_online_clock_starts_once_both_have_moved():
    game = Game.begin(Board(), SEATS, MINUTE, True, 0)
    play(game, "d2", 10**6)
    assert game.deadline is None
    play(game, "d6", 10**7)
    assert game.deadline == 10**7 + 60_000
    assert refusal(game.abort, 10**7) == "too-late-to-abort"


def test_a_move_chosen_before_a_take_back_is_stale():
    game = follow(begin(), "d2")
    game.take_back("white", 0)
    assert refusal(game.move, ["white"], "d2", 0, 0) == "stale-move"
    assert refusal(game.take_back, "white", 0) == "nothing-to-take-back"


def test_a_draw_offer_stands_until_the_opponent_moves_and_cannot_nag():
    game = begin(online=True)
    game.draw("white", 0)
    game.decline("black")
    assert refusal(game.draw, "white", 0) == "offer-repeated"
    follow(game, "d2", "d6").draw("white", 0)
    assert follow(game, "a1").offer == ("draw", "white")
    assert follow(game, "a7").offer is None


def test_a_granted_take_back_returns_to_the_askers_turn():
    game = follow(begin(online=True), "d2", "d6", "a1")
    game.take_back("black", 0)
    assert len(game.moves) == 3
    game.take_back("white", 0)
    assert (game.moves, game.turn) == (("d2",), "black")


def test_only_a_local_game_is_taken_back_after_its_end():
    local, online = (follow(begin(online=online), "d2") for online in (False, True))
    for game in (local, online):
        game.resign("white", 0)
    local.take_back("white", 0)
    assert (local.status, local.deadline) == ("playing", 60_000)
    assert refusal(online.take_back, "white", 0) == "finished"


@pytest.mark.parametrize("ending", ["resignation", "agreement", "timeout"])
def test_undoing_a_result_that_was_no_move_keeps_every_move(ending):
    game = follow(begin(), "d2", "d6")
    game.advance(now := 60_000 if ending == "timeout" else 10_000)
    if ending != "timeout":
        (game.draw if ending == "agreement" else game.resign)("white", now)
    assert (game.result.reason, game.plies_to_take_back("white")) == (ending, 0)
    game.take_back("white", now)
    assert (game.moves, game.result) == (("d2", "d6"), None)
    assert game.clock.left(now) == (60_000 if ending == "timeout" else 50_000)


@pytest.mark.parametrize(
    ("plies", "warned"),
    [
        ("pass b4-b3", []),
        ("pass b4-b3 pass", ["white"]),
        ("pass b4-b3 pass b3-b4", ["white"]),
        ("pass pass pass pass", []),
        ("pass b4-b3 pass b3-b4 b1-b2", []),
    ],
)
def test_a_player_is_warned_before_a_third_pass_that_would_lose(plies, warned):
    assert follow(begin("liuziqi", online=True), *plies.split()).last_chance == warned
    assert follow(begin("liuziqi"), *plies.split()).last_chance == []


def test_no_game_grows_without_bound(monkeypatch):
    monkeypatch.setattr(game_module, "MAX_PLIES", 2)
    assert follow(begin(), "d2", "d6").result == (None, "move-limit")


def random_action(game, rng, now):
    colour = rng.choice(["white", "black"])
    move = str(rng.choice([*game.board.legal_moves(), "a1"]))
    usual = [lambda: game.move([colour], move, game.seq, now)] * 12
    return rng.choice(
        [
            *usual,
            lambda: game.take_back(colour, now),
            lambda: game.draw(colour, now),
            lambda: game.pause(rng.choice([None, None, "player", "away"]), now),
            lambda: game.decline(colour),
        ]
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_refusal_changes_nothing_and_no_action_touches_a_copy(seed):
    rng, now = random.Random(seed), 0
    game = begin(rng.choice(["nine", "liuziqi"]), online=seed % 2 == 0)
    for _ in range(150):
        game.advance(now := now + rng.choice([100] * 30 + [61_000]))
        before = copy.copy(game)
        try:
            random_action(game, rng, now)()
        except MerelsError:
            assert game == before
        assert before.board.position() == before.position
        assert game.ticking == (game.status == "playing")
        assert len(game.clock.readings) == len(game.moves)
    assert game.replay().position() == game.position


def forced(variant, position, rules, online=True):
    seats = {"white": Seat("w"), "black": Seat("b")}
    clock = Clock.of(60, per_move=True)
    game = Game.begin(Board(variant, position, rules), seats, clock, online, 0)
    game.start_clock(0)
    return game


def test_a_forced_pass_is_made_at_once_and_counts_toward_no_forfeit():
    rules = {"blocked": "passes", "repetition": 0}
    game = forced("liuziqi", "W:Wa3,b3,c4,d1:Ba4,b4:H0,0", rules)
    follow(game, "d1-d2", "d2-d1", "d1-d2", "d2-d1")
    assert (game.moves[1::2], game.last_chance) == (("pass",) * 4, [])
    follow(game, "pass", "pass")
    assert (game.result, game.last_chance) == (None, ["white"])
    assert follow(game, "pass").result == ("black", "passes")


def test_taking_back_goes_past_a_forced_pass():
    game = forced("three", "W:Wa1,c3:Ba3,b2:H1,1", {"first-slide": "second"}, online=False)
    follow(game, "c1", "b1")
    assert (game.moves, game.turn) == (("c1", "b1", "pass"), "black")
    assert (game.plies_to_take_back("black"), game.plies_to_take_back("white")) == (2, 3)
