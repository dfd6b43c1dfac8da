"""Games on their way between a server, a browser and a blog: by link and by backup."""

import json
import random
import re

from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    assert_accessible,
    assert_no_sideways_scroll,
    pieces,
    play,
    press,
    start,
    written_moves,
)
from tests.browser.test_links import MOVES, assert_shows_the_marked_piece, link_to
from tests.site.hosting import PATH

PGN = '[White "<b>Ada</b>"]\n[Black "李"]\n\n1. d2 {<i>usual</i>} d6 (1... f4 {弱}) 2. f4 0-1'


def import_game(page):
    page.locator("textarea").fill(PGN)
    press(page, "Import")
    page.get_by_role("main").get_by_role("link", name="Open").click()


def assert_shows_the_game(view):
    expect(view.get_by_role("heading", level=1)).to_have_text("<b>Ada</b> – 李")
    expect(view.locator(".notation .remark")).to_have_text(["<i>usual</i>", "弱"])
    view.locator(".variation button").click()
    assert (pieces(view, "white"), pieces(view, "black")) == (("d2",), ("f4",))
    view.get_by_role("button", name="To the last move").click()
    view.get_by_role("button", name="To the start").click()
    assert pieces(view, "white") == ()


def test_a_link_holds_a_whole_game_and_opens_on_a_server_and_in_a_frame(
    page, visitor, server, host
):
    page.goto("#/import")
    import_game(page)
    press(page, "Share this game")
    expect(page.get_by_role("dialog")).to_be_visible()
    link, code = (
        field.input_value() for field in page.get_by_role("dialog").get_by_role("textbox").all()
    )
    assert_accessible(page)
    assert link.startswith(host.url) and len(link) < 600

    friend = visitor(**PHONE)
    friend.goto(f"{link.replace(host.url, f'{server.url}/')}).")
    assert_shows_the_game(friend)
    assert_accessible(friend)
    assert_no_sideways_scroll(friend)
    press(friend, "Analysis")
    expect(friend.locator(".analysis .remark")).to_have_text(["<i>usual</i>", "弱"])
    friend.go_back()
    press(friend, "Add to my games")
    expect(friend.locator(".entry")).to_contain_text(["Black wins"])
    friend.goto(link[:-9].replace(host.url, f"{server.url}/"))
    expect(friend.get_by_role("main")).to_contain_text("It may have been cut short")

    reader = visitor(service_workers="block")
    (host.folder.parent / "blog.html").write_text(f'<link rel="icon" href="data:,">{code}')
    host.sent.clear()
    reader.goto(f"{host.url}../blog.html")
    assert_shows_the_game(reader.frame_locator("iframe"))
    assert [name for name in host.sent if "/python/" in name] == []


def test_a_frame_whose_link_has_no_positions_asks_python_for_them(page, host):
    packed = link_to({"variant": "chengsan", "moves": MOVES}).rpartition("/")[2]
    page.goto(f"{host.url}embed.html#{packed}")
    assert_shows_the_marked_piece(page)


def test_a_backup_goes_from_a_server_to_a_browser_and_back_without_doubling(
    page, visitor, tmp_path
):
    def save(source, name):
        with source.expect_download() as saved:
            press(source, "Save a backup")
        saved.value.save_as(tmp_path / name)
        return tmp_path / name

    def restore(target, file, words):
        target.locator("input[type=file]").set_input_files(file)
        expect(target.get_by_role("main").get_by_role("status")).to_contain_text(re.compile(words))

    at_server = visitor()
    at_server.goto("/import")
    import_game(at_server)
    start(at_server, clock=600)
    play(at_server, "a1 g7")
    at_server.goto("/backup")
    first = save(at_server, "server.json")

    page.goto("#/backup")
    restore(page, first, "restored.Games: 2")
    assert_accessible(page)
    restore(page, first, "nothing to add.Already here: 2$")
    page.get_by_role("link", name="My games").first.click()
    page.get_by_role("link", name="Resume").click()
    play(page, "d1")
    page.evaluate("location.hash = '/backup'")
    restore(at_server, save(page, "browser.json"), "restored.Games: 1Already here: 1")
    at_server.goto("/games")
    expect(at_server.locator(".entry")).to_have_count(2)
    at_server.get_by_role("link", name="Resume").click()
    expect(written_moves(at_server)).to_have_text(["a1", "g7", "d1"])

    press(page, "Delete everything")
    press(page, "Delete")
    expect(page.locator(".toast")).to_be_visible()
    restore(page, first, "restored.Games: 2")


def test_a_restore_into_a_full_store_counts_only_what_outlasts_a_reload(page, host):
    rng, limit = (
        random.Random(1),
        {"origin": host.url.removesuffix(f"/{PATH}"), "quotaSize": 500_000},
    )
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", limit)
    bodies = [json.dumps({"record": {"comment": rng.randbytes(1500).hex()}}) for _ in range(400)]
    notes = [
        {"kind": "notes", "key": f"k{n}", "updated": 0, "body": b} for n, b in enumerate(bodies)
    ]
    backup = json.dumps({"format": 1, "games": [], "documents": notes}).encode()
    page.goto("#/backup")
    file = {"name": "merels.json", "mimeType": "application/json", "buffer": backup}
    page.locator("input[type=file]").set_input_files(file)
    report = page.get_by_role("main").get_by_role("status")
    expect(report).to_contain_text("restored only in part")
    expect(report.locator(".left-out li").last).to_have_text(re.compile(r"k\d+.*storage is full"))
    counted = int(re.search(r"records: (\d+)", report.inner_text())[1])
    page.reload()
    with page.expect_download() as saved:
        press(page, "Save a backup")
    assert len(json.loads(saved.value.path().read_bytes())["documents"]) == counted
