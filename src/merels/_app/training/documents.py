"""The kinds of document that training keeps, and how their bodies are read and written."""

import json
from collections.abc import Mapping
from typing import Any

from ..data.games import wall_time
from ..host import Document, Host

FINDINGS, REVIEW = "findings", "review"
"""Both are kept under their game's id."""
SCHEDULE = "drill"
MALFORMED = (LookupError, TypeError, ValueError, OverflowError, RecursionError)
"""What reading a body raises, since a restored backup may hold anything."""
_FORMAT = 1


def read_body(document: Document | None) -> dict[str, Any] | None:
    """A document's fields, if it is there and of this format."""
    try:
        body = json.loads(document.body) if document else None
    except MALFORMED:
        return None
    return body if isinstance(body, dict) and body.get("format") == _FORMAT else None


async def find_document(host: Host, kind: str, key: str) -> Document | None:
    """One document, if it is there."""
    return next(iter(await host.store.documents(kind, key)), None)


async def write_body(
    host: Host, kind: str, key: str, fields: Mapping[str, object], old: Document | None
) -> bool:
    """Store the version that follows `old`, unless another tab has done so first."""
    body = json.dumps({"format": _FORMAT, **fields}, separators=(",", ":"))
    version = old.version + 1 if old else 1
    return await host.store.put_document(kind, Document(key, version, wall_time(), body))


async def forget_review(host: Host, game_id: str) -> None:
    """Delete all that came of reviewing a game."""
    for kind in (FINDINGS, REVIEW):
        await host.store.delete_document(kind, game_id)
