"""One place to ask about positions: the tables where they reach, and the engine elsewhere."""

import threading
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

from .._engine import readiness
from .._engine.drawrules import DrawRules
from .._engine.settings import Limits, Line
from .._rules import Board, Move, Position, Ruleset, played
from .values import Estimate, Exact, Worth

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from .._engine.searcher import Searcher

LINE_PLIES = 10
WHOLE_LINE_PLIES = 24
"""A line that is known to end the game within this many plies is followed to its end."""

_GLANCE = Limits(nodes=3_000)
"""Enough to choose a sensible move among those that the tables call equal."""
_LOOK = Limits(nodes=20_000)
"""For each move of a line that has left the tables."""
_MEGABYTES = 8


class Oracle:
    """Answers for one set of rules, on one thread at a time. Every value is for the mover."""

    def __init__(self, rules: Ruleset) -> None:
        self.judge = DrawRules(rules)
        self.tables = self.judge.tables
        self.stop: threading.Event | None = None
        """Ends the search in hand when it is set."""
        self._misses = self.tables.misses
        self._guesses: dict[Position, Move] = {}
        self._foreseen: set[Position] = set()

    @property
    def host_failed(self) -> bool:
        """Whether a web host of tables has left a question open since this oracle began."""
        return self.tables.misses > self._misses

    def prefetch(self, game: Board) -> None:
        """Ask a web host at once for a game's positions, and then for the moves of its mistakes."""
        positions = [frame.position for frame in game.frames]
        if any(map(self.tables.is_far, positions)):
            found = self.tables.probe_all(positions)
            steps = zip(positions, pairwise(found), strict=False)
            changed = (p for p, (a, b) in steps if a and b and a.value != b.before().value)
            self.tables.prefetch(changed, moves=True)

    def exact(self, board: Board) -> Exact | None:
        """The proven value of a position, given the game that led to it."""
        return self.judge.value(board)

    def exact_move(self, board: Board, move: Move) -> Exact | None:
        """The proven value of a move, for the side that makes it."""
        after = self.exact(played(board, move))
        return after and after.before()

    def exact_moves(self, board: Board, only_best: bool = False) -> dict[Move, Exact]:
        """Every legal move whose value is proven, the best first. `only_best` may give fewer."""
        values = self.judge.moves(board, only_best).items()
        known = [(board.ruleset.move(ply), value) for ply, value in values if value]
        return dict(sorted(known, key=lambda pair: (-pair[1].merit, -len(pair[0].removals))))

    def losing_replies(self, board: Board, move: Move) -> tuple[int, int]:
        """How many of the replies to a move lose, and how many there are."""
        after = played(board, move)
        replies = self.judge.moves(after).values()
        return sum(v is not None and v.value == "loss" for v in replies), len(replies)

    def search(
        self, board: Board, limits: Limits, lines: int = 1, among: Sequence[Move] | None = None
    ) -> tuple[Line, ...]:
        """The engine's best lines."""
        report = self._searcher.search(
            board, limits, lines=lines, among=among, resident=self._resident, stop=self.stop
        )
        return report.lines

    def weigh(self, board: Board, limits: Limits) -> tuple[Worth, tuple[Move, ...]]:
        """The value of a position, and the line that an estimate rests on."""
        if exact := self.exact(board):
            return exact, ()
        best = self.search(board, limits)[0]
        return Estimate.of(best), best.moves

    def best(self, board: Board, limits: Limits = _LOOK) -> Move:
        """A move that keeps the value: the quickest win or longest defence where that is known.

        `limits` are for a choice among moves that no table covers.
        """
        exact = self.exact(board)
        if exact is None:
            return self.search(board, limits)[0].moves[0]
        if exact.plies is None:
            # One probe usually confirms the engine's choice, which spares a probe of every move.
            guess = self.search(board, _GLANCE)[0].moves[0]
            if (kept := self.exact_move(board, guess)) and kept.merit >= exact.merit:
                return guess
        values = self.exact_moves(board, only_best=True)
        top = next(iter(values.values()), None)
        unproven = [move for move in board.legal_moves() if move not in values]
        if top is None or (unproven and top.edge < exact.edge):
            return self.search(board, limits, among=unproven)[0].moves[0]
        if top.plies is not None:
            return next(iter(values))
        equal = [move for move, value in values.items() if value.merit == top.merit]
        return self.search(board, _GLANCE, among=equal)[0].moves[0]

    def line(
        self, board: Board, expected: Sequence[Move] = (), plies: int = LINE_PLIES
    ) -> tuple[Move, ...]:
        """Best play by both sides. The engine's `expected` line serves until the tables begin."""
        line: tuple[Move, ...] = ()
        while move := self.extend(board, line, expected, plies):
            line += (move,)
        return line

    def extend(
        self, start: Board, line: Sequence[Move], expected: Sequence[Move], plies: int
    ) -> Move | None:
        """The next move of `line`, or None at its end."""
        board, done = played(start, *line), len(line)
        if board.outcome():
            return None
        exact = self.exact(board)
        ends = exact and exact.plies and done + exact.plies <= WHOLE_LINE_PLIES
        if (left := (WHOLE_LINE_PLIES if ends else plies) - done) <= 0:
            return None
        if exact and self.tables.is_far(board.state):
            guess = self._foresee(board, left)
            if (kept := self.exact_move(board, guess)) and kept.value == exact.value:
                return guess
        as_expected = not exact and done < len(expected) and tuple(expected[:done]) == tuple(line)
        return expected[done] if as_expected else self.best(board)

    def _foresee(self, board: Board, plies: int) -> Move:
        """The engine's move. Its whole line is asked of a web host at once, and mostly holds."""
        if board.state not in self._foreseen:
            ahead, passed = board.copy(), list[Position]()
            while len(passed) < plies and not ahead.outcome() and self.tables.is_far(ahead.state):
                passed.append(position := ahead.state)
                if position not in self._guesses:
                    self._guesses[position] = self.search(ahead, _GLANCE)[0].moves[0]
                ahead.push(self._guesses[position])
            self.tables.prefetch([*passed, ahead.state])
            self._foreseen.update(passed)
        return self._guesses[board.state]

    @cached_property
    def _searcher(self) -> "Searcher":
        from .._engine.searcher import Searcher

        readiness.load()
        return Searcher(_MEGABYTES)

    @cached_property
    def _resident(self) -> "NDArray[np.int64] | None":
        # With the whole game solved, the search only breaks ties, and needs no tables in memory.
        return None if self.tables.complete else self.tables.resident()
