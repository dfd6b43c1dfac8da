"""Cuts text into the words of a game record, as programs write them and as people type them."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .._rules import sanmill
from . import words
from .settings import SETTING
from .tags import NAME
from .words import DIGITS, TOKEN, Doubt, kinds_of, plain

Cut = Literal["line", "paragraph"] | None
"""What ends a game in a list that has no tags and no numbers."""


class Token(NamedTuple):
    """`kind` is a group of `TOKEN`, an error's code, or one of these.

    "prose" is a line of words and "remark" the words after a line's moves. "unclear" is either, if
    it cannot be told from moves. "position" is a starting position, and "break" is a `Cut`.
    """

    kind: str
    text: str
    line: int
    value: str = ""
    doubt: Doubt = ""
    apart: bool = False
    """Whether a blank line lies between this and the last movetext."""


_TAG = re.compile(
    rf'\[\s*+({NAME})\s*+"((?:[^"\\\n]++|\\.|"(?![^\S\n]*+\])|\\(?="\]))*)"[^\S\n]*+\]'
)
_TAG_LINE = rf'\n[^\S\n]*+[\[［]{NAME} ++"'
_FIRST_MOVE = r"\n(?:[\w ]{1,30}:)?[> \t]*+1[.)] *+[a-z][0-9]"
_NEXT_GAME = {
    True: re.compile(rf"\n(?![^\S\n]*+\[)[^\n]*+(?={_TAG_LINE})"),
    False: re.compile(rf"(?={_TAG_LINE}|{_FIRST_MOVE})", re.I),
}
"""Where the next game begins, by whether this one has tags."""
_LINE_OF_MOVES = re.compile(rf"{_FIRST_MOVE}|\n[a-z][0-9]\b", re.I)
_COMMENT = {
    brace: re.compile(rf"[{brace}]({body}(?:[{brace}]{body})?)([{closers}])?")
    for brace, closers in (("{", "}"), ("｛", "}｝"))
    for body in [rf"(?:[^{brace}{closers}\n]++|(?!{_TAG_LINE})\n)*+"]
}
_POSITION = re.compile(
    rf"(?:position )?(?:fen )?({sanmill.POSITION}(?: +\w+:\S+)*"
    r"|[wb]:w[\w, ]*:b[\w, ]*:h[0-9]+, ?[0-9]+)(?: moves)?",
    re.I,
)
_QUOTING = re.compile(r"[^\S\n]*+(?:>[> ]*+|[•-] (?=[0-9]{1,4}\.))?")
_LEAD = re.compile(r"(?:position )?startpos(?: moves)?|[0-9]{1,4}\)", re.I)
_LABEL = re.compile(r"[^\W\d]{2}[\w ]{0,28}:(?= ?\w)")
_ROW = re.compile(r"[|\" ]*+[0-9]{1,4}[\" ]*+[,;|\t]")
_CLOSING = rf"[^\S\n](?:{words.RESULT})[^\S\n]*+(?:1\.|[{{)]|$)"
_REMARK = re.compile(
    rf"(?:[^\s(){{:;]++|{words.SMILEY}|\([^(){{\n]*+\)|(?!{_CLOSING})[^){{\n])*+", re.M
)
_LOOK = 300
"""So many letters of a line decide whether it is movetext."""


class Scanner:
    """The tokens of a text. `tagged` and `moved` tell it what the current game has so far."""

    def __init__(self, text: str, cut: Cut = None) -> None:
        self._text, self._plain, self._cut = text, plain(text), cut
        self._at, self._line = 0, 1
        self._number = 0
        """The last move number of this game."""
        self._apart = self._labelled = self._in_row = False
        self.tagged = self.moved = False

    def __iter__(self) -> Iterator[Token]:
        previous = "newline"
        while self._at < len(self._text):
            if previous == "newline":
                yield from self._begin_line()
            found = TOKEN.match(self._plain, self._at)
            assert found and found.lastgroup, "some group takes any letter"
            kind, start, self._at = found.lastgroup, found.start(found.lastgroup), found.end()
            if kind == "newline":
                yield from self._end_line(found[kind].count("\n"))
            elif kind == "comment":
                yield self._comment(start)
            elif kind == "aside":
                inside = slice(1, -1) if found[kind][0] == "(" else slice(None)
                yield Token("comment", self._text[start : self._at][inside], self._line)
            elif kind == "tag":
                yield self._tag(start)
            elif kind == "word" and previous not in ("newline", "number", "figures", "open"):
                yield self._remark(start)
            elif kind != "semicolon":
                yield self._movetext(kind, found[kind], previous)
            elif (self.tagged and not self._in_row) or not self._separates(found[kind]):
                self._at = start + 1
                yield Token("comment", self._rest_of_line(), self._line)
            else:
                continue
            previous = "move" if kind == "figures" and previous != "newline" else kind

    def skip_game(self) -> None:
        """Go on where the next game begins, without reading what lies between."""
        found = _NEXT_GAME[self.tagged].search(self._plain, self._at)
        self._move_to(found.end() if found else len(self._text))

    def _move_to(self, place: int) -> None:
        self._line += self._text.count("\n", self._at, place)
        self._at = place

    def _rest_of_line(self) -> str:
        start, end = self._at, self._text.find("\n", self._at)
        self._at = len(self._text) if end < 0 else end
        return self._text[start : self._at].strip()

    def _ahead(self) -> str:
        return self._plain[self._at : self._at + _LOOK].partition("\n")[0]

    def _end_line(self, breaks: int) -> Iterator[Token]:
        self._line += breaks
        self._apart |= breaks > 1
        if self._cut == "line" or (self._cut and breaks > 1):
            yield Token("break", "", self._line)

    def _movetext(self, kind: str, text: str, previous: str) -> Token:
        if kind == "number" or (previous == "newline" and text.isdigit()):
            self._number = int(digits[0]) if (digits := DIGITS.match(text)) else self._number
        token = Token(kind, text, self._line, apart=self._apart)
        self._apart = False
        return token

    def _separates(self, semicolon: str) -> bool:
        """Whether a semicolon stands between moves. If not, it begins a comment."""
        kinds = kinds_of(self._ahead())
        cell = " " not in semicolon and "move" in kinds
        return cell or kinds.count("word") <= kinds.count("move") // 2

    def _begin_line(self) -> Iterator[Token]:
        """Take what only a line's beginning can hold, or the whole line if it is no movetext."""
        if not self.moved:
            self._number, self._labelled = 0, False
        if quoting := _QUOTING.match(self._plain, self._at):
            self._at = quoting.end()
        ahead = self._ahead()
        self._in_row = bool(_ROW.match(ahead))
        if found := _POSITION.match(ahead):
            # An engine's log gives moves by ring and seat, and repeats a part of the game.
            if ahead[found.end() :].lstrip().startswith("("):
                yield Token("comment", self._rest_of_line(), self._line)
            else:
                self._at += found.end()
                yield Token("position", found[1], self._line, apart=self._apart)
        elif found := SETTING.match(ahead):
            self._rest_of_line()
            yield Token("tag", found[1], self._line, found[2], apart=self._apart)
        elif ahead.startswith("%"):
            self._rest_of_line()
        elif (lead := _LEAD.match(ahead)) and not self._kind_of_line("1." + ahead[lead.end() :]):
            self._at += lead.end()
            if lead[0].endswith(")"):
                yield self._movetext("number", lead[0][:-1] + ".", "newline")
        elif (label := _LABEL.match(ahead)) and self._labels(label[0], ahead[label.end() :]):
            self._at += label.end()
            if label[0][-2].isdigit():
                yield Token("prose", label[0][:-1], self._line, apart=True)
        elif kind := self._kind_of_line(ahead):
            doubt = words.doubt_of(ahead.strip())
            # A title may name a point, as "B2 league" does.
            title = not self.moved and ahead[0].isupper() and words.has_language(ahead)
            doubt = "" if title and words.moves_named(ahead) < 2 else doubt
            yield Token(kind, self._rest_of_line(), self._line, "", doubt, self._apart)

    def _labels(self, label: str, rest: str) -> bool:
        """Whether a label, such as "Moves:" or "White:", stands before movetext."""
        kinds = kinds_of(rest)
        if self._kind_of_line(rest) or kinds[0] not in ("move", "number", "result"):
            return False
        if kinds[0] == "move" and not self.moved:
            self._labelled = kinds.count("move") == 1
        side = label.lower() in ("white:", "black:")
        return kinds[0] != "move" or not self.moved or self._labelled or side

    def _kind_of_line(self, line: str) -> str | None:
        """None for a line that begins with movetext. Else it is "prose", or "unclear"."""
        kinds = kinds_of(
            re.split("[{;]" if self.tagged and not self._in_row else r"\{|^;|; ", line)[0]
        )
        if "word" not in kinds or "tag" in kinds[: kinds.index("word")]:
            return None
        run = [kind for kind in kinds[: kinds.index("word")] if kind not in ("nag", "aside")]
        figure = re.match(r"\s*+([0-9]{1,4})\b", line)
        due = figure and int(figure[1]) == self._number + 1
        if "close" in run and self.moved and run[0] != "figures":
            return None
        if "move" in run and ("number" in run or "result" in run or due):
            return None
        if run[:1] == ["number"] and run.count("figures") > (not (due and self.moved)):
            return None
        if run.count("move") + run.count("removal") > 1:
            return "unclear" if self.moved and (self._apart or self._number) else None
        if self._is_mistyped(line, numbered=run == ["number"] or bool(_ROW.match(line))):
            return None
        return "unclear" if words.numbered_moves(line) > 1 else "prose"

    def _is_mistyped(self, line: str, *, numbered: bool) -> bool:
        """Whether a line of words is meant as moves, so that its first word is an error."""
        if words.has_language(line):
            return numbered and words.moves_named(line) > 0
        if words.moves_named(line) or (numbered and words.is_near_miss(line)):
            return True
        slip = words.is_near_miss(line) and re.search("[0-9]", line)
        return bool(slip) and self.moved and not self._apart

    def _remark(self, start: int) -> Token:
        """The words after a move, up to the end of the line, of its variation or of the game."""
        near = _REMARK.match(self._plain, start, start + _LOOK)
        assert near, "the pattern can be empty"
        if self.moved and words.is_near_miss(near[0]):
            return Token("word", self._plain[start : self._at], self._line)
        found = _REMARK.match(self._plain, start) or near
        end = found.end()
        remark = self._plain[start:end][:_LOOK].strip()
        self._at = end
        kind = "unclear" if words.numbered_moves(found[0]) else "remark"
        return Token(kind, self._text[start:end], self._line, doubt=words.doubt_of(remark))

    def _comment(self, start: int) -> Token:
        found = _COMMENT[self._text[start]].match(self._text, start)
        assert found, "the pattern needs no closing brace"
        # A later comment's brace must not close this one, and take the moves between with it.
        before, nested, _ = found[1].replace(self._text[start], "{").partition("{")
        runs_on = bool(nested and words.moves_named(plain(before)))
        if nested or not self.tagged:
            next_game = _NEXT_GAME[False] if self._number else _LINE_OF_MOVES
            runs_on |= bool(next_game.search(plain(found[1])))
        if runs_on or not found[2]:
            return Token("open-comment", "", self._line)
        token = Token("comment", found[1], self._line)
        self._move_to(found.end())
        return token

    def _tag(self, start: int) -> Token:
        # A value keeps its full-width letters, unless the whole tag was typed in them.
        found = self._text[start] == "[" and _TAG.match(self._text, start)
        found = found or _TAG.match(self._plain, start)
        if not found:
            self._at = start
            return Token("bad-tag", self._rest_of_line(), self._line)
        self._move_to(found.end())
        value = self._text[found.start(2) : found.end(2)]
        value = re.sub(r'\\(["\\])', r"\1", value)
        return Token("tag", found[1], self._line, value, apart=self._apart)
