"""Games that the host's files or a visitor define, in a server's lists and backups."""

import pytest

from tests.rules.test_variant_files import FIVE, write
from tests.server.harness import code, moves_of, ok, running

OWN = "/api/page/variants"


@pytest.fixture
def site(tmp_path):
    with running(tmp_path) as site:
        yield site


def names(visitor, path=OWN):
    return [variant["name"] for variant in ok(visitor.get(path))["variants"]]


def test_a_game_outlives_its_file_and_its_backup_opens_elsewhere(site, home):
    file, ada, bo = write(home, "five", FIVE), site.visitor(), site.visitor()
    assert names(ada, "/api/v1/variants")[-1] == "five"
    game = ada.create(variant="five", clock=None)
    ok(ada.move(game, "e5"))
    file.write_text('board = "three"\npieces = 3')
    assert moves_of(ok(ada.move(game, "d4"))) == ["e5", "d4"]
    file.unlink()
    ok(bo.post("/api/v1/me/restore", content=ada.get("/api/v1/me/export").content))
    for visitor in (ada, bo):
        [listed] = ok(visitor.get("/api/v1/games"))["games"]
        assert (listed["own"]["title"], len(listed["own"]["points"])) == ("Five Men's Morris", 16)


def test_only_the_host_hears_of_a_bad_file(site, home):
    write(home, "bad", "pieces = 5")
    [fault] = ok(site.visitor(host=True).get(OWN))["faults"]
    assert fault["details"] == {"file": "bad.toml", "cause": "give either lines or board"}
    assert ok(site.visitor().get(OWN))["faults"] == []


def test_a_visitors_games_are_theirs_alone_and_in_their_backup(site):
    ada, bo = site.visitor(), site.visitor()
    ok(ada.post(f"{OWN}/file?name=Five.toml", content=FIVE))
    design = {"title": "Nine", "board": "six", "pieces": 4}
    for one in (design, design, design | {"pieces": 5}):
        ok(ada.post(OWN, json=one))
    assert (names(ada), names(bo)) == (["five", "nine-2", "nine-3"], [])
    assert ok(ada.get("/api/page/progress/five"))["rated_games"] == 0
    assert code(ada.post(f"{OWN}/file?name=nine.toml", content=FIVE)) == "bad-variant-file"
    assert code(ada.post(OWN, json=design | {"pieces": 9})) == "bad-board"
    ada.delete(f"{OWN}/nine-3")
    ok(bo.post("/api/v1/me/restore", content=ada.get("/api/v1/me/export").content))
    assert names(bo) == ["five", "nine-2"]


def test_a_visitors_game_starts_no_solve(site):
    ada = site.visitor()
    made = ok(ada.post(OWN, json={"title": "四", "board": "three", "pieces": 4}))
    choice = {"variant": made["name"], "rules": {"definition": made["definition"]}}
    status = ok(ada.post("/api/page/tables", json=choice))
    assert (status["small"], status["running"], status["built"]) == (False, False, False)


def test_export_all_holds_the_analyses_of_a_game_of_ones_own(site):
    browser = site.visitor()
    design = {"title": "Five", "board": "nine", "pieces": 5}
    made = ok(browser.post("/api/page/variants", json=design))
    rules = {"definition": made["definition"]}
    sheet = {"variant": made["name"], "rules": rules, "moves": ["d2"], "comment": "mine"}
    ok(browser.put("/api/page/notes/own", json={"base": sheet, "record": sheet}))
    assert "mine" in browser.get("/api/page/records/export").text
