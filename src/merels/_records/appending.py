"""Adds games to a PGN file, so that neither they nor what the file held can be spoilt."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from .._rules import MerelsError
from .files import is_json, take_bytes
from .model import GameRecord
from .pgn import to_pgn

_TAG_OR_NUMBER = re.compile(r'\[\w+ +"|\b1\. *[a-z][1-9]', re.I)


def appender(path: Path) -> Callable[[GameRecord], None]:
    """The function that adds a game to a file: all of it or, with an `OSError`, none.

    Ask for it before the game is played, since a file that cannot take one is refused here.
    """
    held = b""
    if path.is_file():
        with path.open("rb") as file:
            held = take_bytes(file)
    text = held.decode("utf-8-sig", "replace")
    if text.strip() and ("\0" in text or is_json(text) or not _TAG_OR_NUMBER.search(text)):
        advice = "name another file, or write it anew with merels convert"
        raise MerelsError(
            "bad-option", f"games are added only to PGN in UTF-8, not to {path}: {advice}"
        )
    # Every code page holds ASCII, and our PGN has numeric references for the rest.
    encoding = "ascii" if "\ufffd" in text else "utf-8"
    path.open("ab").close()
    gap = "" if not held or held.endswith(b"\n\n") else "\n"

    def append(game: GameRecord) -> None:
        nonlocal gap
        _write_whole(path, f"{gap}{to_pgn(game)}\n".encode(encoding, "xmlcharrefreplace"))
        gap = ""

    return append


def _write_whole(path: Path, data: bytes) -> None:
    size = path.stat().st_size if path.is_file() else 0
    try:
        with path.open("ab") as file:
            file.write(data)
    except BaseException as error:
        if path.is_file():
            os.truncate(path, size)
        if isinstance(error, OSError):
            error.filename = str(path)
        raise
