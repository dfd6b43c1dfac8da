"""A game's course, and the moves that changed its value."""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple, TypeVar

from .._engine.settings import Limits
from .._rules import OPPONENT, Board, Colour, Move, played
from .._waiting import patiently
from .oracle import LINE_PLIES, Oracle
from .phases import Phase, phase_of
from .reasons import Reason, explain
from .values import Estimate, Exact, Worth, drops

T = TypeVar("T")
Work = Generator[float, None, T]
"""Work that pauses now and then, by yielding the share of the review that is done."""

# Searches are measured in nodes and never in time, so that a review repeats on any machine.
_SCAN_NODES = 24_000_000
"""For all positions that no table covers. Each suspect move then gets a closer look."""
_POSITION_NODES = 50_000, 400_000
_LOOK_NODES = 600_000
_ALL_LOOKS_NODES = 24_000_000
"""The looks get shorter as this is used up, so a game full of mistakes takes no longer."""
_HOPELESS = -0.9
"""A game does not turn in a position that is estimated below this."""
_STEP_SECONDS = 0.03
"""The time between two pauses."""
_FAR = 20
"""How many plies a proven line is followed in search of a reason."""


class Mistake(NamedTuple):
    """A move that is worth less than another. Both values are for the side that made it."""

    ply: int
    """How many moves came before it."""
    colour: Colour
    move: Move
    before: Worth
    after: Worth
    refutation: tuple[Move, ...]
    better: tuple[Move, ...]
    reason: Reason
    keepers: tuple[int, int] | None
    """How many moves kept the value and how many there were, where the tables tell."""
    phase: Phase

    @property
    def exact(self) -> bool:
        """Whether it is proven to be a mistake."""
        return all(
            isinstance(worth, Exact) and not (worth.limited and worth.rule)
            for worth in (self.before, self.after)
        )

    @property
    def wording(self) -> str:
        """The name in the catalogues of the sentence that says what is wrong with it."""
        stance, kind = self.reason.stance, self.reason.kind
        if kind == "plain" and not self.exact:
            kind = "plain-guess"
        elif kind == "capture" and self.reason.moves > 1:
            kind = "capture-later"
        elif kind == "capture" and stance == "misses" and self.move.removals:
            kind = "capture-better"
        return f"{stance}.{kind}"

    @property
    def shown(self) -> tuple[int, int]:
        """How many plies make the point: of the move with its refutation, of the better line."""
        plies = len(self.reason.line) + self.reason.sequel
        if self.reason.stance == "allows":
            return plies, 1
        return min(2, 1 + len(self.refutation)), plies


class Review(NamedTuple):
    """The value of each position for its side to move, and the mistakes in order."""

    values: list[Worth]
    mistakes: list[Mistake]


class Judgement(NamedTuple):
    """What the best move and a given move are worth, and the case against that move if any."""

    before: Worth
    after: Worth
    mistake: Mistake | None = None


def examine(oracle: Oracle, board: Board, move: Move) -> Judgement:
    """Judge one move, with up to three searches."""
    steps = _Examiner(oracle).examine(board, move, Limits(nodes=_LOOK_NODES))
    while True:
        try:
            next(steps)
        except StopIteration as end:
            judgement: Judgement = end.value
            return judgement


class _Examiner:
    """Judges moves, and pauses between its questions to the oracle."""

    def __init__(self, oracle: Oracle) -> None:
        self.oracle, self.share, self._resumed = oracle, 0.0, time.monotonic()

    def ask(self, question: Callable[..., T], *arguments: object) -> Work[T]:
        if time.monotonic() - self._resumed > _STEP_SECONDS:
            yield self.share
            self._resumed = time.monotonic()
        return (yield from patiently(partial(question, *arguments), self.share))

    def weigh_move(
        self, board: Board, move: Move, limits: Limits
    ) -> Work[tuple[Worth, tuple[Move, ...]]]:
        """A move's value for the side that makes it, and the replies that an estimate rests on."""
        reply, expected = yield from self.ask(self.oracle.weigh, played(board, move), limits)
        return reply.before(), expected

    def line(
        self, board: Board, begun: tuple[Move, ...], expected: Sequence[Move], plies: int
    ) -> Work[tuple[Move, ...]]:
        """Some moves, and so many plies of best play after them."""
        start, line = played(board, *begun), tuple[Move, ...]()
        while move := (yield from self.ask(self.oracle.extend, start, line, expected, plies)):
            line += (move,)
        return begun + line

    def examine(self, board: Board, move: Move, limits: Limits) -> Work[Judgement]:
        oracle, reached = self.oracle, played(board, move)
        after, expected = yield from self.weigh_move(board, move, limits)
        standing, hoped = yield from self.ask(oracle.weigh, board, limits)
        if not drops(standing, after):
            return Judgement(standing, after)
        best = hoped[0] if hoped else (yield from self.ask(oracle.best, board, limits))
        if best == move:
            return Judgement(standing if isinstance(standing, Exact) else after, after)
        # The better move must stand the same scrutiny as the one that is blamed.
        before, hoped = yield from self.weigh_move(board, best, limits)
        if isinstance(before, Estimate) and isinstance(standing, Exact):
            if isinstance(after, Estimate) and not drops(before, after):
                return Judgement(standing, after)
            before = standing
        if not drops(before, after):
            return Judgement(max(before, after, key=lambda worth: worth.edge), after)
        refutation = yield from self.line(reached, (), expected, LINE_PLIES)
        better = yield from self.line(board, (best,), hoped, LINE_PLIES)
        reason = explain(board, move, refutation, better, before, after)
        if reason.kind == "plain" and isinstance(standing, Exact):
            # A mistake in the opening shows only when the pieces begin to move.
            far = (
                (yield from self.line(reached, refutation, (), _FAR - len(refutation))),
                (yield from self.line(board, better, (), _FAR + 1 - len(better))),
            )
            if (slow := explain(board, move, *far, before, after)).kind != "plain":
                (refutation, better), reason = far, slow
        if reason.stance == "allows" and before.value == "draw":
            better = _until_repeated(board, better)
        keepers = None
        if isinstance(standing, Exact):
            values = (yield from self.ask(oracle.exact_moves, board)).values()
            if len(values) == len(board.legal_moves()):
                keepers = sum(value.value == before.value for value in values), len(values)
        case = before, after, refutation, better, reason, keepers, phase_of(board)
        return Judgement(before, after, Mistake(len(board.moves), board.turn, move, *case))

    def turning_point(
        self, boards: Sequence[Board], values: Sequence[Worth], since: int
    ) -> Work[Mistake | None]:
        """The loser's move from `since` on that gives away most, though none is clearly wrong."""
        loser, moves = _loser(boards[-1], values[-1]), boards[-1].moves
        limits = Limits(nodes=_LOOK_NODES)
        suspects = [
            ply
            for ply in range(since, len(moves))
            if boards[ply].turn == loser and values[ply].edge > _HOPELESS
            if not (isinstance(values[ply], Exact) and isinstance(values[ply + 1], Exact))
            if set(boards[ply].legal_moves()) - {moves[ply]}
        ]
        if not suspects:
            return None
        ply = max(suspects, key=lambda at: _peril(values[at + 1].before()) - _peril(values[at]))
        board, move, before, after = boards[ply], moves[ply], values[ply], values[ply + 1].before()
        others = [other for other in board.legal_moves() if other != move]
        best, *_ = yield from self.ask(self.oracle.search, board, limits, 1, others)
        first, *hoped = best.moves
        refutation = yield from self.line(boards[ply + 1], (), (), LINE_PLIES)
        better = yield from self.line(board, (first,), hoped, LINE_PLIES)
        reason = explain(board, move, refutation, better, before, after)
        if before.value == "loss" or after.value != "loss" or reason.kind == "plain":
            reason = Reason("misses", "turning", (first,))
        case = refutation, better, reason, None, phase_of(board)
        return Mistake(ply, board.turn, move, before, after, *case)


def _peril(worth: Worth) -> float:
    """The chance that a position is really lost. Most that look half lost can still be held."""
    return min(worth.edge, 0) ** 2


def _loser(board: Board, worth: Worth) -> Colour | None:
    return {"loss": board.turn, "win": OPPONENT[board.turn], "draw": None}[worth.value]


def _until_repeated(board: Board, line: tuple[Move, ...]) -> tuple[Move, ...]:
    """A drawn line has no more to show once it goes in a circle."""
    positions = [frame.position for frame in played(board, *line).frames[-1 - len(line) :]]
    return next((line[:at] for at in range(len(line)) if positions[at] in positions[:at]), line)


def boards_of(game: Board) -> list[Board]:
    """Each position of a game, with its history."""
    return list(accumulate(game.moves, played, initial=Board(game.variant, game.start, game.rules)))


def review_in_steps(oracle: Oracle, game: Board) -> Iterator[float | Review]:
    """Review a game: the share done after each short step, and at last the review."""
    boards, moves, examiner = boards_of(game), game.moves, _Examiner(oracle)
    least, most = _POSITION_NODES
    scan = Limits(nodes=min(max(_SCAN_NODES // len(boards), least), most))
    values: list[Worth] = []
    mistakes: list[Mistake] = []
    spare = _ALL_LOOKS_NODES
    yield from examiner.ask(oracle.prefetch, game)
    # From the end, so that the engine already knows what each position leads to.
    for ply in reversed(range(len(boards))):
        value, expected = yield from examiner.ask(oracle.weigh, boards[ply], scan)
        if values and isinstance(value, Estimate):
            value = _with_hindsight(value, values[0].before(), expected[0] == moves[ply])
        if values and drops(value, values[0].before()):
            look = max(least, min(_LOOK_NODES, spare // 20))
            judged = yield from examiner.examine(boards[ply], moves[ply], Limits(nodes=look))
            if judged.mistake:
                mistakes.insert(0, judged.mistake)
            if isinstance(value, Estimate):
                # If no move was better after all, the search for the mistake goes on before it.
                value, spare = Estimate(judged.before.edge), spare - 3 * look
        values.insert(0, value)
        examiner.share = len(values) / len(boards)
    last = mistakes[-1] if mistakes else None
    if not (last and last.after.value == "loss" and last.colour == _loser(game, values[-1])):
        since = last.ply + 1 if last else 0
        if turning := (yield from examiner.turning_point(boards, values, since)):
            mistakes.append(turning)
    yield 1.0
    yield Review(values, mistakes)


def _with_hindsight(guess: Estimate, outcome: Worth, same_move: bool) -> Estimate:
    """A position is worth at least what the move played in it turned out to be worth."""
    if same_move or outcome.edge > guess.edge:
        return Estimate(outcome.edge, outcome.plies if isinstance(outcome, Estimate) else None)
    return guess


def review(game: Board) -> Review:
    """Review a game in one go."""
    *_, last = review_in_steps(Oracle(game.ruleset), game)
    assert isinstance(last, Review)
    return last
