"""How fast the Train page opens with many games, and whether background reviews delay a move.

Usage: python -m benchmarks.progress [--games 1000] [--tries 9] [--only server|site]
"""

import argparse
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import heavy
from benchmarks.growth import backup, served
from tests.browser.conftest import launch_options
from tests.server.harness import Client, ok

_TIMED_CLICK = """async ([press, awaited]) => {
  const began = performance.now();
  document.querySelector(press).click();
  while (!document.querySelector(awaited)) await new Promise(requestAnimationFrame);
  return performance.now() - began;
}"""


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
