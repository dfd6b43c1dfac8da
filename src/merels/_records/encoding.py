"""From a file's bytes to text, in whichever encoding an editor saved it."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from .._rules import clip
from .errors import MAX_BYTES, refuse


class _CodePage(NamedTuple):
    """`letters` are those of its language, and `doubt` counts as so many foreign ones."""

    letters: str
    doubt: float
    unlike: str = "[A-Za-z][^ -~][a-z]"
    """How its words do not look: only Western letters stand singly inside a Latin word."""


_HAN = "\u3000-\u301f\u4e00-\u9fff\uff01-\uff5e‘-”…—·"
_CODE_PAGES = {
    "cp932": _CodePage(_HAN + "\u3040-\u30ff", 0.1),
    "cp1252": _CodePage("À-ÿ‘-„–—…¡¿½«»€Œœšž", 0, "[^ -~]{3}"),
    "gb2312": _CodePage(_HAN, 0.9),
    "gb18030": _CodePage(_HAN, 1),
    "big5": _CodePage(_HAN, 1.1),
    "cp1251": _CodePage("А-яЁё«»–—№", 4),
    "cp949": _CodePage("가-힣", 3.5),
}
"""What a file may be assumed to be in. A short name reads well in several, so some start behind."""
_WIDE = ("utf_16", "utf_32", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be")
_WORD = re.compile(rb"(?:[A-Za-z\x80-\xff]|(?<=[\x80-\xff])[0-9@-~])++")

ENCODINGS = ("utf-8", "gb18030", "big5", "cp932", "cp949", "cp1252", "cp1250", "cp1251")
"""The names to offer when the assumed encoding is wrong. Any of Python's will do."""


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


def detect(data: bytes, *, whole: bool = True) -> str:
    """The likeliest encoding of a file, or of one that only begins so if it is not `whole`."""
    wide = b"\0" in data.rstrip(b"\0")
    if not wide:
        with suppress(UnicodeError):
            codecs.utf_8_decode(data, "strict", whole)
            return "utf-8"
    from charset_normalizer import from_bytes

    # Moves are ASCII in every code page, and would drown the few words that tell them apart.
    words = b"" if wide else _telling_words(data)
    matches = from_bytes(
        data if wide else words * 3,
        cp_isolation=list(_WIDE if wide else _CODE_PAGES),
        threshold=1,
        preemptive_behaviour=False,
    )
    odd = {
        name: match.chaos * (len(words) or 1) + (0 if wide else _doubt(words, name))
        for match in matches
        for name in match.could_be_from_charset
    }
    if not odd:
        raise refuse("not-text")
    return min(odd, key=odd.__getitem__).replace("gb2312", "gb18030")


def _doubt(words: bytes, name: str) -> float:
    letters, doubt, unlike = _CODE_PAGES[name]
    text = words.decode(name, "replace")
    return doubt + len(re.findall(f"[^ -~{letters}]", text)) + 2 * len(re.findall(unlike, text))


def _telling_words(data: bytes) -> bytes:
    lines = dict.fromkeys(line for line in data.splitlines() if not line.isascii())
    words = dict.fromkeys(_WORD.findall(b" ".join(lines)))
    return b"".join(word + b" " for word in words if not word.isascii())
