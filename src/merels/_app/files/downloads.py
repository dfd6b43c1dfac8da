"""Answers that are files, and are made a little at a time so that they hold nobody up."""

from collections.abc import AsyncIterator
from typing import NamedTuple


class Download(NamedTuple):
    """A UTF-8 file. Its pieces are made as they are read, so a reader who leaves ends the work."""

    name: str
    media_type: str
    pieces: AsyncIterator[str]
