"""The opening explorer, the trainer and the ending drills."""

import re

import pytest
from playwright.sync_api import expect

from merels import Board
from merels._study import rehearsal
from merels._study.endings import answer, endings
from merels._study.oracle import Oracle
from merels._study.traps import traps
from tests.browser.driver import PHONE, assert_accessible, assert_no_sideways_scroll, press
from tests.browser.test_learning import enter


def test_a_line_is_explored_saved_and_rehearsed(visitor):
    page = visitor(**PHONE)
    page.goto("/train/openings/nine")
    expect(page.locator(".rows .pressure")).to_have_count(4)
    for move in ("d2", "d6"):
        enter(page, "nine", move)
    expect(page.locator(".rows .pressure")).to_have_count(7)
    shown = [int(text) for text in page.locator(".rows .pressure").all_text_contents()]
    assert shown == sorted(shown, reverse=True)
    expect(page.locator(".verdicts .badge", has_text=f"={shown[0]}").first).to_be_visible()
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    enter(page, "nine", "f4")
    page.reload()
    press(page, "Save line")
    page.get_by_label("Name (optional)").fill("<i>Cross</i>")
    press(page, "Save")
    expect(page.get_by_role("button", name="Saved")).to_be_disabled()
    page.get_by_role("link", name="Lines and traps").click()
    expect(page.locator("h3").first).to_have_text("<i>Cross</i>")
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    page.get_by_role("link", name="Rehearse").click()
    enter(page, "nine", "d6")
    expect(page.locator(".feedback")).to_contain_text("mirror image")
    for move in ("d2", "f4"):
        enter(page, "nine", move)
    expect(page.locator(".moment h2")).to_have_text("You got there")
    page.get_by_role("link", name="Lines and traps").click()
    expect(page.locator(".entry").first).to_contain_text("0 of 1 unaided")


def test_a_trap_is_avoided_and_then_sprung(page):
    trap = next(iter(traps()["liuziqi"].values()))
    page.goto("/train/lines/liuziqi")
    page.get_by_role("link", name="Start").click()
    for role in (rehearsal.avoid, rehearsal.spring):
        expect(page.get_by_role("button", name="Hint")).to_be_visible()
        for step in role("liuziqi", trap).steps:
            enter(page, "liuziqi", step.accept[0])
        expect(page.locator(".moment h2")).to_have_text("Without a slip!")
        page.get_by_role("link", name="Next").click()
    expect(page.locator("h1")).to_have_text("Trap 2")


@pytest.mark.parametrize("variant", ["nine", "liuziqi"])
def test_a_slip_in_an_ending_is_told_at_once_and_the_win_goes_on(visitor, variant):
    page = visitor(**PHONE)
    ending = next(one for one in endings()[variant].values() if one.aim == "win")
    board = Board(variant, ending.positions[0])
    *_, slip = Oracle(board.ruleset).exact_moves(board)
    page.goto(f"/train/endings/{variant}")
    page.get_by_role("link", name="Win with").first.click()
    enter(page, variant, str(slip))
    expect(page.locator(".moment h2")).to_have_text("The win slipped away")
    assert_accessible(page)
    page.reload()
    press(page, "Take back")
    while not board.outcome():
        expect(page.locator(".moment:not([aria-busy]) h2")).to_have_text("Win this")
        enter(page, variant, str(board.push(answer(board, "win").best)))
        expect(page).to_have_url(re.compile(rf"moves=([^,]+,){{{len(board.moves) - 1}}}"))
        if not board.outcome():
            board.push(re.search(r"([^,]+)&helped", page.url)[1])
    expect(page.locator(".moment h2")).to_have_text("You won")
    assert_no_sideways_scroll(page)
    page.get_by_role("link", name="Ending drills").click()
    expect(page.locator(".choice").first).to_contain_text("0 of 1 unaided")


def test_an_ending_is_picked_ends_at_a_forced_repetition_and_starts_again_clean(page):
    page.goto("/train/endings/liuziqi/3v2-win")
    page.get_by_role("link", name="10", exact=True).click()
    expect(page.locator("h1")).to_contain_text("10 of 12")
    for plies, move in enumerate(("a3-a2", "a2-a3")):
        enter(page, "liuziqi", move)
        expect(page).to_have_url(re.compile(rf"moves=([^,]+,){{{2 * plies + 1}}}"))
    enter(page, "liuziqi", "a3-a2")
    expect(page.locator(".moment")).to_contain_text("your opponent can force a draw by repetition")
    expect(page.locator(".moment .worth")).to_have_text("Draw by repetition")
    assert_accessible(page)
    press(page, "Start again")
    expect(page).to_have_url(re.compile(r"n=10$"))
