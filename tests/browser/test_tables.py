"""The page of solved tables, and the notice that `perfect` is not perfect without them."""

import re

from playwright.sync_api import expect

from tests.browser.driver import PHONE, assert_accessible, assert_no_sideways_scroll, press, start

# With an empty cache, the first solve also compiles the solver.
SOLVED_MS = 120_000


def test_choosing_perfect_without_tables_says_so_and_leads_to_the_solve(page):
    page.goto("/")
    expect(page.get_by_role("slider")).to_be_visible()
    expect(page.locator(".imperfect")).to_have_count(0)
    page.get_by_role("slider").press("End")
    expect(page.locator(".imperfect")).to_contain_text("Not perfect yet")
    assert_accessible(page)
    page.get_by_role("link", name="Build the tables").click()
    expect(page.get_by_role("button", name="Solve the whole game")).to_be_visible()
    expect(page.locator(".needs").last).to_contain_text(re.compile(r"Memory[\d.]+ GBDisk[\d.]+ GB"))
    assert_accessible(page)


def test_a_game_against_perfect_links_to_the_tables_of_its_own_rules(visitor):
    page = visitor(**PHONE)
    start(page, "nine", "perfect", flying="no")
    link = page.get_by_role("link", name="Build the tables")
    expect(link).to_have_attribute("href", "/tables/nine?flying=no")
    link.click()
    expect(page.get_by_text("Nothing is solved yet.")).to_be_visible()
    assert_no_sideways_scroll(page)


def test_analysis_links_to_the_tables_of_its_own_game_and_rules(page):
    page.goto("/analysis?variant=lasker&flying=no")
    link = page.get_by_role("link", name="Build them")
    expect(link).to_have_attribute("href", "/tables/lasker?flying=no")


def test_the_page_says_what_the_shipped_tables_cover(page):
    page.goto("/tables/morabaraba")
    expect(page.get_by_text("The first 6 plies are solved. After them,")).to_be_visible()
    page.goto("/tables/nine")
    expect(page.get_by_text("The first 9 plies are solved. Solved up to 9 pieces")).to_be_visible()


def test_rules_that_cannot_be_solved_are_not_offered(page):
    page.goto("/tables/nine?reform-mill=no")
    expect(page.get_by_text("These rules cannot be solved")).to_be_visible()
    expect(page.locator(".tables button")).to_have_count(0)


def test_the_host_starts_and_stops_a_solve(page):
    page.goto("/tables/lasker")
    press(page, "Solve the endings")
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert_accessible(page)
    press(page, "Stop")
    expect(page.get_by_role("button", name="Solve the endings")).to_be_visible()


def test_a_finished_solve_is_shown_and_ends_the_notice(page):
    page.goto("/tables/six?flying=yes")
    press(page, "Solve the whole game")
    expect(page.get_by_text("The whole game is solved.")).to_be_visible(timeout=SOLVED_MS)
    with page.expect_response("**/api/page/tables") as asked:
        start(page, "six", "perfect", flying="yes")
    assert asked.value.json()["complete"]
    expect(page.locator(".imperfect")).to_have_count(0)
