"""The opening trainer: the lines that the visitor saved, and the common traps."""

from dataclasses import dataclass
from typing import Literal

from typing_extensions import TypedDict

from ..._rules import Board, Colour, MerelsError
from ..._study import rehearsal
from ..._study.rehearsal import Rehearsal, Task, first_slip, line_id, replay
from ..._study.review import boards_of
from ..._study.traps import traps
from ..data import shelf
from ..data.practice import SavedLine, Tally
from ..host import Host
from ..play.fairplay import refuse_running_line, refuse_running_position
from ..requests import Request, require
from . import tallies
from .tallies import TallyView, find

_LONGEST_NAME = 60
Role = Literal["avoid", "spring"]
_ROLES = {"avoid": rehearsal.avoid, "spring": rehearsal.spring}


@dataclass
class NewLine(Request):
    """Moves from the usual start, and the colour whose moves are to be learned."""

    colour: Colour
    moves: list[str]
    name: str = ""

    def __post_init__(self) -> None:
        require(len(self.name) <= _LONGEST_NAME, "name")


@dataclass
class Try(Request):
    """Whether a try went without a slip or a hint."""

    clean: bool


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
    """Keep a line, unless it or a mirror image of it is kept already, or it has a proved slip."""
    find(traps(), variant)
    name, saved = request.name.strip(), await _saved(host, variant)
    line = await host.compute(lambda: SavedLine.of(variant, name, request.colour, request.moves))
    if line.id not in saved:
        line.require_place(list(saved.values()))
        if move := await slip_in(host, replay(variant, line.moves), line.colour):
            message = f"{move} is a proved mistake, so the line is not saved"
            raise MerelsError("losing-line", message, move=move)
        await shelf.add(host, line.id, line)
    return _show(saved.get(line.id, line), (await tallies.read(host, variant))[line.id])


async def delete_line(host: Host, variant: str, item: str) -> None:
    """Delete a saved line, with its tally."""
    if item in await _saved(host, variant):
        await host.store.delete(SavedLine.KIND, [item])
        await host.store.delete(Tally.KIND, [Tally(variant, item).key()])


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
    await refuse_running_line(host, boards)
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


async def slip_in(host: Host, line: Board, colour: Colour) -> str | None:
    """A colour's first proved mistake in a line, unless telling it could help in a running game."""
    try:
        await refuse_running_line(host, boards_of(line))
    except MerelsError:
        return None
    slip = await host.search(lambda _: first_slip(line, colour))
    return str(slip.move) if slip else None


async def is_saved(host: Host, board: Board, colour: Colour) -> bool:
    """Whether the visitor keeps this line, or a mirror image of it."""
    return line_id(board, colour) in await _saved(host, board.variant)


async def _saved(host: Host, variant: str) -> dict[str, SavedLine]:
    lines = await shelf.every(host, SavedLine)
    return {key: line for key, line in lines.items() if line.variant == variant}


def _show(line: SavedLine, tally: TallyView) -> SavedLineView:
    return {
        "id": line.id,
        "name": line.name,
        "colour": line.colour,
        "moves": line.moves,
        "position": line.position,
        "tally": tally,
    }
