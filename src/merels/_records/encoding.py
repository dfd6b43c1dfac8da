"""From a file's bytes to text, in whichever encoding an editor saved it."""

import re
from contextlib import suppress
from typing import NamedTuple

from .._rules import clip
from .errors import MAX_BYTES, refuse

ENCODINGS = ("utf-8", "gb18030", "big5hkscs", "cp932", "cp949", "cp1252", "cp1250", "cp1251")
"""What a file may be assumed to be in, and the names to offer if that is wrong."""
_WIDE = ("utf-16", "utf-32", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_NOT_MOVES = re.compile(rb"(?<!\w)\w*+[\x80-\xff]\S*+")
"""Moves look the same in every code page, and would drown a game's few names and comments."""


class Decoded(NamedTuple):
    """A file's text. `assumed` is its encoding, if that was not given and is not Unicode."""

    text: str
    assumed: str | None


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """The text of a file, in the given encoding or else in the likeliest."""
    if len(data) > MAX_BYTES:
        raise refuse("file-too-large", most=MAX_BYTES)
    name = encoding or detect(data)
    try:
        text = data.decode(name).rstrip("\0")
    except (ValueError, LookupError):
        raise refuse("bad-encoding", encoding=clip(name)) from None
    if not encoding and re.search("[\x00-\x08]", text):
        raise refuse("not-text")
    return Decoded(text, None if encoding or name.startswith("utf") else name)


def detect(data: bytes) -> str:
    """The likeliest encoding. The site downloads chardet only for a file that is not UTF-8."""
    wide = b"\0" in data.rstrip(b"\0")
    if not wide:
        with suppress(UnicodeError):
            data.decode()
            return "utf-8"
    import chardet

    sample = data if wide else b" ".join(_NOT_MOVES.findall(data))
    found = chardet.detect(sample, include_encodings=ENCODINGS + _WIDE, compat_names=False)
    if not found["encoding"]:
        raise refuse("not-text")
    return found["encoding"]
