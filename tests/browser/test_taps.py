"""A doubled or late tap changes nothing, and a weighty one is asked about."""

from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    Cable,
    board,
    centre,
    click,
    invite,
    pieces,
    play,
    point,
    press,
    start,
    status,
    take_turns,
    written_moves,
)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).last


def tap_twice(page, control):
    """The second tap lands on whatever is there when the first has had its effect."""
    control.tap(trial=True)
    spot = centre(control)
    screen = page.context.new_cdp_session(page)
    # The taps carry their own times, so that a busy machine does not draw them apart.
    now = page.evaluate("Date.now()") / 1000
    for delay in (0, 0.2):
        for kind, touches in [("touchStart", [spot]), ("touchEnd", [])]:
            event = {"type": kind, "touchPoints": touches, "timestamp": now + delay}
            screen.send("Input.dispatchTouchEvent", event)
        page.wait_for_timeout(100)


def actions(cable):
    return [action["type"] for action in cable.sent if action["type"] != "ping"]


def test_two_taps_on_an_answer_are_one_answer(visitor):
    white, black = visitor(), visitor(**PHONE)
    cable = Cable(black)
    invite(white, black, "three")
    take_turns(white, black, ["a1", "b2", "c3"])
    press(white, "Draw")
    tap_twice(black, button(black, "Decline"))
    press(white, "Take back")
    tap_twice(black, button(black, "Accept"))
    expect(written_moves(white)).to_have_text(["a1", "b2"])
    assert actions(cable) == ["move", "decline", "accept"]


def test_a_late_answer_is_no_answer_to_the_next_offer(visitor):
    white, black = visitor(), visitor()
    cable = Cable(black)
    invite(white, black, "three")
    play(white, "a1")
    press(white, "Take back")
    expect(button(black, "Accept")).to_be_visible()
    cable.deaf = True
    press(white, "Withdraw the offer")
    expect(status(white)).to_contain_text("White no longer asks")
    press(white, "Draw")
    expect(status(white)).to_contain_text("White offers a draw.")
    cable.deaf = False
    press(black, "Accept")
    expect(status(black)).to_contain_text("This offer no longer stands.")
    assert board(white).get_attribute("data-result") is None


def test_a_button_that_appears_unasked_takes_no_tap_at_first(visitor):
    white, black = visitor(), visitor()
    invite(white, black, "three")
    black.evaluate("""new MutationObserver(() => {
        const accept = document.querySelector("[data-key^=accept]");
        if (accept) window.atFirst ??= getComputedStyle(accept).pointerEvents;
    }).observe(document.body, {childList: true, subtree: true})""")
    press(white, "Draw")
    press(black, "Accept")
    assert black.evaluate("atFirst") == "none"


def test_a_double_click_takes_back_one_move_and_makes_one_rematch(page):
    start(page, "three")
    play(page, "a1 b1 a2 b2")
    button(page, "Take back").dblclick(delay=40)
    expect(written_moves(page)).to_have_text(["a1", "b1", "a2"])
    play(page, "b2 a3")
    button(page, "Rematch").dblclick()
    expect(page.locator("[data-piece=none]")).to_have_count(9)
    rematch = page.url
    page.goto("/games")
    expect(page.locator(".entry")).to_have_count(2)

    page.request.delete(rematch.replace("/game/", "/api/v1/games/"))
    page.get_by_role("link", name="Replay").click()
    expect(button(page, "Rematch")).to_be_visible()


def test_a_mill_is_cancelled_by_touch_and_two_taps_remove_one_piece(visitor):
    page = visitor(**PHONE)
    start(page)
    play(page, "a1 b2 d1 d2")
    for cancel in (point(page, "g1"), button(page, "Take back")):
        point(page, "g1").tap()
        expect(status(page)).to_contain_text("A mill!")
        cancel.tap()
        expect(status(page)).to_contain_text("Place a piece")
    point(page, "g1").tap()
    tap_twice(page, point(page, "b2"))
    expect(written_moves(page)).to_have_text(["a1", "b2", "d1", "d2", "g1×b2"])
    assert pieces(page, "black") == ("d2",)
    play(page, "b2", touch=True)


def test_two_taps_on_resume_place_no_piece_beneath_it(visitor):
    page = visitor(**PHONE)
    start(page, "three")
    press(page, "Pause")
    tap_twice(page, page.locator(".overlay button"))
    expect(status(page)).to_contain_text("White to move")
    assert pieces(page, "white") == ()


def test_the_colour_in_the_question_resigns_though_the_turn_has_passed(page):
    start(page, "liuziqi", clock=2)
    press(page, "Resign")
    expect(page.get_by_role("dialog")).to_contain_text("as White?")
    expect(board(page)).to_have_attribute("data-turn", "black")
    press(page, "Resign")
    expect(status(page)).to_have_text("Black wins White resigned.")


def test_erasing_a_result_is_asked_about_and_keeps_the_moves_before_a_draw(page):
    start(page, "three")
    play(page, "a1 b1 a2 b2")
    press(page, "Draw")
    press(page, "Draw")
    expect(board(page)).to_have_attribute("data-result", "draw")
    press(page, "Take back")
    expect(page.get_by_role("dialog")).to_contain_text("Draw. Erase this result?Every move stays")
    press(page, "Take back")
    expect(status(page)).to_contain_text("White to move")
    expect(written_moves(page)).to_have_count(4)
    click(page, "a3")
    expect(board(page)).to_have_attribute("data-result", "white")
    press(page, "Take back")
    expect(page.get_by_role("dialog")).to_contain_text("The last move is taken back")
    press(page, "Cancel")
    page.reload()
    expect(board(page)).to_have_attribute("data-result", "white")
