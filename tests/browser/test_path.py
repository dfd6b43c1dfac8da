"""From one game to the next: the ladder, the end of a game, the Train page and its drills."""

import pytest
from playwright.sync_api import expect

import merels
from tests.browser.driver import (
    PHONE,
    assert_accessible,
    assert_no_sideways_scroll,
    board,
    click,
    play,
    press,
    replayed,
    start,
    status,
    written_moves,
)


def resign(page):
    press(page, "Resign")
    press(page, "Resign")
    expect(board(page)).to_have_attribute("data-result", "black")


def test_a_win_is_rated_marks_its_level_and_offers_the_next(page):
    start(page, "three", "beginner", seed=1)
    while not board(page).get_attribute("data-result"):
        play(page, str(merels.best_move(replayed(page, "three"), "perfect", 0.02, seed=1)))
        page.locator("[data-result], [data-turn=white]").wait_for()
    expect(status(page)).to_contain_text("You won! White wins.")
    expect(page.locator(".prompts")).to_contain_text("Your rating")
    assert_accessible(page)
    page.get_by_role("button", name="Next opponent").click()
    expect(page.locator(".seat.far")).not_to_contain_text("Beginner")
    page.goto("/")
    expect(page.locator(".strength")).not_to_contain_text("beaten")
    page.get_by_role("slider").press("Home")
    expect(page.locator(".strength")).to_contain_text("Beginnerbeaten")


@pytest.mark.both_hosts
def test_a_loss_leads_to_its_summary_and_its_mistake_comes_back(visitor):
    page = visitor(**PHONE)
    start(page, "liuziqi", "medium")
    play(page, "b1-b2")
    expect(page.locator(".callout")).to_have_text("Two against one")
    resign(page)
    expect(page.get_by_role("button", name="Again, with the coach")).to_be_visible()
    page.get_by_role("link", name="Review the game").click()
    expect(page.locator(".players li").first).to_contain_text("You 1 mistake · Allowing a capture")

    page.goto("/train/progress/liuziqi")
    expect(page.get_by_role("row", name="Medium")).to_contain_text("0 won, 0 drawn, 1 lost")
    expect(page.get_by_role("row", name="Opening")).to_contain_text("1")
    expect(page.get_by_role("img", name="your rating has gone from 400")).to_be_visible()
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    page.get_by_role("link", name="Retry 1 mistake").click()
    page.locator("[data-ready=playable]").wait_for()
    click(page, "a2 b2")
    expect(page.locator(".moment")).to_contain_text("In your game you played b1-b2 instead.")
    expect(page.locator(".moment")).to_contain_text("White walks into two against one.")
    press(page, "Next")
    expect(page.get_by_role("main")).to_contain_text("That is all for now.")


def test_the_coach_warns_of_a_win_thrown_away_and_the_game_is_then_not_rated(page):
    start(page, "liuziqi", "easy", position="W:Wb3,c1,d4:Bb2,b4,d2:H0,0")
    press(page, "Coach")
    click(page, "b3 a3")
    expect(status(page)).to_contain_text("throws the win away")
    press(page, "Take it back")
    expect(written_moves(page)).to_have_count(0)
    resign(page)
    expect(page.locator(".prompts")).to_contain_text("Played with help")


def test_a_game_by_other_rules_says_why_it_is_not_rated_and_its_loser_is_not_sent_higher(page):
    start(page, "liuziqi", "easy", captures="two-against-one")
    play(page, "a2-b2")
    expect(written_moves(page)).to_have_count(2)
    resign(page)
    expect(page.locator(".prompts")).to_contain_text("other rules than the standard ones")
    page.goto("/train/progress/liuziqi")
    expect(page.get_by_role("main")).to_contain_text("No move explains your losses yet")


def test_an_imported_game_is_marked_filtered_and_reviewed_unasked(page):
    page.goto("/import")
    tags = '[Variant "liuziqi"]\n[White "Ada"]\n[Black "Bo"]\n[Date "2019.03.05"]\n'
    page.locator("textarea").fill(f"{tags}1. b1-b2 a3-b3xb2 0-1")
    press(page, "Import")
    expect(page.get_by_role("main")).to_contain_text("1 game was added")
    page.get_by_role("link", name="My games").first.click()
    entries = page.locator(".narrow:not(.import) .entry")
    expect(entries).to_contain_text(["Mar 5, 2019"])
    page.get_by_label("Your side in this game").select_option("white")
    expect(entries.locator(".tag")).to_have_text("Lost")
    assert_accessible(page)
    page.get_by_label("Result").select_option("won")
    page.reload()
    expect(page.get_by_role("main")).to_contain_text("No game fits")
    page.goto("/train/progress/liuziqi")
    expect(page.get_by_role("heading", name="Allowing a capture")).to_be_visible()
    page.get_by_role("link", name="Puzzles on this").click()
    expect(page.locator("[data-ready=playable]")).to_be_visible()


def test_a_newcomer_who_reads_chinese_begins_with_liuziqi(visitor):
    page = visitor(locale="zh-CN")
    page.goto("/")
    expect(page.locator("[name=variant]:checked")).to_have_value("liuziqi")
    expect(page.locator("[name=level]")).to_have_value("0")
    assert page.locator(".next-step").get_attribute("href").endswith("/learn/liuziqi")
