"""The browser's host in plain Python, on a database in memory and a clock that the test sets."""

import asyncio
import json
import time
from collections import defaultdict
from itertools import count

import pytest

from merels._browser.session import Session
from tests.server.conftest import site  # noqa: F401


class Browser:
    """What storage.js does, for any number of tabs."""

    def __init__(self):
        self.tables = defaultdict(dict)

    async def ask(self, text):
        await asyncio.sleep(0)
        name, *given = json.loads(text)
        return json.dumps(getattr(self, name)(*given))

    def get(self, table, keys):
        return [self.tables[table][key] for key in keys if key in self.tables[table]]

    def list(self, table, prefix, tags, limit):
        rows = sorted(self.tables[table].values(), key=lambda row: -row["order"])
        return [
            [row["key"], row["version"], row.get("label")]
            for row in rows
            if row["key"].startswith(prefix) and all(tag in row.get("label", tag) for tag in tags)
        ][:limit]

    def write(self, changes, lasting):
        for one in changes:
            stored = self.tables[one["table"]].get(one["key"], {"version": 0})
            if one["expect"] not in (None, stored["version"]):
                return False
        for one in changes:
            self.tables[one["table"]].pop(one["key"], None)
            if one["row"]:
                self.tables[one["table"]][one["key"]] = one["row"]
        return True


class Tab:
    def __init__(self, browser):
        self._heard, self._ids = defaultdict(asyncio.Queue), count(1)
        self._session = Session(browser.ask, self._hear)

    def _hear(self, text):
        self._heard[(message := json.loads(text))["id"]].put_nowait(message)

    def say(self, body=b"", **message):
        self._session.receive(json.dumps(message), body)

    async def request(self, method, address, content=None):
        """The answer, or the refusal."""
        number, body = next(self._ids), json.dumps(content).encode()
        self.say(body, type="request", id=number, method=method, address=address)
        reply = await asyncio.wait_for(self._heard[number].get(), 30)
        return reply.get("error") or reply["answer"]

    async def watch(self, **wish):
        game = (await self.request("POST", "/api/v1/games", wish))["id"]
        self.say(type="open", id=0, game=game)
        await self.state()
        return f"/api/v1/games/{game}"

    async def state(self):
        return (await asyncio.wait_for(self._heard[0].get(), 30))["part"]["game"]


@pytest.fixture
def wait(monkeypatch):
    """Moves the date on by so many seconds. It stands still otherwise."""
    now = [time.time_ns()]
    monkeypatch.setattr(time, "time_ns", lambda: now[0])
    return lambda seconds: now.__setitem__(0, now[0] + int(seconds * 1e9))


@pytest.mark.parametrize(
    ("method", "address", "content"),
    [
        ("POST", "/api/v1/games", {"colour": "red"}),
        ("POST", "/api/v1/games", {"oponent": "easy"}),
        ("POST", "/api/v1/games", {"seed": True}),
        ("POST", "/api/v1/games", {"clock": {"move_seconds": "60"}}),
        ("POST", "/api/v1/games", {"clock": {"seconds": 60}}),
        ("POST", "/api/v1/games", {"rules": {"flying": None}}),
        ("POST", "/api/v1/games", []),
        ("POST", "/api/page/describe", {"moves": ["d2", "d6"], "rules": {"flying": False}}),
        ("POST", "/api/page/describe", {"moves": [2]}),
        ("POST", "/api/page/picture?flip=true", {"variant": "three"}),
        ("POST", "/api/page/progress", {"variant": "nine"}),
        ("GET", "/api/v1/games?limit=many", None),
        ("GET", "/api/v1/games?limit=0", None),
        ("GET", "/api/v1/games/none", None),
        ("GET", "/api/v1/games/none/export?format=doc", None),
        ("GET", "/api/page/course/nine", None),
        ("GET", "/api/nothing", None),
    ],
    ids=str,
)
def test_a_request_is_answered_as_the_server_answers_it(site, method, address, content):  # noqa: F811
    async def ask():
        return await Tab(Browser()).request(method, address, content)

    assert asyncio.run(ask()) == site.visitor().request(method, address, json=content).json()


def test_of_two_tabs_moving_at_once_one_move_stands():
    async def race():
        browser = Browser()
        one, other = Tab(browser), Tab(browser)
        game = await one.watch(clock=None)
        answers = await asyncio.gather(
            *(
                tab.request("POST", f"{game}/actions", {"type": "move", "move": move, "seq": 0})
                for tab, move in ((one, "d2"), (other, "f4"))
            )
        )
        assert sorted(answer.get("code", "") for answer in answers) == ["", "stale-move"]
        assert (await other.request("GET", game))["seq"] == 1

    asyncio.run(race())


@pytest.mark.parametrize("who_looks", ["the same tab", "a new tab"])
def test_a_tab_that_slept_or_was_killed_paused_its_game_at_its_last_beat(wait, who_looks):
    async def sleep():
        browser = Browser()
        tab = Tab(browser)
        game = await tab.watch(clock={"move_seconds": 60})
        wait(3)
        while not browser.tables["beats"]:
            await asyncio.sleep(0.05)
        wait(3600)
        found = await (tab if who_looks == "the same tab" else Tab(browser)).request("GET", game)
        assert (found["paused"], found["clock"]["white"]) == ("away", 57_000)

    asyncio.run(sleep())


@pytest.mark.parametrize(("away", "status"), [(4, "playing"), (600, "paused")])
def test_a_hidden_page_costs_no_time_even_if_its_worker_hears_of_it_late(wait, away, status):
    async def hide():
        tab = Tab(Browser())
        game = await tab.watch(clock={"move_seconds": 60})
        wait(2)
        since = time.time_ns() // 1_000_000
        wait(away)
        tab.say(type="hidden", since=since)
        tab.say(type="hidden", since=None)
        assert (await tab.state())["paused"] == "away"
        await asyncio.sleep(0.05)
        found = await tab.request("GET", game)
        assert (found["status"], found["clock"]["white"]) == (status, 58_000)

    asyncio.run(hide())
