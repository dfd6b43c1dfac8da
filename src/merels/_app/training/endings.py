"""Ending drills: win this, or hold this, against perfect play."""

from dataclasses import dataclass, field
from typing import Literal

from typing_extensions import TypedDict

from ..._rules import MerelsError
from ..._study.endings import Aim, answer, endings
from ..._study.views import WorthView, show_worth
from ..host import Host
from ..play.fairplay import refuse_running_position
from ..requests import Line, Request, require
from ..study.analysis import replay
from . import tallies
from .lines import Try
from .tallies import TallyView, find


@dataclass
class EndingMoves(Request):
    """Which of an ending's positions, counted from 0, and both sides' moves so far."""

    number: int
    moves: list[str] = field(default_factory=list)


class EndingView(TypedDict):
    """The positions of one material and one aim."""

    name: str
    own: int
    other: int
    aim: Aim
    positions: list[str]
    tally: TallyView


class EndingsView(TypedDict):
    """A game's endings."""

    endings: list[EndingView]


class EndingStateView(TypedDict):
    """Where a drill stands after `reply`, unless that punishes a slip. `best` is a hint."""

    state: Literal["playing", "slipped", "done"]
    worth: WorthView
    reply: str | None
    best: str | None
    moves_left: int | None


async def list_endings(host: Host, variant: str) -> EndingsView:
    """A game's endings, the fewest pieces first."""
    known, counts = find(endings(), variant), await tallies.read(host, variant)
    return {
        "endings": [
            {
                "name": name,
                "own": one.own,
                "other": one.other,
                "aim": one.aim,
                "positions": one.positions,
                "tally": counts[name],
            }
            for name, one in known.items()
        ],
    }


async def play_ending(host: Host, variant: str, item: str, request: EndingMoves) -> EndingStateView:
    """Judge the visitor's last move, and answer it."""
    ending = find(find(endings(), variant), item)
    require(0 <= request.number < len(ending.positions), "number")
    line = Line(variant, position=ending.positions[request.number], moves=request.moves)
    board = await replay(host, line)
    require("pass" not in map(str, board.moves), "moves")
    await refuse_running_position(host, board)
    standing = await host.search(lambda _: answer(board, ending.aim))
    if standing is None:
        raise MerelsError("unsolved-ending", "the solved tables do not hold this ending")
    return {
        "state": standing.state,
        "worth": show_worth(standing.worth),
        "reply": str(standing.reply) if standing.reply else None,
        "best": str(standing.best) if standing.best else None,
        "moves_left": standing.moves_left,
    }


async def count_ending(host: Host, variant: str, item: str, request: Try) -> TallyView:
    """Note how a drill went."""
    find(find(endings(), variant), item)
    return await tallies.count(host, variant, item, request.clean)
