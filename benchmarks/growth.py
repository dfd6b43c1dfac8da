"""How a restore, Train, a filtered list and a drill's answer grow with a player's games.

Usage: python -m benchmarks.growth [--games 200 2000] [--tries 9] [--only server|site]

Each request is timed in the page, from sending it to its answer. Train is timed three ways: the
first time after the restore, which reads every game, again, and after one more game has ended.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import heavy
from merels import Board, levels
from merels._study.summary import PHASES, TOPICS
from tests.browser.conftest import launch_options
from tests.server.processes import Serving
from tests.site.hosting import hosting

_PLIES, _MISTAKES, _DRILLS, _HOUR = 60, 6, 3, 3_600_000
_FIND_THE_WORKER = """{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...more) {
    if (message?.type === "request") window.python = this;
    post.call(this, message, ...more);
  };
}"""
_TIMED_REQUEST = """async ([method, address, text]) => {
  const [id, began] = [-Math.random(), performance.now()];
  const answer = await (window.python
    ? new Promise((resolve) => {
        const hear = ({ data }) => {
          const reply = typeof data === "string" && JSON.parse(data);
          if (reply.id !== id) return;
          python.removeEventListener("message", hear);
          resolve(reply.answer ?? reply.error);
        };
        python.addEventListener("message", hear);
        const body = new TextEncoder().encode(text ?? "");
        python.postMessage({ id, type: "request", method, address, body });
      })
    : fetch(address, { method, body: text, headers: { "Content-Type": "application/json" } })
        .then((response) => response.json()));
  return [performance.now() - began, answer];
}"""


def backup(count: int, reviewed: bool, seed: int) -> bytes:
    """Random games of `nine` against the computer, with made-up findings of a usual size."""
    rng, games, documents, now = random.Random(seed), [], [], int(time.time() * 1000)
    for index in range(count):
        board, key = Board(), f"{rng.getrandbits(48):012x}"
        while len(board.frames) <= _PLIES and not board.outcome():
            board.push(rng.choice(board.legal_moves()))
        winner, reason = board.outcome() or (rng.choice(["white", "black"]), "resignation")
        moves, when = [str(move) for move in board.moves], now - index * _HOUR
        seats = {"white": None, "black": rng.choice(levels())}
        players = {colour: {"nickname": "", "level": level} for colour, level in seats.items()}
        games.append(
            {"id": key, "variant": "nine", "rules": {}, "start": board.start, "moves": moves}
            | {"players": players, "result": {"winner": winner, "reason": reason}, "clock": None}
            | {"online": False, "aided": False, "created": when, "updated": when}
        )
        faults = [[rng.choice(PHASES), rng.choice(TOPICS), True, False]] * _MISTAKES
        keeps = " ".join(moves[-6:])
        drills = [[f"{key}{n:08}", board.position(), "a1", "draw", keeps] for n in range(_DRILLS)]
        stamp = zlib.crc32(f"white {' '.join(moves)}".encode())
        body = {"format": 1, "stamp": stamp, "faults": faults, "drills": drills, "solved": True}
        documents.append({"kind": "findings", "key": key, "updated": 0, "body": json.dumps(body)})
    return json.dumps({"format": 1, "games": games, "documents": documents * reviewed}).encode()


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


def measure(page: Page, file: bytes, tries: int) -> dict[str, float]:
    """The median milliseconds of each request, for a visitor who restores this backup."""
    times: dict[str, list[float]] = {}

    def ask(name: str, method: str, address: str, body: Any = None) -> Any:
        text = body.decode() if isinstance(body, bytes) else body and json.dumps(body)
        milliseconds, answer = page.evaluate(_TIMED_REQUEST, [method, address, text])
        assert "code" not in answer and not answer.get("left_out"), answer
        times.setdefault(name, []).append(milliseconds)
        return answer

    ask("", "GET", "/api/page/progress/nine")
    ask("restore", "POST", "/api/v1/me/restore", file)
    ask("Train, the first time", "GET", "/api/page/progress/nine")
    for _ in range(tries):
        ask("Train", "GET", "/api/page/progress/nine")
        ask("a filtered list", "GET", "/api/v1/games?limit=20&variant=nine&result=won")
        ask("a list that is filtered empty", "GET", "/api/v1/games?limit=20&variant=three")
        drill = ask("the next drill", "GET", "/api/page/mistakes/nine")["drill"]
        ask("a drill's answer", "POST", f"/api/page/mistakes/nine/{drill['id']}", {"right": True})
    for index in range(tries):
        one = json.loads(backup(1, True, -index - 100))
        ask("", "POST", "/api/v1/me/restore", one)
        ask("Train after a new game", "GET", "/api/page/progress/nine")
    return {name: statistics.median(each) for name, each in times.items() if name}


@contextmanager
def new_visitor(browser: Browser, url: str) -> Iterator[Page]:
    """A page whose backend has answered once."""
    with closing(browser.new_context(service_workers="block", locale="en")) as context:
        context.add_init_script(_FIND_THE_WORKER)
        page = context.new_page()
        page.goto(f"{url}#/games")
        page.get_by_role("heading", name="My games").wait_for(timeout=600_000)
        yield page


def main() -> None:
    """Measure both editions in Chromium."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs=2, default=[200, 2000])
    parser.add_argument("--tries", type=int, default=9, choices=range(1, 11))
    parser.add_argument("--only", choices=["server", "site"])
    options = parser.parse_args()
    files = [backup(count, True, 1) for count in options.games]
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(**launch_options())
        for edition in [options.only] if options.only else ["server", "site"]:
            with served(edition, Path(folder)) as url:
                found = []
                for file in files:
                    with new_visitor(browser, url) as page:
                        found.append(measure(page, file, options.tries))
            print(f"{edition}, {options.games[0]} and {options.games[1]} games", flush=True)
            for name, few in found[0].items():
                many = found[1][name]
                print(f"  {name}: {few:.1f} ms, {many:.1f} ms, {many / few:.1f} times", flush=True)


if __name__ == "__main__":
    main()
