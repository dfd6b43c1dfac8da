"""A backup is added to what a visitor has, and nothing is doubled or lost."""

import json
from itertools import count
from pathlib import Path

import pytest

from merels import Board
from merels._app.data.notes import Notes
from merels._app.files import restore_backup
from merels._app.refusals import refuse
from merels._server.players.store import ServerStore
from merels._study.endings import endings
from tests.server.harness import code, moves_of, ok

EXPORT, RESTORE = "/api/v1/me/export", "/api/v1/me/restore"
NOTHING = {"games": 0, "documents": 0, "progress": 0, "known": 0, "left_out": 0, "problems": []}


def restore(visitor, backup):
    """What was counted."""
    report = ok(visitor.post(RESTORE, json=backup))
    assert len(report.pop("problems")) == report["left_out"]
    return {name: n for name, n in report.items() if n}


def problems(visitor, games=(), documents=()):
    backup = {"format": 1, "games": games, "documents": documents}
    found = ok(visitor.post(RESTORE, json=backup))["problems"]
    return [(one["table"], one["number"], one["code"]) for one in found]


def document(kind, key, updated=1, **body):
    return {"kind": kind, "key": key, "updated": updated, "body": json.dumps(body)}


def played(visitor, moves, **wish):
    game = visitor.create(**{"clock": None} | wish)
    for move in moves.split():
        ok(visitor.move(game, move))
    return game


def lines(visitor):
    return sorted(" ".join(moves_of(visitor.game(game))) for game in visitor.games())


def note(visitor, key, *moves):
    edit = {"base": {"moves": []}, "record": {"moves": moves}}
    ok(visitor.put(f"/api/page/notes/{key}", json=edit))


def test_everything_arrives_once(each_site):
    ada, bo = each_site.visitor(), each_site.visitor()
    timed = played(ada, "d2 d6", clock={"total_seconds": 300, "increment_seconds": 2})
    ok(ada.do(timed, "pause"))
    ok(ada.do(played(ada, "", variant="liuziqi", opponent="level3"), "resign"))
    ok(ada.post("/api/page/records/import", content="1. a1 {corner} (1. d2) g7 1-0"))
    note(ada, timed, {"move": "d2", "comment": "mine"})
    done = {"variant": "nine", "kind": "puzzle", "state": "solved"}
    puzzle = ok(ada.get("/api/page/puzzles/nine"))["daily"]["id"]
    ok(ada.post("/api/page/progress", json=done | {"item": puzzle}))
    backup = ok(ada.get(EXPORT))

    assert restore(bo, backup) == {"games": 3, "documents": 1, "progress": 1}
    assert bo.get("/api/page/records/export").text == ada.get("/api/page/records/export").text
    shown = ("variant", "result", "you", "players", "clock", "status", "created", "updated")
    for theirs, ours in zip(*(ok(v.get("/api/v1/games"))["games"] for v in (ada, bo)), strict=True):
        assert [ours[name] for name in shown] == [theirs[name] for name in shown]
    copy = next(game for game in bo.games() if game.startswith(timed))
    assert ok(bo.get(f"/api/page/notes/{copy}"))["record"]["moves"][0]["comment"] == "mine"
    for visitor, file in ((bo, backup), (ada, backup), (ada, ok(bo.get(EXPORT)))):
        assert restore(visitor, file) == {"known": 5}


def test_a_game_catches_up_with_its_copy_and_one_that_went_another_way_is_kept_beside_it(site):
    ada, bo = site.visitor(), site.visitor()
    game = played(ada, "d2")
    early = ok(ada.get(EXPORT))
    restore(bo, early)
    ok(ada.move(game, "d6"))
    assert restore(bo, ok(ada.get(EXPORT))) == {"games": 1}
    assert restore(bo, early) == {"known": 1}
    assert lines(bo) == ["d2 d6"]
    ok(ada.move(game, "f4"))
    ok(bo.move(bo.games()[0], "b4"))
    assert [restore(bo, ok(ada.get(EXPORT))) for _ in range(2)] == [{"games": 1}, {"known": 1}]
    assert lines(bo) == ["d2 d6 b4", "d2 d6 f4"]


def test_a_game_that_was_touched_here_later_still_gets_the_moves_and_result_of_its_copy(site):
    ada, bo = site.visitor(), site.visitor()
    game = played(ada, "d2", clock={"move_seconds": 600})
    ok(ada.do(game, "pause"))
    restore(bo, ok(ada.get(EXPORT)))
    [copy] = bo.games()
    ok(bo.move(copy, "d6"))
    ok(bo.do(copy, "resign"))
    ok(ada.do(game, "resume"))
    assert restore(ada, ok(bo.get(EXPORT))) == {"games": 1}
    assert (lines(ada), ada.game(game)["result"]) == (["d2 d6"], bo.game(copy)["result"])


def test_a_file_that_was_imported_in_both_places_is_not_doubled(each_site):
    ada, bo = each_site.visitor(), each_site.visitor()
    for visitor in (ada, bo):
        file = "1. a1 g7 1-0\n\n1. a1 g7 1-0\n\n1. d2 d6 *"
        *_, unfinished = ok(visitor.post("/api/page/records/import", content=file))["games"]
    ok(bo.move(unfinished, "f4"))
    note(bo, unfinished, {"move": "d2", "comment": "Bo's"})
    assert restore(ada, ok(bo.get(EXPORT))) == {"games": 1, "documents": 1, "known": 2}
    assert lines(ada) == lines(bo) == ["a1 g7", "a1 g7", "d2 d6 f4"]
    assert "Bo's" in ada.get("/api/page/records/export").text
    assert restore(bo, ok(ada.get(EXPORT))) == {"known": 4}


def test_tries_in_both_places_add_up(site):
    ada, bo = site.visitor(), site.visitor()
    tries = f"/api/page/endings/nine/{next(iter(endings()['nine']))}/tries"
    for player in [ada] * 10 + [bo]:
        ok(player.post(tries, json={"clean": player is ada}))
    backup = ok(bo.get(EXPORT))
    assert [restore(ada, backup) for _ in range(2)] == [{"documents": 1}, {"known": 1}]
    assert ok(ada.post(tries, json={"clean": True})) == {"tries": 12, "clean": 11, "streak": 1}


def test_what_is_no_value_of_its_kind_is_named_and_breaks_no_page(site):
    ada, bo = site.visitor(), site.visitor()
    ok(ada.do(played(ada, "d2 d6", opponent="human"), "resign"))
    games = ok(ada.get(EXPORT))["games"]
    junk = {"stamp": 1, "faults": [], "drills": [["a", "junk", "d2", "win", "d6"]], "solved": True}
    documents = [
        document("tally", "nine-x", format=1),
        document("line", "x", format=1),
        document("drill", "x", format=1),
        document("made-up", "x"),
        document("notes", "seconds", 1_700_000_000, record={"moves": []}),
        document("notes", "long", record={"moves": [], "comment": "x" * 3_000_000}),
        document("findings", games[0]["id"], **junk),
    ]
    found = problems(bo, games, documents)
    assert [one[:2] for one in found] == [("documents", number) for number in range(1, 8)]
    assert [one[2] for one in found[:6]] == ["damaged-entry"] * 5 + ["too-large"]
    assert ok(bo.get(EXPORT))["documents"] == []
    for page in ("endings", "lines", "mistakes", "progress"):
        ok(bo.get(f"/api/page/{page}/nine"))


def test_what_is_past_a_limit_is_left_out_and_named(site, monkeypatch):
    ada, bo = site.visitor(), site.visitor()
    played(ada, "d2"), played(ada, "a1")
    monkeypatch.setattr(restore_backup, "MOST_GAMES", 1)
    assert problems(bo, ok(ada.get(EXPORT))["games"]) == [("games", 2, "games-full")]
    monkeypatch.setattr(Notes, "ROOM", 1500)
    notes = [document("notes", key, record={"moves": [], "comment": "x" * 700}) for key in "ab"]
    assert problems(bo, documents=notes) == [("documents", 2, "notes-full")]
    line = {"variant": "nine", "id": "", "name": "", "colour": "white", "position": ""}
    points = Board().points[2:]
    moves = [["a1", "a4", third, fourth] for third in points[:8] for fourth in points[8:]]
    found = problems(bo, documents=[document("line", "", **line, moves=one) for one in moves])
    assert {one[2] for one in found} == {"too-many-lines"}
    assert len(ok(bo.get("/api/page/lines/nine"))["lines"]) == 100


def test_a_backup_of_any_size_that_the_owner_saved_is_restored(site):
    notes = [document("notes", f"k{n}", record={"comment": "x" * 900_000}) for n in range(38)]
    owner = site.visitor(host=True)
    assert problems(owner, documents=notes) == []
    backup = owner.get(EXPORT).content
    assert len(backup) > 34_000_000
    assert ok(site.visitor(host=True).post(RESTORE, content=backup))["documents"] == 38


def test_the_page_hears_how_far_a_restore_has_got(site):
    notes = [document("notes", f"k{n}", record={"moves": []}) for n in range(100)]
    backup = {"format": 1, "games": [], "documents": notes}
    answer = site.visitor().post("/api/page/restore", json=backup)
    *steps, last = map(json.loads, answer.text.splitlines())
    assert (steps, last["restored"]["documents"]) == ([{"progress": 0.5}, {"progress": 1}], 100)


def test_notes_made_in_both_places_are_joined(site):
    ada, bo = site.visitor(), site.visitor()
    note(ada, "line", {"move": "d2", "comment": "one", "variations": [["a1"]]}, "d6", "f4")
    note(bo, "line", {"move": "a1", "variations": [[{"move": "d2", "comment": "two"}, "b4"]]}, "g7")
    backup = ok(ada.get(EXPORT))
    assert [restore(bo, backup) for _ in range(2)] == [{"documents": 1}, {"known": 1}]
    text = " ".join(bo.get("/api/page/records/export").text.split("\n\n")[1].split())
    assert text == "1. a1 (1. d2 {one ‖ two} 1... b4 (1... d6 2. f4)) 1... g7 *"


def test_both_players_restore_a_finished_online_game_but_not_a_running_one(site):
    ada, bo = site.visitor(), site.visitor()
    finished, running = (ada.create(opponent="online") for _ in range(2))
    for game in (finished, running):
        ok(bo.join(game))
    ok(bo.do(finished, "resign"))
    for player in (ada, bo):
        backup, newcomer = ok(player.get(EXPORT)), site.visitor()
        assert restore(player, backup) == {"known": 2}
        assert restore(newcomer, backup) == {"games": 1, "left_out": 1}
        copy = newcomer.game(newcomer.games()[0])
        assert (copy["result"], copy["online"]) == (ada.game(finished)["result"], False)
    ok(bo.delete(f"/api/v1/games/{finished}"))
    assert restore(site.visitor(), ok(bo.get(EXPORT))) == {"left_out": 1}


def test_the_first_releases_export_is_restored(site):
    backup = json.loads(Path(__file__).with_name("export_format_1.json").read_bytes())
    ada = site.visitor()
    assert restore(ada, backup) == {"games": 3, "progress": 1}
    assert lines(ada) == sorted(" ".join(game["moves"]) for game in backup["games"])
    assert "{corner}" in ada.get("/api/page/records/export").text


@pytest.mark.parametrize(
    "damage",
    [
        {"moves": ["d2", "d2"]},
        {"moves": 7},
        {"variant": "chess"},
        {"id": "../x"},
        {"created": "soon"},
        {"result": {"winner": "red", "reason": "mill"}},
        {"clock": {"move_seconds": -1}},
        {"clock": {}},
        {"updated": 1_700_000_000},
        {"clock_readings": [None]},
        {"players": {colour: {"nickname": "", "level": "easy"} for colour in ("white", "black")}},
    ],
    ids=str,
)
def test_a_damaged_game_is_left_out_and_the_rest_arrives(site, damage):
    ada = site.visitor()
    played(ada, "d2", clock={"move_seconds": 600})
    played(ada, "a1", clock={"move_seconds": 600})
    backup = ok(ada.get(EXPORT))
    backup["games"][0] |= damage
    backup["documents"] = [{"kind": "notes", "key": "k", "updated": 1, "body": '{"record": 1}'}, {}]
    backup["progress"] = [{"variant": "nine", "kind": "puzzle", "item": "x", "state": "solved"}, {}]
    assert restore(site.visitor(), backup) == {"games": 1, "left_out": 5}


@pytest.mark.parametrize(
    ("file", "refusal"),
    [
        (b"", "bad-backup"),
        (b"1. d2 d6 *", "bad-backup"),
        (b'{"format": 1, "games": [{"id"', "bad-backup"),
        (b'{"format": 1, "games": [1]}', "bad-backup"),
        (b'{"version": 1, "games": []}', "bad-backup"),
        (b"[" * 100_000, "bad-backup"),
        (b'{"format": 2}', "newer-backup"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_no_backup_is_refused(site, file, refusal):
    assert code(site.visitor().post(RESTORE, content=file)) == refusal


def test_a_backup_that_an_editor_saved_as_utf_16_is_read(site):
    file = '{"format": 1, "games": []}'.encode("utf-16")
    assert ok(site.visitor().post(RESTORE, content=file)) == NOTHING


@pytest.mark.parametrize("fault", ["load_games", "write", "documents"])
def test_a_restore_whose_store_fails_halfway_says_what_arrived(site, monkeypatch, fault):
    ada, bo = site.visitor(), site.visitor()
    games = [played(ada, move) for move in ("d2", "a1", "b2")]
    restore(bo, {"format": 1, "games": ok(ada.get(EXPORT))["games"][1:2]})
    ok(ada.move(games[1], "g7"))
    for game in games:
        note(ada, game, {"move": "d6", "comment": "or this"})
    backup, working, calls = ok(ada.get(EXPORT)), getattr(ServerStore, fault), count()

    async def fail_once(*arguments, **options):
        if next(calls) == (fault != "load_games"):
            raise refuse("unavailable")
        return await working(*arguments, **options)

    monkeypatch.setattr(restore_backup, "_A_STEP", 1)
    monkeypatch.setattr(ServerStore, fault, fail_once)
    first = ok(bo.post(RESTORE, json=backup))
    assert {one["code"] for one in first["problems"]} == {"unavailable"}
    assert first["documents"] == len(ok(bo.get("/api/page/notes"))["notes"])
    again = ok(bo.post(RESTORE, json=backup))
    assert [first[name] + again[name] for name in ("games", "documents")] == [3, 3]
    assert (again["known"], lines(bo)) == (6 - first["left_out"], lines(ada))
