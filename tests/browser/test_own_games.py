"""A game of one's own on the page, and the turns that move no piece."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    assert_accessible,
    board,
    click,
    play,
    press,
    start,
    status,
    written_moves,
)
from tests.rules.test_variant_files import FIVE


@pytest.mark.both_hosts
def test_a_game_is_added_or_made_and_outlives_its_deletion(visitor):
    page = visitor(tolerate=["400"])
    page.goto("/")
    page.get_by_role("link", name="Your own games").click()
    files = {"bad.toml": "pieces = 5", "five.toml": FIVE}
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "", "buffer": text.encode()} for name, text in files.items()]
    )
    expect(page.locator(".variants [role=alert]")).to_contain_text("bad.toml")
    expect(page.get_by_role("heading", name="Five Men's Morris")).to_be_visible()
    page.get_by_label("Pieces for each side").select_option("4")
    page.get_by_label("Name of the game").fill("<i>Four</i>")
    assert_accessible(page)
    press(page, "Make the game")
    expect(page.get_by_role("radio", name="<i>Four</i>")).to_be_checked()
    page.locator("button.start").click()
    play(page, "d2")
    expect(written_moves(page)).to_have_count(2)
    press(page, "Resign")
    press(page, "Resign")
    expect(page.locator(".rating")).to_have_text("Only the games that come with Merels are rated.")

    page.get_by_role("link", name="Merels").click()
    page.get_by_role("link", name="Your own games").click()
    page.locator("li", has_text="Four").get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator(".variants li")).to_have_count(1)
    page.get_by_role("link", name="My games").click()
    page.locator(".entry", has_text="<i>Four</i>").get_by_role("link").first.click()
    expect(written_moves(page)).to_have_count(2)
    game = page.url
    page.goto(page.get_by_role("link", name="<i>Four</i>").get_attribute("href"))
    expect(page.locator(".own-board")).to_contain_text("4 pieces")

    page.goto(game.replace("/game/", "/analysis/"))
    press(page, "Share")
    friend = visitor()
    friend.goto(page.locator("dialog input").first.input_value())
    press(friend, "Analysis")
    expect(friend.get_by_role("main")).to_contain_text("<i>Four</i>")
    expect(friend.get_by_role("button", name="Share")).to_be_visible()


def test_a_full_board_is_cleared_with_one_click_for_each_side(page):
    full = "W:Wa7,b4,b6,c3,c4,d3,d7,e4,e5,f2,g1,g4:Ba1,a4,b2,c5,d1,d2,d5,d6,e3,f4,f6,g7:H0,0"
    start(page, "chamgonu", position=full, **{"full-board": "both-remove"})
    expect(status(page)).to_contain_text("Make room")
    play(page, "xf4 xb4 g4-f4")
    expect(written_moves(page)).to_have_text(["×f4", "×b4", "g4-f4"])


def test_a_forced_pass_is_made_and_told(page):
    start(page, "three", position="B:Wa1,c1,c3:Ba3,b2:H0,1", **{"first-slide": "second"})
    click(page, "b1")
    expect(status(page)).to_contain_text("White had to pass.")
    expect(board(page)).to_have_attribute("data-turn", "black")
