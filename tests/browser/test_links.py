"""A game in a link, and the positions that only the rules can tell."""

import base64
import json
import zlib

from playwright.sync_api import expect

from tests.browser.driver import board, pieces, play, point, press, start

MOVES = ["d2", "d6", "f2", "b6", "b2xd6"]


def link_to(content):
    """A link that carries no replay."""
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return "/#/shared/1" + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def assert_shows_the_marked_piece(page):
    press(page, "To the last move")
    expect(point(page, "d6")).to_have_attribute("data-marked", "")
    press(page, "Previous move")
    expect(point(page, "d6")).to_have_attribute("data-piece", "black")


def test_a_shared_game_shows_its_marked_pieces_and_its_end_and_so_does_its_analysis(page):
    start(page, "chengsan")
    play(page, " ".join(MOVES))
    press(page, "Resign")
    press(page, "Resign")
    expect(board(page)).to_have_attribute("data-result", "white")
    press(page, "Share this game")
    link = page.get_by_role("dialog").get_by_role("textbox").input_value()
    page.route("**/records/replay", lambda route: route.abort())
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator(".outcome")).to_have_text("White wins. Black resigned.")
    assert_shows_the_marked_piece(page)
    press(page, "Analysis")
    expect(page.locator("[data-ready=playable]")).to_be_visible()
    assert_shows_the_marked_piece(page)


def test_a_link_without_positions_opens_whole_and_names_the_computer(page):
    side_line = [{"move": "b2xb6", "comment": "the other"}, "a1"]
    moves = [*MOVES[:-1], {"move": MOVES[-1], "variations": [side_line]}]
    tags = {"Black": "Merels beginner", "Termination": "timeout"}
    page.goto(link_to({"variant": "chengsan", "result": "1-0", "tags": tags, "moves": moves}))
    expect(page.locator("h1")).to_have_text("White – Computer · Beginner")
    expect(page.locator(".outcome")).to_have_text("White wins. Black ran out of time.")
    assert_shows_the_marked_piece(page)
    page.locator(".variation button").last.click()
    expect(page.locator("[data-marked]")).to_have_attribute("data-point", "b6")
    assert pieces(page, "black") == ("a1", "d6")


def test_a_link_past_the_limits_is_refused_before_it_is_unpacked(page):
    page.add_init_script("""
        window.fed = 0;
        const { enqueue } = ReadableStreamDefaultController.prototype;
        ReadableStreamDefaultController.prototype.enqueue = function (chunk) {
          fed += chunk.length;
          enqueue.call(this, chunk);
        };
    """)
    page.goto(link_to(b" " * 20_000_000))
    expect(page.get_by_role("main")).to_contain_text("larger than")
    assert 0 < page.evaluate("fed") < 8000
    many = [{"move": "d2", "variations": [["a1"]] * 10_000}]
    for moves, words in ((["d2"] * 120_000, "longer than"), (many, "more than")):
        page.goto("about:blank")
        page.goto(link_to({"variant": "nine", "moves": moves}))
        expect(page.get_by_role("main")).to_contain_text(words)
