"""A tournament of 200 players, timed and then under SIGKILL: `python -m benchmarks.tournament`."""

import argparse
import asyncio
import json
import random
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from typing import Any

import httpx
import psutil
from sqlalchemy import func, select
from websockets.asyncio.client import connect

from benchmarks.heavy import measure, wait_until_idle
from merels._server.store import schema
from merels._server.store.database import Database
from tests.server.harness import Client, ok
from tests.server.processes import Serving, postgres_cluster

_RESULTS = ("1-0", "0-1", "1/2-1/2")


class Club:
    """An organiser and players, who speak to any of the servers with their own cookies."""

    def __init__(self, servers: list[Serving], players: int, **wish: object) -> None:
        self.servers, self._rng = servers, random.Random(1)
        self._http = httpx.Client(trust_env=False, timeout=60)
        made = self.ask("", "POST", "/api/v1/tournaments", {"clock": None, **wish})
        self.path, self.organiser = f"/api/v1/tournaments/{ok(made)['id']}", _cookie(made)
        self.cookies = {
            name: _cookie(self.ask("", "POST", f"{self.path}/join", {"nickname": name}))
            for name in (f"p{number}" for number in range(players))
        }

    def ask(self, cookie: str, method: str, path: str, body: object = None) -> httpx.Response:
        url = self._rng.choice(self.servers).url + path
        return self._http.request(method, url, json=body, headers={"cookie": cookie})

    def view(self) -> dict[str, Any]:
        return ok(self.ask("", "GET", self.path))

    def start(self) -> httpx.Response:
        return self.ask(self.organiser, "POST", f"{self.path}/rounds")

    def running(self) -> list[dict[str, Any]]:
        rounds = self.view()["rounds"]
        return [one for last in rounds[-1:] for one in last["pairings"] if None in one["results"]]

    def finish(self, pairing: dict[str, Any]) -> str:
        """End a game by a player's resignation or the organiser's word. The result, once stored."""
        result, game = self._rng.choice(_RESULTS), pairing["game"]
        if result == "1/2-1/2":
            ok(self.ask(self.organiser, "PUT", f"{self.path}/results/{game}", {"result": result}))
        else:
            loser = self.cookies[pairing["black" if result == "1-0" else "white"]]
            ok(self.ask(loser, "POST", f"/api/v1/games/{game}/actions", {"type": "resign"}))
        return result


def _cookie(answer: httpx.Response) -> str:
    return answer.headers["set-cookie"].split(";")[0]


async def time_to_boards(club: Club) -> float:
    """From the organiser's request until each player has heard of their game and has it open."""
    base = club.servers[0].url.replace("http", "ws")
    ready = asyncio.Barrier(len(club.cookies) + 1)

    async def player(cookie: str) -> None:
        options: dict[str, Any] = {"additional_headers": {"cookie": cookie}, "proxy": None}
        async with connect(f"{base}{club.path.replace('v1', 'page')}/socket", **options) as news:
            await news.recv()
            await ready.wait()
            game = json.loads(await news.recv())["you"]["game"]
            async with connect(f"{base}/api/v1/games/{game}/socket", **options) as board:
                assert json.loads(await board.recv())["game"]["you"]
                arrivals.append(time.perf_counter())
                await ready.wait()

    arrivals: list[float] = []
    players = asyncio.gather(*map(player, club.cookies.values()))
    await ready.wait()
    began = time.perf_counter()
    ok(await asyncio.to_thread(club.start))
    await ready.wait()
    await players
    return max(arrivals) - began


def speed(url: str, players: int) -> None:
    with Serving(f"--database={url}") as server, closing(Client(server.url)) as other:
        wait_until_idle(psutil.Process(server.process.pid))
        club = Club([server], players, rounds=9)
        for number in range(1, 10):
            if number in (1, 8):
                seconds = asyncio.run(time_to_boards(club))
                print(f"  round {number}, to the last board: {seconds:.2f} s")
            elif number == 9:
                print(f"  round 9, paired and stored: {measure(other, [club.start])}")
            else:
                ok(club.start())
            for pairing in club.running():
                club.finish(pairing)


def league(url: str, players: int) -> None:
    with Serving(f"--database={url}") as server, closing(Client(server.url)) as other:
        wait_until_idle(psutil.Process(server.process.pid))
        club = Club([server], players, system="round-robin", league=True)

        def end() -> httpx.Response:
            return club.ask(club.organiser, "PATCH", club.path, {"ended": True})

        print(f"  a league of {players}, all games opened: {measure(other, [club.start])}")
        print(f"  and all called off: {measure(other, [end])}")


def kills(url: str, processes: int, players: int, rounds: int) -> None:
    """Kill a process at some moment of each round's start, and again while results come in."""
    rng, told, struck = random.Random(2), {}, Counter[str]()
    with ExitStack() as stack, ThreadPoolExecutor(1) as pool:
        servers = [stack.enter_context(Serving(f"--database={url}")) for _ in range(processes)]
        club = Club(servers, players, rounds=rounds)

        def under_fire(work: Any, within: float) -> None:
            working, victim = pool.submit(work), rng.choice(servers)
            time.sleep(rng.uniform(0, within))
            victim.stop()
            try:
                working.result()
                struck["answered"] += 1
            except httpx.TransportError:
                struck["cut off"] += 1
            victim.start()

        def finish_all() -> None:
            for pairing in club.running():
                told[pairing["game"]] = club.finish(pairing)

        for number in range(1, rounds + 1):
            under_fire(club.start, 0.6)
            # An organiser who saw no answer presses again.
            with suppress(AssertionError):
                ok(club.start())
            assert len(club.view()["rounds"]) == number
            under_fire(finish_all, 0.01 * players / 2)
            finish_all()
        pairings = [one for each in club.view()["rounds"] for one in each["pairings"]]
    with closing(Database(url)) as database, database.backend.engine.connect() as connection:
        stored = connection.scalar(select(func.count()).select_from(schema.games))
    results = {one["game"]: one["results"][0] for one in pairings}
    lost = sum(results.get(game) != result for game, result in told.items())
    print(
        f"  {struck.total()} kills, {struck['cut off']} of them during a request;"
        f" {len(told)} results acknowledged, {lost} lost;"
        f" {len(results)} games paired, {stored} stored"
    )
    if lost or stored != len(results) or None in results.values():
        raise SystemExit("the stored tournament differs from the one that was played")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200, help="an even number")
    parser.add_argument("--rounds", type=int, default=10, help="under SIGKILL")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, postgres_cluster() as cluster:
        print(f"{options.players} players on SQLite")
        speed(f"sqlite:///{folder}/speed.sqlite3", options.players)
        league(f"sqlite:///{folder}/league.sqlite3", min(40, options.players))
        kills(f"sqlite:///{folder}/kills.sqlite3", 1, options.players, options.rounds)
        print("on two processes with PostgreSQL")
        kills(cluster.new_database(), 2, options.players, options.rounds)


if __name__ == "__main__":
    main()
