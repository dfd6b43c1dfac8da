"""Making moves: by click, drag, touch and keyboard, and what the board says about them."""

from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    board,
    centre,
    click,
    marked,
    play,
    point,
    start,
    status,
    written_moves,
)

MILL_IN_ONE = "W:Wa1,c5,d1,g4:Bb6,d6,e3,e4,f6:H0,0"


def test_a_mill_lights_up_and_a_protected_piece_says_why_it_is_safe(page):
    start(page, position=MILL_IN_ONE)
    click(page, "g4")
    assert marked(page, "target") == {"f4", "g1", "g7"}
    click(page, "g1")
    expect(page.locator(".strike")).to_have_count(1)
    assert marked(page, "removable") == {"e3", "e4"}
    click(page, "d6")
    expect(status(page)).to_contain_text("The piece on d6 is protected by its mill.")
    click(page, "e3")
    expect(board(page)).to_have_attribute("data-turn", "black")
    assert [marked(page, mark) for mark in ("left", "arrived", "taken")] == [{"g4"}, {"g1"}, {"e3"}]
    expect(page.get_by_role("img", name="White has captured 1 piece")).to_be_visible()


def test_a_click_that_does_nothing_says_why(page):
    start(page, position=MILL_IN_ONE)
    click(page, "d2")
    expect(status(page)).to_contain_text("First select one of your own pieces.")
    click(page, "a1 g7")
    expect(status(page)).to_contain_text("g7 is not next to a1 along a line.")
    click(page, "a4")
    expect(written_moves(page)).to_have_text(["a1-a4"])


def test_a_double_mill_takes_two_clicks_where_the_rule_says_so(page):
    start(page, position="W:Wa4,a7,d1,g1:Bb2,d6,e3,f4:H3,3", removals="per-mill")
    click(page, "a1 b2")
    expect(status(page)).to_contain_text("Remove one more")
    click(page, "f4")
    expect(written_moves(page)).to_have_text(["a1×b2×f4"])


def test_a_piece_is_dragged_and_goes_back_from_a_wrong_point(page):
    start(page, "liuziqi")
    for target in ("c3", "b2"):
        page.mouse.move(**centre(point(page, "b1")))
        page.mouse.down()
        page.mouse.move(**centre(point(page, target)), steps=3)
        page.mouse.up()
    expect(written_moves(page)).to_have_text(["b1-b2"])


def test_a_finger_taps_and_drags(visitor):
    page = visitor(**PHONE)
    start(page, "liuziqi")
    point(page, "b1").tap()
    point(page, "b2").tap()
    expect(board(page)).to_have_attribute("data-turn", "black")
    screen = page.context.new_cdp_session(page)
    for kind, names in [("touchStart", ["c4"]), ("touchMove", ["c3"]), ("touchEnd", [])]:
        touches = [centre(point(page, name)) for name in names]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    expect(written_moves(page)).to_have_text(["b1-b2", "c4-c3"])


def test_a_game_is_won_by_keyboard_and_told_to_a_screen_reader(page):
    def keys(names):
        for name in names.split():
            page.keyboard.press(name)

    start(page, position="W:Wa7,d7,g4,c3:Ba1,d1,f2:H0,0")
    page.get_by_role("main").focus()
    keys("Tab")
    expect(page.locator(":focus")).to_have_accessible_name("a7, white piece")
    keys("ArrowRight ArrowRight ArrowDown Enter")
    expect(page.locator(":focus")).to_have_accessible_name("g4, white piece, selected")
    keys("ArrowUp Space Escape")
    expect(point(page, "g4")).to_have_attribute("data-piece", "white")
    keys("ArrowDown Enter ArrowUp Enter ArrowDown ArrowDown ArrowLeft")
    expect(page.locator(":focus")).to_have_accessible_name("d1, black piece, can be removed")
    keys("Enter")
    expect(status(page)).to_have_text("White wins Black has only two pieces left.")
    expect(page.locator("[aria-live]")).to_have_text("White moved g4 to g7. Mill: captured d1.")


def test_clicks_faster_than_the_server_are_not_lost(page):
    start(page)
    page.evaluate(
        "for (const at of ['d2', 'd6', 'f4']) document.querySelector(`[data-point=${at}]`).click()"
    )
    expect(written_moves(page)).to_have_text(["d2", "d6", "f4"])


def test_pieces_slide_unless_motion_is_to_be_reduced(visitor):
    for preference, slides in [("no-preference", True), ("reduce", False)]:
        page = visitor(reduced_motion=preference)
        start(page, "liuziqi")
        page.evaluate("addEventListener('transitionrun', e => window[e.propertyName + 'd'] = true)")
        play(page, "b1-b2 b4-b3")
        assert page.evaluate("window.translated === true") == slides


def test_moves_sound_until_the_sound_is_muted(page):
    page.add_init_script("window.tones = 0; OscillatorNode.prototype.start = () => window.tones++")
    page.add_init_script("OscillatorNode.prototype.stop = () => {}")
    start(page)
    play(page, "d2")
    tones = page.wait_for_function("() => tones").json_value()
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Sound").uncheck()
    page.go_back()
    expect(board(page)).to_have_attribute("data-turn", "black")
    play(page, "d6")
    assert page.evaluate("tones") == tones > 0
