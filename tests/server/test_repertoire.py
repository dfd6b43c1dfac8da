import json

import pytest

from merels._app.data import practice
from merels._study.endings import endings
from merels._study.rehearsal import replay
from merels._study.traps import traps
from tests.server.harness import code, ok

LINES = "/api/page/lines/nine"


def explore(player, moves, colour="white", variant="nine"):
    opening = {"colour": colour, "moves": moves.split()}
    answer = player.post(f"/api/page/openings/{variant}", json=opening)
    return {key: one for text in answer.iter_lines() for key, one in json.loads(text).items()}


def save(player, moves, colour="white", **more):
    return player.post(LINES, json={"colour": colour, "moves": moves.split(), **more})


def import_as_mine(player, colour, *games):
    text = "\n\n".join(f'[Variant "nine"]\n{game}' for game in games)
    for game in ok(player.post("/api/page/records/import", content=text))["games"]:
        ok(player.put(f"/api/page/games/{game}/side", json={"colour": colour}))


def test_the_explorer_merges_mirror_images_and_transpositions_of_my_games(site):
    player = site.visitor()
    import_as_mine(
        player,
        "white",
        "\n1. d2 d6 2. f4 b4 1-0",
        "\n1. b4 f4 2. d6 d2 0-1",
        "\n1. f4 d6 2. d2 b4 1/2-1/2",
        "\n1. d2 d6 2. f4 *",
        '[Rules "flying=no"]\n\n1. d2 d6 2. f4 1-0',
    )
    import_as_mine(player, "black", "\n1. d2 d6 2. b2 0-1")
    start = explore(player, "")
    assert len(start["groups"]) == 4
    assert start["results"] == {"b4": {"win": 1, "draw": 1, "loss": 1}}
    found = explore(player, "d2 d6")
    assert found["results"] == {"b4": {"win": 1, "draw": 0, "loss": 1}}
    assert found["pressure"].keys() == {m["move"] for m in found["moves"] if m["value"] == "draw"}
    assert list(explore(player, "d2 d6 f4")["results"].values()) == [start["results"]["b4"]]
    assert explore(player, "d2 d6", "black")["results"] == {"b2": {"win": 1, "draw": 0, "loss": 0}}
    assert explore(site.visitor(), "")["results"] == {}


def test_a_line_is_saved_once_rehearsed_and_deleted(each_site):
    player = each_site.visitor()
    assert [explore(player, "d2", colour)["can_save"] for colour in ("white", "black")] == [1, 0]
    line = ok(save(player, "d2 d6 f4", name=" 十字 <b> "))
    assert ok(save(player, "d6 d2 b4")) == line
    assert explore(player, "b4 f4 d2")["saved"]
    address = f"{LINES}/{line['id']}"
    assert [step["accept"] for step in ok(player.get(address))["steps"]] == [["d2"], ["f4"]]
    for clean in (True, False, True):
        ok(player.post(f"{address}/tries", json={"clean": clean}))
    (listed,) = ok(player.get(LINES))["lines"]
    assert (listed["name"], listed["tally"]) == ("十字 <b>", {"tries": 3, "clean": 2, "streak": 1})
    assert ok(player.get("/api/page/lines/liuziqi"))["lines"] == []
    assert code(each_site.visitor().get(address)) == "not-found"
    ok(player.delete(address))
    assert ok(player.get("/api/v1/me/export"))["documents"] == []


def test_a_line_with_a_proved_mistake_is_not_saved_and_not_rehearsed(site, monkeypatch):
    player, trap = site.visitor(), next(iter(traps()["nine"].values()))
    moves, sides = " ".join([*trap.moves, trap.blunder]), ("white", "black")
    victim, other = sides[len(trap.moves) % 2], sides[1 - len(trap.moves) % 2]
    found = explore(player, moves, victim)
    assert (found["can_save"], found["slip"]) == (False, trap.blunder)
    assert code(save(player, moves, victim)) == "losing-line"
    ok(save(player, moves, other))
    with monkeypatch.context() as without_tables:
        without_tables.setenv("MERELS_SHIPPED_TABLES", "none")
        line = ok(save(player, moves, victim))
    *_, last = ok(player.get(f"{LINES}/{line['id']}"))["steps"]
    assert last["task"] == "mend" and last["accept"] and trap.blunder not in last["accept"]


def test_a_transfer_leaves_one_line_and_adds_up_its_tries(site):
    phone, laptop = site.visitor(), site.visitor()
    for player in (phone, laptop):
        address = f"{LINES}/{ok(save(player, 'd2 d6 f4'))['id']}"
        ok(player.post(f"{address}/tries", json={"clean": True}))
    ok(
        phone.post(
            "/api/v1/me/claim", json={"code": ok(laptop.post("/api/v1/me/transfer"))["code"]}
        )
    )
    assert len(ok(phone.get(LINES))["lines"]) == 1
    tally = ok(phone.post(f"{address}/tries", json={"clean": False}))
    assert tally == {"tries": 3, "clean": 2, "streak": 0}
    ok(phone.delete(address))
    assert ok(phone.get("/api/v1/me/export"))["documents"] == []


def test_bad_lines_and_drills_are_refused_with_their_cause(site, monkeypatch):
    player, drill = site.visitor(), f"/api/page/endings/nine/{next(iter(endings()['nine']))}"
    assert code(save(player, "d2 d2")) == "occupied"
    assert code(save(player, "d2", "black")) == "bad-request"
    assert code(save(player, "d2", name="x" * 61)) == "bad-request"
    assert code(save(player, "d2", name="a\0")) == "bad-request"
    assert code(player.get("/api/page/lines/three")) == "not-found"
    assert code(player.post(f"{LINES}/x-avoid/tries", json={"clean": True})) == "not-found"
    assert code(player.post(drill, json={"number": -1})) == "bad-request"
    monkeypatch.setattr(practice, "MOST_LINES", 1)
    ok(save(player, "d2"))
    assert code(save(player, "a1")) == "too-many-lines"
    monkeypatch.setenv("MERELS_SHIPPED_TABLES", "none")
    assert code(player.post(drill, json={"number": 0})) == "unsolved-ending"


@pytest.mark.parametrize("variant", ["nine", "liuziqi"])
def test_no_help_is_given_in_the_position_of_a_running_game(site, variant):
    trap, ending = next(iter(traps()[variant].values())), next(iter(endings()[variant].values()))
    game, white, black = site.pair(variant=variant)
    for ply, move in enumerate(trap.moves):
        ok((white, black)[ply % 2].move(game, move))
    assert explore(white, " ".join(trap.moves), variant=variant)["code"] == "fair-play"
    beyond = replay(variant, [*trap.moves, trap.blunder])
    beyond.push(beyond.legal_moves()[0])
    found = explore(white, " ".join(map(str, beyond.moves)), beyond.turn, variant)
    assert found["slip"] is None
    assert code(white.get(f"/api/page/lines/{variant}")) == "fair-play"
    assert code(white.get(f"/api/page/lines/{variant}/{trap.id}-avoid")) == "fair-play"
    drill = f"/api/page/endings/{variant}/{ending.name}"
    assert ok(white.post(drill, json={"number": 0}))["state"] == "playing"
    _, white, _ = site.pair(variant=variant, position=ending.positions[0])
    assert code(white.post(drill, json={"number": 0})) == "fair-play"
