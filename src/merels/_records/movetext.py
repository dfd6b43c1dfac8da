"""Gathers a game's tokens into lines of written moves, each with its number and its notes."""

import re
from collections import deque
from dataclasses import dataclass, field

from .._rules import clip
from .errors import refuse
from .escapes import unescape
from .foreign import from_playok
from .tokens import Token
from .words import DIGITS

MARKS = ("!", "?", "!!", "??", "!?", "?!")
"""The signs for PGN's numbered marks 1 to 6."""
_CLOCK = re.compile(r"\[%clk +([0-9]{1,5}):([0-9]{1,2}):([0-9]{1,2}(?:\.[0-9]{1,9})?)\]", re.I)
REMOVAL = "x[a-z]"
"""How a removal begins. A point on the file x has a digit there."""
_USUAL = re.compile(r"[a-z][0-9](?:-[a-z][0-9])?(?:x[a-z][0-9])*|pass")


@dataclass
class Written:
    """A move as it was written, not yet checked. A removal may still follow."""

    text: str
    line: int | None = None
    comments: list[str] = field(default_factory=list)
    before: str = ""
    nags: tuple[int, ...] = ()
    clock: float | None = None
    variations: list[list["Written"]] = field(default_factory=list)
    number: int | None = None
    dotted: bool = False
    """Whether the number is Black's, as in "3..."."""
    extra_numbers: int = 0
    """How many of its removals have a number of their own."""
    last: bool = False
    """Whether the text ends here, so that the move may be only half made."""

    def shown(self) -> str:
        """The move with its number, to be quoted in a message."""
        number = "" if self.number is None else f"{self.number}{'...' if self.dotted else '.'} "
        return repr(clip(number + self.text))


def join(comments: list[str]) -> str:
    """Several comments as one."""
    return " ".join(comment for comment in comments if comment)


def notation(text: str) -> str:
    """A move as people type it, in the notation of the rules."""
    if _USUAL.fullmatch(text):
        return text
    text = re.sub(r"place to|[\s>]|-?/", "", text.lower()).replace("take", "x")
    return re.sub(r"^([a-z][0-9])-*([a-z][0-9])", r"\1-\2", text)


def gather(tokens: list[Token], lettered: bool, apart: bool = False) -> tuple[str, list[Written]]:
    """The comment before the first move, and the main line.

    With `apart`, each removal is left as a move of its own, for `regroup` to place.
    """
    kinds = [token.kind for token in tokens]
    if "word" in kinds:
        # The game fails at a mistyped move, and what follows would only raise other errors first.
        kinds = kinds[: kinds.index("word") + 1]
        closers = [Token("close", ")", 0)] * (kinds.count("open") - kinds.count("close"))
        tokens = tokens[: len(kinds)] + closers
    line = _Line(deque(tokens), lettered, apart, None)
    line.read()
    return join(line.opening), line.moves


@dataclass
class _Line:
    """The main line, or a variation that stands `instead_of` a move, while it is read."""

    tokens: deque[Token]
    lettered: bool
    apart: bool
    instead_of: Written | None
    opening: list[str] = field(default_factory=list)
    moves: list[Written] = field(default_factory=list)
    number: str = ""
    """The move number that waits for its move."""
    doubtful: list[tuple[int, Token]] = field(default_factory=list)
    """Remarks that may hide a move, by ply, until a move number shows that they do not."""

    def read(self) -> None:
        while self.tokens:
            token = self.tokens.popleft()
            if token.kind == "close" and self.instead_of:
                break
            self._take(self._interpret(token))
        self._finish()

    def _interpret(self, token: Token) -> Token:
        """Figures are PlayOK's points or, where points have names, a move number."""
        kind, text = token.kind, token.text
        if kind in ("figures", "move") and not self.lettered:
            kind = "removal" if text[0] in "xX" else "move"
            return token._replace(kind=kind, text=from_playok(text))
        if kind == "figures" and text.isdigit():
            plies, ahead = len(self.moves), self.tokens[0] if self.tokens else token
            leads = ahead.kind in ("move", "removal") and (plies or ahead.line == token.line)
            if leads or int(text) in (plies // 2 + 1, (plies + 3) // 2, plies + 1):
                return token._replace(kind="number")
            if not plies:
                return token._replace(kind="comment")
        return token

    def _take(self, token: Token) -> None:
        kind, text, moves = token.kind, token.text, self.moves
        if kind == "number":
            self.number = text if text[0].isdigit() else self.number and self.number + text
        elif self.apart and kind in ("move", "removal"):
            for part in filter(None, re.split(f"(?={REMOVAL})", notation(text))):
                self._move(part, token.line)
        elif kind in ("move", "word", "figures"):
            self._move(notation(text) if kind == "move" else text, token.line)
        elif kind in ("comment", "remark", "prose"):
            self._comment(text)
            if token.doubt == "strong" or (token.doubt and moves):
                self.doubtful.append((len(moves), token))
        elif kind == "unclear":
            raise refuse("unclear-remark", text=repr(clip(text))).at(line=token.line)
        elif kind == "removal" and not moves:
            # Sanmill lets a game or a variation begin at the choice of the piece to remove.
            step = re.sub("(?<=[0-9])x.*", "", self.instead_of.text) if self.instead_of else ""
            self.number = "" if step else self.number
            self._move(step + notation(text), token.line)
        elif not moves or kind == "close":
            raise refuse("stray-text", text=repr(clip(text))).at(line=token.line)
        elif kind == "removal":
            moves[-1].text += notation(text)
            moves[-1].extra_numbers += bool(self.number)
            self.number = ""
        elif kind == "nag":
            moves[-1].nags += (MARKS.index(text) + 1 if text in MARKS else int(text[1:]),)
        else:
            self._variation()

    def _move(self, text: str, line: int) -> None:
        move = Written(text, line)
        if digits := DIGITS.match(self.number):
            move.number = int(digits[0])
            move.dotted = self.number.count(".") > 1 or "…" in self.number
            self.doubtful.clear()
        self.moves.append(move)
        self.number = ""

    def _comment(self, text: str) -> None:
        if self.moves and (found := _CLOCK.search(text)):
            seconds = int(found[1]) * 3600 + int(found[2]) * 60 + float(found[3])
            self.moves[-1].clock = round(seconds, 3)
            text = f"{text[: found.start()].rstrip()} {text[found.end() :].lstrip()}"
        (self.moves[-1].comments if self.moves else self.opening).append(unescape(text.strip()))

    def _variation(self) -> None:
        other = _Line(self.tokens, self.lettered, self.apart, self.moves[-1])
        other.read()
        if other.moves:
            other.moves[0].before = join(other.opening)
            self.moves[-1].variations.append(other.moves)
        else:
            self.moves[-1].comments += other.opening

    def _finish(self) -> None:
        if not self.moves:
            return
        self.moves[-1].last = True
        # After a whole numbered pair, a further move would have come with its own number.
        whole = len(self.moves) > 1 and self.moves[-2].number and not self.moves[-2].dotted
        for ply, remark in self.doubtful:
            followed = ply < len(self.moves)
            if followed and remark.text.strip().isalpha():
                self.moves.insert(ply, Written(remark.text.strip(), remark.line))
                return
            if followed or (remark.doubt == "strong" and not (remark.apart or whole)):
                self._take(remark._replace(kind="unclear"))
