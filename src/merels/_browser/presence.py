"""`Presence`: which tabs show a game, so that its clock runs only while somebody sees it.

A tab that is closed, killed or put to sleep gets no time to say so. So each tab with a running
clock stores a beat every second, and one that has missed a few is taken to have left at its last.
"""

import secrets
from collections.abc import Set

from .._app.data.games import StoredGame, wall_time
from .._app.play.presence import note_presence
from .._rules import Colour
from .database import Change, Database, Row

BEAT_SECONDS = 1.0
_SILENCE_MILLISECONDS = 5000
_FORGET_MILLISECONDS = 90 * 24 * 3600 * 1000


class Presence:
    """This tab, which `_app` knows as a process."""

    def __init__(self, database: Database, visitor: str) -> None:
        self.tab = secrets.randbits(48)
        self.hidden_since: int | None = None
        self._database, self._visitor = database, visitor

    def begin(self, stored: StoredGame) -> None:
        """Count as present in a new game, so that it pauses if the page never opens it."""
        stored.presence = frozenset((self.tab, c) for c in stored.game.colours(self._visitor))

    async def beat(self) -> None:
        """Say that this tab is still there."""
        key = str(self.tab)
        await self._database.write(Change("beats", key, Row(key, 1, wall_time(), None)))

    async def forget_old_beats(self) -> None:
        """Delete what tabs left behind long ago."""
        rows, since = await self._database.all("beats"), wall_time() - _FORGET_MILLISECONDS
        await self._database.write(*(Change("beats", r.key, None) for r in rows if r.order < since))

    async def note_departures(self, draft: StoredGame) -> None:
        """Take each tab that has gone out of a game, at the moment when it went."""
        tabs, clock = {tab for tab, _ in draft.presence}, draft.game.clock
        if not (tabs and clock and clock.since is not None):
            return
        beats = await self._database.get("beats", [str(tab) for tab in tabs])
        seen = dict.fromkeys(tabs, 0) | {int(row.key): row.order for row in beats}
        now, began = wall_time(), clock.since
        # A clock is only ever started by a tab that is there.
        left = {tab: max(seen[tab], began) for tab in tabs}
        left = {tab: last for tab, last in left.items() if now - last > _SILENCE_MILLISECONDS}
        # The page may have said that it is hidden long before the worker could hear it.
        hidden = self.hidden_since if self.tab in tabs else None
        if hidden and hidden - max(seen[self.tab], began) <= _SILENCE_MILLISECONDS:
            left[self.tab] = max(hidden, began)
        for tab in sorted(left, key=left.__getitem__):
            draft.game.advance(left[tab])
            note_presence(draft, tab, set(), tabs, False, left[tab])
            # By this `_app` tells a reload, after which the game goes on, from a long absence.
            draft.presence_changed = left[tab]

    def note_here(self, draft: StoredGame, watching: Set[Colour]) -> None:
        """Note whether this tab shows a game. Only one with a clock has any use for that."""
        game, now = draft.game, wall_time()
        if game.clock and not game.result:
            here = watching if self.hidden_since is None else set()
            if not game.ticking:
                # Tabs beat only while the clock runs, so nothing is known of the others.
                draft.presence = frozenset(one for one in draft.presence if one[0] == self.tab)
            note_presence(draft, self.tab, here, {tab for tab, _ in draft.presence}, False, now)
            if game.ticking and not draft.presence:
                game.pause("away", now)
                draft.presence_changed = now
