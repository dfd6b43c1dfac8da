"""What waits to be sent on one socket."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from pydantic_core import to_json

GONE = 4404
OVER_LIMIT = 4429
TRY_AGAIN = 1013


class Close(NamedTuple):
    """The last thing in an outbox."""

    code: int


class Outbox:
    """Posting never waits, so a slow reader delays nobody else."""

    def __init__(self, most_unsent: int) -> None:
        self.unsent: asyncio.Queue[str | Close] = asyncio.Queue()
        self.closed = False
        self._most_unsent = most_unsent

    def post(self, message: Mapping[str, object]) -> None:
        """Queue a message. A reader too far behind is sent away, to connect afresh."""
        if self.unsent.qsize() >= self._most_unsent:
            while not self.closed and not self.unsent.empty():
                self.unsent.get_nowait()
            self.close(TRY_AGAIN)
        if not self.closed:
            self.unsent.put_nowait(to_json(message).decode())

    def close(self, code: int) -> None:
        """Close the socket once all is sent."""
        if not self.closed:
            self.closed = True
            self.unsent.put_nowait(Close(code))
