"""Writing games and notes as game files."""

from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Any, Literal

from typing_extensions import TypedDict

from ..._records import GameRecord, dumps, from_json, to_json
from ..._rules import MerelsError
from ..data import shelf
from ..data.games import StoredGame
from ..data.notes import Notes, Source
from ..data.records import is_untouched, to_record
from ..host import Host
from .downloads import Download
from .links import SharedGame

ANALYSIS_TAG = "MerelsAnalysis"
"""Holds the key of what is an analysis and no game, so that it is imported as one."""
_MEDIA_TYPES = {"pgn": "text/plain", "json": "application/json"}


class PgnView(TypedDict):
    """The text of a PGN file."""

    pgn: str


async def write_file(host: Host, request: SharedGame) -> PgnView:
    """A game that is not stored, as PGN."""
    with host.long_task():
        return {"pgn": await host.chore(lambda: dumps(from_json(request.game)))}


async def show_record(host: Host, game_id: str) -> dict[str, Any]:
    """One game in the JSON form of game files."""
    return to_json(await _record(host, game_id))


async def export_game(host: Host, game_id: str, format: Literal["pgn", "json"] = "pgn") -> Download:
    """One game as a file."""
    record = await _record(host, game_id)

    async def pieces() -> AsyncIterator[str]:
        yield await host.compute(lambda: dumps(record, format))

    return Download(f"merels-{record.variant}-{game_id}.{format}", _MEDIA_TYPES[format], pieces())


async def export_all(host: Host) -> Download:
    """The games on the visitor's list with their notes, and then other analyses, as one PGN."""

    async def texts() -> AsyncIterator[str]:
        apart = await host.store.versions(Notes.KIND)
        for ids in shelf.in_steps(list(await host.store.labels())):
            sources, notes = await shelf.some(host, Source, ids), await shelf.some(host, Notes, ids)
            for one in await host.store.load_games(ids):
                write = partial(pgn_of, one, sources.get(one.id), notes.get(one.id))
                if one.game.known:
                    yield await host.chore(write) + "\n"
                if one.game.moves:
                    apart.pop(one.id, None)
        for keys in shelf.in_steps(list(apart)):
            for key, analysis in (await shelf.some(host, Notes, keys)).items():
                # Its game may be one of the host's own, whose file is gone.
                with suppress(MerelsError):
                    yield await host.chore(partial(_pgn_of_analysis, key, analysis)) + "\n"

    return Download("merels-games.pgn", _MEDIA_TYPES["pgn"], texts())


def pgn_of(stored: StoredGame, source: Source | None, notes: Notes | None) -> str:
    """A game as "Export all" writes it."""
    if source and is_untouched(stored) and not notes:
        return source.pgn
    return dumps(to_record(stored, source, notes))


def _pgn_of_analysis(key: str, notes: Notes) -> str:
    record = from_json(notes.record)
    record.tags[ANALYSIS_TAG] = key
    return dumps(record)


async def _record(host: Host, game_id: str) -> GameRecord:
    stored = await host.store.change_game(game_id)
    source, notes = await shelf.get(host, Source, game_id), await shelf.get(host, Notes, game_id)
    return await host.compute(lambda: to_record(stored, source, notes))
