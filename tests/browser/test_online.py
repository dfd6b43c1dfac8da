"""Two browsers, one game."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    Cable,
    assert_accessible,
    board,
    click,
    greedy_game,
    invite,
    play,
    press,
    start,
    status,
    take_turns,
    written_moves,
)


def test_two_browsers_play_a_whole_game_through_dropped_connections(visitor):
    white, black = visitor(), visitor(**PHONE)
    cable = Cable(black)
    invite(white, black)
    moves = greedy_game("nine").moves
    take_turns(white, black, moves[:3])
    expect(written_moves(black)).to_have_count(3)

    # The server gets Black's move, but its answer is lost, and then the connection is.
    cable.deaf = True
    click(black, moves[3].target)
    expect(written_moves(white)).to_have_count(4)
    cable.pull()
    expect(status(black)).to_contain_text("Reconnecting")
    expect(white.locator("[data-seat=black]")).to_contain_text("Offline")
    play(white, str(moves[4]))
    cable.plugged = True
    expect(written_moves(black)).to_have_count(5)
    expect(white.locator("[data-seat=black]")).not_to_contain_text("Offline")

    # Black moves while cut off.
    cable.pull()
    expect(status(black)).to_contain_text("Reconnecting")
    click(black, moves[5].target)
    cable.plugged = True
    expect(written_moves(black)).to_have_count(6)

    white.reload()
    take_turns(white, black, moves[6:], 6)
    for page in (white, black):
        expect(board(page)).to_have_attribute("data-result", "white")
        expect(written_moves(page)).to_have_text([str(m).replace("x", "×") for m in moves])


def test_offers_are_answered_and_a_rematch_swaps_colours(visitor):
    white, black = visitor(), visitor()
    invite(white, black, "three")
    expect(white.get_by_role("button", name="Hint")).to_have_count(0)
    take_turns(white, black, ["a1", "b2", "c3"])
    press(white, "Take back")
    expect(status(black)).to_contain_text("White asks to take back a move.")
    press(black, "Accept")
    expect(written_moves(white)).to_have_text(["a1", "b2"])
    press(black, "Draw")
    press(white, "Decline")
    expect(status(black)).to_contain_text("White declined the draw.")
    press(white, "Draw")
    press(black, "Accept")
    expect(board(white)).to_have_attribute("data-result", "draw")
    press(white, "Rematch")
    press(black, "Decline")
    expect(status(white)).to_contain_text("Black declined the rematch.")
    press(white, "Rematch")
    press(white, "Withdraw the offer")
    expect(status(black)).to_contain_text("White withdrew the offer of a rematch.")
    press(white, "Rematch")
    press(black, "Accept")
    expect(status(black)).to_contain_text("Your turn")
    expect(white.locator("[data-seat=black]")).to_contain_text("You")


def test_a_challenge_is_taken_in_the_lobby_and_later_visitors_watch(visitor):
    host, guest, watcher = visitor(), visitor(), visitor()
    host.goto("/lobby")
    press(host, "Post a challenge")
    host.get_by_label("Nickname").fill("<i>Mill</i>")
    press(host, "Create the invitation")
    expect(host.get_by_role("button", name="Let this network join")).to_be_visible()
    assert_accessible(host)
    guest.goto("/lobby")
    guest.locator(".entry", has_text="<i>Mill</i>").get_by_role("button", name="Join").click()
    expect(guest.locator("[data-seat=white]")).to_contain_text("<i>Mill</i>")
    press(guest, "Nickname")
    guest.get_by_role("textbox", name="Nickname").fill("Stone")
    guest.keyboard.press("Enter")
    expect(host.locator("[data-seat=black]")).to_contain_text("Stone")
    watcher.goto("/lobby")
    watcher.locator(".entry", has_text="Stone").get_by_role("link", name="Watch").click()
    click(watcher, "a1")
    play(host, "d2")
    expect(written_moves(watcher)).to_have_text(["d2"])
    expect(watcher.get_by_role("button", name="Resign")).to_have_count(0)


def test_an_invitation_can_be_cancelled(page):
    start(page, opponent="online")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        press(page, "Cancel")
    page.goto("/games")
    expect(page.get_by_text("The games that you play are kept here.")).to_be_visible()


def test_players_who_opt_in_are_rated_and_ranked(visitor):
    white, black = visitor(), visitor()
    for page, name in [(white, "Winner"), (black, "Runner-up")]:
        page.goto("/profile")
        page.get_by_role("textbox", name="Nickname").fill(name)
        for control in (page.get_by_role("button", name="Save"), page.get_by_role("checkbox")):
            with page.expect_response("**/api/v1/me"):
                control.click()
    invite(white, black, "three")
    expect(black.locator(".seat:not(.far)")).to_contain_text("Runner-up")
    take_turns(white, black, ["a1", "b1", "a2", "b2", "a3"])
    expect(white.locator("[data-seat=white] .tag")).to_contain_text("+")
    expect(white.locator(".about")).to_contain_text("Rated")
    press(white, "Rematch")
    press(black, "Accept")
    press(black, "Call off")
    expect(white.locator(".about")).to_contain_text("Casual")
    black.goto("/leaderboard/three")
    expect(black.get_by_role("rowheader")).to_have_text(["Winner", "Runner-up"])
    assert_accessible(black)
    black.goto(white.request.post("/api/v1/me/transfer").json()["url"])
    expect(black.get_by_role("status")).to_contain_text("ratings in Three Men's Morris become one")


def test_an_identity_is_carried_to_another_device_exported_and_deleted(visitor):
    laptop, phone = visitor(), visitor(**PHONE)
    start(laptop)
    play(laptop, "d2")
    game = laptop.url.rsplit("/", 1)[1]
    laptop.goto("/profile")
    press(laptop, "Make a link")
    link = laptop.get_by_role("textbox", name="Link").input_value()
    laptop.goto(link)
    expect(laptop.get_by_role("status")).to_contain_text("already that player")
    start(phone, "three")
    games = {game, phone.url.rsplit("/", 1)[1]}
    phone.goto(link)
    expect(phone.get_by_role("status")).to_contain_text("1 game from this browser goes to that")
    assert_accessible(phone)
    press(phone, "Continue")
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Download everything").click()
    exported = json.loads(Path(download.value.path()).read_text("utf-8"))
    assert {one["id"] for one in exported["games"]} == games
    press(phone, "Delete everything")
    press(phone, "Delete")
    expect(phone.get_by_text("Your data has been deleted.")).to_be_visible()
    laptop.goto("/games")
    expect(laptop.get_by_text("The games that you play are kept here.")).to_be_visible()
