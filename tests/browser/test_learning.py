"""Puzzles and the course, on a server that has no tables."""

import re

import pytest
from playwright.sync_api import expect

from merels import Board, Move
from merels._study.course import courses
from merels._study.puzzles import collections
from tests.browser.driver import PHONE, assert_accessible, assert_no_sideways_scroll, click, press


def enter(page, variant, text):
    expect(page.locator("[data-ready=playable]")).to_be_visible()
    origin, target, removals = Move.parse(text)
    click(page, " ".join([origin or "", target, *(removals if variant == "nine" else ())]))


@pytest.mark.both_hosts
def test_a_puzzle_is_solved_and_stays_done(visitor):
    page, variant = visitor(**PHONE), "nine"
    puzzle = next(p for p in collections()[variant].values() if len(p.solution.split()) == 3)
    first, _, last = puzzle.solution.split()
    page.goto(f"/puzzles/{variant}/{puzzle.id}")
    enter(page, variant, first)
    expect(page.locator(".moment .tag")).to_have_text("2 / 2")
    assert_no_sideways_scroll(page)
    enter(page, variant, last)
    expect(page.locator(".moment h2")).to_have_text("Solved!")
    expect(page.locator(".score")).to_have_text(re.compile(r"Rating \d+ \(\+\d+\) · Streak: 1 day"))
    expect(page.locator(".explanation")).to_contain_text(first.replace("x", "×"))
    assert_accessible(page)
    page.get_by_role("link", name="Next puzzle").click()
    expect(page.get_by_role("button", name="Hint")).to_be_visible()
    page.goto(f"/puzzles/{variant}")
    expect(page.locator(".tally")).to_contain_text("1 of ")
    expect(page.locator(".pair")).to_contain_text(re.compile("Streak: 1 day.*Your puzzle rating"))
    assert_no_sideways_scroll(page)
    page.get_by_role("link", name="Puzzle of the day").click()
    expect(page.locator("h1")).to_have_text("Puzzle of the day")


def test_a_sheet_prints_six_puzzles_a_page_and_then_their_answers(visitor):
    page, variant = visitor(**PHONE), "nine"
    page.goto(f"/puzzles/{variant}")
    page.get_by_role("link", name="A sheet to print").click()
    page.get_by_label("Theme").select_option("defence")
    page.get_by_label("Number of puzzles").select_option("2")
    diagrams, answers = page.locator("figure svg"), page.locator(".leaf li b")
    expect(diagrams).to_have_count(12)
    page.reload()
    expect(diagrams).to_have_count(12)
    known = {puzzle.position: puzzle for puzzle in collections()[variant].values()}
    shown = [known[diagram.get_attribute("aria-label")] for diagram in diagrams.all()]
    assert {puzzle.theme for puzzle in shown} == {"defence"} and len(set(shown)) == 12
    expect(answers).to_have_text([puzzle.solution.replace("x", "×") for puzzle in shown])
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    for paper in ("A4", "Letter"):
        printed = page.pdf(format=paper, margin=dict.fromkeys(("top", "bottom"), "10mm"))
        assert printed.count(b"/Type /Page\n") == 3
    press(page, "Other puzzles")
    expect(diagrams.first).not_to_have_attribute("aria-label", shown[0].position)


def test_a_wrong_move_is_taken_back_and_help_is_at_hand(page):
    puzzles = collections()["liuziqi"].values()
    puzzle = next(p for p in puzzles if p.goal == "draw" and " " not in p.solution)
    moves = map(str, Board("liuziqi", puzzle.position).legal_moves())
    page.goto(f"/puzzles/liuziqi/{puzzle.id}")
    enter(page, "liuziqi", next(move for move in moves if move != puzzle.solution))
    expect(page.locator(".feedback")).to_contain_text("That move loses")
    expect(page.locator("[data-ready=playable]")).to_be_visible()
    press(page, "Hint")
    expect(page.locator(".board .ring")).to_have_count(1)
    assert_accessible(page)
    press(page, "Show the move")
    expect(page.locator(".moment h2")).to_have_text("You got there")
    page.goto("/puzzles/liuziqi")
    expect(page.locator(".tally")).to_contain_text("1 of ")
    assert_accessible(page)


@pytest.mark.parametrize(("variant", "locale"), [("nine", "ja"), ("liuziqi", "zh-CN")])
def test_the_whole_course_is_played_through(visitor, variant, locale):
    page, lessons = visitor(locale=locale), courses()[variant]
    page.goto(f"/learn/{variant}")
    page.locator(".invitation a").click()
    for name, lesson in lessons.items():
        expect(page.locator(f".trail [aria-current][href$='/{name}']")).to_be_visible()
        for number, step in enumerate(lesson["steps"], 1):
            expect(page.locator(".moment .tag")).to_contain_text(f"{number} / ")
            enter(page, variant, step["accept"][0 if number == 1 else -1])
        page.locator(".moment a.primary").click()
    expect(page.locator(".feature")).to_be_visible()
    page.goto(f"/learn/{variant}")
    expect(page.locator(".lesson .done")).to_have_count(len(lessons))
    assert_accessible(page)
