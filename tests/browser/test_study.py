"""The analysis board, the review and the coach."""

import re
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import merels
from merels import records
from tests.browser.driver import (
    PHONE,
    assert_accessible,
    assert_no_sideways_scroll,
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
from tests.games import random_boards
from tests.study.solved import ENDING


def analyse(page, **query):
    page.goto("/analysis?" + urlencode(query))
    settled(page)


def settled(page):
    expect(page.locator("[data-ready=playable]")).to_be_visible()
    expect(page.locator(".values:not([inert]) h2")).to_be_visible()


def marks(page):
    pairs = "all => all.map(mark => [mark.dataset.spot, mark.textContent])"
    return dict(page.locator("[data-spot]").evaluate_all(pairs))


def downloaded(page, name):
    press(page, "Share")
    expect(page.get_by_role("dialog")).to_be_visible()
    with page.expect_download() as download:
        press(page, name)
    press(page, "Dismiss")
    return download.value.path()


def test_every_move_is_marked_with_its_value(page):
    analyse(page, variant="liuziqi")
    expect(page.locator(".values")).not_to_have_attribute("aria-busy", "true")
    found = marks(page)
    assert found == {
        "a2-b2": found["d2-c2"],
        "d2-c2": found["a2-b2"],
        "b1-b2": "L17",
        "c1-c2": "L17",
    }
    expect(page.locator(".rows button").first).to_contain_text(f"Draw{found['a2-b2'][1:]}")
    expect(page.locator(".source")).to_have_text("Exact")
    assert_accessible(page)


def test_a_flying_piece_and_a_removal_are_marked_click_by_click(page):
    analyse(page, variant="nine", position=ENDING)
    assert marks(page).keys() == {"b4", "d2", "e5"} and marks(page)["e5"] == "W2"
    click(page, "e5")
    assert len(marks(page)) == 18 and marks(page)["b2"] == "W2"
    analyse(page, variant="nine", position=ENDING, moves="e5-b2,g1-f2")
    click(page, "d2 b6")
    assert marks(page) == {"d5": "W1", "e4": "W1", "f2": "W1"}


def test_a_win_that_a_draw_rule_cuts_short_is_a_draw_and_says_why(page):
    analyse(page, variant="liuziqi", position="B:Wa1,b2:Ba3,c4,d4:H0,0", **{"quiet-limit": 6})
    expect(page.locator(".values h2")).to_contain_text("The limit on moves draws the game")
    expect(page.locator(".rows")).to_contain_text("Draw by move limit")


@pytest.mark.both_hosts
def test_without_tables_the_lines_are_estimates_and_the_board_bears_no_verdict(page):
    analyse(page, variant="lasker")
    expect(page.locator(".rows .worth.guess")).to_have_count(4)
    expect(page.locator(".source")).to_have_text("Estimate")
    expect(page.locator(".notes")).not_to_contain_text("depth 4")
    assert marks(page) == {}
    assert_accessible(page)


@pytest.mark.both_hosts
def test_variations_and_comments_survive_a_reload_and_go_into_the_file(page):
    analyse(page, variant="nine")
    for name in ("d2", "d6"):
        click(page, name)
        settled(page)
    page.keyboard.press("ArrowLeft")
    settled(page)
    click(page, "f4")
    page.get_by_label("Add a comment").fill("<b>好</b> } idea")
    page.reload()
    settled(page)
    expect(page.locator(".variation")).to_have_text("1...f4<b>好</b> } idea")
    page.keyboard.press("ArrowUp")
    expect(point(page, "d6")).to_have_attribute("data-piece", "black")
    page.keyboard.press("ArrowDown")
    press(page, "Make this the main line")
    (game,) = records.read(downloaded(page, "PGN"))
    assert [str(move) for move in game.moves] == ["d2", "f4"]
    assert game.turns[1].comment == "<b>好</b> } idea"
    assert str(game.turns[1].variations[0][0].move) == "d6"
    press(page, "Delete from this move on")
    press(page, "Delete")
    expect(page.locator(".notation button")).to_have_text(["1.d2", "d6"])


def test_a_position_is_set_up_linked_pictured_and_played_from(visitor):
    page = visitor(tolerate=["status of 400"], **PHONE)
    page.goto("/analysis/setup")
    press(page, "Empty board")
    press(page, "Analyse")
    expect(page.get_by_role("alert").filter(has_text="3")).to_be_visible()
    click(page, "b4 d2 e5 a1 a1")
    page.locator("[name=brush][value=black]").check()
    click(page, "d5 e4 g1")
    assert_accessible(page)
    press(page, "Analyse")
    expect(page.locator(".values h2")).to_have_text("White wins in 2 moves")
    assert_no_sideways_scroll(page)
    assert ElementTree.parse(downloaded(page, "SVG")).getroot().tag.endswith("svg")
    press(page, "Share")
    friend = visitor()
    friend.goto(page.get_by_label("Link to this position").input_value())
    expect(friend.locator(".values h2")).to_have_text("White wins in 2 moves")
    press(friend, "Play")
    friend.get_by_role("dialog").get_by_role("button", name="Play").click()
    expect(status(friend)).to_contain_text("Your turn")
    assert pieces(friend, "white") == ("b4", "d2", "e5")


@pytest.mark.parametrize(
    ("variant", "position", "moves", "wrong", "right"),
    [
        ("nine", "W:Wa1,d2,e4:Bb6,c3,d7,f6:H0,0", "a1-a4 d7-d6xa4", "d2 b2", "a1 d6"),
        ("liuziqi", None, "b1-b2", "c1 c2", "a2 b2"),
    ],
)
def test_one_click_after_a_loss_shows_where_and_why_and_lets_one_try_again(
    visitor, variant, position, moves, wrong, right
):
    page = visitor(**PHONE)
    start(page, variant, position=position or "")
    play(page, moves)
    if variant == "liuziqi":
        press(page, "Resign")
        press(page, "Resign")
    page.get_by_role("link", name="Review the game").click()
    expect(page.locator(".slip")).to_have_count(1)
    expect(page.locator(".why")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Try again")).to_be_in_viewport(ratio=1)
    expect(page.locator(".moment .source")).to_have_text("Exact")
    expect(page.locator(".graph .dot")).to_have_count(1)
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    page.locator(".better .walk button").first.click()
    expect(board(page)).to_have_attribute("data-turn", "black")
    for clicks, verdict in ((wrong, "is not the move"), (right, "holds the draw")):
        press(page, "Try again")
        expect(page.locator("[data-ready=playable]")).to_be_visible()
        click(page, clicks)
        expect(page.locator(".moment h2")).to_contain_text(verdict)


def test_a_review_names_the_deciding_move_in_any_language(page):
    line = {"position": "W:Wa1,d2,e4:Bb6,c3,d7,f6:H0,0", "moves": "a1-a4,d7-d6xa4"}
    page.goto("/review?" + urlencode(line))
    expect(page.locator("h1")).to_have_text("The game was decided at move 1")
    why = page.locator(".why")
    expect(why).to_contain_text("White walks into a mill")
    for language, words in (("zh", "成三"), ("ja", "ミル"), ("ko", "밀")):
        page.locator(".language select").select_option(language)
        expect(why).to_contain_text(words)
    page.keyboard.press("End")
    expect(board(page)).to_have_attribute("data-result", "black")


@pytest.mark.both_hosts
def test_the_coach_warns_of_a_losing_move_only_when_asked_to(page):
    analyse(page, variant="lasker")
    expect(page.locator(".rows button").first).to_be_visible()  # The engine is ready from here on.
    start(page, "liuziqi", "easy")
    press(page, "Coach")
    click(page, "b1 b2")
    expect(status(page)).to_contain_text("Careful: b1-b2 loses.")
    assert_accessible(page)
    press(page, "Take it back")
    expect(point(page, "b1")).to_have_attribute("data-piece", "white")
    expect(written_moves(page)).to_have_count(0)
    click(page, "c1 c2")
    press(page, "Play it anyway")
    expect(written_moves(page).first).to_have_text("c1-c2")
    start(page, "liuziqi", "easy")
    play(page, "a2-b2")
    start(page, "liuziqi", "easy")
    press(page, "Coach")
    play(page, "b1-b2")


def test_a_stored_game_opens_at_the_move_that_was_on_show(page):
    start(page)
    play(page, "d2 d6 f4")
    page.keyboard.press("ArrowLeft")
    page.locator(".about").get_by_role("link", name="Analysis").click()
    expect(page.locator(".notation [aria-current]")).to_have_text("d6")
    expect(page.locator(".notation button")).to_have_count(3)


def note(page, text):
    page.get_by_label("Add a comment").fill(text)
    expect(page.locator(".saved")).to_have_text("Saved")


def remarks(page):
    return expect(page.locator(".remark"))


def test_notes_survive_set_up_and_are_found_again_exported_and_deleted(page):
    analyse(page, variant="nine")
    click(page, "d2")
    note(page, "the crossing")
    press(page, "Set up")
    press(page, "Analyse")
    remarks(page).to_have_text(["the crossing"])
    press(page, "Set up")
    page.get_by_label("The position as text").wait_for()
    click(page, "a1")
    page.reload()
    expect(point(page, "a1")).to_have_attribute("data-piece", "white")
    press(page, "Analyse")
    settled(page)
    remarks(page).to_have_count(0)
    page.evaluate("localStorage.clear()")
    press(page, "My analyses")
    expect(page.locator("dialog li")).to_have_count(1)
    assert_accessible(page)
    page.locator("dialog li a").click()
    remarks(page).to_have_text(["the crossing"])
    (game,) = records.loads(page.request.get("/api/page/records/export").text())
    assert game.turns[0].comment == "the crossing"
    press(page, "My analyses")
    page.locator("dialog li button").click()
    page.locator("dialog .danger").click()
    expect(page.locator(".notation button")).to_have_count(0)
    assert page.request.get("/api/page/notes").json()["notes"] == []


def test_notes_on_a_game_survive_its_next_move(page):
    start(page)
    play(page, "d2 d6")
    game = page.url
    page.locator(".about").get_by_role("link", name="Analysis").click()
    settled(page)
    click(page, "a1")
    note(page, "a corner")
    page.goto(game)
    expect(written_moves(page)).to_have_count(2)
    play(page, "f4")
    page.locator(".about").get_by_role("link", name="Analysis").click()
    expect(page.locator(".notation > button")).to_have_text(["1.d2", "d6", "2.f4"])
    expect(page.locator(".variation")).to_have_text("2.a1a corner")


@pytest.mark.both_hosts
def test_the_notes_of_two_tabs_are_merged(visitor):
    page = visitor()
    other = page.context.new_page()
    for tab in (page, other):
        analyse(tab, variant="nine")
    for tab, text, move in ((page, "one", "d2"), (other, "two", "f4")):
        note(tab, text)
        click(tab, move)
        note(tab, f"after {move}")
    page.reload()
    for tab in (page, other):
        expect(tab.locator(".remark", has_text="after")).to_have_count(2)
    remarks(page).to_contain_text(["one ‖ two"])


def test_notes_made_offline_are_marked_and_outlive_the_tab(visitor):
    page = visitor(tolerate=["Failed to load resource"])
    analyse(page, variant="nine")
    page.context.set_offline(True)
    page.get_by_label("Add a comment").fill("on a train")
    expect(page.locator(".saved")).to_contain_text("in this browser only")
    context = page.context
    page.close()
    context.set_offline(False)
    page = context.new_page()
    analyse(page, variant="nine")
    remarks(page).to_have_text(["on a train"])
    assert len(page.request.get("/api/page/notes").json()["notes"]) == 1


def test_the_analyses_that_the_first_release_kept_in_the_browser_are_carried_over(visitor):
    page = visitor()
    start(page)
    play(page, "d2")
    game = page.url.rpartition("/")[2]
    record = page.request.get(f"/api/page/games/{game}/record").json()

    def draft(move, comment, /, **more):
        moves = [{"move": move, "comment": comment, "variations": []}]
        return {"sheet": more | {"comment": "", "moves": moves}, "at": [move]}

    drafts = {
        "variant=nine&flying=no": draft("f4", "no flying"),
        f"{game} 1": draft("d2", "first look", **record),
        f"{game} 2": draft("d2", "second look", **record),
    }
    page.evaluate("all => localStorage.setItem('merels.analyses', JSON.stringify(all))", drafts)
    analyse(page, variant="nine", flying="no")
    remarks(page).to_have_text(["no flying"])
    page.evaluate("localStorage.clear()")
    page.goto(f"/analysis/{game}")
    remarks(page).to_have_text(["first look ‖ second look"])


def test_a_double_click_plays_and_deletes_one_move_and_a_won_line_exports_its_result(page):
    analyse(page, variant="nine", position=ENDING)
    page.locator(".rows button").first.dblclick(delay=120)
    settled(page)
    expect(page.locator(".notation button")).to_have_count(1)
    analyse(page, variant="nine", position=ENDING, moves="e5-b2,g1-f2,d2-b6xd5")
    assert records.read(downloaded(page, "PGN"))[0].result == "1-0"
    page.get_by_label("Delete from this move on").dblclick()
    expect(page.locator(".notation button")).to_have_count(2)


def test_the_page_words_each_reason_as_the_terminal_does_and_keeps_the_rest_of_a_line(page):
    *_, game = random_boards("liuziqi", games=1, seed=2, longest=16)
    mistakes = merels.review(game).mistakes
    page.goto(
        "/review?" + urlencode({"variant": "liuziqi", "moves": " ".join(map(str, game.moves))})
    )
    expect(page.locator(".slip")).to_have_count(len(mistakes))
    assert len(mistakes) > 3
    for at, mistake in enumerate(mistakes):
        page.locator(".slip").nth(at).click()
        expect(page.locator(".why")).to_have_text(re.sub(r"(?<=\d)x", "×", mistake.reason))
    walk = page.locator(".played .walk button:not(.more)")
    assert walk.count() < len(mistakes[-1].played)
    page.locator(".played .more").click()
    expect(walk).to_have_count(len(mistakes[-1].played))


def test_a_game_has_one_set_of_notes_and_typing_spoils_none_of_its_lines(page):
    text = "1. d2! d6?! $14 2. f4 ({or} 2. b4 f6 {A} 3. b6) (2. b4 f4 {B} 3. f6) 2... b4 *"
    page.goto("/import")
    page.locator("textarea").fill(text)
    press(page, "Import")
    page.get_by_role("main").get_by_role("link", name="Analysis").click()
    settled(page)
    for typed in ("so", "so far"):
        note(page, typed)
    press(page, "Review")
    page.locator(".review").get_by_role("button", name="Analysis").click()
    remarks(page).to_have_text(["or", "A", "B", "so far"])
    expect(page.locator(".notation > button")).to_contain_text(["1.d2!", "d6?! +="])
    page.locator(".variation button").first.click()
    press(page, "Make this the main line")
    expect(page.locator(".saved")).to_have_text("Saved")
    page.reload()
    expect(page.locator(".notation > button").nth(2)).to_have_text("2.b4")


def test_a_file_opens_as_a_study_and_another_is_begun_and_named(visitor):
    def answer(label, text):
        page.get_by_label(label, exact=True).fill(text)
        page.get_by_label(label, exact=True).press("Enter")

    page = visitor(**PHONE)
    analyse(page, variant="nine")
    click(page, "d2")
    note(page, "nameless")
    press(page, "My analyses")
    press(page, "Name this analysis")
    answer("Name", "<b>Ideas</b>")
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Ideas</b>")
    remarks(page).to_have_text(["nameless"])
    expect(page.get_by_role("textbox", name="Add a comment")).to_have_value("nameless")
    press(page, "My analyses")
    press(page, "New study")
    answer("Name", "Fresh")
    expect(page.get_by_role("heading", level=1)).to_have_text("Fresh")
    remarks(page).to_have_count(0)

    press(page, "Open")
    text = b'[Event "Forks"]\n\n1. d2 {one} *\n\n[Event "Mills"]\n\n1. a1 {two} *'
    file = {"name": "Lessons.pgn", "mimeType": "text/plain", "buffer": text}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("heading", level=1)).to_have_text("Lessons")
    page.get_by_label("Chapter", exact=True).select_option(label="Mills")
    remarks(page).to_have_text(["two"])
    press(page, "My analyses")
    expect(page.locator("dialog li b")).to_have_text(["Lessons", "Fresh", "<b>Ideas</b>"])
    assert_accessible(page)
    press(page, "Add a chapter")
    answer("Title of the chapter", "")
    expect(page.locator(".chapters option")).to_have_text(["Forks", "Mills", "Chapter 3"])
    assert_no_sideways_scroll(page)
