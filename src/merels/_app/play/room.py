"""A game that a runner has open, and those who watch it."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Protocol

from ..._rules import Colour
from ..data.games import StoredGame
from ..host import Moment
from .gameviews import seen_by, show_game


class Watcher(Protocol):
    """Somebody who follows a game. Neither `post` nor `lose` may wait."""

    visitor: str

    @property
    def post(self) -> Callable[[Mapping[str, object]], None]:
        """Sends a message."""

    def lose(self) -> None:
        """The game has been deleted."""


class Room:
    """`stored` is always a stored version. Whoever replaces it holds `lock`."""

    def __init__(self, stored: StoredGame) -> None:
        self.stored = stored
        self.lock = asyncio.Lock()
        self.watchers: dict[Watcher, bool] = {}
        """Each with whether it has been sent the whole game."""
        self.users = 0
        self.gone = False
        self.unsettled = False
        """The stored game may not say who is here, or may have been changed elsewhere."""
        self.alarm: asyncio.TimerHandle | None = None
        self.thinking: tuple[int, asyncio.Task[None]] | None = None
        """The `seq` that the computer is answering."""

    def present(self, stored: StoredGame) -> set[Colour]:
        """The colours whose players watch here."""
        return {colour for w in self.watchers for colour in stored.game.colours(w.visitor)}

    def greet(self, watcher: Watcher, moment: Moment) -> None:
        """Send a newcomer the whole game, and from now on its changes."""
        self.watchers[watcher] = True
        self._tell([watcher], moment, 0)

    def publish(self, stored: StoredGame, moment: Moment) -> None:
        """Move on to a newer version, and send the watchers the frames that they lack."""
        old, new = self.stored.game.moves, stored.game.moves
        self.stored = stored
        if greeted := [watcher for watcher, whole in self.watchers.items() if whole]:
            shared = min(len(old), len(new))
            while old[:shared] != new[:shared]:
                shared -= 1
            self._tell(greeted, moment, shared + 1)

    def vanish(self) -> None:
        """The game has been deleted."""
        self.gone = True
        for watcher in self.watchers:
            watcher.lose()

    def _tell(self, watchers: list[Watcher], moment: Moment, frames_from: int) -> None:
        shown = show_game(self.stored, "", moment, frames_from)
        for watcher in watchers:
            own = seen_by(shown, self.stored.game, watcher.visitor)
            watcher.post({"type": "state", "game": own})
