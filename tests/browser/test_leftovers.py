"""A page keeps what the player was doing, and takes along what belonged to it."""

from playwright.sync_api import expect

from tests.browser.driver import (
    PHONE,
    click,
    invite,
    marked,
    pieces,
    play,
    point,
    press,
    start,
    status,
    take_turns,
    written_moves,
)

MILL_AT_G1 = "W:Wa1,d1:Bb2,d2:H7,7"


def test_drawing_again_keeps_the_focus_and_the_press_but_no_old_handler(page):
    page.goto("/settings")
    expect(page.get_by_role("heading")).to_be_visible()
    page.evaluate("""async () => {
        const { fill, h } = await import("/static/core/dom.js");
        window.heard = [];
        window.draw = (turn) => fill(document.querySelector("main"), h("div", {},
            turn % 2 > 0 && h("i", { hidden: true }),
            h("p", {}, h("button", { onclick: () => heard.push(turn) }, "Go"), turn),
            h("input", { "data-key": "name", value: "first" })));
        draw(0);
    }""")
    page.get_by_role("button", name="Go").hover()
    page.mouse.down()
    page.evaluate("draw(1)")
    page.mouse.up()
    assert page.evaluate("heard") == [1]
    page.get_by_role("textbox").fill("typed")
    page.evaluate("draw(2)")
    expect(page.get_by_role("textbox")).to_be_focused()
    expect(page.get_by_role("textbox")).to_have_value("typed")
    expect(page.get_by_role("main")).to_have_text("Go2")


def test_a_dialog_closes_with_its_page_and_shows_toasts_above_it(visitor):
    page = visitor(permissions=["clipboard-write"])
    page.goto("/")
    press(page, "Play")
    page.get_by_role("button", name="Share").click()
    press(page, "Copy")
    expect(page.locator("dialog[open] .toast")).to_be_visible()
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("body > #toasts")).to_be_attached()


def test_a_page_that_was_left_takes_no_move_while_the_next_is_on_its_way(page):
    start(page)
    page.route("**/api/v1/games?*", lambda route: None)
    page.get_by_role("link", name="My games").click()
    point(page, "d2").click(force=True)
    assert pieces(page, "white") == ()


def test_the_question_of_resigning_ends_with_the_game(page):
    start(page, clock=2)
    press(page, "Resign")
    expect(status(page)).to_contain_text("White ran out of time")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_pause_and_a_reload_keep_a_mill_that_awaits_its_removal(page):
    start(page, position=MILL_AT_G1, clock=600)
    click(page, "g1")
    press(page, "Pause")
    page.locator(".overlay").get_by_role("button", name="Resume").click()
    expect(status(page)).to_contain_text("A mill!")
    page.reload()
    expect(status(page)).to_contain_text("A mill!")
    assert marked(page, "removable") == {"b2", "d2"}
    press(page, "Take back")
    page.reload()
    expect(status(page)).to_contain_text("Place a piece")
    click(page, "g1 b2")
    expect(written_moves(page)).to_have_text(["g1×b2"])


def test_a_hint_takes_back_the_move_that_the_coach_holds(page):
    page.goto("/analysis?variant=lasker")
    expect(page.locator(".rows button").first).to_be_visible()  # The engine is ready from here on.
    start(page, "liuziqi", "easy")
    before = pieces(page, "white")
    press(page, "Coach")
    click(page, "b1 b2")
    expect(page.locator("[data-key=rethink]")).to_be_visible()
    press(page, "Hint")
    expect(status(page)).to_contain_text("Hint: try")
    assert pieces(page, "white") == before
    expect(page.locator("[data-key=rethink]")).to_have_count(0)
    play(page, "a2-b2")


def test_an_offer_says_that_it_lapsed_and_a_rematch_reaches_the_review(visitor):
    white, black = visitor(), visitor()
    invite(white, black, "three")
    press(black, "Draw")
    expect(status(white)).to_contain_text("Black offers a draw")
    play(white, "a1")
    for page in (white, black):
        expect(status(page)).to_contain_text("The offer of a draw lapsed")
    take_turns(white, black, ["b1", "a2", "b2", "a3"], first=1)
    expect(status(white)).not_to_contain_text("lapsed")
    black.locator(".to-review").click()
    expect(black.locator(".review")).to_be_visible()
    press(white, "Rematch")
    expect(black.locator(".banner")).to_contain_text("White offers a rematch")
    black.get_by_role("link", name="To the game").click()
    press(black, "Accept")
    expect(status(black)).to_contain_text("Your turn")
    expect(black.locator(".banner")).to_have_count(0)


def test_my_games_names_a_preset_and_keeps_its_place_after_back(visitor):
    page = visitor(**PHONE)
    page.goto("/")
    page.get_by_text("More games").tap()
    page.get_by_role("radio", name="Morabaraba").check()
    press(page, "Play")
    expect(status(page)).to_be_visible()
    page.goto("/games")
    for _ in range(24):
        assert page.request.post("/api/v1/games", data={"opponent": "human"}).ok
    page.reload()
    # By key, since the tap below may land on this spot soon enough to count as a double tap.
    page.get_by_role("button", name="Older games").press("Enter")
    expect(page.locator(".entry")).to_have_count(25)
    entry = page.locator(".entry", has_text="60 s a move · Federation")
    entry.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    entry.get_by_role("link").press("Enter")  # A tap could land where "Older games" just was.
    expect(status(page)).to_be_visible()
    page.go_back()
    expect(page.locator(".entry")).to_have_count(25)
    assert page.evaluate("scrollY") == place > 2000


def test_what_is_remembered_after_storage_was_full_is_not_hidden_by_the_older_value(page):
    page.goto("/rules")
    script = """async () => {
        const { recall, remember } = await import("/static/core/prefs.js");
        remember("edit", "x".repeat(20_000_000));
        const kept = recall("edit", "").length;
        remember("edit", "newer");
        return [kept, recall("edit", "").slice(0, 9)];
    }"""
    assert page.evaluate(script) == [20_000_000, "newer"]
