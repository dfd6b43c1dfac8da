"""Adding what a backup holds to a visitor's data. Nothing is doubled, and nothing is lost."""

import math
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from typing import TypeVar

from typing_extensions import TypedDict

from ..._rules import MerelsError, clip
from ..data import copies, shelf
from ..data.games import StoredGame, wall_time
from ..data.kind import MALFORMED, Kind
from ..data.kinds import KINDS
from ..data.notes import KEY
from ..data.shelf import Entry, Fate
from ..host import Host
from ..play.seating import most_games, room_for_games
from ..refusals import ErrorView, refuse, show_error
from ..requests import require
from .import_games import MOST_GAMES
from .read_backup import Row, read_document, read_game, read_tables

MOST_BYTES = 200_000_000
"""More than the backup of a visitor who has filled every kind's room. The owner has no limit."""
_A_STEP, _PROBLEMS_NAMED = 50, 200
_NAMING = ("kind", "variant", "id", "game_id", "key", "item")
_Rows = Sequence[tuple[int, Row]]
_Fates = dict[int, Fate]
_Games = dict[str, StoredGame]
T = TypeVar("T")


class LeftOutView(ErrorView):
    """Why entry `number` of a backup's `table`, counted from 1, was left out."""

    table: str
    number: int
    name: str
    time: int | None


class RestoredView(TypedDict):
    """How many games, documents such as notes, and puzzles and lessons were added or extended.

    `known` counts what was already there. `problems` names the first of those `left_out`.
    """

    games: int
    documents: int
    progress: int
    known: int
    left_out: int
    problems: list[LeftOutView]


class RestoreMessage(TypedDict, total=False):
    """One line of a streamed restore: what has been done up to a share of the entries."""

    progress: float
    restored: RestoredView
    done: bool
    error: ErrorView


async def restore_backup(host: Host, file: bytes) -> RestoredView:
    """Add what a file of `/api/v1/me/export` holds, from this or any other Merels."""
    restore = _Restore(host)
    async for _ in restore.steps(file):
        pass
    return restore.report


async def restore_in_steps(host: Host, file: bytes) -> AsyncIterator[RestoreMessage]:
    """The same, for somebody who watches."""

    async def messages() -> AsyncIterator[RestoreMessage]:
        restore = _Restore(host)
        async for share in restore.steps(file):
            yield {"progress": share}
        yield {"restored": restore.report, "done": True}

    return messages()


class _Restore:
    """Each step is checked, joined and written before it is counted, so the report is true."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.report = RestoredView(
            games=0, documents=0, progress=0, known=0, left_out=0, problems=[]
        )
        self._games: dict[str, StoredGame | MerelsError] = {}
        """By its id in the backup, each sound game as it is here, or why it found no room."""
        self._copies = copies.by_origin([])
        self._room = self._room_unfinished = math.inf

    async def steps(self, file: bytes) -> AsyncIterator[float]:
        """Do the work, and give the share of it that is done after each step."""
        host = self.host
        with host.long_task():
            tables = await host.chore(partial(read_tables, file))
            self._copies = copies.by_origin(ids := await host.store.labels())
            if (unfinished := await room_for_games(host, online=False)) is not None:
                self._room, self._room_unfinished = MOST_GAMES - len(ids), unfinished
            # Games and their files are replayed, and take far longer than the rest.
            weights = {table: 10 if table in ("games", "imports") else 1 for table in tables}
            done, total = 0, sum(len(rows) * weights[table] for table, rows in tables.items())
            for table, rows in tables.items():
                for step in shelf.in_steps(list(enumerate(rows, 1)), _A_STEP):
                    await self._step(table, [(n, row) for n, row in step if not _is_spare(row)])
                    done += len(step) * weights[table]
                    yield done / total

    async def _step(self, table: str, rows: _Rows) -> None:
        """If the store fails, what it has not taken of these is left out for that reason."""
        fates: _Fates = {}
        try:
            await (self._add_games if table == "games" else partial(self._add, table))(rows, fates)
        except MerelsError as error:
            for number, row in [(number, row) for number, row in rows if number not in fates]:
                fates[number] = error
                if table == "games":
                    self._games[str(row.get("id"))] = error
        for number, row in rows:
            self._count(table, number, row, fates[number])

    def _count(self, table: str, number: int, row: Row, fate: Fate) -> None:
        if isinstance(fate, MerelsError):
            self.report["left_out"] += 1
            if self.report["left_out"] <= _PROBLEMS_NAMED:
                self.report["problems"].append(_show_problem(table, number, row, fate))
        elif table in ("games", "documents", "progress"):  # A game's file counts with the game.
            self.report[table if fate else "known"] += 1  # type: ignore[literal-required]

    async def _read(self, rows: _Rows, read: Callable[[Row], T], fates: _Fates) -> dict[int, T]:
        """By number, the entries that are sound. The fate of the others is settled."""
        sound: dict[int, T] = {}

        def check(few: _Rows) -> None:
            for number, row in few:
                try:
                    sound[number] = read(row)
                except MerelsError as error:
                    fates[number] = error
                except MALFORMED as error:
                    field = error.args[0] if isinstance(error, KeyError) else "body"
                    fates[number] = refuse("bad-request", field=field)

        for few in shelf.in_steps(rows, 10):
            await self.host.chore(partial(check, few))
        return sound

    async def _add_games(self, rows: _Rows, fates: _Fates) -> None:
        store, visitor = self.host.store, self.host.visitor.id
        found = await self._read(rows, lambda row: read_game(row, visitor), fates)
        own = [one for copy in found.values() for one in self._copies[copy.id[: copies.ORIGIN]]]
        stored = {one.id: one for one in await store.load_games(own)} if own else {}
        new: dict[str, StoredGame] = {}
        unwritten: _Fates = {}
        for number, row in [(number, row) for number, row in rows if number in found]:
            try:
                home, adds = await self._place(found[number], bool(row.get("online")), stored, new)
                self._games[row["id"]] = home
                (unwritten if adds or home.id in new else fates)[number] = adds
            except MerelsError as error:
                self._games[row["id"]] = fates[number] = error
        # With no new game, this still tells whether a browser has kept those that were played on.
        if unwritten and not await store.write([], list(new.values()), lasting=True):
            raise refuse("restoring-elsewhere")
        fates |= unwritten

    async def _place(
        self, copy: StoredGame, online: bool, stored: _Games, new: _Games
    ) -> tuple[StoredGame, bool]:
        """The game that holds a copy from now on, and whether that adds anything."""
        kin, known = self._copies[copy.id[: copies.ORIGIN]], stored | new
        home = copies.home_of(copy, [known[one] for one in kin if one in known])
        running, changed = online and not (copy.game.result or copy.by_link), False
        if home and not running:
            before = home.copy()
            copies.absorb(copy, home)
            if (changed := home != before) and home.id in stored:
                edit = partial(copies.absorb, copy)
                home = stored[home.id] = await self.host.store.change_game(home.id, edit)
        if home and copies.leads_to(copy, home):
            return home, changed
        if running:
            raise refuse("still-online")
        self._take_room(copy)
        copy.id = copies.id_for(copy, self.host.visitor.id, kin)
        kin.append(copy.id)
        new[copy.id] = copy
        return copy, True

    def _take_room(self, new: StoredGame) -> None:
        if self._room < 1:
            raise refuse("games-full", most=MOST_GAMES)
        if not new.game.result and self._room_unfinished < 1:
            raise refuse("too-many-unfinished", most=most_games(self.host, online=False))
        self._room -= 1
        self._room_unfinished -= not new.game.result

    async def _add(self, table: str, rows: _Rows, fates: _Fates) -> None:
        entries = await self._read(rows, partial(self._read_entry, table), fates)
        numbers = defaultdict(list)
        for number, entry in entries.items():
            numbers[type(entry.value)].append(number)
        for kind, own in numbers.items():
            joined = await shelf.add_each(self.host, kind, [entries[number] for number in own])
            fates.update(zip(own, joined, strict=True))

    def _read_entry(self, table: str, row: Row) -> Entry[Kind]:
        document = read_document(table, row)
        require(document.kind in KINDS, "kind")
        kind = KINDS[document.kind]
        # Format 1 was written with every letter beyond ASCII spelled out in six.
        if len(document.body) > 6 * kind.MOST:
            raise refuse("too-large", most=kind.MOST)
        game = self._games.get(document.key) if kind.OF_GAME else None
        if isinstance(game, MerelsError):
            raise game
        value = kind.load(document).checked(game)
        key = value.key(game.id if game else document.key)
        require(KEY.fullmatch(key), "key")
        return Entry(key, value, document.updated)


def _show_problem(table: str, number: int, row: Row, error: MerelsError) -> LeftOutView:
    words = " ".join(row[name] for name in _NAMING if isinstance(row.get(name), str))
    name, time = clip("".join(filter(str.isprintable, words)), 80), row.get("updated")
    if error.code == "bad-request":
        error = refuse("damaged-entry", **error.details)
    dated = time if type(time) is int and 10**10 < time <= wall_time() else None
    return {**show_error(error), "table": table, "number": number, "name": name, "time": dated}


def _is_spare(row: Row) -> bool:
    """A game that the visitor deleted, or what an earlier release saved of a cache."""
    return bool(row.get("hidden")) or KINDS.get(str(row.get("kind")), Kind).CACHE
