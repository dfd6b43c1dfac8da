"""Games with days for a move."""

from tests.server.harness import code, eventually, ok, running

DAY = 86_400


def test_a_slow_clock_runs_from_the_second_seat_on_while_both_are_away(site):
    white, black = site.visitor(), site.visitor()
    game = white.create(opponent="online", clock={"move_seconds": 3 * DAY})
    assert white.game(game)["clock"]["running"] is None
    assert ok(black.join(game))["clock"]["running"] == "white"
    site.skip(2 * DAY)
    ok(white.move(game, "d2"))
    site.skip(2 * DAY)
    tab = white.open(game)
    assert (tab.game["claim"], tab.do("claim")) == (None, "too-early")
    tab.close()
    site.skip(DAY + 5)
    assert eventually(lambda: ok(white.get("/api/v1/games"))["games"][0]["result"]) == {
        "winner": "white",
        "reason": "timeout",
    }
    ok(white.do(game, "rematch"))
    clock = white.game(ok(black.do(game, "rematch"))["rematch"])["clock"]
    assert clock["running"] == "white" and clock["white"] > (3 * DAY - 60) * 1000


def test_a_move_has_two_weeks_at_most_and_a_whole_game_a_day(site):
    def ask(**clock):
        return site.visitor().post("/api/v1/games", json={"opponent": "online", "clock": clock})

    ok(ask(move_seconds=14 * DAY))
    assert code(ask(move_seconds=14 * DAY + 1)) == code(ask(total_seconds=DAY + 1)) == "bad-clock"


def test_a_restart_that_shuts_nobody_out_leaves_a_slow_clock_running(tmp_path):
    with running(tmp_path) as site:
        game, *_ = site.pair(clock={"move_seconds": DAY})
    with running(tmp_path) as site:
        assert site.visitor().game(game)["clock"]["running"] == "white"
