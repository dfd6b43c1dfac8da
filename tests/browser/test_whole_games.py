"""Games from the first click to the result."""

import random

import pytest
from playwright.sync_api import expect

import merels
from tests.browser.driver import (
    PHONE,
    board,
    click,
    greedy_game,
    pieces,
    play,
    press,
    replayed,
    start,
    status,
    written_moves,
)


@pytest.mark.parametrize("variant", ["liuziqi", "three"])
def test_two_people_play_a_whole_game_by_clicks(page, variant):
    game = greedy_game(variant)
    start(page, variant)
    play(page, " ".join(map(str, game.moves)))
    winner = game.outcome().winner
    expect(board(page)).to_have_attribute("data-result", winner)
    expect(status(page)).to_contain_text(f"{winner.title()} wins")
    for colour in ("white", "black"):
        assert pieces(page, colour) == game.pieces(colour)


def test_a_whole_game_is_played_by_touch(visitor):
    page, game = visitor(**PHONE), greedy_game("nine")
    page.goto("/")
    page.get_by_role("radio", name="Two players").tap()
    page.get_by_role("button", name="Play", exact=True).tap()
    play(page, " ".join(map(str, game.moves)), touch=True)
    expect(status(page)).to_contain_text("White wins")
    assert pieces(page, "black") == game.pieces("black")


@pytest.mark.parametrize("variant", ["nine", "liuziqi"])
def test_a_careless_person_plays_the_computer_to_the_end(page, variant):
    choose = random.Random(3).choice
    start(page, variant, "medium", seed=1, **{"quiet-limit": 20})
    while True:
        page.locator("[data-turn=white], [data-result]").wait_for()
        if board(page).get_attribute("data-result"):
            break
        play(page, str(choose(replayed(page, variant).legal_moves())))
    assert board(page).get_attribute("data-result") == "black"
    assert replayed(page, variant).outcome().winner == "black"


def test_a_timeout_loses_nine_mens_morris(page):
    start(page, "nine", clock=1)
    expect(board(page)).to_have_attribute("data-result", "black")
    expect(status(page)).to_have_text("Black wins White ran out of time.")
    expect(page.get_by_role("timer", name="White's clock")).to_have_text("0:00")


def test_a_timeout_passes_the_turn_in_liuziqi(page):
    start(page, "liuziqi", "easy", clock=1)
    expect(written_moves(page).nth(1)).to_be_attached()
    first, reply = written_moves(page).all_text_contents()[:2]
    expect(status(page)).to_contain_text("You ran out of time, so your last turn passed.")
    assert first == "pass"
    assert reply in map(str, merels.Board("liuziqi", rules={"first": "black"}).legal_moves())
    assert board(page).get_attribute("data-result") is None


def test_one_click_leads_from_the_home_page_to_a_game(page):
    page.goto("/")
    press(page, "Play")
    expect(page.locator("button[data-point][data-piece=none]")).to_have_count(24)
    expect(page.get_by_role("timer")).to_have_count(2)
    expect(page.locator(".about")).to_contain_text("60 s a move")
    click(page, "d2")
    expect(page.locator("[data-piece=black]")).to_have_count(1)


def test_the_home_page_hands_every_choice_to_the_game(page):
    page.goto("/")
    press(page, "Medium")
    for choice in ("Morabaraba", "Black", "Total time"):
        page.get_by_role("radio", name=choice, exact=True).check()
    page.get_by_label("minutes").fill("7")
    page.get_by_text("Rule options").click()
    page.get_by_role("combobox", name="Flying", exact=True).select_option("No")
    page.get_by_label("Repetitions that draw").fill("5")
    press(page, "Play")
    expect(page.locator(".about")).to_contain_text(
        "7 min + 3 s · Flying: No · Re-form a mill at once: No"
        " · Moves that draw with three pieces: 10 · Repetitions that draw: 5"
    )
    expect(page.locator(".seat.far")).to_contain_text("Computer · Medium")
    expect(page.locator("[data-hand=black]")).to_have_text("12")
    expect(page.locator("[data-piece=white]")).to_have_count(1)


def test_the_rest_of_the_family_is_played_on_its_own_boards(page):
    for variant, points, moves in [
        ("six", 16, "b2 a1 c2 a3 d2xa1"),
        ("twelve", 24, "a1 d1 b2 d2 c3xd1"),
        ("lasker", 24, "d2 d6 d2-d3 f4"),
    ]:
        start(page, variant)
        expect(page.locator("[data-point]")).to_have_count(points)
        play(page, moves)
        assert pieces(page, "white") == replayed(page, variant).pieces("white")
