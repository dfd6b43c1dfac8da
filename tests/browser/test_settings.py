"""The Settings page changes how every board looks, and how a move is made."""

from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    assert_accessible,
    click,
    pieces,
    play,
    point,
    press,
    start,
    status,
    written_moves,
)


def test_the_board_the_pieces_and_the_coordinates_are_those_chosen(page):
    page.goto("/settings")
    page.locator("[name=board][value=contrast]").check()
    page.locator("[name=pieces][value=pebbles]").check()
    page.get_by_label("Coordinates").uncheck()
    start(page)
    play(page, "d2")
    expect(page.locator(".wood")).to_have_css("background-color", "rgb(255, 255, 255)")
    picture = page.locator(".stone").evaluate("stone => getComputedStyle(stone).backgroundImage")
    assert page.request.get(picture[5:-2]).url.endswith("/pebbles-white.svg")
    expect(page.locator(".grid text:visible")).to_have_count(0)
    assert_accessible(page)


def test_the_theme_and_the_silence_of_an_earlier_release_hold(page):
    page.add_init_script("""localStorage["merels.theme"] = '"dark"';
        localStorage["merels.muted"] = "true" """)
    page.goto("/settings")
    expect(page.get_by_role("radio", name="Dark")).to_be_checked()
    expect(page.get_by_label("Sound")).not_to_be_checked()


def test_a_move_waits_for_its_confirmation_and_is_felt(visitor):
    page = visitor(**PHONE)
    page.add_init_script("window.felt = 0; navigator.vibrate = () => window.felt++")
    page.goto("/settings")
    for setting in ("Confirm each move", "Vibration"):
        page.get_by_label(setting).check()
    start(page, position="W:Wa1,d1:Bb2,d2:H7,7")
    click(page, "a4 a7")
    assert pieces(page, "white") == ("a1", "a7", "d1")
    expect(page.get_by_role("button", name="Confirm")).to_be_in_viewport(ratio=1)
    press(page, "Cancel")
    assert (pieces(page, "white"), page.evaluate("felt")) == (("a1", "d1"), 0)
    click(page, "g1 b2")
    expect(status(page)).to_contain_text("Confirm the move")
    press(page, "Confirm")
    expect(written_moves(page)).to_have_text(["g1×b2"])
    assert page.evaluate("scrollY") == 0
    point(page, "g7").dblclick()
    expect(status(page)).to_contain_text("Confirm the move")
    click(page, "g7")
    expect(written_moves(page)).to_have_text(["g1×b2", "g7"])
    assert page.evaluate("felt") > 0
