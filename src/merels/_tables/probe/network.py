"""The `Link` of a machine with threads: HTTP, and a cache in SQLite."""

import sqlite3
import ssl
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx

from . import remote
from .pieces import Span

_AT_ONCE = 12


@contextmanager
def asking(client: httpx.Client, url: str, span: str = "") -> Iterator[httpx.Response]:
    """An answer whose body is still to be read. Whatever goes wrong is an `OSError`."""
    headers = {"Range": f"bytes={span}", "Accept-Encoding": "identity"} if span else {}
    try:
        with client.stream("GET", url, headers=headers, timeout=remote.PATIENCE_SECONDS) as answer:
            yield answer
    except httpx.TimeoutException:
        raise OSError("the host is too slow") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise OSError(str(error) or "the connection broke") from None


def _body(answer: httpx.Response, most: int, began: float) -> bytes:
    data = b""
    for part in answer.iter_bytes():
        if len(data := data + part) > most:
            raise OSError("the host sends more than it was asked for")
        if time.monotonic() > began + remote.PATIENCE_SECONDS:
            raise OSError("the host is too slow")
    return data


class _PerThread(threading.local):
    """A client that threads share now and then closes a connection that one of them is reading."""

    def __init__(self, trust: ssl.SSLContext) -> None:
        self.client = httpx.Client(verify=trust, follow_redirects=False)


class Network:
    """Each call blocks its thread."""

    blocks = True

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._own = _PerThread(httpx.create_ssl_context())
        self._threads = ThreadPoolExecutor(_AT_ONCE, "merels-tables")

    @property
    def client(self) -> httpx.Client:
        """This thread's. It follows no redirect, and so asks only the address that it is given."""
        return self._own.client

    async def whole(self, url: str, most: int) -> bytes:
        began = time.monotonic()
        with asking(self.client, url) as answer:
            if answer.status_code != httpx.codes.OK:
                raise OSError(f"{url} answers {answer.status_code}")
            return _body(answer, most, began)

    async def ranges(self, spans: Sequence[Span]) -> list[bytes]:
        # One failure ends the rest, and those that have not begun are never sent.
        failures: list[OSError] = []

        def fetch(span: Span) -> bytes:
            try:
                return b"" if failures else self._range(span)
            except OSError as error:
                failures.append(error)
                return b""

        parts = list(self._threads.map(fetch, spans))
        if failures:
            raise failures[0]
        return parts

    def _range(self, span: Span) -> bytes:
        began = time.monotonic()
        with asking(self.client, span.path, f"{span.start}-{span.end - 1}") as answer:
            status = answer.status_code
            if status in (httpx.codes.NOT_FOUND, httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE):
                return b""
            if answer.headers.get("Content-Encoding", "identity") != "identity":
                raise OSError("the host compresses ranges")
            if status == httpx.codes.OK:
                raise OSError("the host ignores ranges")
            if status != httpx.codes.PARTIAL_CONTENT:
                raise OSError(f"the host answers {status}")
            return _body(answer, span.end - span.start, began)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        self._cache.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._cache, timeout=1)) as database, database:
                database.executescript(_SCHEMA)
                yield database
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                self._cache.unlink()
            raise

    async def recall(self, keys: Sequence[str]) -> Mapping[str, bytes]:
        with suppress(OSError, sqlite3.Error), self._database() as database:
            query = "SELECT key, data FROM kept WHERE key = ?"
            return dict(row for key in keys for row in database.execute(query, [key]))
        return {}

    async def keep(self, items: Mapping[str, bytes]) -> None:
        with suppress(OSError, sqlite3.Error), self._database() as database:
            for key, data in items.items():
                database.execute(_ADD, [len(key) + len(data), key, data])
            database.execute(_FORGET, [remote.KEPT_BYTES])


# `mark` counts all bytes that were ever added, so the oldest rows are found without a sum.
_SCHEMA = """
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS kept (mark INTEGER PRIMARY KEY, key TEXT UNIQUE, data BLOB)
"""
_ADD = "REPLACE INTO kept VALUES ((SELECT coalesce(max(mark), 0) FROM kept) + ?, ?, ?)"
_FORGET = "DELETE FROM kept WHERE mark <= (SELECT max(mark) FROM kept) - ?"
