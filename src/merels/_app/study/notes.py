"""A visitor's analyses: variations and comments, kept with their other data."""

import json
import re
from typing import Any

from typing_extensions import TypedDict

from ..._records import GameRecord, from_json, to_json
from ..data.games import wall_time
from ..host import Document, Host
from ..refusals import refuse
from ..requests import Notes, require

KIND = "notes"
MOST_BYTES = 1_000_000
MOST_STORED = 20_000_000
"""The letters of notes that a visitor other than the host may keep."""
_KEY = re.compile(r"[\w-]{1,64}", re.ASCII)


class NotesSummaryView(TypedDict):
    """One analysis as a line of a list. `position` is where its main line ends."""

    key: str
    updated: int
    variant: str
    position: str
    plies: int


class NotesListView(TypedDict):
    """The visitor's analyses, newest first."""

    notes: list[NotesSummaryView]


class VersionView(TypedDict):
    """The stored version of an analysis, which is 0 where there is none."""

    version: int


class NotesView(VersionView):
    """An analysis, in the JSON form of game files."""

    record: dict[str, Any] | None


def record_of(document: Document) -> GameRecord:
    """Stored notes as a game record."""
    return from_json(json.loads(document.body)["record"])


async def list_notes(host: Host) -> NotesListView:
    """The visitor's analyses."""

    def summary(document: Document) -> NotesSummaryView:
        body = json.loads(document.body)
        return {
            "key": document.key,
            "updated": document.updated,
            "variant": body["record"]["variant"],
            "position": body["position"],
            "plies": len(body["record"]["moves"]),
        }

    found = await host.store.documents(KIND)
    return {"notes": await host.compute(lambda: [summary(document) for document in found])}


async def get_notes(host: Host, key: str) -> NotesView:
    """One analysis."""
    require(_KEY.fullmatch(key), "key")
    for document in await host.store.documents(KIND, key):
        return {"version": document.version, "record": json.loads(document.body)["record"]}
    return {"version": 0, "record": None}


async def put_notes(host: Host, key: str, request: Notes) -> VersionView:
    """Store an analysis, unless another tab has stored one since the version that it names."""
    require(_KEY.fullmatch(key), "key")
    require(0 <= request.version < 2**30, "version")

    def checked() -> str:
        record = from_json(request.record)
        return json.dumps({"record": to_json(record), "position": record.board().position()})

    body = await host.chore(checked)
    if not host.visitor.is_owner and await host.store.documents_size() + len(body) > MOST_STORED:
        raise refuse("notes-full", most=MOST_STORED // 1_000_000)
    document = Document(key, request.version + 1, wall_time(), body)
    if not await host.store.put_document(KIND, document):
        raise refuse("stale-notes")
    return {"version": document.version}


async def delete_notes(host: Host, key: str) -> None:
    """Delete an analysis."""
    require(_KEY.fullmatch(key), "key")
    await host.store.delete_document(KIND, key)
