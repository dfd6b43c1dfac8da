"""Adding what a backup file holds to a visitor's data. Nothing is doubled, and nothing is lost."""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, NamedTuple, get_args

from typing_extensions import TypedDict

from ..._records import decode, loads
from ..._rules import MerelsError
from ..data.games import StoredGame, wall_time
from ..data.joins import JOINS
from ..host import Document, Host, Imported, ProgressState, further
from ..play.seating import most_games, room_for_games
from ..refusals import refuse
from ..requests import Done, require
from ..study import notes
from ..training.puzzles import record_progress
from . import imports
from .backup import FORMAT, read_game
from .downloads import all_games

MOST_BYTES = 32_000_000
MOST_GAMES = 20_000
"""How many games a restore may bring a visitor to, other than the host."""

_ORIGIN = 12
"""A restored game's id begins with the id that it was first given, which has so many letters."""
_NAME = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)
"""What reading raises where a file's data is not of the shape that it should have."""
_Fate = Literal["added", "known", "left_out"]


class RestoredView(TypedDict):
    """How many games, documents such as notes, and puzzles and lessons were added or extended.

    `known` counts what was already there. `left_out` counts what is damaged or cannot go on here,
    such as a running online game.
    """

    games: int
    documents: int
    progress: int
    known: int
    left_out: int


class _Found(NamedTuple):
    """A game of the backup, under the id that it would have here."""

    stored: StoredGame
    imported: Imported | None
    was_running_online: bool


async def restore_data(host: Host, file: bytes) -> RestoredView:
    """Add what a file of `/api/v1/me/export` holds, from this or any other Merels."""
    tally = RestoredView(games=0, documents=0, progress=0, known=0, left_out=0)
    with host.long_task():
        data = await host.chore(partial(_parse, file))
        fates, ids = await _add_games(host, data["games"], data["imports"])
        parts: dict[Literal["games", "documents", "progress"], list[_Fate]] = {
            "games": fates,
            "documents": [await _add_document(host, row, ids) for row in data["documents"]],
            "progress": [await _add_progress(host, row) for row in data["progress"]],
        }
    for part, fates in parts.items():
        for fate in fates:
            tally[part if fate == "added" else fate] += 1
    return tally


def _parse(file: bytes) -> dict[str, list[dict[str, Any]]]:
    try:
        data = json.loads(decode(file, None).text)
        version = data["format"]
    except _MALFORMED:
        data, version = {}, None
    if type(version) is int and version > FORMAT:
        raise refuse("newer-backup")
    tables = {name: data.get(name, []) for name in ("games", "imports", "documents", "progress")}
    sound = all(
        type(rows) is list and all(type(r) is dict for r in rows) for rows in tables.values()
    )
    if version != FORMAT or "games" not in data or not sound:
        raise refuse("bad-backup")
    return tables


async def _add_games(
    host: Host, rows: list[dict[str, Any]], sources: list[dict[str, Any]]
) -> tuple[list[_Fate], dict[str, str]]:
    """What became of each game, and by its id in the backup the id that it has here."""
    copies: defaultdict[str, list[StoredGame]] = defaultdict(list)
    async for games in all_games(host):
        for stored in games:
            copies[stored.id[:_ORIGIN]].append(stored)
    files = {str(source.get("game_id")): source.get("pgn") for source in sources}
    fates: list[_Fate] = []
    ids, new, behind = {}, [], []
    for row in (row for row in rows if not row.get("hidden")):
        found = await host.chore(partial(_read, row, files, host.visitor.id))
        if found is None:
            fates.append("left_out")
            continue
        stored, kin = found.stored, copies[found.stored.id[:_ORIGIN]]
        same = next((own for own in kin if own.id == stored.id or _leads_to(stored, own)), None)
        own = same or next((own for own in kin if _leads_to(own, stored)), None)
        ids[row["id"]] = (own or stored).id
        if own and (same or own.game.online or own.updated >= stored.updated):
            fates.append("known")
        elif found.was_running_online:
            fates.append("left_out")
        elif own:
            behind.append((own, stored))
        else:
            kin.append(stored)
            new.append(found)
    await _require_room(host, new, sum(map(len, copies.values())))
    for stored, imported, _ in new:
        await (
            host.store.add_imports([(stored, imported)])
            if imported
            else host.store.add_game(stored)
        )
    for own, stored in behind:
        await host.store.change_game(own.id, partial(_catch_up, own, stored))
    return fates + ["added" for _ in (*new, *behind)], ids


def _read(row: dict[str, Any], files: Mapping[str, Any], visitor: str) -> _Found | None:
    try:
        require(re.fullmatch(rf"[\w-]{{{_ORIGIN},32}}", row["id"], re.ASCII), "id")
        stored, pgn = read_game(row, visitor), files.get(row["id"])
        game, origin = stored.game, stored.id[:_ORIGIN]
        # The visitor counts, since both players of one game may restore it on one server.
        state = f"{visitor} {origin} {game.moves} {game.result}"
        stored.id = origin + hashlib.sha256(state.encode()).hexdigest()[:10]
        if pgn is not None:
            require(loads(pgn.encode().decode())[0].variant == game.variant, "pgn")
        imported = None if pgn is None else Imported(stored.id, pgn)
        return _Found(stored, imported, bool(row["online"]) and not game.result)
    except _MALFORMED:
        return None


def _leads_to(earlier: StoredGame, later: StoredGame) -> bool:
    """Whether one copy of a game is another as it stands, or as it once stood."""
    one, other = earlier.game, later.game
    if one.result is None:
        return one.moves == other.moves[: len(one.moves)]
    ends_alike = other.result is not None and one.result.winner == other.result.winner
    return one.moves == other.moves and ends_alike


def _catch_up(own: StoredGame, later: StoredGame, draft: StoredGame, _: int) -> None:
    """Play a game on as far as its copy got, unless it has gone on here meanwhile."""
    if draft.game.seq == own.game.seq:
        draft.game = later.copy().game
        draft.game.seq, draft.aided = own.game.seq + 1, draft.aided or later.aided


async def _require_room(host: Host, new: list[_Found], games: int) -> None:
    room = await room_for_games(host, online=False)
    if room is None or not new:
        return
    if sum(not found.stored.game.result for found in new) > max(room, 0):
        raise refuse("too-many-unfinished", most=most_games(host, online=False))
    files = [*await host.store.imports(), *(found.imported for found in new if found.imported)]
    if games > MOST_GAMES or sum(len(file.pgn) for file in files) > imports.MOST_STORED:
        raise refuse("imports-full", most=imports.MOST_STORED // 1_000_000)


async def _add_document(host: Host, row: dict[str, Any], ids: Mapping[str, str]) -> _Fate:
    try:
        kind, key, body = row["kind"], ids.get(row["key"], row["key"]), row["body"]
        require(_NAME.fullmatch(kind) and _NAME.fullmatch(key), "key")
        updated = max(0, min(int(row["updated"]), wall_time()))
        await host.chore(lambda: json.loads(body.encode()))
    except _MALFORMED:
        return "left_out"
    join = JOINS.get(kind)
    while True:
        own = next(iter(await host.store.documents(kind, key)), Document(key, 0, -1, ""))
        joined = body if updated > own.updated else own.body
        if join:
            joined = await host.chore(partial(_try_to_join, kind, own.body or None, body))
        if joined is None or joined == own.body:
            return "known" if joined else "left_out"
        size = 0 if host.visitor.is_owner else await host.store.documents_size() + len(joined)
        if size > notes.MOST_STORED:
            raise refuse("notes-full", most=notes.MOST_STORED // 1_000_000)
        document = Document(key, own.version + 1, max(updated, own.updated), joined)
        if await host.store.put_document(kind, document):
            return "added"


def _try_to_join(kind: str, own: str | None, other: str) -> str | None:
    try:
        return JOINS[kind](own, other)
    except _MALFORMED:
        return None


async def _add_progress(host: Host, row: dict[str, Any]) -> _Fate:
    variant, kind, item, state = (row.get(name) for name in ("variant", "kind", "item", "state"))
    named = all(isinstance(name, str) and _NAME.fullmatch(name) for name in (variant, item))
    if not (named and kind in ("puzzle", "lesson") and state in get_args(ProgressState)):
        return "left_out"
    done = Done(row["variant"], row["kind"], row["item"], row["state"])
    stood = (await host.store.progress(done.variant, done.kind)).get(done.item)
    if further(stood, done.state) == stood:
        return "known"
    try:
        await record_progress(host, done)
    except MerelsError as error:
        if error.code != "not-found":
            raise
        return "left_out"
    return "added"
