"""Sorts the tokens of a file into games, before any move is looked at."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from .._rules import clip
from .errors import MAX_ITEMS, MAX_NESTING, RecordError, refuse
from .escapes import unescape
from .tags import ROSTER, spell
from .tokens import Cut, Scanner, Token

_MOVES = ("move", "figures")
_TEXTS = ("prose", "comment", "remark")


@dataclass
class Draft:
    """One game's tags and movetext, and the first fault in their shape."""

    line: int = 0
    tags: dict[str, str] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)
    fault: RecordError | None = None
    moves: int = 0
    lettered: bool = False
    """Whether points have names. If not, they may have PlayOK's numbers."""
    result: str | None = None
    names: set[str] = field(default_factory=set)
    """Of all its tags, the empty ones too."""
    closed: bool = False
    """Whether a result or a cut has ended it."""
    _named: bool = False
    _numbered: bool = False
    _lost: bool = False
    """Whether something in it cannot be read, so that its moves do not show where it ends."""
    _brackets: list[int] = field(default_factory=list)
    """The lines of those that are open."""
    _last: Token | None = None
    """Of its movetext, comments and lines of prose aside."""
    _main_moves: int = 0

    def __post_init__(self) -> None:
        self._items = self._inherited = len(self.tokens)

    @property
    def found(self) -> bool:
        """Whether this is a game at all, and not only some text."""
        tried = self.moves or self._lost
        return bool(self.names or self.fault or self._named or (tried and self._numbered))

    def ends_before(self, token: Token) -> bool:
        """Whether a token belongs to the next game."""
        if token.kind in ("tag", "bad-tag"):
            return bool(self.moves or self.result) or spell(token.text) in self.names
        if token.kind == "position":
            return bool(self.moves or self.result) or "Position" in self.names
        if self.closed:
            return token.kind in (*_MOVES, "number", "word", "unclear")
        if token.kind != "number" or token.text != "1.":
            return False
        if self._last and (self.moves or self._numbered) and (self._brackets or self._lost):
            # It must not swallow the games after it, but a variation may replace the first move.
            variation = self._last.kind == "open" and self._main_moves == 1 and not token.apart
            return token.line > self._last.line and not variation
        return self.moves > 1  # After one move, it is the number of Black's reply.

    def add(self, token: Token) -> None:
        """Take the next token. Past a limit this raises, as the rest is not worth reading."""
        kind = token.kind
        if kind == "break":
            self.closed |= self.moves > 0
            return
        self.line = self.line or token.line
        self._items += 1
        self._lost |= kind in ("word", "unclear", "open-comment")
        self._main_moves += kind in _MOVES and not self._brackets
        if kind in (*_MOVES, "number", "word", "unclear", "open", "close", "open-comment"):
            self._last = token
        if kind == "open":
            self._brackets.append(token.line)
        elif kind == "close" and self._brackets:
            self._brackets.pop()
            self.closed = self.result is not None  # A variation may end with a result of its own.
        if len(self._brackets) > MAX_NESTING:
            self.fault = self.fault or refuse("too-deep", most=MAX_NESTING).at(line=token.line)
        if self._items > MAX_ITEMS:
            raise self.fault or refuse("game-too-large", most=MAX_ITEMS).at(line=token.line)
        if kind == "tag":
            self._tag(spell(token.text), token.value)
        elif kind == "position":
            self._tag("Position", token.text)
        elif kind in ("bad-tag", "open-comment"):
            self.fault = self.fault or refuse(kind, text=repr(clip(token.text))).at(line=token.line)
        elif kind == "result":
            self.closed = True
            self.result = self.result if self._brackets else token.text
        else:
            self.moves += kind in _MOVES
            self._named |= kind in ("move", "unclear")
            self._numbered |= kind == "number"
            # Between numbered points, x6 is a removal and not a point of file x.
            self.lettered |= kind == "move" and token.text[0] not in "xX"
            self.tokens.append(token)

    def finish(self) -> "Draft":
        """The game, now that it has all its tokens."""
        if self._brackets:
            self.fault = self.fault or refuse("open-variation").at(line=self._brackets[0])
        return self

    def _tag(self, name: str, value: str) -> None:
        self.names.add(name)
        if value != ROSTER.get(name):
            self.tags[name] = unescape(value)

    def hand_over_titles(self, following: Token) -> list[Token]:
        """Give up the prose at the end, but for what a blank line shows to belong to this game."""
        if not self.found:
            own = self.tokens[self._inherited :]
            self.tokens[self._inherited :] = [token for token in own if token.kind in _TEXTS]
            return self.tokens
        prose = list(takewhile(lambda token: token.kind == "prose", reversed(self.tokens)))[::-1]
        if following.apart:
            prose = [token for token in prose if token.apart]
        del self.tokens[len(self.tokens) - len(prose) :]
        return prose


def drafts(text: str, cut: Cut = None) -> Iterator[Draft]:
    """The games of a text."""
    scanner, draft = Scanner(text, cut), Draft()
    for token in scanner:
        if draft.ends_before(token):
            titles = draft.hand_over_titles(token)
            if draft.found:
                yield draft.finish()
            draft = Draft(tokens=titles)
        try:
            draft.add(token)
        except RecordError as error:
            yield Draft(fault=error)
            scanner.skip_game()
            draft = Draft()
        scanner.tagged = bool(draft.names)
        scanner.moved = (draft.lettered or draft.moves > 1) and not draft.closed
    if draft.found:
        yield draft.finish()


def read_result(text: str) -> str:
    """A result in its one spelling, or "*" for anything else."""
    sides = tuple(re.split("[-:–]", text.replace(" ", "")))
    if sides in (("1", "0"), ("0", "1")):
        return "-".join(sides)
    return "1/2-1/2" if sides[0] in ("1/2", "1⁄2", "½", "0.5") else "*"
