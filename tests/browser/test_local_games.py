"""The buttons of a game on one screen, and that no game is lost."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    Server,
    assert_accessible,
    board,
    click,
    pieces,
    play,
    point,
    press,
    start,
    status,
    written_moves,
)


def test_stepping_taking_back_and_flipping(page):
    start(page)
    play(page, "d2 d6 f4")
    page.keyboard.press("ArrowLeft")
    assert pieces(page, "white") == ("d2",)
    press(page, "To the start")
    expect(page.locator("[data-hand=white]")).to_have_text("9")
    press(page, "d6")
    assert pieces(page, "black") == ("d6",)
    press(page, "Back to the game")
    press(page, "Take back")
    expect(written_moves(page)).to_have_text(["d2", "d6"])
    press(page, "Flip the board")
    assert point(page, "a1").bounding_box()["y"] < point(page, "a7").bounding_box()["y"]
    expect(page.locator(".seat.far")).to_contain_text("White")


@pytest.mark.both_hosts
def test_a_hint_is_drawn_until_the_next_move(page):
    start(page, "liuziqi", position="W:Wa1,b1,d1:Ba2,c2,d4:H0,0")
    press(page, "Hint")
    expect(status(page)).to_contain_text("Hint: try b1-b2×a2×c2.")
    expect(page.locator(".arrow")).to_have_count(1)
    play(page, "b1-b2")
    expect(page.locator(".arrow")).to_have_count(0)


def test_resigning_a_rematch_and_a_draw(page):
    start(page)
    play(page, "d2")
    press(page, "Resign")
    assert_accessible(page)
    press(page, "Resign")
    expect(status(page)).to_have_text("White wins Black resigned.")
    press(page, "Rematch")
    expect(page.locator("[data-piece=none]")).to_have_count(24)
    press(page, "Draw")
    expect(page.get_by_role("dialog")).to_contain_text("Do both players agree to a draw?")
    press(page, "Draw")
    expect(board(page)).to_have_attribute("data-result", "draw")


def test_the_clock_runs_and_a_pause_stops_it(page):
    start(page, clock=600)
    clock = page.get_by_role("timer", name="White's clock")
    expect(clock).to_have_text(re.compile("^9:"))
    press(page, "Pause")
    expect(status(page)).to_contain_text("Paused")
    stopped = clock.text_content()
    page.reload()
    expect(clock).to_have_text(stopped)
    page.locator(".overlay button").click()
    expect(clock).not_to_have_text(stopped)


@pytest.mark.both_hosts
def test_a_game_pauses_when_its_last_tab_closes(page):
    start(page, clock=600)
    play(page, "d2")
    tab = page.context.new_page()
    page.close()

    def standing():
        tab.goto("/games")
        return tab.locator(".entry .tag").text_content()

    assert any(standing() == "Paused" for _ in range(20))


@pytest.mark.both_hosts
def test_a_second_tab_shows_the_same_game(page):
    start(page)
    play(page, "d2")
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(written_moves(tab)).to_have_text(["d2"])
    play(tab, "d6")
    expect(written_moves(page)).to_have_text(["d2", "d6"])


def test_a_game_and_a_move_made_meanwhile_outlive_a_killed_server(visitor, make_home, bundled):
    with Server(make_home(), bundled) as server:
        page = visitor(base_url=server.url, tolerate=["WebSocket connection"])
        start(page, clock=60)
        play(page, "d2 d6")
        server.kill()
        expect(status(page)).to_contain_text("Reconnecting")
        clock = page.get_by_role("timer", name="White's clock")
        standing = clock.text_content()
        page.wait_for_timeout(1200)
        assert clock.text_content() == standing
        click(page, "f4")
        server.start()
        expect(written_moves(page)).to_have_text(["d2", "d6", "f4"])
        page.close()


@pytest.mark.both_hosts
def test_my_games_lists_resumes_replays_and_deletes(page):
    start(page, "three")
    play(page, "a1 b1 a2 b2 a3")
    start(page, "nine")
    play(page, "d2")
    games = page.get_by_role("link", name="My games")
    games.click()
    entries = page.locator(".entry")
    expect(entries).to_contain_text(["Nine Men's Morris", "White wins"])
    expect(entries).to_contain_text(["1 move", "3 moves"])
    assert_accessible(page)
    page.get_by_role("link", name="Resume").click()
    expect(written_moves(page)).to_have_text(["d2"])
    play(page, "d6")
    games.click()
    page.get_by_role("link", name="Replay").click()
    press(page, "Previous move")
    assert pieces(page, "white") == ("a1", "a2")
    games.click()
    entries.first.get_by_role("button", name="Delete").click()
    press(page, "Delete")
    expect(entries).to_have_count(1)
    page.reload()
    expect(entries).to_contain_text(["Three Men's Morris"])


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("/?variant=<b>chess</b>", "There is no game called “<b>chess</b>”."),
        ("/?position=W:Wa1,a1:B:H7,9&lang=zh", "a1 这个点被用了两次。"),
        ("/?clock=soon", "“clock” takes a whole number, not “soon”."),
        ("/game/unheard-of", "There is no such game."),
        ("/nowhere", "There is no page at this address."),
    ],
)
def test_a_bad_address_is_explained(visitor, address, cause):
    page = visitor(tolerate=["status of 4"])
    page.goto(address)
    expect(page.get_by_role("main").get_by_role("alert")).to_contain_text(cause)
