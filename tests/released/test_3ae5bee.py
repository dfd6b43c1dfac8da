"""What release 3ae5bee stored opens whole. It wrote every file in the folder of its name.

One player did the same on a server and in a browser. On the server they also played a tournament,
and a transfer from their phone left second copies of their line, tallies and notes.
"""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from merels import records
from tests.browser.conftest import (  # noqa: F401
    browser,
    bundled,
    edition,
    server,
    site_host,
    visitor,
)
from tests.browser.driver import press
from tests.released.test_released import holds
from tests.server.harness import ok, running
from tests.site.hosting import PATH

HERE = Path(__file__).with_name("3ae5bee")
ANSWERS = json.loads((HERE / "answers.json").read_bytes())
_FILL_SCHEMA_1 = """(tables) => new Promise((resolve) => {
  const request = indexedDB.open("merels", 1);
  request.onupgradeneeded = () => {
    for (const name of ["games", "imports", "progress", "documents", "beats"]) {
      const table = request.result.createObjectStore(name, { keyPath: "key" });
      table.createIndex("order", "order");
      for (const row of tables[name] ?? []) table.put(row);
    }
  };
  request.onsuccess = () => resolve(request.result.close());
})"""


def assert_whole(player, devices):
    def get(path):
        return ok(player.get(f"/api/page/{path}"))

    found = records.loads(file := player.get("/api/page/records/export").text)
    assert ok(player.post("/api/page/records/import", content=file))["games"] == []
    texts = {" ".join(records.dumps(one).split("\n\n")[1].split()) for one in found}
    assert "1. d2 {first [%clk 0:00:58]} 1... d6 (1... f4 $2 {worse}) 2. f4 {last} 1-0" in texts
    assert any("{corner" in text and "({or} 1... d1 $5)" in text for text in texts)
    assert {f"1. b2 $1 {{{said}}} (1. a1) *" for said in ["中央", "phone"][:devices]} <= texts
    tally = {"tries": 3 * devices, "clean": 2 * devices, "streak": 2}
    [line] = get("lines/nine")["lines"]
    assert (line["name"], line["moves"], line["tally"]) == ("十字", ["d2", "d6", "f4"], tally)
    assert tally in [ending["tally"] for ending in get("endings/nine")["endings"]]
    assert [one["name"] for one in get("course/nine")["lessons"] if one["state"]] == ["mill"]
    trained = get("progress/liuziqi")
    assert (trained["people"]["lost"], trained["unreviewed"]) == (1, 0)
    assert trained["drills"]["total"] == 1
    saved = ok(player.get("/api/v1/me/export"))
    assert [row["kind"] for row in saved["documents"]].count("drill") == 1
    assert len(ok(player.get("/api/v1/games?result=lost&variant=liuziqi"))["games"]) == 1


def test_its_database_opens_whole_and_holds_all_of_its_backup(tmp_path):
    shutil.copy(HERE / "games.sqlite3", tmp_path)
    with running(tmp_path) as site:
        ada = site.visitor()
        ada.cookies.set(site.services.cookie, ANSWERS["cookie"])
        assert holds(ok(ada.get("/api/v1/games")), ANSWERS["games"])
        assert_whole(ada, devices=2)
        tournament = ok(ada.get(f"/api/v1/tournaments/{ANSWERS['tournament']}"))
        assert [one["points"] for one in tournament["standings"]] == [1, 0]
        report = ok(ada.post("/api/v1/me/restore", content=(HERE / "backup.json").read_bytes()))
        assert [name for name, count in report.items() if count] == ["known"]


def test_its_backup_is_restored_whole(tmp_path):
    with running(tmp_path) as site:
        ada = site.visitor()
        report = ok(ada.post("/api/v1/me/restore", content=(HERE / "backup.json").read_bytes()))
        assert (report["games"], report["problems"]) == (4, [])
        assert_whole(ada, devices=2)


@pytest.mark.parametrize("edition", ["site"], indirect=True)
def test_what_it_kept_in_a_browser_and_its_link_open_whole(visitor, tmp_path):  # noqa: F811
    page = visitor()
    page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body=""))
    page.goto("/blank")
    page.evaluate(_FILL_SCHEMA_1, json.loads((HERE / "indexeddb.json").read_bytes()))
    page.goto(f"/{PATH}#/games?result=lost")
    expect(page.locator(".entry")).to_have_count(1)
    page.evaluate("location.hash = '/backup'")
    with page.expect_download() as saved:
        press(page, "Save a backup")
    with running(tmp_path) as site:
        ada = site.visitor()
        report = ok(ada.post("/api/v1/me/restore", content=saved.value.path().read_bytes()))
        assert (report["games"], report["problems"]) == (3, [])
        assert_whole(ada, devices=1)

    page.goto(f"/{PATH}{(HERE / 'link.txt').read_text().strip()}")
    expect(page.get_by_role("heading", level=1)).to_have_text("安 – Bob")
    expect(page.locator(".notation .remark")).to_have_text(["first", "worse", "last"])
