"""Servers that share a database, stop, die, or lose it."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from merels._server.live import clock as clock
from tests.server.harness import Client, code, eventually, moves_of, ok, running
from tests.server.processes import Serving


def test_two_players_on_two_servers_play_one_game(database):
    with running(None, database=database) as one, running(None, database=database) as two:
        white, black = one.visitor(), two.visitor()
        game = white.create(opponent="online")
        first = white.open(game)
        ok(black.join(game))
        second = black.open(game)
        first.until(lambda game: game["clock"]["running"])
        moves = ["a1", "a7", "d1", "d7", "g1xa7"]
        for seq, move in enumerate(moves):
            assert (first, second)[seq % 2].do("move", move=move, seq=seq) == "ack"
        assert moves_of(second.until(lambda game: game["seq"] == 5)) == moves
        second.close()
        first.until(lambda game: not game["players"]["black"]["present"])


def test_of_two_moves_that_race_on_two_servers_one_is_played(database):
    with running(None, database=database) as one, running(None, database=database) as two:
        player = one.visitor()
        for _ in range(5):
            game = player.create()
            tabs = {"a1": player.open(game), "g7": two.visitor(like=player).open(game)}
            with ThreadPoolExecutor(2) as pool:
                sent = {m: pool.submit(tab.do, "move", move=m, seq=0) for m, tab in tabs.items()}
            played = {answer.result(): move for move, answer in sent.items()}
            assert set(played) == {"ack", "stale-move"}
            assert moves_of(player.game(game)) == [played["ack"]]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_or_stopped_server_resumes_the_same_game_paused(home, how):
    with Serving() as server, closing(Client(server.url)) as player:
        game = player.create()
        assert player.open(game).do("move", move="d2", seq=0) == "ack"
        assert server.stop(how) == (0 if how == signal.SIGINT else -how)
        with running(home) as site:
            resumed = site.visitor(like=player).open(game).game
    assert (moves_of(resumed), resumed["paused"]) == (["d2"], "server")


def test_downtime_is_charged_to_nobody(tmp_path, monkeypatch):
    with running(tmp_path) as site:
        game, white, black = site.pair()
        ok(white.move(game, "d2"))
        ok(black.move(game, "d6"))
        site.skip(20)
    monkeypatch.setattr(time, "time_ns", lambda real=time.time_ns: real() + 3600 * 10**9)
    with running(tmp_path, return_seconds=0) as site:
        player = site.visitor(like=white)
        left = player.game(game)["clock"]["white"]
        assert 25_000 < left <= 40_500
        eventually(lambda: player.game(game)["clock"]["white"] < left - 100)


def test_a_stalled_server_charges_nobody(site, monkeypatch):
    player = site.visitor()
    game = player.create()
    monkeypatch.setattr(clock, "_LONGEST_GAP", 0)
    eventually(lambda: site.services.clock._last.taken > time.monotonic() - 0.1)
    ok(player.move(game, "d2"))
    began = time.monotonic()
    eventually(lambda: site.services.clock._last.taken > began + 0.6)
    assert player.game(game)["clock"]["black"] > 59_700


def test_games_go_on_when_one_of_two_servers_is_killed(postgres):
    url = postgres.new_database()
    with running(None, database=url) as site, Serving(f"--database={url}") as doomed:
        white, black = site.visitor(), Client(doomed.url)
        game = white.create(opponent="online", colour="black")
        ok(black.join(game))
        tab = white.open(game)
        assert black.open(game).do("move", move="d2", seq=0) == "ack"
        assert tab.until(lambda game: game["seq"])["players"]["white"]["present"]
        doomed.stop()
        tab.until(lambda game: not game["players"]["white"]["present"])
        assert tab.do("move", move="d6", seq=1) == "ack"
        assert moves_of(site.visitor(like=black).open(game).game) == ["d2", "d6"]
        black.close()


def test_games_go_on_when_postgresql_restarts(postgres):
    url = postgres.new_database()
    with running(None, database=url) as one, running(None, database=url) as two:
        game, white, black = one.pair()
        first, second = white.open(game), two.visitor(like=black).open(game)
        assert first.do("move", move="d2", seq=0) == "ack"
        postgres.crash()
        try:
            assert second.do("move", move="d6", seq=1) == "unavailable"
            eventually(lambda: white.get("/health").is_error)
            assert code(white.get("/health")) == "unavailable"
            stopped = one.services.clock.now()
            time.sleep(0.1)
            assert one.services.clock.now() == stopped
        finally:
            postgres.start()
        eventually(lambda: second.do("move", move="d6", seq=1) == "ack")
        assert moves_of(first.until(lambda game: game["seq"] == 2)) == ["d2", "d6"]
        eventually(lambda: white.get("/health").is_success)
        eventually(lambda: all(p["present"] for p in white.game(game)["players"].values()))
