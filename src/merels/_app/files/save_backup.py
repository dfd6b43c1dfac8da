"""All of a visitor's data as one JSON file."""

import json
from collections.abc import AsyncIterator, Callable, Sequence
from functools import partial
from typing import Any

from ..data.games import StoredGame
from ..data.kinds import KINDS
from ..data.notes import Source
from ..data.practice import Progress
from ..data.shelf import in_steps
from ..data.store import Document
from ..host import Host
from ..play.gameviews import show_summary
from .downloads import Download

FORMAT = 1
OWN_TABLES = {Source.KIND: "imports", Progress.KIND: "progress"}
"""The kinds whose values stand in a backup field by field. Others are under "documents"."""
_Row = dict[str, Any]


async def save_backup(host: Host) -> Download:
    """All of the visitor's data."""
    visitor, store = host.visitor, host.store

    def show_game(stored: StoredGame) -> _Row:
        game = stored.game
        readings = game.clock.readings if game.clock else None
        summary = show_summary(stored, visitor.id, host.moment())
        summary.pop("own", None)  # Its rules hold the definition.
        hidden = any(game.seats[colour].hidden for colour in summary["you"])
        more = {"start": game.start, "moves": game.moves, "clock_readings": readings}
        return {**summary, **more, "hidden": hidden}

    async def games() -> AsyncIterator[str]:
        for ids in in_steps(await store.game_ids()):
            yield await host.chore(partial(_rows, show_game, await store.load_games(ids)))

    async def documents(table: str) -> AsyncIterator[str]:
        for name, kind in KINDS.items():
            if OWN_TABLES.get(name, "documents") == table and not kind.CACHE:
                for keys in in_steps(list(await store.versions(name))):
                    yield await host.chore(partial(_rows, _show, await store.documents(name, keys)))

    async def pieces() -> AsyncIterator[str]:
        head = {"format": FORMAT, "nickname": visitor.nickname, "ranked": visitor.ranked}
        yield json.dumps(head | await store.host_rows()).removesuffix("}")
        for table in ("documents", *OWN_TABLES.values(), "games"):
            yield f',\n"{table}": ['
            comma = ""
            async for rows in games() if table == "games" else documents(table):
                if rows:
                    yield comma + rows
                    comma = ","
            yield "]"
        yield "}\n"

    return Download("merels.json", "application/json", pieces())


def _show(document: Document) -> _Row:
    if document.kind not in OWN_TABLES:
        return document._asdict()
    fields = {name: v for name, v in json.loads(document.body).items() if name != "format"}
    if document.kind == Source.KIND:
        return {"game_id": document.key, **fields}
    return {**fields, "updated": document.updated}


def _rows(show: Callable[[Any], _Row], items: Sequence[object]) -> str:
    return ",".join("\n" + json.dumps(show(item), ensure_ascii=False) for item in items)
