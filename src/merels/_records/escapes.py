"""Any text inside a PGN comment or tag, so that it stays text and comes back the same.

PGN has no way to write a brace in a comment or a line break in a tag. These become numeric
references, such as &#125;, which other programs show as they are.
"""

import re

_EVERYWHERE = r"&(?=#\d+;)|[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff]"
_IN_COMMENT = re.compile(
    _EVERYWHERE + r"|[{}]|\A\s|\s\Z|[\[［](?=%clk|\w++ ++\x22)|(?<=\n)[%\n]", re.I
)
_IN_TAG = re.compile(_EVERYWHERE + r"|\n|\A[?.]+\Z")
_REFERENCE = re.compile(r"&#([0-9]{1,5});")


def _refer(found: re.Match[str]) -> str:
    return "".join(f"&#{ord(letter)};" for letter in found[0])


def escape_comment(text: str) -> str:
    """A comment as it stands between its braces."""
    return _IN_COMMENT.sub(_refer, text)


def escape_tag(text: str) -> str:
    """A tag's value as it stands between its quotation marks."""
    return _IN_TAG.sub(_refer, text).replace("\\", "\\\\").replace('"', '\\"')


def unescape(text: str) -> str:
    """Undo the numeric references. Half a surrogate pair could not be written out again."""
    if text.isascii() and "&" not in text:
        return text
    return _REFERENCE.sub(lambda found: chr(int(found[1])), text).encode(errors="replace").decode()
