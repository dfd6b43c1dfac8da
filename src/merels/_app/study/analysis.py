"""Analysis, review and the coach. Each answers as it goes, one message after another."""

import asyncio
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from functools import partial

from typing_extensions import TypedDict

from ..._engine import readiness
from ..._engine.settings import Limits
from ..._engine.settings import Line as EngineLine
from ..._play import MAX_PLIES
from ..._rules import Board, Move, played
from ..._study.analysis import deepen
from ..._study.oracle import Oracle
from ..._study.pressure import pressures
from ..._study.review import Review, boards_of, examine, review_in_steps
from ..._study.values import Estimate
from ..._study.views import (
    MistakeView,
    ReviewView,
    WorthView,
    show_line,
    show_mistake,
    show_review,
    show_worth,
)
from ..._tables import Availability, availability
from ..._waiting import Steps, patiently
from ..host import Host, Job
from ..play.boardviews import BoardView, show_board
from ..play.fairplay import refuse_running_line, refuse_running_position
from ..play.variants import OwnView, own_of
from ..refusals import ErrorView
from ..requests import Line, require

_MOVES_A_REQUEST = 40
"""Replaying this many moves counts as one more request, and showing them as two."""
_PATIENCE_SECONDS = 0.2
_PICTURE_PIXELS = 600
_EVERY_MOVE = Limits(nodes=400_000)


class MoveWorthView(WorthView):
    """A move's proven value for the side that makes it."""

    move: str


class LineWorthView(WorthView):
    """One of the engine's lines, and its estimate."""

    line: list[str]


class StudyMessage(TypedDict, total=False):
    """One line of a streamed answer, with a few of these fields. The last has `done` or `error`."""

    tables: Availability
    preparing: bool
    worth: WorthView | None
    moves: list[MoveWorthView]
    covered: bool
    replies: dict[str, list[int]]
    pressure: dict[str, int]
    lines: list[LineWorthView]
    depth: int
    progress: float
    review: ReviewView
    mistake: MistakeView | None
    done: bool
    error: ErrorView


Engine = Callable[[Job[StudyMessage | None]], Awaitable[StudyMessage | None]]
"""A host's `search` or its `background_step`."""


class PictureView(TypedDict):
    """A position as a picture."""

    svg: str


class DescribedView(BoardView, OwnView):
    """A line of play."""


async def describe(host: Host, request: Line) -> DescribedView:
    """The board after some moves, or the refusal of the first illegal one."""

    def show() -> DescribedView:
        board = request.board()
        return {**show_board(board), **own_of(board.variant, board.rules)}

    return await host.compute(show, 2 * _cost(request))


async def picture(host: Host, request: Line, flip: bool = False) -> PictureView:
    """The position after some moves."""
    return {"svg": (await replay(host, request)).svg(flipped=flip, size=_PICTURE_PIXELS)}


async def analyse(host: Host, request: Line) -> AsyncIterator[StudyMessage]:
    """The value of every move where it is proven, and else the engine's lines as they deepen."""
    board = await replay(host, request)
    await refuse_running_position(host, board)
    oracle = Oracle(board.ruleset)
    return stream(host.search, oracle, partial(_analysis, oracle, board))


async def review(host: Host, request: Line) -> AsyncIterator[StudyMessage]:
    """The course of a game, and its mistakes."""
    board = await replay(host, request)
    await refuse_running_line(host, await host.compute(lambda: boards_of(board)))
    oracle = Oracle(board.ruleset)
    return stream(host.search, oracle, partial(_review, oracle, board))


async def coach(host: Host, request: Line) -> AsyncIterator[StudyMessage]:
    """What the last move of a line is worth, and the case against it."""
    after = await replay(host, request)
    require(request.moves, "moves")
    before = after.copy()
    move = before.pop()
    await refuse_running_position(host, before, after)
    oracle = Oracle(after.ruleset)

    def steps() -> Iterator[StudyMessage]:
        yield {"tables": availability(after.ruleset)}
        yield from await_engine()
        _, worth, mistake = examine(oracle, before, move)
        yield {"worth": show_worth(worth), "mistake": show_mistake(mistake) if mistake else None}

    return stream(host.search, oracle, steps)


def _cost(line: Line) -> int:
    return min(len(line.moves), MAX_PLIES) // _MOVES_A_REQUEST


async def replay(host: Host, line: Line) -> Board:
    """The board after a line, at its cost to the visitor."""
    return await host.compute(line.board, _cost(line))


def await_engine() -> Iterator[StudyMessage]:
    """Says so for as long as the engine is being compiled."""
    while not readiness.poll():
        yield {"preparing": True}


def values_of(oracle: Oracle, board: Board) -> StudyMessage:
    """What is proven of a position and of its moves."""
    tables, values = availability(board.ruleset, [board.state]), oracle.exact_moves(board)
    covered = len(values) == len(board.legal_moves())
    worth = next(iter(values.values())) if values and covered else oracle.exact(board)
    return {
        "tables": tables,
        "worth": show_worth(worth) if worth else None,
        "moves": [{"move": str(move), **show_worth(value)} for move, value in values.items()],
        "covered": covered,
    }


def pressure_of(board: Board) -> Iterator[StudyMessage]:
    """Empty messages while it works, and then all pressures at once, so that a list moves once."""
    found: dict[str, int] = {}
    for step in pressures(board):
        found |= {str(move): percent for move, percent in step.items()}
        yield {}
    if found:
        yield {"pressure": found}


def _analysis(oracle: Oracle, board: Board) -> Iterator[StudyMessage]:
    yield (values := values_of(oracle, board))
    draws = (one for one in values["moves"] if one["value"] == "draw" and "rule" not in one)
    for move in (Move.parse(one["move"]) for one in draws):
        after, pause = played(board, move), StudyMessage()
        replies = yield from patiently(partial(oracle.tables.moves, after.state), pause)
        if after.outcome() or all(verdict for _, verdict in replies):
            yield {"replies": {str(move): list(oracle.losing_replies(board, move))}}
    yield from pressure_of(board)
    if not values["covered"]:
        yield from await_engine()
        for lines in deepen(oracle, board):
            yield _show_lines(lines) if lines else {}


def estimates_of(oracle: Oracle, board: Board, moves: Sequence[Move]) -> Iterator[StudyMessage]:
    """The engine's line after each of these moves."""
    if moves:
        yield from await_engine()
        search = partial(oracle.search, board, _EVERY_MOVE, len(moves), moves)
        yield _show_lines((yield from patiently(search, StudyMessage())))


def _show_lines(lines: Sequence[EngineLine]) -> StudyMessage:
    shown: list[LineWorthView] = [
        {"line": show_line(one.moves), **show_worth(Estimate.of(one))} for one in lines
    ]
    return {"lines": shown, "depth": lines[0].depth}


def _review(oracle: Oracle, board: Board) -> Iterator[StudyMessage]:
    yield {"tables": availability(board.ruleset, [frame.position for frame in board.frames])}
    yield from await_engine()
    for step in review_in_steps(oracle, board):
        yield {"review": show_review(step)} if isinstance(step, Review) else {"progress": step}


async def stream(
    run: Engine, oracle: Oracle, begin: Callable[[], Iterator[StudyMessage]]
) -> AsyncIterator[StudyMessage]:
    """Run each step as an engine job of its own, so that many readers take turns."""
    steps = Steps(begin)

    def step(stop: threading.Event) -> StudyMessage | None:
        oracle.stop = stop
        return next(steps, None)

    while (message := await run(step)) is not None:
        if oracle.host_failed:
            message["tables"] = "away"
        yield message
        if "preparing" in message:
            await asyncio.sleep(_PATIENCE_SECONDS)
    yield {"done": True}
