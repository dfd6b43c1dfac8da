"""Codes that people read aloud and type."""

import secrets
import textwrap
import unicodedata

_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ"


def new_code(length: int) -> str:
    """Random letters and digits in groups of four. None looks like another."""
    return "-".join(textwrap.wrap("".join(secrets.choice(_LETTERS) for _ in range(length)), 4))


def read_code(typed: str) -> str:
    """A code, whatever its case, width and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))
