import json
import random
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

import merels
from merels._app.play import computer, presence
from merels._tables import Verdict
from tests.server.harness import code, eventually, moves_of, ok

MILL_NEXT = "W:Wa1,d1:Ba7,d7,g7,b2:H5,5"


@pytest.mark.parametrize("variant", merels.variants())
def test_a_whole_game_is_played_against_the_computer(site, variant):
    player, rng = site.visitor(), random.Random(1)
    game = player.create(variant=variant, opponent="medium", colour="black", seed=1)
    tab = player.open(game)
    while not tab.until(lambda g: g["result"] or g["frames"][-1]["turn"] == "black")["result"]:
        move = rng.choice(tab.game["legal"])["notation"]
        assert tab.do("move", move=move, seq=tab.game["seq"]) == "ack"
    board = merels.Board(variant)
    for move in moves_of(tab.game):
        board.push(move)
    assert tab.game["result"] == board.outcome()._asdict()
    assert tab.game["frames"] == player.game(game)["frames"]


def test_a_seed_repeats_the_computers_play(site):
    def first_move(seed):
        player = site.visitor()
        tab = player.open(player.create(opponent="easy", colour="black", seed=seed))
        return moves_of(tab.until(lambda game: game["seq"]))[0]

    assert first_move(1) == first_move(1)
    assert len({first_move(seed) for seed in range(4)}) > 1


def test_a_second_tab_follows_moves_and_take_backs(site):
    player = site.visitor()
    game = player.create()
    first, second = player.open(game), player.open(game)
    first.do("move", move="d2", seq=0)
    first.do("move", move="d6", seq=1)
    first.do("takeback")
    first.do("move", move="a1", seq=3)
    assert moves_of(second.until(lambda game: game["seq"] == 4)) == ["d2", "a1"]


def test_bad_messages_are_named_and_change_nothing(site):
    player = site.visitor()
    game = player.create(position=MILL_NEXT)
    tab = player.open(game)
    version = tab.game["version"]

    def move(notation, seq=0):
        return json.dumps({"type": "move", "move": notation, "seq": seq})

    refusals = {
        move("g1xa7"): "protected",
        move("g1"): "removal-missing",
        move("a1"): "occupied",
        move("<b>"): "move-syntax",
        move("g4", seq=5): "stale-move",
        move("g4", seq="0"): "bad-request",
        move("\ud800"): "bad-request",
        '{"type": "move", "move": "g4"}': "bad-request",
        '{"type": "move", "move": "g4", "seq": 0, "id": {}}': "bad-request",
        '{"type": "conquer"}': "bad-request",
        '{"type": "decline"}': "no-offer",
        "[" * 900: "bad-request",
        "": "bad-request",
        "null": "bad-request",
        b"\xff\xfe": "bad-request",
        " " * 5000: "too-large",
    }
    assert {text: tab.ask(text) for text in refusals} == refusals
    assert tab.ask('{"type": "ping"}') == "pong"
    assert player.game(game)["version"] == version
    assert tab.do("move", move="G1×B2", seq=0) == "ack"
    assert tab.do("move", move="g1xb2", seq=0) == "doubled-move"


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"variant": "chess"}, "unknown-variant"),
        ({"variant": "\ud800"}, "bad-request"),
        ({"opponent": "genius"}, "unknown-level"),
        ({"rules": {"flying": "maybe"}}, "bad-rule-value"),
        ({"position": "W:Wa1:Ba1:H8,8"}, "point-twice"),
        ({"position": "W:Wa1,d1:Ba7,d7,g7:H0,0"}, "dead-position"),
        ({"clock": {"move_seconds": 0}}, "bad-clock"),
        ({"clock": {"move_seconds": float("nan")}}, "bad-clock"),
        ({"clock": {"move_seconds": 5, "total_seconds": 5}}, "bad-clock"),
        ({"clock": {}}, "bad-clock"),
        ({"color": "black"}, "bad-request"),
        ({"\ud800": 1}, "bad-request"),
        ([], "bad-request"),
    ],
)
def test_a_bad_new_game_is_refused_with_its_cause(site, wish, cause):
    player, kind = site.visitor(), {"content-type": "application/json"}
    assert code(player.post("/api/v1/games", content=json.dumps(wish), headers=kind)) == cause
    assert player.games() == []


def test_a_timeout_loses_nine_and_passes_the_turn_in_liuziqi(site):
    player = site.visitor()
    nine, liuziqi = (player.open(player.create(variant=name)) for name in ("nine", "liuziqi"))
    site.skip(62)
    assert nine.until(lambda g: g["result"])["result"] == {"winner": "black", "reason": "timeout"}
    assert moves_of(liuziqi.until(lambda game: game["seq"])) == ["pass"]
    assert liuziqi.game["clock"]["running"] == "black"


def test_closing_the_last_tab_pauses_and_a_reload_goes_on(site, monkeypatch):
    player = site.visitor()
    game = player.create()
    first, second = player.open(game), player.open(game)
    first.close()
    assert player.game(game)["status"] == "playing"
    second.close()
    eventually(lambda: player.game(game)["paused"] == "away")
    monkeypatch.setattr(presence, "_RELOAD_MILLISECONDS", 10**9)
    reloaded = player.open(game)
    assert reloaded.game["status"] == "playing"
    reloaded.close()
    eventually(lambda: player.game(game)["paused"] == "away")
    site.skip(600)
    monkeypatch.setattr(presence, "_RELOAD_MILLISECONDS", 0)
    later = player.open(game)
    assert later.game["paused"] == "away"
    assert later.game["clock"]["white"] > 30_000
    assert later.do("resume") == "ack"
    assert later.game["clock"]["running"] == "white"


def test_a_take_back_undoes_the_computers_reply_too(site):
    player = site.visitor()
    tab = player.open(player.create(opponent="easy"))
    tab.do("move", move="d2", seq=0)
    tab.until(lambda game: game["seq"] == 2)
    assert tab.do("takeback") == "ack"
    assert moves_of(tab.game) == []


def test_the_computer_takes_a_draw_only_when_it_is_behind(site):
    player = site.visitor()
    assert code(player.do(player.create(opponent="easy"), "draw")) == "draw-declined"
    ahead = player.create(opponent="easy", position="W:Wa1,d2,g4,f6:Ba7,b4,e3:H0,0")
    assert ok(player.do(ahead, "draw"))["result"] == {"winner": None, "reason": "agreement"}


@pytest.mark.parametrize(("white", "accepted"), [("loss", False), ("win", True)])
def test_perfect_gives_no_win_away_for_a_draw(site, monkeypatch, white, accepted):
    tables = SimpleNamespace(probe=lambda _: Verdict(white, 10))
    monkeypatch.setattr(computer, "open_tables", lambda _: tables)
    player = site.visitor()
    ahead = player.create(opponent="perfect", position="W:Wa1,d2,g4,f6:Ba7,b4,e3:H0,0")
    assert player.do(ahead, "draw").is_success == accepted


def test_a_rematch_swaps_colours_and_the_computer_opens_it(site):
    player = site.visitor()
    game = player.create(opponent="easy", rules={"flying": "no"})
    assert ok(player.do(game, "resign"))["result"] == {"winner": "black", "reason": "resignation"}
    again = player.open(ok(player.do(game, "rematch"))["rematch"]).until(lambda g: g["seq"])
    assert (again["you"], again["rules"]["flying"]) == (["black"], "no")


def test_a_hint_is_a_good_move_and_is_not_played(site, monkeypatch):
    monkeypatch.setattr(computer, "levels", lambda: ["medium"])
    player = site.visitor()
    game = player.create(position=MILL_NEXT)
    assert ok(player.post(f"/api/v1/games/{game}/hint"))["move"]["notation"] == "g1xb2"
    assert player.game(game)["seq"] == 0


def test_my_games_are_listed_paged_and_deleted(each_site):
    player = each_site.visitor()
    old, new = player.create(), player.create(variant="liuziqi")
    ok(player.move(old, "d2"))
    assert player.games() == [old, new]
    page = ok(player.get("/api/v1/games?limit=1"))
    assert (page["more"], page["games"][0]["position"]) == (True, "B:Wd2:B:H8,9")
    tab = player.open(old)
    ok(player.delete(f"/api/v1/games/{old}"))
    assert player.games() == [new]
    assert tab.receive()["error"]["code"] == "no-such-game"
    with pytest.raises(ConnectionClosed, match="4404"):
        tab.receive()
    assert code(player.get("/api/v1/games/%00")) == "no-such-game"


def test_a_game_that_nobody_has_open_leaves_memory(site):
    player = site.visitor()
    game = player.create(opponent="easy")
    tab = player.open(game)
    tab.do("move", move="d2", seq=0)
    tab.close()
    eventually(lambda: game not in site.services.runner.rooms)
