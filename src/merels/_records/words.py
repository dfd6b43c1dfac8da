"""The words of movetext, and what tells a remark from a mistyped move."""

import re
from typing import Literal

# Each sign becomes one other, so that a place in the plain text is the same in the original.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "×✕х–—−‐‑ー→。、“”\ufeff\u200b\u200e\u200f\x1a", 'xxx-------.,""     '
)
_POINT = "[a-z][0-9]"
_GAP = r"[^\S\n]{0,3}"
_STEP = rf"(?:place\ to\ )?{_POINT}(?:{_GAP}-{{1,2}}>?{_GAP}{_POINT}|{_POINT})?"
_TAKE = rf"(?:-?/?x|take){_GAP}{_POINT}"
_DATE = r"0\.5|[0-9]{1,2}\.[0-9]{1,2}\.[0-9]{4}"
_FIGURES = "(?:[0-9]{1,4}(?:-[0-9]{1,2})?|x[0-9]{1,2})(?:x[0-9]{1,2})*+"
_END = r"(?![\w-])"
_LANGUAGE = r"(?<![^\W\d_])(?!pass\b|take|place\ to)[^\W\d_]{3}|[\u3040-\ud7a3]"
"""Three letters in a row, or one of Chinese, Japanese or Korean, which no move has."""
SMILEY = r"[:;]-?\)|:-?\((?!\S)"
_NO_VARIATION = (
    rf"[^(){{}};\n]{{0,300}}?(?:{_LANGUAGE}|(?<![^\W_])(?<!place\ )[^\W\d_]{{2}}(?![^\W_]))"
    rf"|(?![0-9x.\ -]{{0,300}}+\)|[^(){{}}\n]{{0,300}}?(?:{_POINT}|pass|[0-9]\.\ ))"
)
"""What shows that a bracket holds a remark: a word, however short, or the lack of any move."""
_LEFT_OPEN = rf"(?>[^()\n]{{0,300}}?{_POINT})[^()\n]{{0,300}}?[:;]-?\)"
"""A smiley must not close a bracket over moves."""
RESULT = rf"(?:1[-:]0|0[-:]1|1[/⁄]2-1[/⁄]2|½-½|0\.5-0\.5){_END}|\*(?![*\w])"
TOKEN = re.compile(
    rf"""(?:[^\S\n]|[,|"`]|\*\*|/(?=\s|[0-9]{{1,4}}\.))*+(?:
      (?P<move>(?:{_STEP}(?:{_TAKE})*+|pass){_END})
    | (?P<number>(?!{_DATE})[0-9]{{1,3}}0?(?:(?:\ ?[.…])++|:(?![0-9]))|[.…]++)
    | (?P<newline>\n\s*+|\Z)
    | (?P<comment>\{{)
    | (?P<aside>\((?={_NO_VARIATION})(?!{_LEFT_OPEN})[^(){{}}\n]{{1,300}}+\)|{SMILEY})
    | (?P<open>\()
    | (?P<close>\))
    | (?P<removal>(?:{_TAKE})++{_END})
    | (?P<result>{RESULT})
    | (?P<nag>\$[0-9]{{1,3}}|[!?]{{1,2}})
    | (?P<figures>(?!{_DATE}){_FIGURES}{_END})
    | (?P<tag>\[(?=\s*+\w++\s*+"))
    | (?P<semicolon>;(?:[^\S\n]|[;,|"`]|\*\*)*+)
    | (?P<word>[^\s{{(),;|]++)
    )""",
    re.X | re.I | re.M,
)
DIGITS = re.compile("[0-9]+")
_LETTER = "[a-zα-ωа-я]"
_MISTYPED = re.compile(
    rf"\W{{0,2}}{_LETTER}{{1,2}}[0-9]|{_LETTER}\W[0-9]|[0-9]{_LETTER}(?![a-z])", re.I
)
_NAMED = re.compile(rf"(?<![a-z0-9]){_STEP}(?:{_TAKE})*+(?![0-9])", re.I)
_NUMBERED = re.compile(rf"[0-9]\.[ .]*+{_POINT}", re.I)

Doubt = Literal["", "slight", "strong"]
"""How much a remark looks as if it held a move of the game."""


def plain(text: str) -> str:
    """The text with full-width and typographic signs made ASCII, letter for letter."""
    return text if text.isascii() else text.translate(_PLAIN)


def kinds_of(line: str) -> list[str]:
    """The kinds of a line's tokens."""
    return [found.lastgroup or "" for found in TOKEN.finditer(line)]


def has_language(text: str) -> bool:
    """Whether a text has a word that could not be a slip of the fingers."""
    return bool(re.search(_LANGUAGE, text, re.I))


def moves_named(text: str) -> int:
    """How many moves a text mentions."""
    return len(_NAMED.findall(text))


def numbered_moves(text: str) -> int:
    """How many moves a text mentions with their numbers."""
    return len(_NUMBERED.findall(text))


def is_near_miss(text: str) -> bool:
    """Whether a text that stands where a move could is a mistyped one, as "f 4" and "dd" are."""
    lettered = re.search(_LETTER, text, re.I)
    return bool(_MISTYPED.match(text) or (lettered and not has_language(text)))


def doubt_of(remark: str) -> Doubt:
    """Strong if a remark opens like a move or is mostly moves. Slight if it might stand for one."""
    moves = moves_named(remark)
    if _MISTYPED.match(remark.lstrip("0123456789 \t")) or moves >= kinds_of(remark).count("word"):
        return "strong" if moves or _MISTYPED.match(remark) else "slight"
    return "slight" if moves or re.fullmatch("[a-z][!-~]{0,9}", remark, re.I) else ""
