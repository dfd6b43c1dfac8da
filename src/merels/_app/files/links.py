"""What a link carries beside its game, so that a page can replay it without the rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..._records import Turn, from_json
from ..._rules import Board
from ..host import Host
from ..play.boardviews import ResultView, show_result
from ..play.variants import OwnView, own_of
from ..requests import Request

MOST_BYTES = 2_000_000
"""Twice what a link may hold, since a link leaves out what is empty."""


@dataclass
class SharedGame(Request):
    """A game in the JSON form of game files."""

    game: dict[str, Any]


class ReplayView(OwnView):
    """The start and the position after each move, a move's variations before it, and the end."""

    positions: list[str]
    ending: ResultView | None


async def show_replay(host: Host, request: SharedGame) -> ReplayView:
    """All that is needed to step through a game."""

    def show() -> ReplayView:
        record = from_json(request.game)
        positions = [record.start, *_positions(record.board(0), record.turns)]
        own = own_of(record.variant, record.rules)
        return {"positions": positions, "ending": show_result(record.ending()), **own}

    with host.long_task():
        return await host.chore(show)


def _positions(board: Board, line: list[Turn]) -> Iterator[str]:
    for turn in line:
        for variation in turn.variations:
            yield from _positions(board.copy(), variation)
        board.push(turn.move)
        yield board.position()
