"""Many online games at once on one `merels serve`: `python -m benchmarks.load`."""

import argparse
import asyncio
import gc
import statistics
import tempfile
import time
from contextlib import ExitStack, closing

import psutil

from benchmarks import heavy
from benchmarks.players import Ledger, Ticket, audit, fill, seat_all
from tests.server.harness import Client
from tests.server.processes import KEY, Serving, postgres_cluster

_WARM_UP_SECONDS = 4


def keep_engine_busy(url: str, stop: asyncio.Event) -> None:
    """Have `hard` think without a break, about the first move of one new game after another."""
    with closing(Client(url, KEY)) as visitor:
        while not stop.is_set():
            tab = visitor.open(visitor.create(opponent="hard", colour="black"))
            tab.until(lambda game: game["seq"])
            tab.close()


async def measure(server: Serving, tickets: list[Ticket], options: argparse.Namespace) -> Ledger:
    process, ledger, stop = psutil.Process(server.process.pid), Ledger(), asyncio.Event()
    tables = await seat_all(tickets, [server.url], ledger)
    # The players' own pauses for garbage would be measured as the server's.
    gc.disable()
    playing = asyncio.gather(
        *(table.play(options.interval, stop) for table in tables),
        *(asyncio.to_thread(keep_engine_busy, server.url, stop) for _ in range(options.hard)),
    )
    await asyncio.sleep(_WARM_UP_SECONDS)
    ledger.latencies.clear()
    process.cpu_percent()
    began, memory = time.perf_counter(), 0
    while time.perf_counter() - began < options.seconds:
        await asyncio.sleep(1)
        memory = max(memory, process.memory_info().rss)
    rate, cpu = len(ledger.latencies) / (time.perf_counter() - began), process.cpu_percent()
    stop.set()
    await playing
    gc.enable()
    for table in tables:
        table.leave()
    times = [1000 * seconds for seconds in ledger.latencies]
    cuts = statistics.quantiles(times, n=1000)
    print(
        f"  {len(times)} moves, {rate:.0f} a second;"
        f" to the opponent in {cuts[499]:.1f} ms (median),"
        f" {cuts[989]:.1f} ms (99%), {max(times):.0f} ms (worst);"
        f" server {memory / 1e6:.0f} MB, {cpu:.0f}% of a core"
    )
    return ledger


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--interval", type=float, default=2, help="seconds between a game's moves")
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--stored", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--hard", type=int, default=0, help="games against the engine besides")
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument(
        "--imports", type=int, default=2000, help="games in a heavy file; 0 for none"
    )
    options = parser.parse_args()
    if options.imports:
        print("one visitor's moves during another's heavy requests")
        heavy.run(options.imports)
    for stored in options.stored:
        with ExitStack() as stack:
            url = f"sqlite:///{stack.enter_context(tempfile.TemporaryDirectory())}/games.sqlite3"
            if options.postgresql:
                url = stack.enter_context(postgres_cluster()).new_database()
            print(f"{options.games} running games, {stored} finished, {url.split(':')[0]}")
            tickets = fill(url, options.games, stored)
            with Serving(f"--database={url}") as server:
                heavy.wait_until_idle(psutil.Process(server.process.pid))
                ledger = asyncio.run(measure(server, tickets, options))
            if audit(url, ledger) != (0, 0) or ledger.faults:
                raise SystemExit("the stored games differ from those that were played")


if __name__ == "__main__":
    main()
