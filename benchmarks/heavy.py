"""How long the heaviest requests hold up another visitor. `benchmarks.load` runs this first."""

import random
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import psutil

from merels import Board, records
from tests.server.harness import Client, ok
from tests.server.processes import Serving

_SHUFFLE = ["a1-a4", "g7-g4", "a4-a1", "g4-g7"]
_LONGEST = {
    "position": "W:Wa1,b2,c3,d1:Bg7,f6,e5,d7:H0,0",
    "rules": {"repetition": 0, "quiet-limit": 0},
    "moves": _SHUFFLE * 499,
}
_Request = Callable[[], httpx.Response]


def wait_until_idle(server: psutil.Process) -> None:
    """The engine loads, or even compiles, after the server is ready."""
    while server.cpu_percent(1) > 10 or server.children():
        pass


def game_file(games: int, seed: int) -> str:
    """Finished random games."""
    rng, found = random.Random(seed), []
    for _ in range(games):
        board = Board()
        while len(board.moves) < 60 and not board.outcome():
            board.push(rng.choice(board.legal_moves()))
        found.append(records.GameRecord.from_board(board))
        if not board.outcome():
            found[-1].result = "1-0"
    return records.dumps(found)


def requests(heavy: Client, games: int) -> dict[str, list[_Request]]:
    """Each case is some requests that one visitor makes at once."""
    files = [game_file(games, seed) for seed in range(2)]
    upload = "/api/page/records/import"
    return {
        "nothing, for 3 s": [lambda: time.sleep(3) or heavy.get("/health")],
        f"2 imports of {games} games": [lambda f=f: heavy.post(upload, content=f) for f in files],
        "5 exports of all games": [lambda: heavy.get("/api/page/records/export")] * 5,
        "5 exports of all data": [lambda: heavy.get("/api/v1/me/export")] * 5,
        "5 searches of all games": [lambda: heavy.get("/api/v1/games?result=drawn")] * 5,
        "the longest game shown twice": [lambda: heavy.post("/api/page/describe", json=_LONGEST)]
        * 2,
        "3 analyses": [lambda: heavy.post("/api/v1/analysis", json={"variant": "lasker"})] * 3,
        "erasing it all": [lambda: heavy.delete("/api/v1/me")],
    }


def measure(player: Client, work: list[_Request]) -> str:
    """Move and take back until the work is done, and ask for one hint meanwhile."""
    game, waits, began = player.create(clock=None), [], time.perf_counter()
    tab = player.open(game)
    with ThreadPoolExecutor(len(work) + 1) as pool:
        running = [pool.submit(request) for request in work]
        hint = pool.submit(player.post, f"/api/v1/games/{player.create(clock=None)}/hint")
        while not (waits and all(future.done() for future in running)):
            sent = time.perf_counter()
            if len(tab.game["frames"]) == 1:
                ok(player.do(game, "move", move="d2", seq=tab.game["seq"]))
                tab.until(lambda shown: len(shown["frames"]) == 2)
            else:
                assert tab.do("takeback") == "ack"
            waits.append(time.perf_counter() - sent)
            time.sleep(0.05)
    tab.close()
    for future in (*running, hint):
        future.result().raise_for_status()
    return (
        f"took {time.perf_counter() - began:.1f} s; the slowest of {len(waits)} moves"
        f" {1000 * max(waits):.0f} ms; a hint {hint.result().elapsed.total_seconds():.1f} s"
    )


def run(games: int) -> None:
    """Print a line for each case."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Serving(f"--database=sqlite:///{folder}/games.sqlite3") as server,
        closing(Client(server.url)) as heavy,
        closing(Client(server.url)) as player,
    ):
        heavy.timeout = httpx.Timeout(None)
        ok(heavy.get("/api/v1/me"))
        cases = requests(heavy, games)
        wait_until_idle(psutil.Process(server.process.pid))
        for name, work in cases.items():
            print(f"  {name}: {measure(player, work)}", flush=True)
