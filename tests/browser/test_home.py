"""The home page fits one thumb, and forgets nothing. Each page has one place in the menus."""

from playwright.sync_api import expect

from tests.browser.driver import PHONE, board, play, press, start


def test_the_first_screen_holds_the_main_games_the_opponent_and_play(visitor):
    page = visitor(**PHONE)
    page.goto("/")
    for width, height in [(360, 640), (640, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        parts = page.locator(".main-games .pick, [name=opponent], .strength, summary:visible")
        for part in [*parts.all(), page.locator("button.start")]:
            expect(part).to_be_in_viewport(ratio=1)
        options, go = (page.locator(one).bounding_box() for one in (".options", "button.start"))
        assert options["y"] + options["height"] <= go["y"]
    expect(page.get_by_role("radio", name="Morabaraba")).to_be_hidden()
    page.get_by_text("More games").tap()
    expect(page.locator("[name=variant]:visible")).to_have_count(9)


def test_the_strength_shows_its_level_with_the_rating_in_that_game(page):
    page.goto("/")
    strength = page.locator(".strength")
    press(page, "Medium")
    expect(strength).to_contain_text("MediumRating 1250Plays for attack")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.get_by_role("slider")).to_be_focused()
    page.get_by_role("radio", name="六子棋").check()
    expect(strength).to_contain_text("Level 1Rating 1100")


def test_typed_choices_outlast_the_rules_page_which_plays_by_them(page):
    page.goto("/")
    press(page, "Easy")
    page.get_by_label("seconds").press_sequentially("0")
    page.get_by_text("Rule options").click()
    page.get_by_label("Repetitions that draw").fill("5")
    page.get_by_role("radio", name="Invite a friend").check()
    page.get_by_label("Nickname").press_sequentially("Ada")
    page.get_by_label("seconds").fill("45")
    page.get_by_role("link", name="How to play").click()
    expect(page.locator(".diagram").first).to_be_visible()
    page.go_back()
    for label, typed in {"seconds": "45", "Repetitions that draw": "5", "Nickname": "Ada"}.items():
        expect(page.get_by_label(label)).to_be_visible()
        expect(page.get_by_label(label)).to_have_value(typed)
    page.go_forward()
    press(page, "Play the computer")
    expect(page.locator(".about")).to_contain_text("45 s a move · Repetitions that draw: 5")
    expect(page.locator(".seat.far")).to_contain_text("Easy")


def test_resume_stays_while_any_game_is_unfinished(page):
    start(page)
    play(page, "d2")
    unfinished = page.url
    start(page, "three", position="W:Wa1,a2:Bb1,b2:H1,1")
    play(page, "a3")
    for _ in range(12):
        assert page.request.post("/api/v1/games", data={"opponent": "human"}).ok
    page.goto("/")
    page.get_by_role("link", name="Resume last game").click()
    expect(board(page)).to_have_attribute("data-turn", "black")
    assert page.url == unfinished


def test_each_page_is_reached_from_one_place(page):
    def links(path, place):
        page.goto(path)
        expect(page.locator(place).first).to_be_visible()
        return page.locator(f"{place}:visible").evaluate_all("all => all.map(a => a.pathname)")

    found = links("/settings", "main a") + links("/games", "header nav a")
    found += links("/games", "main .row > a") + links("/train", ".places a")
    assert len(found) == len(set(found))
    assert {"/backup", "/profile", "/tables", "/import", "/learn/nine", "/settings"} < set(found)
    page.goto("/puzzles")
    expect(page.locator(".bar [aria-current]")).to_have_text("Train")


def test_the_language_may_stand_before_the_hash(page):
    page.goto("/?lang=de#/rules/nine")
    expect(page.get_by_role("heading", level=1)).to_have_text("Mühle")
    page.locator("header select").select_option("en")
    expect(page.get_by_role("heading", level=1)).to_have_text("Nine Men's Morris")
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Nine Men's Morris")
