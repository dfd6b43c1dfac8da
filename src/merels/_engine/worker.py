"""One thread of a search: its memory, and iterative deepening over the root moves."""

import math
from collections.abc import Callable, Generator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .._kernels.encoding import decode, encode
from .._kernels.layout import GAME_WORDS, UNLIMITED, game_block, write
from .._rules import Board, Geometry, Ply, Ruleset
from .compiled import thread as at
from .compiled.compass import compass_block
from .compiled.thread import DECISIVE, MATE
from .evaluation import Evaluation, evaluation_for
from .runtime import Block, Calls, Runtime, new_runtime
from .settings import Line, Pieces, Style

_FIRST_WINDOW = 30
_WINDOWS_FROM_DEPTH = 5
_BLEND_ABOVE = 7
"""With more pieces than this in hand, a network's estimate has a say beside the search."""
_ENDING_TAG = 1 << 56
"""A bit that no position's key uses."""
_ENDING_CAUTION = 3
"""Scores that tell distances swing widely, so the margins for pruning are this much wider."""
_ENDING_STRETCH = 2.5
"""Divided by this, such a score tells a win from a draw as the usual ones do."""
_PROOF_MARGIN = 12
"""Plies searched beyond a forced end before believing that pruning hid no shorter one."""


class _Found(NamedTuple):
    moves: list[int]
    score: int
    depth: int


@lru_cache(maxsize=8)
def _reductions(rates: tuple[float, float]) -> memoryview:
    logs = [math.log(max(number, 1)) for number in range(64)]
    table = (
        int(rate * ((depth + 0.5) * rank)) for rate in rates for depth in logs for rank in logs
    )
    return memoryview(bytes(table)).cast("q")


@lru_cache(maxsize=16)
def _compass(board: Geometry) -> Block:
    return Block.holding(compass_block(board))


def lay_out(rules: Ruleset) -> None:
    """Work out and keep what the first search of a game would, but for its networks."""
    _compass(rules.geometry)
    _reductions(Style().reduction)
    game_block(rules)


class Worker:
    """Says what the kernel is to search next, until its nodes reach its `NODE_LIMIT`."""

    def __init__(self, runtime: Runtime | None = None) -> None:
        self._runtime = runtime or new_runtime(buckets=1)
        self.block = self._runtime.new_thread()
        self.words = self.block.words
        self._found: list[_Found] = []

    @property
    def nodes(self) -> int:
        """The positions visited in this search."""
        return self.words[at.NODES]

    def prepare(
        self,
        board: Board,
        style: Style,
        salt: int,
        nodes: int | None,
        evaluation: Evaluation | None = None,
    ) -> None:
        """Write the game, its past and the style into the thread's memory."""
        words, rules, position = self.words, board.ruleset, board.state
        self._rules, self._root, self._found = rules, position.pieces, []
        self._compass = _compass(rules.geometry)
        words[:GAME_WORDS] = game_block(rules)
        words[at.COMPASS] = self._runtime.address_of(self._compass)
        self.judge_by(evaluation or evaluation_for(board, style))
        words[at.NODES], words[at.NODE_LIMIT] = 0, min(nodes or UNLIMITED, UNLIMITED)
        words[at.REPETITION] = rules.repetition
        words[at.QUIET_LIMIT] = rules.quiet_limit or UNLIMITED
        words[at.SALT], words[at.NOISE] = salt, style.noise
        words[at.SEES_CAPTURES] = style.sees_captures
        words[at.PIECE_BONUS] = style.piece_bonus
        words[at.FUTILITY_DEPTH] = style.futility_depth
        caution = _ENDING_CAUTION if self._evaluation.for_endings else 1
        words[at.FUTILITY_MARGIN] = caution * style.futility_margin
        words[at.HOPELESS_MARGIN] = caution * style.hopeless_margin
        reductions = _reductions(style.reduction)
        words[at.REDUCTIONS :][: len(reductions)] = reductions
        self.block.clear(at.SHALLOW_TABLE, at.ROWS)
        write(words, at.PASTS, position.past)
        words[at.ENDING_LEFT] = board.ending_plies_left() or UNLIMITED
        words[at.QUIET] = quiet = board.quiet_plies
        past = board.frames[-1 - min(quiet, at.PAST) : -1]
        keys = [
            0 if late else p.mover | p.other << 24 | p.mover_hand << 48 | p.other_hand << 52
            for p, _, _, late in past
        ]
        write(words, at.KEYS - len(keys), keys)

    def judge_by(self, evaluation: Evaluation) -> None:
        """Use these weights until the next `prepare`."""
        self._evaluation = evaluation
        write(self.words, at.NETWORKS, [*map(self._runtime.address_of, evaluation.by_stage)])
        self.words[at.KEY_TAG] = _ENDING_TAG * evaluation.for_endings
        self.words[at.BLEND_ABOVE] = UNLIMITED if evaluation.plain else _BLEND_ABOVE

    def deepen(
        self, plies: Sequence[Ply], depths: range, lines: int, announce: Callable[[], None] | None
    ) -> Calls:
        """Search ever deeper until halted, until the depths run out, or until the end is proven."""
        order = [encode(ply) for ply in plies]
        self._found = [_Found([order[0]], 0, 0)]
        for depth in depths:
            fresh: list[_Found] = []
            for rank in range(min(lines, len(order))):
                before = self._found[rank].score if rank < len(self._found) else 0
                if found := (yield from self._settle(order, rank, depth, before)):
                    fresh.append(found)
                if self._halted():
                    break
            fresh.sort(key=lambda found: -found.score)
            order[: len(fresh)] = firsts = [found.moves[0] for found in fresh]
            older = [found for found in self._found if found.moves[0] not in firsts]
            self._found = (fresh + older)[:lines]
            if self._halted():
                return
            if announce:
                announce()
            if all(MATE - abs(found.score) + _PROOF_MARGIN <= depth for found in self._found):
                return

    def lines(self) -> tuple[Line, ...]:
        """The best lines found so far."""
        return tuple(
            Line(
                tuple(self._rules.move(decode(move)) for move in moves),
                self._usual(score),
                _mate(score),
                depth,
            )
            for moves, score, depth in self._found
        )

    def _usual(self, score: int) -> int:
        stretched = self._evaluation.for_endings and abs(score) <= DECISIVE
        return round(score / _ENDING_STRETCH) if stretched else score

    def _halted(self) -> bool:
        return self.words[at.NODES] >= self.words[at.NODE_LIMIT]

    def _settle(
        self, order: list[int], rank: int, depth: int, guess: int
    ) -> Generator[tuple[Pieces, int, int, int], int, _Found | None]:
        """Find the best of the moves from `rank` on and put it there, widening a narrow window."""
        words, found = self.words, None
        window = _FIRST_WINDOW if depth >= _WINDOWS_FROM_DEPTH else 2 * MATE
        alpha, beta = max(guess - window, -MATE), min(guess + window, MATE)
        words[at.ROOT_COUNT] = len(order) - rank
        while True:
            write(words, at.ROOT_MOVES, order[rank:])
            score = yield self._root, depth, alpha, beta
            if moves := words[at.BEST_LINES :][: words[at.LINE_LENGTHS]].tolist():
                found = _Found(moves, score, depth)
                order.remove(moves[0])
                order.insert(rank, moves[0])
            if self._halted() or alpha < score < beta:
                return found
            window *= 2
            if score <= alpha:
                alpha = max(score - window, -MATE)
            else:
                beta = min(score + window, MATE)


def _mate(score: int) -> int | None:
    if abs(score) <= DECISIVE:
        return None
    return MATE - score if score > 0 else -MATE - score
