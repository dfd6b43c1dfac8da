"""`Games`: the one way in which a stored game changes in a browser.

As on a server, a change is made on a draft, stored on condition that no other tab has stored one
meanwhile, and only then shown.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from .._app.data.games import Edit, Sequel, StoredGame, from_fields, to_fields, wall_time
from .._app.refusals import refuse
from .._rules import MerelsError
from .database import Change, Database, Row, put
from .presence import Presence


def to_row(stored: StoredGame) -> Row:
    """A game as the database holds it."""
    return Row(stored.id, stored.version, stored.updated, to_fields(stored))


def _from_row(row: Row) -> StoredGame:
    try:
        return from_fields(row.body)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise refuse("damaged") from None


class Games:
    """The games of this browser, as one tab sees them."""

    def __init__(self, database: Database, presence: Presence) -> None:
        self.on_change: Callable[[str, StoredGame | None], None] = lambda game_id, stored: None
        """Hears of each game that has been brought up to now, or with None of one that is gone."""
        self._database, self._presence = database, presence
        self._lock = asyncio.Lock()
        self._last: StoredGame | None = None

    async def add(self, stored: StoredGame) -> None:
        """Store a new game."""
        self._presence.begin(stored)
        await self._database.write(put("games", to_row(stored)))

    async def load(self, ids: Sequence[str]) -> list[StoredGame]:
        """Those of these games that exist and are sound, with their moves not yet replayed."""
        found = []
        for row in await self._database.get("games", ids):
            with suppress(MerelsError):
                stored = _from_row(row)
                found.append(await self.change(stored.id) if stored.game.ticking else stored)
        return found

    async def change(self, game_id: str, edit: Edit | None = None) -> StoredGame:
        """Bring a game up to now and make an edit. What time did is kept if the edit refuses."""
        async with self._lock:
            while old := await self._read(game_id):
                draft, sequel = old.copy(), None
                await self._presence.note_departures(draft)
                now, refusal = wall_time(), None
                self._presence.note_here(draft, now)
                draft.game.advance(now)
                try:
                    sequel = edit(draft, now) if edit else None
                except MerelsError as error:
                    refusal = error
                left, draft.updated = draft.updated, old.updated
                changed = draft != old or sequel
                if changed:
                    draft.succeed(old)
                    if left != old.updated and draft.game.paused == "away":
                        draft.updated = left
                if changed and not await self._store(old, draft, sequel):
                    continue
                self._last = draft
                self.on_change(game_id, None if sequel == "delete" else draft)
                if refusal:
                    raise refusal
                return draft
        self.on_change(game_id, None)
        raise refuse("no-such-game")

    async def _read(self, game_id: str) -> StoredGame | None:
        row = await self._database.one("games", game_id)
        if row is None:
            return None
        stored, last = _from_row(row), self._last
        if stored.game.known:
            stored.game.replay(last.game if last and last.id == game_id else None)
        return stored

    async def _store(self, old: StoredGame, draft: StoredGame, sequel: Sequel) -> bool:
        if sequel == "delete":
            return await self._database.write(
                Change("games", old.id, None, old.version), Change("imports", old.id, None)
            )
        changes = [put("games", to_row(draft))]
        if sequel:
            self._presence.begin(sequel)
            changes.append(put("games", to_row(sequel)))
        return await self._database.write(*changes)
