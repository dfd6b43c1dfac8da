"""PostgreSQL: for any number of processes, on any number of machines."""

import logging
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

import psycopg
from sqlalchemy import URL, Connection, create_engine, text

from .backend import Backend, Versions
from .damage import cause_of

_log = logging.getLogger("merels")

_CHANNEL = "merels"
_SERVER_LOCKS = 0x4D524C53
_MIGRATION_LOCK = 0x4D524C4D
_GAMES_A_NOTICE = 300
"""Keeps a notice under PostgreSQL's 8,000 bytes."""
_PATIENCE = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 5}
_LIVE_SERVERS = text(
    "SELECT objid::bigint FROM pg_locks WHERE locktype = 'advisory' AND granted"
    f" AND classid = {_SERVER_LOCKS} AND objsubid = 2"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)


class Postgres(Backend):
    """A process listens on one connection, whose advisory lock shows that it lives."""

    announces = True

    def __init__(self, url: URL) -> None:
        super().__init__()
        url = url.set(drivername="postgresql+psycopg")
        defaults = {key: str(value) for key, value in _PATIENCE.items() if key not in url.query}
        self.engine = create_engine(
            url.update_query_dict(defaults), pool_size=8, max_overflow=0, hide_parameters=True
        )
        self._closing = threading.Event()
        self._listener: threading.Thread | None = None

    def transaction(self) -> AbstractContextManager[Connection]:
        return self.engine.begin()

    def exclude_others(self, connection: Connection) -> None:
        connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))

    def wall_time(self, connection: Connection) -> int:
        return int(connection.scalar(text("SELECT extract(epoch FROM clock_timestamp()) * 1000")))

    def enrol(self, hear: Callable[[Versions | None], None]) -> None:
        self._listener = threading.Thread(
            target=self._listen, args=(self._connect(), hear), name="listener", daemon=True
        )
        self._listener.start()

    def servers(self, connection: Connection) -> set[int]:
        return set(connection.scalars(_LIVE_SERVERS))

    def announce(self, connection: Connection, versions: Versions) -> None:
        words = [f"{game}:{version}" for game, version in versions.items()]
        for first in range(0, len(words), _GAMES_A_NOTICE):
            notice = " ".join([str(self.server), *words[first : first + _GAMES_A_NOTICE]])
            connection.execute(text(f"SELECT pg_notify('{_CHANNEL}', :notice)"), {"notice": notice})

    def close(self) -> None:
        self._closing.set()
        if self._listener:
            self._listener.join(5)
        self.engine.dispose()

    def _connect(self) -> psycopg.Connection[Any]:
        _, arguments = self.engine.dialect.create_connect_args(self.engine.url)
        connection = psycopg.connect(**arguments, autocommit=True)
        try:
            # So that the lock is freed soon also when this process's whole machine vanishes.
            connection.execute("SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 1")
            connection.execute("SELECT pg_advisory_lock(%s, %s)", (_SERVER_LOCKS, self.server))
            connection.execute(f"LISTEN {_CHANNEL}")
        except psycopg.Error:
            connection.close()
            raise
        return connection

    def _listen(
        self, first: psycopg.Connection[Any], hear: Callable[[Versions | None], None]
    ) -> None:
        connection: psycopg.Connection[Any] | None = first
        while not self._closing.is_set():
            try:
                if connection is None:
                    connection = self._connect()
                    hear(None)
                for notice in connection.notifies(timeout=0.2):
                    sender, *words = notice.payload.split()
                    if sender != str(self.server):
                        pairs = (word.split(":") for word in words)
                        hear({game: int(version) for game, version in pairs})
            except psycopg.Error as error:
                if connection is not None:
                    _log.warning("stopped hearing PostgreSQL: %s", cause_of(error))
                    connection.close()
                connection = None
                self._closing.wait(0.2)
        if connection is not None:
            connection.close()
