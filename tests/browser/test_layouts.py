"""On a phone, upright or on its side, the board and its buttons are in view together."""

from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    assert_no_sideways_scroll,
    board,
    centre,
    play,
    press,
    start,
)

SIZES = [{"width": 360, "height": 640}, {"width": 640, "height": 360}]
MOVES = "a1 b1 a2 b2 a3"


def assert_uncovered(part):
    expect(part).to_be_in_viewport(ratio=0.99)
    on_top = "(part, {x, y}) => part.contains(document.elementFromPoint(x, y))"
    assert part.evaluate(on_top, centre(part))


def assert_steps_stay_with_the_board(page):
    first, forward = (page.get_by_role("button", name=one) for one in ("To the start", "Next move"))
    for size in SIZES:
        page.set_viewport_size(size)
        page.evaluate("scrollTo(0, 0)")
        first.tap(force=True)
        places = board(page).bounding_box(), forward.bounding_box()
        spot = centre(forward)
        for stones in range(1, 6):
            page.touchscreen.tap(**spot)
            expect(page.locator("[data-piece=none]")).to_have_count(9 - stones)
            assert (board(page).bounding_box(), forward.bounding_box()) == places
        assert_uncovered(board(page))
        assert_uncovered(forward)
        page.evaluate("scrollTo(0, 9999)")
        assert_uncovered(board(page))
        assert_no_sideways_scroll(page)


def test_replay_analysis_and_review_keep_the_board_and_the_steps_in_place(visitor):
    page = visitor(**PHONE)
    start(page, "three")
    play(page, MOVES)
    assert_steps_stay_with_the_board(page)
    game = page.url
    page.get_by_role("button", name="Share").tap()
    shared = page.get_by_role("dialog").get_by_role("textbox").first.input_value()
    for address in (
        shared,
        game.replace("/game/", "/analysis/"),
        game.replace("/game/", "/review/"),
    ):
        page.goto(address)
        expect(page.locator(".stepper")).to_be_visible()
        assert_steps_stay_with_the_board(page)
        assert_uncovered(page.get_by_role("button", name="Next move"))


def test_the_step_buttons_do_not_wait_for_the_analysis(page):
    page.route("**/api/v1/analysis", lambda _: None)
    page.goto("/analysis?variant=three&moves=a1,b1,a2")
    for empty in (7, 8, 9):
        press(page, "Previous move")
        expect(page.locator("[data-piece=none]")).to_have_count(empty)


def test_the_tools_do_not_overlap_and_rematch_is_whole(visitor):
    page, sizes = visitor(**PHONE, locale="de-DE"), [*SIZES, {"width": 1000, "height": 640}]
    start(page, opponent="easy", clock=600)
    play(page, "d2")
    expect(page.locator("[data-piece=black]")).to_have_count(1)
    expect(page.locator(".tool")).to_have_count(6)
    for size in sizes:
        page.set_viewport_size(size)
        assert_uncovered(page.locator(".tools"))
        fits = "all => all.every(tool => tool.scrollWidth <= tool.clientWidth)"
        assert page.locator(".tool, .tools").evaluate_all(fits)
    press(page, "Aufgeben")
    press(page, "Aufgeben")
    expect(page.locator(".prompts .rating")).to_be_visible()
    expect(page.locator("[data-key=rematch]")).to_have_css("pointer-events", "auto")
    for size in sizes:
        page.set_viewport_size(size)
        assert_uncovered(page.locator("[data-key=rematch]"))


def test_play_from_a_finished_position_says_why_not(page):
    page.goto(f"/analysis?variant=three&moves={MOVES.replace(' ', ',')}")
    expect(page.locator("[data-piece=none]")).to_have_count(4)
    press(page, "Play")
    expect(page.locator(".toast")).to_contain_text("White made the first mill. Go back a move")
    expect(board(page)).to_be_visible()
