"""What a player can do while Python, a file or the engine is still on its way."""

import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    assert_accessible,
    board,
    play,
    point,
    press,
    status,
    written_moves,
)
from tests.server.harness import eventually


class Held:
    """Keeps the files whose addresses fit a pattern from arriving."""

    def __init__(self, page, pattern):
        self._page, self._routes = page, []
        page.context.route(pattern, self._take)

    def _take(self, route):
        route.continue_() if self._routes is None else self._routes.append(route)

    def release(self):
        while not self._routes:
            self._page.wait_for_timeout(50)
        routes, self._routes = self._routes, None
        for route in routes:
            route.continue_()


def last_view(page):
    return json.loads(page.evaluate("localStorage['merels.lastViews']"))["games"][0]


def test_a_game_is_begun_and_taken_up_again_before_python_is_there(visitor, host):
    page = visitor(base_url=host.url, service_workers="block", **PHONE)
    python = Held(page, "**/memory.bin")
    host.sent.clear()
    page.goto("#/rules/nine")
    expect(page.locator(".diagram").first).to_be_visible()
    page.evaluate("location.hash = ''")
    expect(page.get_by_role("radio", name="Online")).to_have_count(0)
    assert_accessible(page)
    press(page, "Play")
    point(page, "d2").click()
    expect(point(page, "d2")).to_have_attribute("data-piece", "white")
    expect(page.get_by_role("progressbar", name="Getting the game ready…")).to_be_visible()
    assert last_view(page)["clock"]["running"] is None
    own = [(host.folder / name).read_bytes() for name in set(host.sent) if "/python/" not in name]
    assert sum(min(len(file), len(gzip.compress(file))) for file in own) < 350_000
    place = board(page).bounding_box()
    python.release()
    expect(written_moves(page)).to_have_count(2)
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert board(page).bounding_box() == place

    python = Held(page, "**/memory.bin")
    page.goto("")
    page.get_by_role("link", name="Resume").click()
    expect(written_moves(page)).to_have_count(2)
    free = page.locator("[data-point][data-piece=none]").first.get_attribute("data-point")
    point(page, free).click()
    expect(point(page, free)).to_have_attribute("data-piece", "white")
    python.release()
    expect(written_moves(page)).to_have_count(4)


def test_a_first_move_outlives_a_reload_before_python_is_there(page):
    page.context.route("**/memory.bin", lambda route: None)
    page.goto("?variant=liuziqi&opponent=human&clock=0")
    point(page, "b1").click()
    point(page, "b2").click()
    expect(point(page, "b2")).to_have_attribute("data-piece", "white")
    page.context.unroute("**/memory.bin")
    page.reload()
    expect(written_moves(page)).to_have_count(1)


def test_the_first_view_is_the_one_that_python_gives(page):
    python = Held(page, "**/memory.bin")
    page.goto("?variant=twelve&opponent=easy&clock=0&colour=white")
    expect(board(page)).to_be_visible()
    early = last_view(page)
    python.release()
    eventually(lambda: last_view(page)["updated"] != early["updated"])
    dates = {"created": 0, "updated": 0}
    assert early | dates == last_view(page) | dates


@pytest.mark.parametrize("wish", ["opponent=nobody", "clock=999999999", "flying=perhaps"])
def test_a_game_that_python_would_refuse_is_not_begun(page, wish):
    Held(page, "**/memory.bin")
    page.goto(f"?variant=nine&{wish}")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(board(page)).to_have_count(0)


def test_the_game_goes_on_while_the_engine_waits_for_a_file_or_thinks(page, host):
    """The search is made endless, so a take-back can only have cut it short."""
    script = next(host.folder.glob("*/offline/searchWorker.js")).read_text("utf-8")
    endless = "performance.now = () => 0;" + script
    page.context.route("**/searchWorker.js", lambda route: route.fulfill(body=endless))
    network = Held(page, re.compile("nine.npz"))
    page.goto("?variant=nine&opponent=hard&clock=0")
    for waiting in (True, False):
        play(page, "d2")
        expect(written_moves(page)).to_have_count(1)
        if waiting:
            expect(page.get_by_role("progressbar", name="Downloading")).to_be_visible()
        else:
            network.release()
            expect(page.get_by_role("progressbar")).to_be_hidden()
        press(page, "Take back")
        expect(written_moves(page)).to_have_count(0)
        expect(status(page)).to_contain_text("Your turn")


def test_the_page_starts_the_workers_that_search_and_they_are_used_again(page, host):
    """Python's worker is kept from starting any, since that can freeze it in Firefox."""
    script = next(host.folder.glob("*/offline/worker.js")).read_text("utf-8")
    barred = {"body": "delete globalThis.Worker;" + script, "content_type": "text/javascript"}
    page.context.route("**/offline/worker.js", lambda route: route.fulfill(**barred))
    started = []
    page.on("worker", lambda worker: started.append(worker.url.partition(":")[0]))
    page.goto("?variant=nine&opponent=level2&clock=0")
    for _ in range(4):
        play(page, "d2")
        expect(written_moves(page)).to_have_count(2)
        press(page, "Take back")
        expect(written_moves(page)).to_have_count(0)
    # The first reply may come beside the search that warms the engine up.
    assert 1 <= started.count("blob") <= 2
