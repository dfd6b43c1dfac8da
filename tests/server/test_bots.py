"""`merels bot` against a real server, as its opponent and the leaderboard see it."""

import subprocess
import sys
import threading
from concurrent.futures import Future

import pytest

from merels._cli.bot import command
from merels._engine.match import lobby
from tests.rules.test_variant_files import FIVE, write
from tests.server.harness import PATIENCE, code, eventually, moves_of, ok

FIRST_MOVE = "def choose(board):\n    return board.legal_moves()[0]\n"


@pytest.fixture
def start(site, tmp_path):
    """Runs a bot's source for one game on a thread, and gives the future of the command."""

    def run(name, source=FIRST_MOVE, server=site.url, variant="three"):
        def play():
            try:
                ended.set_result(command(f"{file}:choose", server, variant, games=1))
            except BaseException as error:
                ended.set_exception(error)

        file, ended = tmp_path / f"{name}.py", Future()
        file.write_text(source)
        threading.Thread(target=play, daemon=True).start()
        return ended

    return run


def offer_of(visitor, name):
    def offers():
        listed = ok(visitor.get("/api/v1/lobby"))["challenges"]
        return [
            g for g in listed if any(p and p["nickname"] == name for p in g["players"].values())
        ]

    return eventually(offers)[0]


def turn_of(visitor, game):
    """The game once it is the visitor's turn, or over."""

    def turn():
        now = visitor.game(game)
        return (now["result"] or now["frames"][-1]["turn"] in now["you"]) and now

    return eventually(turn)


def answer(visitor, game):
    if not (now := turn_of(visitor, game))["result"]:
        ok(visitor.move(game, now["legal"][-1]["notation"]))
    return now


def test_a_bot_is_shown_as_one_declines_offers_and_is_ranked_apart(site, start, capsys):
    ada, running = site.visitor(), start("first")
    ok(ada.choose(nickname="Ada", ranked=True))
    offer = offer_of(ada, "first")
    assert [player["bot"] for player in offer["players"].values() if player] == [True]
    game = ok(ada.join(offer["id"]))["id"]
    answer(ada, game)
    turn_of(ada, game)
    ok(ada.do(game, "draw"))
    assert not eventually(lambda: ada.game(game)["declined"])["withdrawn"]
    ok(ada.do(game, "resign"))
    running.result(PATIENCE)
    assert "won (resignation)" in capsys.readouterr().out
    board = ok(ada.get("/api/v1/leaderboard/three"))
    ranks = {kind: [(one["rank"], one["nickname"]) for one in board[kind]] for kind in board}
    assert ranks == {"players": [(1, "Ada")], "bots": [(1, "first")]}

    again = start("first")
    second = offer_of(ada, "first")
    (seat,) = filter(None, second["players"].values())
    assert seat["rating"] == board["bots"][0]["rating"] > 1500
    ok(ada.join(second["id"]))
    ok(ada.do(second["id"], "resign"))
    again.result(PATIENCE)


def test_a_bot_goes_on_after_its_connection_breaks(site, start, monkeypatch, capsys):
    sockets, connect = [], lobby.connect

    def note(*arguments, **options):
        sockets.append(connect(*arguments, **options))
        return sockets[-1]

    monkeypatch.setattr(lobby, "connect", note)
    ada, running = site.visitor(), start("steady")
    game = ok(ada.join(offer_of(ada, "steady")["id"]))["id"]
    answer(ada, game)
    eventually(lambda: sockets)[0].close()
    while not (now := answer(ada, game))["result"]:
        pass
    assert len(moves_of(now)) > 4 and len(sockets) == 2
    running.result(PATIENCE)
    assert "Trying again" in capsys.readouterr().out


def test_a_bot_offers_a_game_of_which_the_server_has_no_file(site, start, home):
    source = f"import os; os.remove({str(write(home, 'five', FIVE))!r})\n{FIRST_MOVE}"
    ada, running = site.visitor(), start("own", source, variant="five")
    game = ok(ada.join(offer_of(ada, "own")["id"]))["id"]
    answer(ada, game)
    assert turn_of(ada, game)["own"]["title"] == "Five Men's Morris"
    ok(ada.do(game, "resign"))
    running.result(PATIENCE)


def test_a_bot_that_fails_resigns(site, start):
    ada, running = site.visitor(), start("faulty", "def choose(board):\n    return [][0]\n")
    game = ok(ada.join(offer_of(ada, "faulty")["id"]))["id"]
    answer(ada, game)
    assert "IndexError" in str(running.exception(PATIENCE))
    now = ada.game(game)
    assert now["result"] == {"winner": now["you"][0], "reason": "resignation"}


def test_a_bot_that_is_left_waiting_calls_the_game_off_and_offers_another(site, start, monkeypatch):
    monkeypatch.setattr(lobby, "_NO_SHOW_SECONDS", 0.2)
    ada, running = site.visitor(), start("lonely")
    game = offer_of(ada, "lonely")["id"]
    ok(ada.join(game))
    assert eventually(lambda: ada.game(game)["result"])["reason"] == "aborted"
    monkeypatch.setattr(lobby, "_NO_SHOW_SECONDS", PATIENCE)
    second = ok(ada.join(offer_of(ada, "lonely")["id"]))["id"]
    ok(ada.do(second, "resign"))
    running.result(PATIENCE)


def test_a_bot_stays_one_and_is_told_why_it_cannot_begin(site, start):
    visitor = site.visitor()
    assert ok(visitor.choose(bot=True, nickname="Taken"))["bot"]
    assert code(visitor.choose(bot=False)) == "bad-request"
    assert ok(visitor.choose(ranked=True))["bot"]
    assert start("taken").exception(PATIENCE).code == "nickname-taken"
    elsewhere = start("lost", server=f"{site.url}/nothing")
    assert elsewhere.exception(PATIENCE).code in ("no-server", "bad-method", "not-found")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot ask a process to end")
def test_a_bot_that_is_stopped_as_a_service_withdraws_its_offer(site, home):
    ada, file = site.visitor(), home / "service.py"
    file.write_text(FIRST_MOVE)
    run = [sys.executable, "-m", "merels", "bot", f"{file}:choose", "--server", site.url]
    with subprocess.Popen(run) as bot:
        try:
            offer = offer_of(ada, "service")
        finally:
            bot.terminate()
    assert offer["id"] not in ada.get("/api/v1/lobby").text
