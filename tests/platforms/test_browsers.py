"""Games in Firefox and in WebKit, through the page's public hooks alone."""

import time

from merels import Board
from tests.browser.driver import greedy_game

WATCH = """(window.faults = [], ["error", "unhandledrejection", "securitypolicyviolation"].forEach(
    kind => addEventListener(kind, event => faults.push(`${kind} ${event.message ?? event.reason}`))
))"""
SHOWN = """Object.fromEntries([...document.querySelectorAll("[data-point]")].map(
    point => [point.dataset.point, point.dataset.piece]
))"""
PLIES = "document.querySelectorAll('.moves button').length"


def play(browser, board, move):
    """Click a move, and see the page arrive where the rules do."""
    for point in filter(None, (move.origin, move.target, *move.removals)):
        browser.click(f"[data-point={point}]")
    board.push(move)
    outcome = board.outcome()
    hook = f"data-result={outcome.winner}" if outcome else f"data-turn={board.turn}"
    browser.wait_for(f"!!document.querySelector('[{hook}]')")
    assert browser.evaluate(SHOWN) == {at: board.piece_at(at) or "none" for at in board.points}


def test_a_whole_game_is_played_with_the_mouse(browser, site, tmp_path):
    browser.goto(f"{site}?variant=nine&opponent=human&clock=0&lang=en")
    browser.wait_for("!!document.querySelector('[data-turn=white]')")
    browser.evaluate(WATCH)
    board = Board("nine")
    for move in greedy_game("nine").moves:
        play(browser, board, move)
        if len(board.moves) == 20:
            (tmp_path / "game.png").write_bytes(browser.screenshot())
    assert board.outcome().winner == "white"
    assert browser.evaluate("faults") == []


def test_the_site_plays_with_no_server_and_no_network(browser, site_host):
    def moves():
        return browser.evaluate(
            "[...document.querySelectorAll('.moves button')].map(b => b.textContent)"
        )

    board = Board("nine", "W:Wa1,c3,e5,g7:Bb2,b4,d2,d6,f2,f4,f6,g1:H0,0")
    browser.goto(f"{site_host.url}?opponent=hard&clock=0&lang=en&position={board.position()}")
    browser.wait_for("document.documentElement.dataset.offline === 'ready'")
    site_host.cut = True
    try:
        browser.evaluate(WATCH)
        while not board.outcome():
            browser.wait_for("!!document.querySelector('[data-turn=white]')")
            move, plies = board.legal_moves()[0], len(board.moves)
            for point in (move.origin, move.target, *move.removals):
                browser.click(f"[data-point={point}]")
            browser.wait_for(f"{PLIES} > {plies + 1}")
            for text in moves()[plies:]:
                board.push(text)
        assert board.outcome().winner == "black"
        assert browser.evaluate("faults") == []
        game = browser.evaluate("location.href")
        browser.goto("about:blank")
        browser.goto(game)
        browser.wait_for("!!document.querySelector('[data-result=black]')")
        assert len(moves()) == len(board.moves)
        # This worker reads the networks and tables through the service worker.
        browser.goto(f"{site_host.url}#/analysis?variant=liuziqi")
        browser.wait_for("document.querySelector('main').textContent.includes('Exact')")
    finally:
        site_host.cut = False


def open_game_against_hard(browser, site_host):
    browser.goto(f"{site_host.url}?variant=nine&opponent=hard&clock=0&lang=en")
    browser.click("[data-point=d2]")
    browser.wait_for(f"{PLIES} === 2")


def leave_the_computer_thinking(browser):
    # The point that was just tapped rests, in case of a double tap.
    browser.click("[data-point][data-piece=none]:not([aria-disabled=true])")
    browser.wait_for(f"{PLIES} >= 3")
    time.sleep(0.3)


def test_a_search_can_be_cut_short_again_and_again_and_an_analysis_follows(browser, site_host):
    open_game_against_hard(browser, site_host)
    browser.evaluate(WATCH)
    for _ in range(4):
        leave_the_computer_thinking(browser)
        browser.click("[data-key=undo]")
        browser.wait_for(f"{PLIES} === 2")
    browser.evaluate("location.hash = '/analysis?moves=b4,f4,d6,d2,a4,c4,d7,d5,a1,a7,g1,d1'")
    browser.wait_for("/depth/i.test(document.querySelector('main').textContent)")
    assert browser.evaluate("faults") == []


def test_a_page_that_was_left_blocks_no_other_and_plays_on_after_back(browser, site_host):
    for _ in range(3):
        open_game_against_hard(browser, site_host)
        leave_the_computer_thinking(browser)
    browser.goto(f"{site_host.url}licences.txt")
    browser.evaluate("setTimeout(() => history.back())")
    time.sleep(1)  # A driver cannot ask a page that is being replaced.
    browser.wait_for(f"{PLIES} === 4")
