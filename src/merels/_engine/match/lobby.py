"""A player on somebody's server: it offers games in the lobby, and plays them over `/api/v1`."""

import hashlib
import json
import os
import random
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import Any

import httpx
from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from ..._home import data_dir
from ..._rules import Board, MerelsError, clip, played
from .players import Player

_PATIENCE = 20.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 5.0
_NO_SHOW_SECONDS = 120.0
"""How long the bot waits for an opponent who has joined, but whose clock has not begun."""
_OVERTAKEN = ("stale-move", "stale-action", "doubled-move", "finished", "no-offer")
"""Refusals that only mean that the game has moved on."""

Game = dict[str, Any]


class _AwayError(Exception):
    """The server cannot answer now."""


_AWAY = (_AwayError, httpx.TransportError, WebSocketException, OSError)


class Account:
    """A bot's visitor on one server. Its cookie is kept, and with that its games and ratings."""

    def __init__(self, url: str, nickname: str) -> None:
        self.url = (url if "://" in url else f"http://{url}").rstrip("/")
        self.nickname = nickname
        self._client = httpx.Client(timeout=_PATIENCE)
        name = hashlib.sha256(f"{self.url} {nickname}".encode()).hexdigest()[:16]
        self._file = data_dir() / "bots" / name
        self._cookie = self._file.read_text("ascii") if self._file.exists() else ""

    def sign_in(self, invitation: str | None) -> None:
        """Become a rated bot of that name. A server that is not there yet is an error."""
        try:
            if invitation:
                self.ask("POST", "/me/join", code=invitation)
            self.introduce()
        except (*_AWAY, httpx.InvalidURL) as error:
            message = f"no Merels server answers at {clip(self.url, 200)}: {error}"
            raise MerelsError("no-server", message) from None

    def introduce(self) -> None:
        """Said before every offer, since a server that has lost the visitor makes a new one."""
        self.ask("PATCH", "/me", bot=True, ranked=True, nickname=self.nickname)

    def ask(self, method: str, path: str, **body: object) -> Any:
        """The answer to a request. A refusal is raised as the server words it."""
        headers, url = {"cookie": self._cookie}, f"{self.url}/api/v1{path}"
        answer = self._client.request(method, url, json=body or None, headers=headers)
        if cookie := "; ".join(f"{name}={value}" for name, value in answer.cookies.items()):
            self._keep(cookie)
        with suppress(json.JSONDecodeError, UnicodeDecodeError, LookupError, TypeError):
            said: Any = answer.json() if answer.content else None
            if answer.is_success:
                return said
            if answer.is_client_error and said["code"] != "too-fast":
                raise MerelsError(said["code"], f"the server refuses: {clip(said['message'], 200)}")
        raise _AwayError(f"it answers with status {answer.status_code}")

    def socket(self, game: str) -> ClientConnection:
        """A game as it happens."""
        url = f"ws{self.url[len('http') :]}/api/v1/games/{game}/socket"
        return connect(url, additional_headers={"cookie": self._cookie}, max_size=None)

    def close(self) -> None:
        """Let go of the connections."""
        self._client.close()

    def _keep(self, cookie: str) -> None:
        self._cookie = cookie
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with open(self._file, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(cookie)


class LobbyBot:
    """Plays one game at a time, and takes it up again after any break."""

    def __init__(
        self, account: Account, make: Callable[[], Player], say: Callable[[str], None]
    ) -> None:
        self._account, self._make, self._say = account, make, say
        self._players: dict[object, Player] = {}
        """By their rules, since a program is told those once."""
        self._held, self._pause = ExitStack(), 0.0

    def run(self, start: Board, seconds: int, games: int | None = None) -> None:
        """Offer games under a board's rules at so many seconds a move, until enough are played."""
        game, done = None, 0
        with self._held:
            self._held.callback(self._withdraw)
            self._player(start)
            while done != games:
                try:
                    game = game or self._next_game(start, seconds)
                    done += self._play(game)
                    game = None
                except _AWAY as error:
                    if not self._pause:
                        self._say(f"The connection is lost ({error}). Trying again.")
                    self._pause = min(2 * self._pause or _FIRST_PAUSE, _LONGEST_PAUSE)
                    time.sleep(self._pause)

    def _player(self, board: Board) -> Player:
        if board.ruleset not in self._players:
            self._players[board.ruleset] = self._held.enter_context(closing(self._make()))
        self._players[board.ruleset].begin(board)
        return self._players[board.ruleset]

    def _unfinished(self) -> list[Game]:
        return list(self._account.ask("GET", "/games?result=unfinished&against=online")["games"])

    def _withdraw(self) -> None:
        """Leave no offer that nobody would play. A running game waits for the next start."""
        with suppress(MerelsError, *_AWAY):
            for game in self._unfinished():
                if game["status"] == "waiting":
                    self._account.ask("DELETE", f"/games/{game['id']}")

    def _next_game(self, start: Board, seconds: int) -> str:
        self._withdraw()
        if running := self._unfinished():
            self._say(f"Going on with {self._account.url}/game/{running[0]['id']}")
            return str(running[0]["id"])
        self._account.introduce()
        rules = start.ruleset.changed | start.ruleset.variant.defining
        wish = {"variant": start.variant, "rules": rules, "colour": "random"}
        offer = {"opponent": "online", "listed": True, "clock": {"move_seconds": seconds}}
        game = self._account.ask("POST", "/games", **wish, **offer)["id"]
        self._say(f"{self._account.nickname} waits in the lobby: {self._account.url}/game/{game}")
        return str(game)

    def _play(self, game_id: str) -> bool:
        """Follow a game to its end. Tells whether it was played, and not called off."""
        frames: list[Game] = []
        player, answered, patience = None, None, None
        with self._account.socket(game_id) as socket:
            while True:
                try:
                    message = json.loads(socket.recv(patience))
                except TimeoutError:
                    socket.send(json.dumps({"type": "abort"}))
                    continue
                if message["type"] == "error":
                    if (error := message["error"])["code"] == "no-such-game":
                        return False
                    if error["code"] not in _OVERTAKEN:
                        raise _AwayError(clip(error["message"], 200))
                if message["type"] != "state":
                    continue
                game = message["game"]
                frames[game["frames_from"] :] = game["frames"]
                if result := game["result"]:
                    winner = result["winner"]
                    fortune = "won" if winner in game["you"] else "lost" if winner else "no winner"
                    self._say(f"{game_id}: {fortune} ({result['reason']})")
                    return bool(result["reason"] != "aborted")
                playing = game["status"] != "waiting"
                stalled = playing and len(frames) < 3 and not (game["clock"] or {}).get("running")
                patience = _NO_SHOW_SECONDS if stalled else None
                if game["offer"] and game["offer"]["by"] not in game["you"]:
                    socket.send(json.dumps({"type": "decline", "offer": game["offer_id"]}))
                if playing and frames[-1]["turn"] in game["you"] and answered != game["seq"]:
                    board, answered = _board_of(game, frames), game["seq"]
                    player = player or self._player(board)
                    move = self._choose(player, board, game_id)
                    socket.send(json.dumps({"type": "move", "move": move, "seq": answered}))
                else:
                    self._pause = 0.0

    def _choose(self, player: Player, board: Board, game_id: str) -> str:
        try:
            return str(player.move(board, random.getrandbits(32)))
        except MerelsError:
            # The opponent is not left to wait for a clock to run out.
            with suppress(MerelsError, *_AWAY):
                self._account.ask("POST", f"/games/{game_id}/actions", type="resign")
            raise


def _board_of(game: Game, frames: list[Game]) -> Board:
    start = Board(game["variant"], frames[0]["position"], game["rules"])
    return played(start, *(frame["move"]["notation"] for frame in frames[1:]))
