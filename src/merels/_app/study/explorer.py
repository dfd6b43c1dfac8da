"""The opening explorer: each move's value, its pressure, and the visitor's own results with it."""

from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import cast

from typing_extensions import TypedDict

from ..._rules import Board, Colour
from ..._study.explorer import Results
from ..._study.mirrors import alike
from ..._study.oracle import Oracle
from ..._study.traps import traps
from ..._study.views import show_line
from ..._tables.format.scores import Value
from ..data.games import StoredGame
from ..data.labels import tags
from ..data.practice import MOST_PLIES
from ..data.shelf import in_steps
from ..host import Host
from ..play.fairplay import refuse_running_position
from ..requests import Line, Request
from ..training.lines import is_saved, slip_in
from ..training.tallies import find
from .analysis import StudyMessage, estimates_of, pressure_of, replay, stream, values_of

_GAMES_A_STEP = 250
_DRAW_RULES = ("repetition", "quiet-limit")
"""A game that changed only these has the same openings."""


@dataclass
class Opening(Request):
    """Moves from the usual start, and the colour whose side the visitor takes."""

    colour: Colour = "white"
    moves: list[str] = field(default_factory=list)


class ResultsView(TypedDict):
    """How many games the visitor won, drew and lost."""

    win: int
    draw: int
    loss: int


class ExplorerMessage(StudyMessage, total=False):
    """`groups` has the legal moves, mirror images together. `results` go by each one's first.

    `slip` is a proved mistake of the visitor's side, which keeps the line from being saved.
    """

    groups: list[list[str]]
    can_save: bool
    slip: str | None
    saved: bool
    results: dict[str, ResultsView]


async def explore(host: Host, variant: str, request: Opening) -> AsyncIterator[ExplorerMessage]:
    """The values, then the visitor's results with this colour, then estimates and pressures."""
    find(traps(), variant)
    board, colour = await replay(host, Line(variant, moves=request.moves)), request.colour
    await refuse_running_position(host, board)
    oracle = Oracle(board.ruleset)
    groups = alike(board.ruleset, board.state, board.legal_moves())
    has_moved = any(frame.position.turn == colour for frame in board.frames[:-1])
    fits = has_moved and len(request.moves) <= MOST_PLIES
    slip = await slip_in(host, board, colour) if fits else None
    values = await host.search(lambda _: values_of(oracle, board))
    first: ExplorerMessage = {
        **cast(ExplorerMessage, values),
        "groups": [show_line(moves) for moves in groups.values()],
        "can_save": fits and not slip,
        "slip": slip,
        "saved": fits and await is_saved(host, board, colour),
    }

    proven = {one["move"] for one in values["moves"]}
    unproven = [moves[0] for moves in groups.values() if str(moves[0]) not in proven]

    def later() -> Iterator[StudyMessage]:
        yield from estimates_of(oracle, board, unproven)
        yield from pressure_of(board)

    async def messages() -> AsyncIterator[ExplorerMessage]:
        yield first
        results = await _own_results(host, board, colour)
        counts = {str(moves[0]): results.after(after) for after, moves in groups.items()}
        yield {
            "results": {
                move: {"win": count["win"], "draw": count["draw"], "loss": count["loss"]}
                for move, count in counts.items()
                if count
            }
        }
        async for message in stream(host.search, oracle, later):
            yield cast(ExplorerMessage, message)

    return messages()


async def _own_results(host: Host, board: Board, colour: Colour) -> Results:
    results, start = Results(board), board.start
    rules = {key: value for key, value in board.rules.items() if key not in _DRAW_RULES}

    def add(games: Sequence[StoredGame]) -> None:
        for stored in games:
            game, result = stored.game, stored.game.result
            if (
                not result
                or result.reason == "aborted"
                or stored.side_of(host.visitor.id) != colour
            ):
                continue
            # A game that was stored before a rule key existed had that key's default.
            same_rules = all(game.rules.get(key, value) == value for key, value in rules.items())
            if (game.variant, game.start) == (board.variant, start) and same_rules:
                won: Value = "win" if result.winner == colour else "loss"
                results.add(game.moves, won if result.winner else "draw")

    for ids in in_steps(list(await host.store.labels(*tags(variant=board.variant))), _GAMES_A_STEP):
        await host.chore(partial(add, await host.store.load_games(ids)))
    return results
