"""Every page fits, changes its language, and passes axe-core."""

import pytest
from playwright.sync_api import expect

from merels._server.http.page import WEB
from tests.browser.driver import (
    PHONE,
    Server,
    assert_accessible,
    assert_no_sideways_scroll,
    click,
    marked,
    start,
    status,
    written_moves,
)


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/settings",
        "/games",
        "/lobby",
        "/leaderboard",
        "/profile",
        "/transfer",
        "/rules/liuziqi",
    ],
)
def test_a_page_is_accessible_and_fits_a_phone(visitor, path):
    page = visitor(**PHONE)
    page.goto(path)
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    if path == "/":
        for fold in ("More games", "Options", "Rule options"):
            page.get_by_text(fold, exact=True).click()
    assert_no_sideways_scroll(page)
    assert_accessible(page)


def test_every_page_loads_module_by_module_as_a_server_sends_it(visitor, make_home):
    pages = [f"pages/{file.name}" for file in (WEB / "pages").glob("*.js")]
    load = """names => Promise.all(names.map(async (name) => {
        const { mount } = await import(new URL(name, document.querySelector("[type=module]").src));
        return typeof mount;
    }))"""
    with Server(make_home()) as server:
        page = visitor(base_url=server.url)
        start(page)
        assert set(page.evaluate(load, pages)) == {"function"}
        assert_accessible(page)
        page.close()


def test_board_clocks_hands_and_status_fit_every_screen(page):
    start(page, "twelve", clock=600, position="W:Wa1,d1:Bb2,d2:H10,10")
    click(page, "g1")
    for width, height in [(360, 640), (640, 360), (768, 1024), (1920, 1080), (1280, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        parts = page.locator("[data-turn], [role=timer], [data-hand], .status")
        expect(parts).to_have_count(6)
        for part in parts.all():
            expect(part).to_be_in_viewport(ratio=0.99)
        edge = page.locator("[data-turn]").bounding_box()["x"]
        for hand in page.locator("[data-hand]").all():
            box = hand.bounding_box()
            assert box["x"] + box["width"] <= edge
            assert hand.locator(".chip").count() == int(hand.text_content())
        assert_no_sideways_scroll(page)
        if width in (360, 1280):
            assert_accessible(page)


def test_the_language_is_the_browsers_and_changes_in_mid_move(visitor):
    page = visitor(locale="ko-KR")
    start(page, position="W:Wa1,d1:Bb2,d2:H7,7")
    click(page, "g1")
    expect(status(page)).to_contain_text("밀 완성!")
    for code, tag, words in [("zh", "zh-Hans", "成三！"), ("ja", "ja", "ミル完成！")]:
        page.locator("header select").select_option(code)
        expect(status(page)).to_contain_text(words)
        expect(page.locator("html")).to_have_attribute("lang", tag)
    assert marked(page, "removable") == {"b2", "d2"}
    click(page, "b2")
    expect(written_moves(page)).to_have_text(["g1×b2"])
    page.reload()
    expect(status(page)).to_contain_text("黒の番です")


def test_the_theme_is_the_systems_until_it_is_changed(visitor):
    page = visitor(color_scheme="dark")
    page.goto("/settings")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_role("radio", name="Light").check()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_the_page_asks_nothing_of_any_other_server(page, server):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    start(page)
    assert asked
    assert [url for url in asked if not url.startswith(server.url)] == []


def test_every_game_has_rules_whose_diagrams_can_be_played(page):
    page.goto("/rules")
    tabs = page.get_by_role("navigation", name="Games").get_by_role("link")
    expect(tabs).to_have_count(9)
    for tab in tabs.all():
        tab.click()
        expect(page.get_by_role("heading", level=1)).to_have_text(tab.text_content())
        diagrams = page.locator(".diagram").count()
        expect(page.locator(".ring.bad")).to_have_count(diagrams)
        page.locator(".diagram .button").evaluate_all("all => all.forEach(one => one.click())")
        expect(page.get_by_role("button", name="Again")).to_have_count(diagrams)


def test_a_diagram_is_played_on_its_board(page):
    page.goto("/rules/liuziqi?lang=zh")
    expect(page.get_by_role("main")).to_contain_text("四川叫六子冲")
    diagram = page.locator("[data-topic=insertion]")
    for name in ("b1", "b2"):
        diagram.locator(f"[data-at={name}]").click()
    expect(diagram.get_by_role("status")).to_have_text("吃掉 2 子。")
    expect(diagram.locator(".stone.black")).to_have_count(2)
