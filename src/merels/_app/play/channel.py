"""The protocol of a game's socket: actions come in, and states, answers and refusals go out."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass

from ..._rules import MerelsError
from ..data.games import StoredGame
from ..host import Host
from ..refusals import ErrorView, refuse
from ..requests import Action
from ..validation import parse, read
from .games import act, open_game
from .room import Room
from .runner import Runner


@dataclass(eq=False)
class Channel:
    """One client's line to one game. A host says how messages travel."""

    runner: Runner
    host: Host
    game_id: str
    post: Callable[[Mapping[str, object]], None]
    """Sends a message, without waiting."""
    hang_up: Callable[[], None]
    """Tells the client that there is no use in coming back."""
    explain: Callable[[Exception], ErrorView]
    """What the client is told of a refusal or a fault."""
    _room: Room | None = None

    def __post_init__(self) -> None:
        self.visitor = self.host.visitor.id

    async def open(self) -> StoredGame:
        """Send the whole game, and from now on its changes. Call `close` even if this refuses."""
        self._room = await self.runner.enter(self.game_id)
        # First without this player, or a game that a killed process left running would not pause.
        await open_game(self.host, self.game_id)
        await self.runner.admit(self._room, self)
        return self._room.stored

    async def hear(self, text: bytes | str) -> None:
        """Do what a message says, and answer it."""
        try:
            action = read(Action, parse(text))
            if action.type == "ping":
                self.post({"type": "pong"})
                return
            await act(self.host, self.game_id, action)
            if action.id is not None:
                self.post({"type": "ack", "id": action.id})
        except Exception as error:
            self.report(error, text)

    def report(self, error: Exception, about: bytes | str = "") -> None:
        """Send a refusal, with the id of its message, however malformed that is otherwise."""
        named = None
        with suppress(MerelsError, TypeError, KeyError):
            named = read(int | str, parse(about)["id"])
        self.post({"type": "error", "id": named, "error": self.explain(error)})

    def lose(self) -> None:
        """The game has been deleted."""
        self.report(refuse("no-such-game"))
        self.hang_up()

    async def close(self) -> None:
        """Stop watching."""
        room, self._room = self._room, None
        if room:
            try:
                await self.runner.dismiss(room, self)
            finally:
                self.runner.leave(room)
