"""Writing games and notes as game files."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Any, Literal

from typing_extensions import TypedDict

from ..._records import GameRecord, dumps, from_json, to_json
from ..._records.errors import refuse as refuse_file
from ..data.games import StoredGame
from ..host import Document, Host
from ..requests import Trees
from ..study import notes
from .downloads import Download, all_games
from .gamefiles import is_untouched, to_record
from .imports import MOST_GAMES

_MEDIA_TYPES = {"pgn": "text/plain", "json": "application/json"}


class PgnView(TypedDict):
    """The text of a PGN file."""

    pgn: str


async def write_file(host: Host, request: Trees) -> PgnView:
    """Games as PGN."""
    if len(request.games) > MOST_GAMES:
        raise refuse_file("file-too-many-games", most=MOST_GAMES)

    def write(tree: dict[str, Any]) -> str:
        return dumps(from_json(tree))

    with host.long_task():
        return {"pgn": "\n".join([await host.chore(partial(write, t)) for t in request.games])}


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
    """The games on the visitor's list, and then their analyses, as one PGN file."""

    async def texts() -> AsyncIterator[str]:
        async for games in all_games(host):
            files = {i.game_id: i.pgn for i in await host.store.imports([s.id for s in games])}
            for stored in games:
                seats = [stored.game.seats[c] for c in stored.game.colours(host.visitor.id)]
                if stored.game.known and not any(seat.hidden for seat in seats):
                    yield await host.chore(partial(_pgn_of_game, stored, files.get(stored.id)))
        for document in await host.store.documents(notes.KIND):
            yield await host.chore(partial(_pgn_of_notes, document))

    async def pieces() -> AsyncIterator[str]:
        gap = ""
        async for text in texts():
            yield gap + text
            gap = "\n"

    return Download("merels-games.pgn", _MEDIA_TYPES["pgn"], pieces())


def _pgn_of_game(stored: StoredGame, imported: str | None) -> str:
    return imported if imported and is_untouched(stored) else dumps(to_record(stored, imported))


def _pgn_of_notes(document: Document) -> str:
    return dumps(notes.record_of(document))


async def _record(host: Host, game_id: str) -> GameRecord:
    stored = await host.store.change_game(game_id)
    files = [imported.pgn for imported in await host.store.imports([game_id])]
    return await host.compute(lambda: to_record(stored, *files))
