"""How fast the Train page opens with many games, and whether background reviews delay a move.

Usage: python -m benchmarks.progress [--games 1000] [--tries 9] [--only server|site]
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import heavy
from merels import Board, levels
from merels._app.data.games import StoredGame
from merels._app.host import Moment
from merels._app.play.gameviews import show_summary
from merels._app.training.findings import Drill, Findings, stamp
from merels._play import Game, Seat
from merels._study.summary import PHASES, TOPICS, Fault
from tests.browser.conftest import launch_options
from tests.server.harness import Client, ok
from tests.server.processes import Serving
from tests.site.hosting import hosting

_PLIES, _MISTAKES, _DRILLS = 60, 6, 3
_TIMED_CLICK = """async ([press, awaited]) => {
  const began = performance.now();
  document.querySelector(press).click();
  while (!document.querySelector(awaited)) await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""


def backup(count: int, reviewed: bool, seed: int) -> bytes:
    """Random games of `nine` against the computer, with made-up findings of a usual size."""
    rng, games, documents = random.Random(seed), [], []
    for index in range(count):
        seats = {"white": Seat("me"), "black": Seat(level=rng.choice(levels()))}
        game = Game.begin(Board(), seats, None, False, 0)
        while len(game.moves) < _PLIES and not game.result:
            game.move([game.turn], str(rng.choice(game.board.legal_moves())), game.seq, 0)
        if not game.result:
            game.resign(rng.choice(list(seats)), 0)
        stored = StoredGame(game, aided=False)
        stored.created = stored.updated = stored.updated - index * 3_600_000
        row: dict[str, Any] = {"start": game.start, "moves": game.moves, "clock_readings": None}
        games.append(row | show_summary(stored, "me", Moment(0, set())))
        faults = [Fault(rng.choice(PHASES), rng.choice(TOPICS), True, False)] * _MISTAKES
        keeps = " ".join(game.moves[-6:])
        drills = [Drill(f"{index}x{n}", game.position, "a1", "draw", keeps) for n in range(_DRILLS)]
        body = {"format": 1, "stamp": stamp(stored, "white")}
        text = json.dumps(body | Findings(faults, drills, True)._asdict())
        documents.append({"kind": "findings", "key": stored.id, "updated": 0, "body": text})
    return json.dumps({"format": 1, "games": games, "documents": documents * reviewed}).encode()


@contextmanager
def visitor_with(browser: Browser, url: str, file: bytes) -> Iterator[Page]:
    """A new visitor who has restored a backup."""
    with closing(browser.new_context(service_workers="block", locale="en")) as context:
        context.set_default_timeout(600_000)
        page = context.new_page()
        page.goto(f"{url}#/backup")
        upload = {"name": "merels.json", "mimeType": "application/json", "buffer": file}
        page.locator("input[type=file]").set_input_files(upload)
        page.get_by_role("main").get_by_text("Games:").wait_for()
        yield page


def click(page: Page, press: str, awaited: str) -> float:
    """The milliseconds from a click until something shows."""
    page.locator(press).first.wait_for()
    return page.evaluate(_TIMED_CLICK, [press, awaited])


def report(name: str, times: list[float]) -> None:
    """Print one line."""
    print(f"  {name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


def time_the_page(page: Page, tries: int) -> None:
    """From the click on Train to its charts."""
    times = []
    for _ in range(tries):
        click(page, ".bar a[href$=rules]", "[href$=rules][aria-current]")
        page.locator(".progress").wait_for(state="detached")
        time.sleep(1)
        times.append(click(page, ".bar a[href$=train]", ".bars"))
    report("the Train page opens", times)


def time_a_game(page: Page, tries: int, name: str) -> None:
    """Leave the Train page for a game at a random moment, and make a move."""
    rng, starts, moves = random.Random(1), [], []
    for _ in range(tries):
        click(page, ".bar a[href$=train]", "[data-key=play]")
        time.sleep(rng.uniform(1.5, 4))
        starts.append(click(page, "[data-key=play]", "[data-turn]"))
        moves.append(click(page, "[data-point=d2]", ".moves button"))
    report(f"{name}, a game begins", starts)
    report(f"{name}, its first move is stored", moves)


def time_another_visitor(url: str, waiting: bytes) -> None:
    """One visitor moves while another's games are reviewed."""
    with closing(Client(url)) as reviewed, closing(Client(url)) as player:
        ok(reviewed.post("/api/v1/me/restore", content=waiting))
        cases: dict[str, Callable[[], Any]] = {
            "nothing": lambda: time.sleep(5) or reviewed.get("/health"),
            "a background review": lambda: reviewed.post("/api/page/reviews/next"),
        }
        for name, work in cases.items():
            print(f"  another visitor beside {name}: {heavy.measure(player, [work])}")


@contextmanager
def served(edition: str, folder: Path) -> Iterator[str]:
    """The address of a server with its engine loaded, or of the site."""
    if edition == "site":
        with hosting(folder) as host:
            yield host.url
        return
    with Serving(f"--database=sqlite:///{folder}/games.sqlite3") as server:
        heavy.wait_until_idle(psutil.Process(server.process.pid))
        yield f"{server.url}/"


def main() -> None:
    """Measure both editions in Chromium."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--tries", type=int, default=9)
    parser.add_argument("--only", choices=["server", "site"])
    options = parser.parse_args()
    many = backup(options.games, True, 1)
    few = {"none waiting": backup(20, True, 2), "reviews under way": backup(20, False, 2)}
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(**launch_options())
        for edition in [options.only] if options.only else ["server", "site"]:
            with served(edition, Path(folder)) as url:
                print(f"{edition}, {options.games} games", flush=True)
                with visitor_with(browser, url, many) as page:
                    time_the_page(page, options.tries)
                for name, file in few.items():
                    with visitor_with(browser, url, file) as page:
                        time_a_game(page, options.tries, name)
                if edition == "server":
                    time_another_visitor(url, few["reviews under way"])


if __name__ == "__main__":
    main()
