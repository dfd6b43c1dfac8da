"""Games with days for a move."""

import sqlite3
from contextlib import closing

from merels._app.data.games import wall_time
from merels._server.http import lobby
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


def test_a_slow_clock_is_counted_with_few_writes_and_all_of_it_by_the_end(tmp_path):
    def written():
        with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as connection:
            return connection.execute("SELECT served FROM site").fetchone()[0]

    with running(tmp_path) as site:
        site.pair(clock={"move_seconds": DAY})
        eventually(lambda: site.services.clock.now() > 300)
        assert written() == 0
    stopped = written()
    assert stopped > 300
    with running(tmp_path) as site:
        site.visitor().create(clock={"move_seconds": 60})
        eventually(lambda: written() > stopped)


def test_a_slow_clock_waits_for_a_suspended_member(tmp_path):
    with running(tmp_path) as site:
        game, white, black = site.pair(clock={"move_seconds": DAY})
        ok(white.choose(nickname="Ada")), white.open(game)
        host = site.visitor(host=True)
        (member,) = ok(host.get("/api/page/club/members?search=Ada"))["members"]
        path = f"/api/page/club/members/{member['id']}"
        ok(host.patch(path, json={"suspended": True}))
        assert black.game(game)["clock"]["running"] is None
    with running(tmp_path, return_seconds=0) as site:
        host = site.visitor(host=True)
        assert host.game(game)["awaited"] == ["white"]
        ok(host.patch(path, json={"suspended": False}))
        assert host.game(game)["clock"]["running"] == "white"


def test_a_slow_challenge_stays_in_the_lobby_without_its_maker(site, monkeypatch):
    ada = site.visitor()
    slow, quick = (
        ada.create(opponent="online", listed=True, clock={"move_seconds": seconds})
        for seconds in (3 * DAY, 600)
    )
    monkeypatch.setattr(lobby, "wall_time", lambda: wall_time() + 2 * DAY * 1000)
    shown = ada.get("/api/v1/lobby").text
    assert slow in shown and quick not in shown


def test_a_slow_game_that_has_hardly_begun_closes_no_other_games_review(site):
    game, white, _ = site.pair(clock={"move_seconds": DAY})
    ok(white.move(game, "d2"))

    def review(*moves):
        with white.stream("POST", "/api/v1/review", json={"moves": moves}) as answer:
            return answer.status_code

    assert [review("d2"), review("d2", "d6"), review("d2", "d6", "f4", "b4")] == [403, 403, 200]
