"""Two friends with no server play by links, one of them on a phone."""

from playwright.sync_api import expect

from tests.browser.driver import PHONE, assert_accessible, board, play, press, status, written_moves
from tools.site.page import name_server


def send(mover, friend):
    url = mover.locator("[data-send-link]").get_attribute("data-send-link")
    friend.goto(url)
    expect(friend.locator("[data-send-link]")).to_have_count(0)
    return url


def test_two_friends_play_by_links_to_the_end_and_again(visitor, host):
    host.publish(lambda folder: name_server(folder, "https://club.example/?a&b"))
    where = {"base_url": host.url, "service_workers": "block"}
    white, black = visitor(**where), visitor(**where, **PHONE)
    white.goto("")
    expect(white.get_by_role("link", name="Play live")).to_have_attribute(
        "href", "https://club.example/?a&b"
    )
    white.get_by_role("radio", name="A friend").check()
    press(white, "Play")
    play(white, "d2")
    expect(white.get_by_role("button", name="Hint")).to_have_count(0)
    press(white, "Send")
    press(white, "QR code")
    expect(white.get_by_role("img", name="QR code")).to_be_visible()
    assert_accessible(white)
    white.keyboard.press("Escape")

    first = send(white, black)
    expect(status(black)).to_contain_text("d2")
    play(black, "d6", touch=True)
    send(black, white)
    expect(status(white)).to_contain_text("d6")
    black.goto("#/games")
    expect(black.locator(".entry")).to_contain_text("Waiting")
    black.goto(first)
    expect(written_moves(black)).to_have_text(["d2", "d6"])

    press(white, "Resign")
    press(white, "Resign")
    expect(status(white)).to_contain_text("your friend sees how it ended")
    send(white, black)
    expect(board(black)).to_have_attribute("data-result", "black")
    expect(black.get_by_role("link", name="Review")).to_be_visible()
    press(black, "Rematch")
    send(black, white)
    press(white, "Accept")
    expect(written_moves(white)).to_have_count(0)
    send(white, black)
    play(black, "a1", touch=True)
    black.goto("#/games")
    expect(black.locator(".entry")).to_have_count(2)
