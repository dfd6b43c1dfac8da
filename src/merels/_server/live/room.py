"""A game that this process has open, and the sockets that watch it."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from pydantic_core import to_json

from ..._app.data.games import StoredGame
from ..._app.host import Moment
from ..._app.play.gameviews import seen_by, show_game
from ..._app.refusals import refuse, show_error
from ..._rules import Colour

GONE = 4404
OVER_LIMIT = 4429
TRY_AGAIN = 1013


class Close(NamedTuple):
    """The last thing in an outbox."""

    code: int


class Watcher:
    """One socket's outbox. Posting never waits, so a slow reader delays nobody else."""

    def __init__(self, visitor: str, most_unsent: int) -> None:
        self.visitor = visitor
        self.outbox: asyncio.Queue[str | Close] = asyncio.Queue()
        self.greeted = False
        self.closed = False
        self._most_unsent = most_unsent

    def post(self, message: Mapping[str, object]) -> None:
        """Queue a message. A reader too far behind is sent away, to connect afresh."""
        if self.outbox.qsize() >= self._most_unsent:
            while not self.closed and not self.outbox.empty():
                self.outbox.get_nowait()
            self.close(TRY_AGAIN)
        if not self.closed:
            self.outbox.put_nowait(to_json(message).decode())

    def close(self, code: int) -> None:
        """Close the socket once the outbox is sent."""
        if not self.closed:
            self.closed = True
            self.outbox.put_nowait(Close(code))


class Room:
    """`stored` is always a stored version. Whoever replaces it holds `lock`."""

    def __init__(self, stored: StoredGame) -> None:
        self.stored = stored
        self.deadline = stored.game.deadline
        self.lock = asyncio.Lock()
        self.watchers: list[Watcher] = []
        self.users = 0
        self.gone = False
        self.unsettled = False
        """The stored game may not say who is here, or may have been changed elsewhere."""
        self.settling = False

    def present(self, stored: StoredGame) -> set[Colour]:
        """The colours whose players are connected to this process."""
        return {colour for w in self.watchers for colour in stored.game.colours(w.visitor)}

    def greet(self, watcher: Watcher, moment: Moment) -> None:
        """Send a newcomer the whole game, and from now on its changes."""
        watcher.greeted = True
        self._tell([watcher], moment, 0)

    def publish(self, stored: StoredGame, moment: Moment) -> None:
        """Move on to a newer version, and send the watchers the frames that they lack."""
        old, new = self.stored.game.moves, stored.game.moves
        self.stored, self.deadline = stored, stored.game.deadline
        if greeted := [watcher for watcher in self.watchers if watcher.greeted]:
            shared = min(len(old), len(new))
            while old[:shared] != new[:shared]:
                shared -= 1
            self._tell(greeted, moment, shared + 1)

    def vanish(self) -> None:
        """The game has been deleted."""
        self.gone = True
        for watcher in self.watchers:
            watcher.post({"type": "error", "id": None, "error": show_error(refuse("no-such-game"))})
            watcher.close(GONE)

    def _tell(self, watchers: list[Watcher], moment: Moment, frames_from: int) -> None:
        shown = show_game(self.stored, "", moment, frames_from)
        for watcher in watchers:
            own = seen_by(shown, self.stored.game, watcher.visitor)
            watcher.post({"type": "state", "game": own})
