"""How fast the opening explorer answers with many stored games, on a server and without one.

Usage: python -m benchmarks.explorer [--games 1000] [--only server|site]
"""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.growth import backup, served
from benchmarks.progress import click, report, visitor_with
from tests.browser.conftest import launch_options

_PLIES = 7
"""In `nine`, the shipped tables give a pressure up to the move after these."""
_READY = ".values:not([aria-busy]) .pressure"


def time_a_line(page: Page) -> None:
    """Follow the first move of the list. Each time runs until values, results and pressure show."""
    click(page, ".bar a[href$=train]", "a[href*='train/openings']")
    report("the explorer opens", [click(page, "a[href*='train/openings']", _READY)])
    report("a move", [click(page, ".rows button", _READY) for _ in range(_PLIES)])


def main() -> None:
    """Measure both editions in Chromium."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--only", choices=["server", "site"])
    options = parser.parse_args()
    games = backup(options.games, True, 1)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(**launch_options())
        for edition in [options.only] if options.only else ["server", "site"]:
            with served(edition, Path(folder)) as url, visitor_with(browser, url, games) as page:
                print(f"{edition}, {options.games} games", flush=True)
                time_a_line(page)


if __name__ == "__main__":
    main()
