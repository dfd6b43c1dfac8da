"""What the browser tests do again and again."""

import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Locator, expect

import merels
from merels._rules import Move
from tests.server.processes import KEY

_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


class Server:
    """`merels serve` in a process of its own. Started again, it keeps its port.

    `prelude` is Python that the process runs first, to shorten a wait.
    """

    def __init__(self, home, prelude=""):
        self.home, self.port, self._prelude = home, 0, prelude

    def start(self):
        program = f"{self._prelude}\nfrom merels._cli import main\nmain()"
        command = [sys.executable, "-c", program, "serve", "--no-browser", f"--port={self.port}"]
        log = self.home / "server.log"
        with log.open("a") as errors:
            self._process = subprocess.Popen(
                command,
                env=os.environ | {"MERELS_HOME": str(self.home), "MERELS_HOST_KEY": KEY},
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        for line in self._process.stdout:
            if found := re.search(r"http://[\w.]+:(\d+)", line):
                self.url, self.port = found[0], int(found[1])
                return self
        raise AssertionError(f"the server did not start:\n{log.read_text()}")

    def kill(self, *_):
        self._process.kill()
        self._process.communicate()

    __enter__ = start
    __exit__ = kill


class Cable:
    """Carries a page's game socket, and can be pulled. `sent` has the page's actions."""

    def __init__(self, page):
        self.plugged, self.deaf, self.ends, self.sent = True, False, [], []
        page.route_web_socket("**/socket", self._connect)

    def _connect(self, near):
        if not self.plugged:
            near.close()
            return
        far = near.connect_to_server()
        far.on_message(lambda message: self.deaf or near.send(message))
        near.on_message(lambda message: (self.sent.append(json.loads(message)), far.send(message)))
        self.ends = [near, far]

    def pull(self):
        self.plugged = self.deaf = False
        for end in self.ends:
            end.close()


def board(page):
    return page.locator("[data-turn]")


def point(page, name):
    return page.locator(f"[data-point={name}]")


def status(page):
    return page.locator(".status [role=status]")


def written_moves(page):
    return page.locator(".moves button")


def press(page, name):
    """Click the button of that name, in the open dialog if there is one."""
    dialog = page.locator("dialog[open]")
    (dialog if dialog.count() else page).get_by_role("button", name=name, exact=True).click()


def start(page, variant="nine", opponent="human", clock=0, **more):
    """Open a new game by its address."""
    page.goto("/?" + urlencode({"variant": variant, "opponent": opponent, "clock": clock} | more))
    expect(board(page)).to_be_visible()


def invite(host, guest, variant="nine", clock=600, **more):
    """Start an online game, with the host as White."""
    start(host, variant, "online", clock, **more)
    guest.goto(host.url)
    # By key, or a quick move onto the point beneath the button would be taken for a double click.
    guest.get_by_role("button", name="Join", exact=True).press("Enter")
    expect(status(host)).to_contain_text("Your turn")
    expect(guest.locator(".seat:not(.far)")).to_have_attribute("data-seat", "black")


def take_turns(white, black, moves, first=0):
    for ply, move in enumerate(moves, first):
        page = black if ply % 2 else white
        expect(written_moves(page)).to_have_count(ply)
        play(page, str(move))


def centre(control):
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def click(page, points):
    for name in points.split():
        point(page, name).click()


def play(page, moves, touch=False):
    """Click or tap whole moves, and wait for the server to confirm each."""
    choose = Locator.tap if touch else Locator.click
    for text in moves.split():
        move = Move.parse(text)
        played = written_moves(page).count()
        for name in filter(None, (move.origin, move.target)):
            choose(point(page, name))
        for name in move.removals:
            if point(page, name).get_attribute("data-piece") != "none":
                choose(point(page, name))
        expect(written_moves(page).nth(played)).to_be_attached()


def marked(page, mark):
    """The points that carry a mark, such as "target" or "removable"."""
    points = page.locator(f"[data-point].{mark}")
    return set(points.evaluate_all("all => all.map(point => point.dataset.point)"))


def pieces(page, colour):
    points = page.locator(f"[data-piece={colour}]")
    return tuple(sorted(points.evaluate_all("all => all.map(point => point.dataset.point)")))


def replayed(page, variant, position=None):
    """The game in the page's list of moves, played through the rules library."""
    game = merels.Board(variant, position)
    for move in written_moves(page).all_text_contents():
        game.push(move)
    return game


def assert_accessible(page):
    """axe-core finds no violation in the page as it stands, in either theme."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text() + ";0")
    # A theme changes colours alone.
    colours = {"runOnly": ["color-contrast", "link-in-text-block"]}
    for theme, rules in (("dark", colours), ("light", {})):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        # Preloading would copy the imported sheets inline, which the content policy forbids.
        options = {"resultTypes": ["violations"], "preload": False} | rules
        found = page.evaluate("options => axe.run(options).then(r => r.violations)", options)
        faults = [(v["id"], n["html"], n["failureSummary"]) for v in found for n in v["nodes"]]
        assert not faults, f"{page.url}, {theme}: {json.dumps(faults, indent=1)}"


def assert_no_sideways_scroll(page):
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url


def greedy_game(variant):
    """The shortest of some seeded games that White, who takes what it can, wins."""

    def game(seed):
        choose, game = random.Random(seed).choice, merels.Board(variant)
        while legal := game.legal_moves():
            captures = [move for move in legal if move.removals and game.turn == "white"]
            game.push(choose(captures or legal))
        return game

    won = [one for one in map(game, range(60)) if one.outcome().winner == "white"]
    return min(won, key=lambda one: len(one.moves))
