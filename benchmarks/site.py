"""The edition without a server, in Chromium. Run it on an idle Linux machine.

python -m benchmarks.site [--rounds N] [--only PART] [--games N] [--site FOLDER ...]

Without --site it builds this checkout's site. With several, they take turns.
"""

import argparse
import gzip
import mimetypes
import os
import random
import shutil
import signal
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any, ClassVar

import psutil
from playwright.sync_api import Page, sync_playwright

from tools.site.build import build
from tools.site.serving import Files, serving

BYTES_A_SECOND = 10e6 / 8
LATENCY_SECONDS = 0.02
SLOWDOWN = 4
REST_SECONDS = 40
"""The browser may collect its garbage when a page has been idle for a while."""
NEW_GAME = "?variant=nine&opponent={}&clock=0&lang=en"
MIDDLE_GAME = "b4,f4,d6,d2,a4,c4,d7,d5,a1,a7,g1,d1"
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

_STOPWATCH = """
// A task that is posted from an animation frame runs once that frame is painted.
const painted = (name) =>
  requestAnimationFrame(() => setTimeout(() => (times[name] = performance.now())));
const marks = {
  board: ".game [data-turn]",
  tap: "[data-point][data-piece=white]",
  reply: "[data-point][data-piece=black]",
};
window.times = {};
new MutationObserver(() => {
  for (const [name, selector] of Object.entries(marks)) {
    if (!document.querySelector(selector)) continue;
    delete marks[name];
    painted(name);
  }
}).observe(document, { childList: true, subtree: true, attributes: true });

// Requests of the benchmark's own go to Python as the page's do.
let python, lastId = 1e6;
window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    python ??= this;
  }
};
window.ask = (method, address, content) =>
  new Promise((resolve) => {
    const id = ++lastId;
    python.addEventListener("message", function hear({ data }) {
      if (!data.startsWith?.(`{"id": ${id},`)) return;
      python.removeEventListener("message", hear);
      resolve(JSON.parse(data));
    });
    const body = new TextEncoder().encode(JSON.stringify(content));
    python.postMessage({ id, type: "request", method, address, body });
  });
"""
_PESTER = """async ([address, milliseconds]) => {
  const waits = [];
  for (const end = performance.now() + milliseconds; performance.now() < end; ) {
    const began = performance.now();
    await ask("GET", address);
    waits.push(performance.now() - began);
    await new Promise((go) => setTimeout(go, 25));
  }
  return waits;
}"""
_PLACE_OF_D2 = """() => {
  const box = times.board && document.querySelector("[data-point=d2]").getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""

Figures = Iterator[tuple[str, float]]


class Line(Files):
    """A host that compresses text, as most do, at the end of one slow line."""

    sent: ClassVar[list[tuple[float, int]]] = []
    """When each piece had gone through, by the date, and its size."""
    _free_at = 0.0
    _lock = threading.Lock()

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        time.sleep(LATENCY_SECONDS)
        if not file.exists():
            self.send_error(404)
            return
        body, compressed = _as_sent(file)
        self.send_response(200)
        self.send_header(
            "Content-Type", mimetypes.guess_type(file)[0] or "application/octet-stream"
        )
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        if compressed:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(body), 16_384):
            piece = body[start : start + 16_384]
            with Line._lock:
                # A sleep that ran a little over must not slow the line down.
                begins = max(Line._free_at, time.monotonic() - 0.005)
                due = Line._free_at = begins + len(piece) / BYTES_A_SECOND
            time.sleep(max(0, due - time.monotonic()))
            Line.sent.append((time.time(), len(piece)))
            self.wfile.write(piece)


@cache
def _as_sent(file: Path) -> tuple[bytes, bool]:
    text = file.suffix in (".html", ".js", ".css", ".json", ".svg", ".txt")
    return (gzip.compress(file.read_bytes(), 6) if text else file.read_bytes()), text


@contextmanager
def browser(profile: str, *, slowed: bool = False) -> Iterator[Page]:
    """A newly started Chromium with the screen of a phone."""
    program = os.environ.get("MERELS_CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        launch = playwright.chromium.launch_persistent_context
        with launch(profile, executable_path=program, locale="en-GB", **PHONE) as context:
            context.set_default_timeout(180_000)
            context.add_init_script(_STOPWATCH)
            page = context.pages[0]
            page.wait_for_timeout(1000)
            with _slowing(slowed):
                yield page


def _chromium() -> list[psutil.Process]:
    return [one for one in psutil.Process().children(recursive=True) if "chrom" in one.name()]


@contextmanager
def _slowing(slowed: bool) -> Iterator[None]:
    """Hold all of the browser still for three quarters of the time.

    DevTools would slow the page's thread alone, and not the worker that does most of the work.
    """
    group, done = os.getpgid(_chromium()[0].pid), threading.Event()
    assert group != os.getpgrp()

    def cycle() -> None:
        while slowed and not done.is_set():
            began = time.perf_counter()
            time.sleep(0.003)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((SLOWDOWN - 1) * (time.perf_counter() - began))
            os.killpg(group, signal.SIGCONT)

    (thread := threading.Thread(target=cycle)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def first_move(page: Page, url: str, level: str = "hard") -> dict[str, float]:
    """Open a game, and tap as soon as there is a board. Times are in seconds."""
    page.goto(url + NEW_GAME.format(level), wait_until="commit")
    page.touchscreen.tap(*page.wait_for_function(_PLACE_OF_D2, polling=10).json_value())
    page.wait_for_function("() => times.reply", polling=100)
    times = page.evaluate("() => ({ ...times, origin: performance.timeOrigin })")
    return {name: value / 1000 for name, value in times.items()}


def ask(page: Page, method: str, address: str, content: object = None) -> Any:
    """Python's answer, or None for a refusal."""
    return page.evaluate("(given) => ask(...given)", [method, address, content]).get("answer")


def show(page: Page, address: str) -> None:
    page.evaluate("(address) => (location.hash = address)", address)


def begin(page: Page, level: str) -> str:
    """Open a new game in the page that is loaded, and give its id."""
    game: str = ask(page, "POST", "/api/v1/games", {"opponent": level, "clock": None})["id"]
    show(page, f"/game/{game}")
    page.locator(".game [data-turn]").wait_for()
    return game


def move(page: Page, game: str, chance: random.Random) -> bool:
    """Make any move once it is White's turn. False if the game is over."""
    while (view := ask(page, "GET", f"/api/v1/games/{game}"))["frames"][-1]["turn"] != "white":
        if view["result"]:
            break
        page.wait_for_timeout(100)
    if not view["result"]:
        action = {"type": "move", "move": chance.choice(view["legal"])["notation"]}
        assert ask(page, "POST", f"/api/v1/games/{game}/actions", action | {"seq": view["seq"]})
    return not view["result"]


def first_visit(url: str, _: str) -> Figures:
    with tempfile.TemporaryDirectory() as profile, browser(profile) as page:
        Line.sent.clear()
        times = first_move(page, url)
    shown = times["origin"] + times["tap"]
    sent = sum(size for when, size in Line.sent if when <= shown)
    yield "First visit: kB until the first tap shows its piece", sent / 1000
    yield "First visit: seconds until then", times["tap"]
    yield "First visit: seconds until the reply", times["reply"]


def install(url: str, profile: str) -> Figures:
    with browser(profile) as page:
        Line.sent.clear()
        first_move(page, url)
        page.locator("html[data-offline=ready]").wait_for()
        yield "MB for offline play", sum(size for _, size in Line.sent) / 1e6


def later_visit(url: str, profile: str) -> Figures:
    for level in ("easy", "hard"):
        with browser(profile, slowed=True) as page:
            times = first_move(page, url, level)
        yield f"Later visit, slowed {SLOWDOWN} times: seconds until a tap shows", times["tap"]
        yield f"Later visit, slowed {SLOWDOWN} times: seconds until {level} replies", times["reply"]


def requests(url: str, profile: str) -> Figures:
    """The longest wait for a game's view, which is asked for again and again."""
    with browser(profile) as page:
        first_move(page, url)
        for level in ("hard", "perfect"):
            game, chance, waits = begin(page, level), random.Random(1), []
            for _ in range(3):
                move(page, game, chance)
                waits += page.evaluate(_PESTER, [f"/api/v1/games/{game}", 1000])
            yield f"Longest request while {level} thinks, ms", max(waits)
        for work in ("analysis", "review"):
            show(page, f"/{work}?variant=nine&moves={MIDDLE_GAME}")
            waits = page.evaluate(_PESTER, [f"/api/v1/games/{game}", 3000])
            yield f"Longest request during {work}, ms", max(waits)


def memory(url: str, profile: str, games: int) -> Figures:
    """In one tab, lose games by chance moves to `hard` and `perfect` in turn, and review each."""
    chance = random.Random(1)
    with browser(profile) as page:
        first_move(page, url)
        for number in range(1, games + 1):
            game = begin(page, "hard" if number % 2 else "perfect")
            while move(page, game, chance):
                pass
            show(page, f"/review/{game}")
            page.locator(".graph").wait_for()
            if number in (4, games):
                yield f"MB of the tab after {number} games, at once", _megabytes()
                page.wait_for_timeout(REST_SECONDS * 1000)
                yield f"MB of the tab after {number} games and a rest", _megabytes()


def _megabytes() -> float:
    """The proportional set size of the tab's process."""
    tabs = [one for one in _chromium() if "--type=renderer" in " ".join(one.cmdline())]
    return max(one.memory_full_info().pss for one in tabs) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=["first", "later", "requests", "memory"])
    parser.add_argument("--games", type=int, default=16, help="for the memory")
    parser.add_argument("--site", nargs="+", type=Path, help="what `make site` has written")
    given = parser.parse_args()
    parts = {
        "first": (first_visit, given.rounds),
        "install": (install, 1),
        "later": (later_visit, given.rounds),
        "requests": (requests, 1),
        "memory": (partial(memory, games=given.games), 1),
    }
    wanted = {*(given.only or parts), *["install"] * (given.only != ["first"])}
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if not given.site:
            build(scratch / "site")
        urls = {}
        for site in given.site or [scratch / "site"]:
            for file in site.rglob("*.*"):
                _as_sent(file)
            urls[site] = stack.enter_context(serving(site, Line))
        print("Median (least to most) of", " | ".join(map(str, urls)))
        for measure, rounds in (parts[name] for name in parts if name in wanted):
            found: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
            for _, (number, url) in product(range(rounds), enumerate(urls.values())):
                for what, value in measure(url, str(scratch / f"profile-{number}")):
                    found[what][url].append(value)
            for what, by_site in found.items():
                print(f"{what}:", " | ".join(map(_spread, by_site.values())), flush=True)


def _spread(values: list[float]) -> str:
    ends = f" ({min(values):.4g} to {max(values):.4g})" * (len(values) > 1)
    return f"{median(values):.4g}{ends}"


if __name__ == "__main__":
    main()
