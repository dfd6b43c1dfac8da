"""`merels.analyse` and `merels.review`, with the public classes of their answers."""

import heapq
import math
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from .._engine.levels import check_movetime
from .._engine.settings import MAX_DEPTH, Limits
from .._records import GameRecord, Turn
from .._rules import Board, Colour, MerelsError, Move, clip, played
from .._tables import ensure_small
from .._tables.format.scores import Value
from . import review as reviewing
from . import values
from .oracle import Oracle
from .values import Exact, score_of, winning_moves

if TYPE_CHECKING:
    from .._i18n.catalogue import Catalogue

_USUAL_SECONDS = 0.5
_MISTAKE, _DUBIOUS = 2, 6
"""PGN's numbers for the marks ? and ?!."""


@dataclass(frozen=True)
class Line(Sequence[Move]):
    """A move with the play expected after it, valued for the side that makes it."""

    moves: tuple[Move, ...]
    score: int
    """Larger is better. 100 points are one unit of log-odds between winning and not."""
    mate: int | None
    """The winner's moves to a forced end, negative for a loss. None where that is not known."""
    depth: int
    """The plies that were searched. For an exact line, or one of a review, its length."""
    verdict: Value | None
    """Is "win", "draw" or "loss" if the tables or the rules prove it, and else None."""
    limited: bool = False
    """Whether the draw rules' part in the verdict could not be worked out."""
    rule: str | None = None
    """The draw rule, such as "repetition", that stops a win which the position alone would give."""

    def __len__(self) -> int:
        return len(self.moves)

    def __getitem__(self, index: int) -> Move:  # type: ignore[override]
        return self.moves[index]

    def __str__(self) -> str:
        return " ".join(map(str, self.moves))


@dataclass(frozen=True)
class Mistake:
    """A move that turned a win into a draw or a loss, or a draw into a loss."""

    ply: int
    """How many moves came before it."""
    colour: Colour
    move: Move
    played: Line
    """The move, and best play after it."""
    better: Line
    exact: bool
    """Whether it is proven, as against the engine's estimate."""
    reason: str
    """Why it is a mistake, told from the position before it."""


@dataclass(frozen=True)
class Worth:
    """What a position of a game is worth to the side to move."""

    exact: bool
    """Whether it is proven, as against the engine's estimate."""
    value: Value
    edge: float
    """The chance of a win less the chance of a loss, from -1 to 1."""
    moves: int | None
    """The winner's moves to the end, where that is known."""
    limited: bool
    rule: str | None = None


@dataclass(frozen=True)
class Review:
    """The mistakes of a game in order, and the value before each ply and after the last."""

    mistakes: list[Mistake]
    values: list[Worth]
    _record: GameRecord = field(repr=False)

    def annotated(self) -> GameRecord:
        """A copy of the game in which each mistake has a mark, its reason and the better line."""
        record = deepcopy(self._record)
        for mistake in self.mistakes:
            turn = record.turns[mistake.ply]
            if not any(1 <= nag <= _DUBIOUS for nag in turn.nags):
                turn.nags += (_MISTAKE if mistake.exact else _DUBIOUS,)
            if mistake.reason not in turn.comment:
                turn.comment = f"{turn.comment} {mistake.reason}".strip()
            if all(line[0].move != mistake.better[0] for line in turn.variations):
                turn.variations.append([Turn(move) for move in mistake.better])
        return record


def analyse(
    board: Board,
    movetime: float | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    lines: int = 1,
) -> list[Line]:
    """The best lines of a position, best first, and none once the game is over.

    They are exact where solved tables cover the position. Elsewhere the engine searches until the
    first of the limits is reached: `movetime` seconds, or half a second if none is given.
    """
    if not isinstance(board, Board):
        raise TypeError(f"analyse takes a Board, not {type(board).__name__}")
    if movetime is not None:
        check_movetime(movetime)
    for name, limit in (("depth", depth), ("nodes", nodes), ("lines", lines)):
        if not (isinstance(limit, int) and limit > 0) and (limit is not None or name == "lines"):
            message = f"{name} is a whole number above 0, not {clip(repr(limit))}"
            raise MerelsError("bad-limit", message)
    oracle = Oracle(board.ruleset)
    proven = oracle.exact_moves(board)
    found = [
        _line((move, *oracle.line(played(board, move))), worth)
        for move, worth in list(proven.items())[:lines]
    ]
    searched = []
    if unproven := [move for move in board.legal_moves() if move not in proven]:
        seconds = movetime if movetime or depth or nodes else _USUAL_SECONDS
        limits = Limits(seconds, depth or MAX_DEPTH, nodes)
        searched = [
            Line(line.moves, line.score, _mate(line.mate), line.depth, None)
            for line in oracle.search(board, limits, min(lines, len(unproven)), unproven)
        ]
    # A sure win stays ahead of a quicker one that the draw rules may cut short.
    return list(heapq.merge(found, searched, key=lambda line: -line.score))[:lines]


def review(game: Board | GameRecord, lang: str = "en") -> Review:
    """Find the mistakes of a game's main line, with reasons in `lang`, such as "de" or "zh-TW".

    A small game is solved first, once on a machine. Without tables a review takes some seconds.
    """
    from .._i18n.catalogue import Catalogue

    if not isinstance(game, Board | GameRecord):
        raise TypeError(f"review takes a Board or a GameRecord, not {type(game).__name__}")
    record = GameRecord.from_board(game) if isinstance(game, Board) else deepcopy(game)
    board, words = record.board(), Catalogue(lang)
    ensure_small(board.ruleset, wait=True)
    return in_words(reviewing.review(board), record, words)


def in_words(found: reviewing.Review, record: GameRecord, words: "Catalogue") -> Review:
    """A game's review as the public class, with its reasons told."""
    from .sentences import reason_text
    from .views import show_worth

    mistakes = [
        Mistake(
            one.ply,
            one.colour,
            one.move,
            _line((one.move, *one.refutation), one.after),
            _line(one.better, one.before),
            one.exact,
            reason_text(words, one),
        )
        for one in found.mistakes
    ]
    return Review(mistakes, [Worth(**show_worth(value)) for value in found.values], record)


def _line(moves: tuple[Move, ...], worth: values.Worth) -> Line:
    plies = worth.plies and (worth.plies if worth.edge > 0 else -worth.plies)
    line = Line(moves, score_of(worth), _mate(plies), len(moves), None)
    if isinstance(worth, Exact):
        return replace(line, verdict=worth.value, limited=worth.limited, rule=worth.rule)
    return line


def _mate(plies: int | None) -> int | None:
    return plies and int(math.copysign(winning_moves(abs(plies)), plies))
