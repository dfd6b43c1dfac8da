"""The `Link` of a browser to published tables. `_web/offline/tables.js` is the other end."""

import json
from binascii import a2b_base64, b2a_base64
from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urljoin

from .._tables import use_link
from .._tables.probe import remote
from .._tables.probe.pieces import Span


def connect(tables: Any) -> None:
    """Ask the tables that the site was built with, if it was."""
    if tables.address:
        use_link(urljoin(tables.base, tables.address), _BrowserLink(tables))


class _BrowserLink:
    blocks = False

    def __init__(self, tables: Any) -> None:
        self._tables = tables

    async def whole(self, url: str, most: int) -> bytes:
        return (await self._download([(url, None, most)]))[0]

    async def ranges(self, spans: Sequence[Span]) -> list[bytes]:
        return await self._download(spans)

    async def _download(self, spans: Sequence[object]) -> list[bytes]:
        download = self._tables.download(json.dumps(spans), remote.PATIENCE_SECONDS)
        try:
            bodies = await download.done
        finally:
            download.leave()
        if isinstance(bodies, str):
            raise OSError(bodies)
        return [body.to_bytes() for body in bodies]

    async def recall(self, keys: Sequence[str]) -> Mapping[str, bytes]:
        kept = json.loads(await self._tables.recall(json.dumps(keys)))
        return {key: a2b_base64(text) for key, text in kept.items()}

    async def keep(self, items: Mapping[str, bytes]) -> None:
        texts = {key: b2a_base64(data).decode() for key, data in items.items()}
        self._tables.keep(json.dumps(texts), remote.KEPT_BYTES)
