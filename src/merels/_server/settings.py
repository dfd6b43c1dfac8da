"""What a host chooses, and the limits that every visitor is held to."""

import os
import secrets
from dataclasses import dataclass, field

from .._app.play.computer import REPLY_SECONDS

DEFAULT_PORT = 8765


@dataclass(frozen=True)
class Limits:
    """Each holds in one process. Those for an address are wide, since a school has only one."""

    message_bytes: int = 1024
    body_bytes: int = 65_536
    upload_bytes: int = 200_000_000
    """Of all larger bodies together, since each is in memory until it has been answered."""
    burst: int = 200
    per_second: float = 30
    address_burst: int = 5000
    address_per_second: float = 1000
    newcomer_burst: int = 500
    newcomers_per_second: float = 1
    online_games: int = 20
    local_games: int = 200
    tournaments: int = 20
    sockets: int = 30
    address_sockets: int = 2000
    unsent_messages: int = 64
    engine_seconds: float = 120
    engine_share: float = 0.5
    """Seconds of engine time that a visitor earns back each second."""
    engine_jobs: int = 3
    engine_queue: int = 64


@dataclass(frozen=True)
class Settings:
    """One server process."""

    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    database: str | None = None
    public_url: str | None = None
    shared_at: str | None = None
    """The address on which the host has let the local network join, for now."""
    host_key: str = field(default_factory=secrets.token_urlsafe, repr=False)
    daily_copies: int = 7
    limits: Limits = Limits()
    engine_workers: int = min(4, os.cpu_count() or 1)
    think_seconds: float = 1.0
    reply_seconds: float = REPLY_SECONDS
    beat_seconds: float = 0.5
    return_seconds: float = 120
    """How long a clock waits for players who were shut out, once they can come back."""
