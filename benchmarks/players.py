"""Simulated players for `load` and `kills`: a database full of games, and sockets to play them."""

import asyncio
import json
import random
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from merels._app.data.games import StoredGame, new_id
from merels._play import Clock, Game, Seat
from merels._rules import Board
from merels._server.store import games, schema, visitors
from merels._server.store.database import Database
from merels._server.store.rows import to_row
from tests.server.processes import KEY


class Ticket(NamedTuple):
    """A running game, and the cookies of its two players."""

    game: str
    moves: tuple[str, ...]
    cookies: list[str]


@dataclass
class Ledger:
    """What the players saw."""

    acknowledged: dict[str, list[str]] = field(default_factory=dict)
    latencies: list[float] = field(default_factory=list)
    """Seconds from a move's sending to its arrival at the opponent."""
    resent: int = 0
    already_stored: int = 0
    faults: list[str] = field(default_factory=list)


def _random_game(rng: random.Random, plies: int) -> Game:
    """Nine Men's Morris after that many random plies, or as near to it as is not yet over."""
    seats = {"white": Seat(), "black": Seat()}
    game = Game.begin(Board(), seats, Clock.of(60, per_move=True), True, 0)
    while len(game.moves) < plies and not game.result:
        game.move([game.turn], str(rng.choice(game.board.legal_moves())), game.seq, 0)
    return _random_game(rng, plies // 2) if game.result else game


def fill(url: str, running: int, finished: int) -> list[Ticket]:
    """Store running games at all stages, and finished ones between the same players."""
    rng, database = random.Random(1), Database(url)
    ended = [_random_game(rng, 60) for _ in range(20)]
    for game in ended:
        game.resign("white", 0)
    tickets, tables = [], []
    with database.backend.transaction() as connection:
        for _ in range(running):
            pair = [visitors.create(connection) for _ in range(2)]
            tables.append({"white": Seat(pair[0][0].id), "black": Seat(pair[1][0].id)})
            record = StoredGame(replace(_random_game(rng, rng.randrange(60)), seats=tables[-1]))
            games.add(connection, record)
            cookies = [f"merels-{database.site}={secret}" for _, secret in pair]
            tickets.append(Ticket(record.id, record.game.moves, cookies))
        for first in range(0, finished, 1000):
            batch = [
                StoredGame(replace(rng.choice(ended), seats=rng.choice(tables)), new_id())
                for _ in range(min(1000, finished - first))
            ]
            connection.execute(schema.games.insert(), [to_row(record) for record in batch])
    database.close()
    return tickets


def audit(url: str, ledger: Ledger) -> tuple[int, int]:
    """How many acknowledged moves the database lacks, and how many it has beyond them."""
    database, lost, extra = Database(url), 0, 0
    with database.backend.engine.connect() as connection:
        for game, told in ledger.acknowledged.items():
            record = games.load(connection, game)
            stored = record.game.moves if record else ()
            same = sum(a == b for a, b in zip(told, stored, strict=False))
            lost, extra = lost + len(told) - same, extra + len(stored) - same
            if record and record.game.result and record.game.result.reason == "timeout":
                ledger.faults.append(f"{game} was lost on time")
    database.close()
    return lost, extra


class Player:
    """One socket, which comes back by itself at whichever server answers."""

    def __init__(self, game: str, cookie: str, urls: list[str]) -> None:
        self.state: dict[str, Any] = {}
        self.arrived = 0.0
        """When the newest move came."""
        self.socket: ClientConnection | None = None
        self._answer: str | None = None
        self._news = asyncio.Event()
        self._task = asyncio.create_task(self._stay_connected(game, cookie, urls))

    async def until(self, condition: Any) -> None:
        while not (self.socket and condition(self.state)):
            self._news.clear()
            await self._news.wait()

    async def ask(self, action: dict[str, Any]) -> str:
        """Send an action once: "ack", the code of a refusal, or "dropped"."""
        await self.until(bool)
        socket, self._answer = self.socket, None
        assert socket
        with suppress(WebSocketException):
            await socket.send(json.dumps(action | {"id": 1}))
        await self.until(lambda _: self._answer or self.socket is not socket)
        return self._answer or "dropped"

    def leave(self) -> None:
        self._task.cancel()

    async def _stay_connected(self, game: str, cookie: str, urls: list[str]) -> None:
        while True:
            for url in urls:
                address = f"{url.replace('http', 'ws')}/api/v1/games/{game}/socket"
                # All players come from one address, whose limits only the host is free of.
                headers = {"cookie": cookie, "authorization": f"Bearer {KEY}"}
                opening = connect(address, additional_headers=headers, proxy=None, open_timeout=60)
                with suppress(OSError, WebSocketException):
                    async with opening as socket:
                        async for text in socket:
                            self._hear(socket, json.loads(text))
                self.socket = None
                await asyncio.sleep(random.uniform(0.2, 0.6))

    def _hear(self, socket: ClientConnection, message: dict[str, Any]) -> None:
        if message["type"] == "state":
            game = message["game"]
            if game["seq"] != self.state.get("seq"):
                self.arrived = time.perf_counter()
            self.socket = socket
            self.state = {key: game[key] for key in ("seq", "result", "rematch", "you")}
            self.state["legal"] = [move["notation"] for move in game["legal"]]
        else:
            self._answer = message["error"]["code"] if message["type"] == "error" else "ack"
        self._news.set()


class Table:
    """Two players who make random legal moves at a steady pace, and play again when it ends."""

    def __init__(self, ticket: Ticket, urls: list[str], ledger: Ledger) -> None:
        self._urls, self._ledger, self._cookies = urls, ledger, ticket.cookies
        self._rng = random.Random(ticket.game)
        self.moved = 0.0
        """When the last move to be acknowledged was first sent."""
        self._sit(ticket.game, list(ticket.moves))

    async def seated(self) -> None:
        for player in self.players:
            await player.until(bool)

    async def play(self, interval: float, stop: asyncio.Event) -> None:
        due = time.perf_counter() + self._rng.uniform(0, interval)
        while True:
            await asyncio.sleep(due - time.perf_counter())
            if stop.is_set():
                return
            await self._move()
            due = max(due + interval, time.perf_counter())
            if self.players[len(self._moves) % 2].state["result"]:
                await self._rematch()

    def leave(self) -> None:
        for player in self.players:
            player.leave()

    def _sit(self, game: str, moves: list[str]) -> None:
        self._moves = self._ledger.acknowledged[game] = moves
        # With two servers, the two players start on different ones.
        orders = self._urls, self._urls[::-1]
        self.players = [Player(game, *way) for way in zip(self._cookies, orders, strict=True)]

    async def _move(self) -> None:
        seq = len(self._moves)
        mover, other = self.players[seq % 2], self.players[1 - seq % 2]
        await mover.until(bool)
        if mover.state["seq"] != seq or mover.state["result"]:
            raise RuntimeError(f"after {seq} acknowledged moves, the server says {mover.state}")
        move, sent = self._rng.choice(mover.state["legal"]), time.perf_counter()
        tries = await self._insist(mover, {"type": "move", "move": move, "seq": seq})
        self._ledger.resent += len(tries) > 1
        if tries[-1] == "doubled-move" and len(tries) > 1:
            self._ledger.already_stored += 1
        elif tries[-1] != "ack":
            raise RuntimeError(f"move {move} after {seq} acknowledged moves got {tries}")
        self._moves.append(move)
        self.moved = sent
        await other.until(lambda state: state["seq"] > seq)
        self._ledger.latencies.append(other.arrived - sent)

    async def _insist(self, player: Player, action: dict[str, Any]) -> list[str]:
        """Send blindly until there is a verdict, as the least careful client would."""
        tries = [await player.ask(action)]
        while tries[-1] in ("dropped", "unavailable"):
            await asyncio.sleep(0.3 * (tries[-1] == "unavailable"))
            tries.append(await player.ask(action))
        return tries

    async def _rematch(self) -> None:
        for player in self.players:
            await self._insist(player, {"type": "rematch"})
        await self.players[1].until(lambda state: state["rematch"])
        game = self.players[1].state["rematch"]
        self.leave()
        self._cookies = self._cookies[::-1]
        self._sit(game, [])


async def seat_all(tickets: list[Ticket], urls: list[str], ledger: Ledger) -> list[Table]:
    """Connect everybody, a few at a time."""
    tables: list[Table] = []
    for first in range(0, len(tickets), 50):
        batch = [Table(ticket, urls, ledger) for ticket in tickets[first : first + 50]]
        await asyncio.gather(*(table.seated() for table in batch))
        tables += batch
    return tables
