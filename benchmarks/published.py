"""Published tables of nine: how much is exact, and how long the site takes with them.

python -m benchmarks.published WORK [--budget MB] [--only PART] [--games N] [--rounds N]

It needs the whole solve in MERELS_HOME. The games and the published folders are kept in WORK for
the next run. The parts `exact` and `wins` count. `review` and `perfect` need an idle machine.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice, repeat
from pathlib import Path
from statistics import median
from unittest.mock import patch

from playwright.sync_api import Page

import merels
from benchmarks.site import browser
from merels._engine import levels
from merels._engine.drawrules import DrawRules
from merels._engine.selfplay import sample_game
from merels._rules import Move, Position, format_position
from merels._tables import Tables, Verdict, open_tables
from merels._tables.format.sectors import Sector, SectorPlan
from merels._tables.probe.verifying import sample
from tools.site.build import build
from tools.site.preview import Ranges
from tools.site.serving import serving

FIRST_SEED = 1000
"""Publishing chooses its sectors by games of other seeds."""
DELAY_SECONDS, BYTES_A_SECOND = 0.05, 10e6 / 8
REVIEW_PLIES = 60
RULES = merels.Board("nine").ruleset
SOLVED = Tables(SectorPlan(RULES))
_LONG_WINS = [Verdict("win", plies) for plies in range(85, 100, 2)]

_FORGET_BLOCKS = """() => new Promise((done) => {
  indexedDB.deleteDatabase("merels-tables").onsuccess = done;
})"""
_TIME_MOVES = """() => {
  window.moved = [];
  new MutationObserver(() => {
    while (moved.length < document.querySelectorAll(".moves button").length) {
      moved.push(performance.now());
    }
  }).observe(document.body, { childList: true, subtree: true });
}"""


class Line(Ranges):
    """A host of HTTP/1.1 at the end of one slow line. Headers count, in both directions."""

    sent = requests = 0
    _free_at = 0.0
    _lock = threading.Lock()

    def do_GET(self) -> None:
        path, asked = Path(self.translate_path(self.path)), self.headers.get("Range")
        first, last = map(int, asked[6:].split("-")) if asked else (1, path.stat().st_size)
        size = last + 1 - first + len(self.requestline) + len(str(self.headers)) + 200
        with Line._lock:
            begins = max(Line._free_at, time.monotonic() + DELAY_SECONDS)
            due = Line._free_at = begins + size / BYTES_A_SECOND
            Line.sent, Line.requests = Line.sent + size, Line.requests + 1
        time.sleep(max(0, due - time.monotonic()))
        super().do_GET()

    def end_headers(self) -> None:
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


def report(what: str, values: list[float], unit: str, scale: float = 1) -> None:
    low, middle, high = (value / scale for value in (min(values), median(values), max(values)))
    print(f"{what}: {middle:.3g} {unit} ({low:.3g} to {high:.3g})", flush=True)


def games_in(work: Path, count: int) -> list[merels.Board]:
    file = work / "games.json"
    played = json.loads(file.read_text()) if file.exists() else []
    for seed in range(FIRST_SEED + len(played), FIRST_SEED + count):
        played.append([str(move) for move in sample_game("nine", None, seed).moves])
    file.write_text(json.dumps(played))
    return [after(moves) for moves in played[:count]]


def after(moves: list[str] | list[Move]) -> merels.Board:
    board = merels.Board("nine")
    for move in moves:
        board.push(move)
    return board


def folder_in(work: Path, budget: int | None) -> Path:
    folder = work / f"published-{budget or 'all'}"
    if not (folder / "tables.json").exists():
        command = [sys.executable, "-m", "merels", "tables", "nine", "--publish", str(folder)]
        subprocess.run(command + ["--budget", str(budget)] * bool(budget), check=True)
    return folder


@contextmanager
def asking(folder: Path) -> Iterator[Tables]:
    """For a while, be a fresh install that asks a host with no delay."""
    before = dict(os.environ)
    with tempfile.TemporaryDirectory() as home, serving(folder, Ranges) as url:
        os.environ.update(MERELS_HOME=home, MERELS_TABLES_URL=url)
        try:
            yield open_tables(RULES)
        finally:
            os.environ.clear()
            os.environ.update(before)


def count_exact(folder: Path, games: list[merels.Board]) -> None:
    positions = exact = whole = values = distances = 0
    with asking(folder) as tables:
        for game in games:
            states = [frame.position for frame in game.frames]
            pairs = zip(tables.probe_all(states), SOLVED.probe_all(states), strict=True)
            known = [(found, true) for found, true in pairs if found and true]
            positions, exact = positions + len(states), exact + len(known)
            whole += len(known) == len(states)
            values += sum(found.value != true.value for found, true in known)
            distances += sum(found.plies not in (None, true.plies) for found, true in known)
    size = sum(file.stat().st_size for file in folder.rglob("*.*"))
    print(
        f"{size / 1e6:.0f} MB: exact in {exact:,} of {positions:,} positions"
        f" ({exact / positions:.2%}), and throughout {whole} of {len(games)} games."
        f" {values} values and {distances} distances differ from the solve's",
        flush=True,
    )


def longest_defence(board: merels.Board) -> Move:
    merits = {ply: verdict.merit() for ply, verdict in SOLVED.moves(board.state) if verdict}
    return RULES.move(max(merits, key=merits.__getitem__))


def first_wins(games: list[merels.Board]) -> Iterator[Position]:
    """Each game's first win in the moving phase."""
    for game in games:
        moving = (f.position for f in game.frames if not any(f.position.pieces[2:]))
        yield from islice((p for p in moving if (v := SOLVED.probe(p)) and v.value == "win"), 1)


def long_wins() -> Iterator[Position]:
    """Random wins in 85 to 99 plies, which distances would win within the quiet limit."""
    rng = random.Random(1)
    for counts in (9, 9), (9, 8), (8, 8), (8, 7), (7, 7), (7, 6):
        drawn = (sample(SOLVED.plan, Sector(*counts, 0, 0), rng) for _ in repeat(None))
        yield from islice((p for p in drawn if SOLVED.probe(p) in _LONG_WINS), 3)


def count_wins(folder: Path, what: str, starts: Iterable[Position]) -> None:
    """From those of the positions for which the folder has no distance."""
    lengths, tried, promised = [], 0, 0
    merels.best_move(merels.Board("nine"), "level6")  # Loads the engine from this home's cache.
    # The nodes of one second, with the time to search them on a busy machine too.
    nodes = patch.object(levels, "_SEEDED_NODES_A_SECOND", 10_000)
    with asking(folder) as tables, nodes:
        for start in starts:
            if tables.probe(start) != Verdict("win", None):
                continue
            board, sure = merels.Board("nine", format_position(RULES.variant, start)), False
            while not (outcome := board.outcome()):
                if board.turn == start.turn:
                    said = DrawRules(RULES).value(board)
                    sure |= bool(said and said.value == "win" and not said.limited)
                    board.push(merels.best_move(board, "perfect", 100, 0))
                else:
                    board.push(longest_defence(board))
            tried, shortest = tried + 1, SOLVED.probe(start)
            assert shortest
            assert shortest.plies
            if outcome.winner == start.turn:
                lengths.append(len(board.moves) / shortest.plies)
            else:
                promised += sure
                print(f"  {board.start}, a {shortest}: {outcome.reason}", flush=True)
    print(f"From values alone, perfect wins {len(lengths)} of {tried} {what}")
    print(f"  Of the others, {promised} were at any move called a win without a star")
    report("  The wins' length, against the shortest", lengths, "times")


@contextmanager
def visiting(site: Path) -> Iterator[tuple[Page, str]]:
    """A browser that has the site for offline play, and the site's address."""
    with tempfile.TemporaryDirectory() as profile, serving(site) as url, browser(profile) as page:
        page.goto(url + "?lang=en")
        page.locator("html[data-offline=ready]").wait_for()
        yield page, url


def begin_afresh(page: Page, url: str) -> None:
    """With no block on the device, and Python up."""
    page.goto("about:blank")
    page.goto(url + "#/review?variant=three&moves=b2")
    page.locator(".graph").wait_for()
    page.evaluate(_FORGET_BLOCKS)
    Line.sent = Line.requests = 0


def time_reviews(name: str, site: Path, games: list[merels.Board]) -> None:
    seconds, sizes, requests, exact = [], [], [], 0
    with visiting(site) as (page, url):
        for game in games:
            begin_afresh(page, url)
            moves, began = ",".join(map(str, game.moves[:REVIEW_PLIES])), time.perf_counter()
            page.evaluate(f"() => location.hash = '/review?variant=nine&moves={moves}'")
            page.locator(".review:has([data-point=g7]) .graph").wait_for()
            seconds.append(time.perf_counter() - began)
            sizes.append(float(Line.sent))
            requests.append(float(Line.requests))
            exact += not page.locator(".review .aside > .note").count()
    report(f"Review of {REVIEW_PLIES} plies {name}", seconds, "s")
    if any(sizes):
        report("  Download", sizes, "MB", 1e6)
        report("  Requests", requests, "")
    print(f"  Exact throughout: {exact} of {len(games)}")


def time_perfect(site: Path, rounds: int) -> None:
    """The first 50 plies of games against level 6."""
    seconds, given_away = [], 0
    with visiting(site) as (page, url):
        for seed in range(rounds):
            begin_afresh(page, url)
            page.goto(url + "?variant=nine&opponent=perfect&colour=white&clock=0")
            page.locator(".game [data-turn]").wait_for()
            page.evaluate(_TIME_MOVES)
            board, written = merels.Board("nine"), page.locator(".moves button")
            while not board.outcome() and len(board.moves) < 50:
                board.push(move := merels.best_move(board, "level6", 60, seed))
                for point in filter(None, (move.origin, move.target, *move.removals)):
                    page.locator(f"[data-point={point}]").tap()
                if not board.outcome():
                    before = SOLVED.probe(board.state)
                    reply = written.nth(len(board.moves)).text_content() or ""
                    board.push(reply.replace("×", "x").replace("–", "-"))
                    now = SOLVED.probe(board.state)
                    given_away += not (before and now and before.value == now.before().value)
            times = page.evaluate("() => moved")
            seconds += [b - a for a, b in zip(times[::2], times[1::2], strict=False)]
    report("From a move to perfect's reply", seconds, "s", 1000)
    late = sum(time > 1000 for time in seconds)
    print(f"  Of {len(seconds)} replies, {late} take over 1 s, and {given_away} give a value away")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--budget", type=int, default=900, help="0 for all tables")
    parser.add_argument("--only", action="append", choices=["exact", "wins", "review", "perfect"])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=5, help="how many games are reviewed")
    parser.add_argument("--before", type=Path, help="a built site whose review is compared")
    given = parser.parse_args()
    if not SOLVED.complete:
        sys.exit("run `merels solve nine` first")
    work, parts = given.work, given.only or ["exact", "wins", "review", "perfect"]
    work.mkdir(parents=True, exist_ok=True)
    games, folder = games_in(work, given.games), folder_in(work, given.budget)
    if "exact" in parts:
        count_exact(folder, games)
    if "wins" in parts:
        count_wins(folder, "wins of games", first_wins(games))
        count_wins(folder, "long wins", long_wins())
    if "review" in parts or "perfect" in parts:
        long = [game for game in games if len(game.moves) >= REVIEW_PLIES]
        chosen = random.Random(0).sample(long, given.rounds)
        with serving(folder, Line) as url:
            build(site := work / "site", tables=url)
            if "review" in parts:
                time_reviews("with tables", site, chosen)
            if "perfect" in parts:
                time_perfect(site, -(-given.rounds // 3))
        if "review" in parts:
            if not given.before:
                build(site)
            time_reviews("by estimates", given.before or site, chosen)


if __name__ == "__main__":
    main()
