"""What a phone does to a page: a first visit, sleep, and storage that is full or forbidden."""

import gzip
import json
import random
import re

from playwright.sync_api import expect

from tests.browser.conftest import launch_options
from tests.browser.driver import PHONE, assert_accessible, board, play, press, status, written_moves
from tests.site.hosting import PATH

NEW_GAME = "?variant=nine&opponent=easy&clock=600"


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_the_home_page_needs_no_python_and_the_first_move_under_8_megabytes(visitor, host):
    page = visitor(base_url=host.url, service_workers="block", **PHONE)
    held = []
    page.context.route("**/memory.bin", lambda route: held.append(route))
    host.sent.clear()
    page.goto("")
    expect(page.get_by_role("radio", name="Two players")).to_be_visible()
    expect(page.get_by_role("radio", name="Online")).to_have_count(0)
    expect(page.locator("#header a[href*=lobby]")).to_have_count(0)
    assert_accessible(page)
    press(page, "Play")
    expect(page.get_by_role("progressbar", name="Getting the game ready…")).to_be_visible()
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    play(page, "d2")
    expect(written_moves(page)).to_have_count(2)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    sent = [(host.folder / name).read_bytes() for name in set(host.sent)]
    assert sum(min(len(file), len(gzip.compress(file, 1))) for file in sent) < 8_000_000
    assert sum(f.stat().st_size for f in host.folder.rglob("*") if f.is_file()) < 30_000_000


def test_a_deep_address_opens_on_a_first_visit_and_a_servers_page_says_what_it_needs(page, host):
    page.goto("#/puzzles/liuziqi?lang=ja")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    expect(page.locator("main .tabs [aria-current]")).to_contain_text("六子棋")
    page.goto("?lang=en")
    page.evaluate("location.hash = '/lobby'")
    expect(page.get_by_role("main")).to_contain_text("This needs a Merels server.")
    notices = next(host.folder.glob("*/licences.txt")).read_text("utf-8")
    assert (
        "Mozilla Public License Version 2.0" in notices and "PYTHON SOFTWARE FOUNDATION" in notices
    )


def test_a_failed_download_is_named_and_the_next_tap_tries_again(visitor, host):
    page = visitor(base_url=host.url, service_workers="block", tolerate=["ERR_FAILED"])
    page.context.route("**/runtime.bin", lambda route: route.abort())
    page.goto("")
    press(page, "Play")
    expect(page.locator(".toast")).to_contain_text("not on this device yet")
    page.context.unroute("**/runtime.bin")
    press(page, "Play")
    expect(board(page)).to_be_visible()


def test_a_hidden_page_pauses_its_game_unless_another_tab_shows_it(page):
    page.goto(NEW_GAME)
    play(page, "d2")
    expect(written_moves(page)).to_have_count(2)
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(written_moves(tab)).to_have_count(2)
    set_hidden(page, True)
    play(tab, next(p for p in ("f4", "b4") if p not in written_moves(tab).all_text_contents()))
    expect(written_moves(page)).to_have_count(4)
    expect(status(page)).to_contain_text("Your turn")
    set_hidden(tab, True)
    expect(status(page)).to_contain_text("Paused")


def test_full_storage_is_named_and_play_goes_on(page, host):
    limit = {"origin": host.url.removesuffix(f"/{PATH}"), "quotaSize": 200_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", limit)
    page.goto(NEW_GAME)
    play(page, "d2")
    expect(written_moves(page)).to_have_count(2)
    expect(page.locator(".unsaved")).to_be_empty()
    page.evaluate("location.hash = '/import'")
    long_game = f"1. d2 {{{random.Random(1).randbytes(300_000).hex(' ', 8)}}} d6 *".encode()
    file = {"name": "long.pgn", "mimeType": "text/plain", "buffer": long_game}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".unsaved")).to_contain_text("storage is full")
    page.evaluate("location.hash = '/games'")
    expect(page.locator(".entry")).to_have_count(2)
    page.get_by_role("link", name="Save a backup").click()
    with page.expect_download() as saved:
        press(page, "Save a backup")
    assert len(json.loads(saved.value.path().read_bytes())["games"]) == 2


def test_forbidden_storage_is_named_and_play_goes_on(browser, host, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(blocked))
    options = launch_options() | {"locale": "en-GB"}
    with browser.browser_type.launch_persistent_context(tmp_path, **options) as context:
        page = context.pages[0]
        page.goto(host.url + NEW_GAME)
        play(page, "d2")
        expect(written_moves(page)).to_have_count(2)
        expect(page.locator(".unsaved")).to_contain_text("does not let Merels store")
        expect(page.locator("html")).to_have_attribute(
            "data-offline", re.compile("failed|impossible")
        )
