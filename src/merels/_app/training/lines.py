"""The opening trainer: the lines that the visitor saved, and the common traps."""

import json
import unicodedata
from dataclasses import dataclass
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from ..._rules import Board, Colour, MerelsError
from ..._study import rehearsal
from ..._study.rehearsal import Rehearsal, Task, line_id, replay
from ..._study.review import boards_of
from ..._study.traps import traps
from ..._study.views import show_line
from ..data.games import wall_time
from ..host import Document, Host
from ..play.fairplay import refuse_running_position
from ..requests import Request, require
from . import tallies
from .tallies import TallyView, find

MOST_LINES, MOST_PLIES, _LONGEST_NAME = 100, 40, 60
_KIND, _FORMAT = "line", 1
Role = Literal["avoid", "spring"]
_ROLES = {"avoid": rehearsal.avoid, "spring": rehearsal.spring}


@dataclass
class NewLine(Request):
    """Moves from the usual start, and the colour whose moves are to be learned."""

    colour: Colour
    moves: list[str]
    name: str = ""

    def __post_init__(self) -> None:
        require(len(self.moves) <= MOST_PLIES, "moves")
        require(len(self.name) <= _LONGEST_NAME and not any(map(_unwritable, self.name)), "name")


@dataclass
class Try(Request):
    """Whether a try went without a slip or a hint."""

    clean: bool


class _Saved(NamedTuple):
    id: str
    name: str
    colour: Colour
    moves: list[str]
    position: str


class SavedLineView(TypedDict):
    """A saved line. `position` is where it ends."""

    id: str
    name: str
    colour: Colour
    moves: list[str]
    position: str
    tally: TallyView


class TrapView(TypedDict):
    """A trap for `colour`, in which middle levels play `blunder` so many times in 100."""

    id: str
    colour: Colour
    moves: list[str]
    position: str
    blunder: str
    percent: int
    tallies: dict[Role, TallyView]


class RepertoireView(TypedDict):
    """A game's saved lines, newest first, and its traps."""

    lines: list[SavedLineView]
    traps: list[TrapView]


class RehearsalStepView(TypedDict):
    """A task, each move that fulfils it, the move that follows, and its mirror images."""

    task: Task
    accept: list[str]
    replies: list[str]
    mirrors: list[str]


class RehearsalView(TypedDict):
    """The moves that are played for the visitor, and the steps that follow."""

    prelude: list[str]
    steps: list[RehearsalStepView]


async def list_lines(host: Host, variant: str) -> RepertoireView:
    """All that there is to rehearse in a game."""
    known, counts = find(traps(), variant).values(), await tallies.read(host, variant)
    boards = await host.compute(lambda: [replay(variant, trap.moves) for trap in known])
    await refuse_running_position(host, *boards)
    return {
        "lines": [_show(line, counts[line.id]) for line in (await _saved(host, variant)).values()],
        "traps": [
            {
                "id": trap.id,
                "colour": board.turn,
                "moves": trap.moves,
                "position": board.position(),
                "blunder": trap.blunder,
                "percent": trap.percent,
                "tallies": {role: counts[f"{trap.id}-{role}"] for role in ("avoid", "spring")},
            }
            for trap, board in zip(known, boards, strict=True)
        ],
    }


async def save_line(host: Host, variant: str, request: NewLine) -> SavedLineView:
    """Keep a line, unless it or a mirror image of it is kept already."""
    find(traps(), variant)
    board, colour = await host.compute(lambda: replay(variant, request.moves)), request.colour
    moves = show_line(board.moves)
    require(
        "pass" not in moves and any(f.position.turn == colour for f in board.frames[:-1]), "moves"
    )
    line = _Saved(line_id(board, colour), request.name.strip(), colour, moves, board.position())
    saved = await _saved(host, variant)
    if line.id not in saved:
        if len(saved) >= MOST_LINES:
            message = f"you keep {MOST_LINES} lines in this game: delete one"
            raise MerelsError("too-many-lines", message, most=MOST_LINES)
        body = json.dumps({"format": _FORMAT, "variant": variant, **line._asdict()})
        # This fails only if another tab has just saved the same line.
        await host.store.put_document(_KIND, Document(line.id, 1, wall_time(), body))
    return _show(saved.get(line.id, line), (await tallies.read(host, variant))[line.id])


async def delete_line(host: Host, variant: str, item: str) -> None:
    """Delete a saved line, with its tally."""
    for document in await host.store.documents(_KIND):
        body = json.loads(document.body)
        if (body["variant"], body["id"]) == (variant, item):
            await host.store.delete_document(_KIND, document.key)
            await tallies.forget(host, variant, item)


async def get_rehearsal(host: Host, variant: str, item: str) -> RehearsalView:
    """The steps of the saved line with this id, or of a trap: "ID-avoid" or "ID-spring"."""
    saved, (trap_id, _, role) = await _saved(host, variant), item.partition("-")

    def prepare() -> tuple[list[Board], Rehearsal]:
        if role:
            trap = find(find(traps(), variant), trap_id)
            line = replay(variant, [*trap.moves, trap.blunder])
            return boards_of(line), find(_ROLES, role)(variant, trap)
        colour, line = find(saved, item).colour, replay(variant, saved[item].moves)
        others = [replay(variant, one.moves) for one in saved.values() if one.colour == colour]
        return boards_of(line), rehearsal.recall(line, colour, others)

    boards, (prelude, steps) = await host.compute(prepare, len(saved) // 10)
    await refuse_running_position(host, *boards)
    return {
        "prelude": prelude,
        "steps": [
            {"task": s.task, "accept": s.accept, "replies": s.replies, "mirrors": s.mirrors}
            for s in steps
        ],
    }


async def count_rehearsal(host: Host, variant: str, item: str, request: Try) -> TallyView:
    """Note how a rehearsal went."""
    trap_id, _, role = item.partition("-")
    if role:
        find(find(traps(), variant), trap_id)
        find(_ROLES, role)
    else:
        find(await _saved(host, variant), item)
    return await tallies.count(host, variant, item, request.clean)


async def is_saved(host: Host, board: Board, colour: Colour) -> bool:
    """Whether the visitor keeps this line, or a mirror image of it."""
    return line_id(board, colour) in await _saved(host, board.variant)


async def _saved(host: Host, variant: str) -> dict[str, _Saved]:
    """By the id in each body, since a transfer may have left one line under two keys."""
    bodies = (json.loads(document.body) for document in await host.store.documents(_KIND))
    return {
        body["id"]: _Saved(*(body[name] for name in _Saved._fields))
        for body in bodies
        if body["variant"] == variant
    }


def _show(line: _Saved, tally: TallyView) -> SavedLineView:
    return {
        "id": line.id,
        "name": line.name,
        "colour": line.colour,
        "moves": line.moves,
        "position": line.position,
        "tally": tally,
    }


def _unwritable(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs")
