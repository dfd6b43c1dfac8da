"""A real server on a thread, and visitors who talk to it over real sockets."""

import asyncio
import json
import threading
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import httpx
from websockets.sync.client import connect

from merels._server.http.listening import listen
from merels._server.run import WebServer
from merels._server.settings import Settings
from merels._server.store import schema

PATIENCE = 30


def eventually(condition):
    """Wait until a condition holds, and return its value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return value


def code(response):
    """The code of a refusal."""
    assert response.status_code >= 400, response.text
    assert set(response.json()) == {"code", "message", "details"}
    return response.json()["code"]


def ok(response):
    """The body of a success."""
    assert response.status_code < 300, response.text
    return response.json() if response.content else None


def moves_of(game):
    return [frame["move"]["notation"] for frame in game["frames"][1:]]


class Tab:
    """A socket on a game, which keeps the game as a client must."""

    def __init__(self, socket):
        self.socket, self.game = socket, None

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE))
        if message["type"] == "state":
            new = message["game"]
            kept = self.game["frames"][: new["frames_from"]] if self.game else []
            assert len(kept) == new["frames_from"]
            self.game = new | {"frames": kept + new["frames"], "frames_from": 0}
        return message

    def until(self, condition):
        while not (self.game and condition(self.game)):
            self.receive()
        return self.game

    def ask(self, text):
        """Send a message, and return "ack", "pong" or the code of the refusal."""
        self.socket.send(text)
        while (answer := self.receive())["type"] == "state":
            pass
        return answer["error"]["code"] if answer["type"] == "error" else answer["type"]

    def do(self, kind, **fields):
        return self.ask(json.dumps({"type": kind, "id": 1, **fields}))

    def close(self):
        self.socket.close()


class Client(httpx.Client):
    """One browser, which is the host's if it has the key."""

    def __init__(self, url, key=None):
        headers = {"authorization": f"Bearer {key}"} if key else {}
        super().__init__(
            base_url=url, headers=headers, verify=False, trust_env=False, timeout=PATIENCE
        )
        self._tabs = ExitStack()

    def create(self, **wish):
        return ok(self.post("/api/v1/games", json=wish))["id"]

    def game(self, game):
        return ok(self.get(f"/api/v1/games/{game}"))

    def games(self):
        return [summary["id"] for summary in ok(self.get("/api/v1/games"))["games"]]

    def join(self, game):
        return self.post(f"/api/v1/games/{game}/join")

    def do(self, game, kind, **fields):
        return self.post(f"/api/v1/games/{game}/actions", json={"type": kind, **fields})

    def move(self, game, move):
        return self.do(game, "move", move=move, seq=self.game(game)["seq"])

    def choose(self, **choices):
        return self.patch("/api/v1/me", json=choices)

    def socket(self, game, **options):
        return self.socket_at(f"/api/v1/games/{game}/socket", **options)

    def socket_at(self, path, **options):
        headers = {"cookie": "; ".join(f"{k}={v}" for k, v in self.cookies.items())}
        headers |= {name: value for name, value in self.headers.items() if name == "authorization"}
        url = f"ws://{self.base_url.netloc.decode()}{path}"
        opening = connect(url, additional_headers=headers, proxy=None, max_queue=None, **options)
        return Tab(self._tabs.enter_context(opening))

    def open(self, game):
        tab = self.socket(game)
        assert tab.receive()["type"] == "state"
        return tab

    def close(self):
        self._tabs.close()
        super().close()


class Site:
    """A running server."""

    def __init__(self, url, services, loop):
        self.url, self.services, self._loop = url, services, loop
        self.clients = []

    def visitor(self, host=False, like=None):
        """A new browser, or with `like` one that has another's cookies."""
        client = Client(self.url, self.services.settings.host_key if host else None)
        if like:
            client.cookies = like.cookies
        self.clients.append(client)
        return client

    def pair(self, **wish):
        """An online game with both seats taken: its id, White and Black."""
        white, black = self.visitor(), self.visitor()
        game = white.create(opponent="online", **wish)
        ok(black.join(game))
        return game, white, black

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    def sql(self, query):
        return self.run(self.services.database.write(query))

    def skip(self, seconds):
        """Let the game clocks jump ahead."""
        later = schema.site.update().values(served=schema.site.c.served + int(seconds * 1000))
        before = self.services.clock.now()
        self.sql(lambda connection: connection.execute(later))
        eventually(lambda: self.services.clock.now() >= before + seconds * 1000 - 2000 > before)


@contextmanager
def running(folder, **settings):
    """Serve on a free port, from a SQLite file in this folder unless `database` is given."""
    quick = Settings(
        database=f"sqlite:///{folder}/games.sqlite3",
        daily_copies=0,
        reply_seconds=0,
        think_seconds=0.05,
        beat_seconds=0.05,
    )
    ready, loops = threading.Event(), []

    def on_ready():
        loops.append(asyncio.get_running_loop())
        ready.set()

    with listen("127.0.0.1", 0, or_next=False) as listener:
        port = listener.getsockname()[1]
        server = WebServer(replace(quick, port=port, **settings), on_ready)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        assert ready.wait(PATIENCE)
        site = Site(f"http://127.0.0.1:{port}", server.services, loops[0])
        try:
            yield site
        finally:
            server.should_exit = True
            thread.join(PATIENCE)
            for client in site.clients:
                client.close()
        assert not thread.is_alive()
