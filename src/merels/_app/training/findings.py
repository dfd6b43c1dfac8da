"""What a review found in the visitor's own moves, kept small so that thousands are read at once.

Findings follow from a game, so any that are damaged, or are not of the game as it now stands, are
passed over and made again.
"""

import json
import zlib
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..._rules import Board, Colour
from ..._study.oracle import Oracle
from ..._study.puzzles import id_of
from ..._study.review import Mistake, Review, boards_of
from ..._study.summary import PHASES, TOPICS, Fault, faults_of, topic_of
from ..._study.values import Exact
from ..data.games import StoredGame
from ..host import Document, Host
from ..play.games import EVERY_GAME, result_for
from .documents import FINDINGS, MALFORMED, read_body

_DRILLS_A_GAME = 3
_GAMES_A_REQUEST, _DEAREST = 250, 8
"""Reading so many games counts as one more request, up to so many."""


class Drill(NamedTuple):
    """A position that the visitor got wrong, with every move that is proved to reach the goal."""

    id: str
    position: str
    played: str
    goal: Literal["win", "draw"]
    keeps: str
    """Separated by spaces."""


class Findings(NamedTuple):
    """One side's mistakes in one game. `solved` tells that no table can add to them."""

    faults: list[Fault]
    drills: list[Drill]
    solved: bool


class OwnGame(NamedTuple):
    """A finished game in which the visitor played one side, and its findings if it has any yet."""

    stored: StoredGame
    side: Colour
    findings: Findings | None


def stamp(stored: StoredGame, side: Colour | None = None) -> int:
    """Changes when a game is taken back and played on, or its other side becomes the visitor's."""
    return zlib.crc32(f"{side} {' '.join(stored.game.moves)}".encode())


def is_played_out(stored: StoredGame) -> bool:
    """Whether a game has a result, and moves of both sides that led to it."""
    game = stored.game
    decided = result_for(game, "white") not in (None, "unfinished")
    return decided and game.known and len(game.moves) >= 2


async def own_games(host: Host, variant: str | None = None) -> list[OwnGame]:
    """The visitor's finished games, last played first."""
    games = await host.store.games(EVERY_GAME, 0)
    documents = {one.key: one for one in await host.store.documents(FINDINGS)}

    def own() -> Iterator[OwnGame]:
        for stored in games:
            side = stored.side_of(host.visitor.id)
            if side and variant in (None, stored.game.variant) and is_played_out(stored):
                yield OwnGame(stored, side, _read(documents.get(stored.id), stamp(stored, side)))

    return await host.compute(lambda: list(own()), min(len(games) // _GAMES_A_REQUEST, _DEAREST))


def _read(document: Document | None, expected: int) -> Findings | None:
    body = read_body(document)
    if body is None or body.get("stamp") != expected:
        return None
    try:
        faults = [Fault(phase, topic, bool(a), bool(b)) for phase, topic, a, b in body["faults"]]
        drills = [Drill._make(map(str, drill)) for drill in body["drills"]]
    except MALFORMED:
        return None
    sound = all(fault.phase in PHASES and fault.topic in TOPICS for fault in faults)
    sound &= all(drill.goal in ("win", "draw") for drill in drills)
    return Findings(faults, drills, bool(body.get("solved"))) if sound else None


def find(oracle: Oracle, game: Board, review: Review, side: Colour, solved: bool) -> Findings:
    """A side's findings. The mistakes to drill are its first few, those with a near point first."""
    boards, drills = boards_of(game), dict[str, Drill]()
    proved = [mistake for mistake in review.mistakes if mistake.colour == side and mistake.exact]
    for mistake in sorted(proved, key=lambda one: topic_of(one.reason) == "deep"):
        if len(drills) < _DRILLS_A_GAME and (drill := _drill(oracle, boards[mistake.ply], mistake)):
            drills.setdefault(drill.id, drill)
    exact = all(isinstance(value, Exact) for value in review.values)
    return Findings(faults_of(review, side), list(drills.values()), exact or solved)


def _drill(oracle: Oracle, met: Board, mistake: Mistake) -> Drill | None:
    """A drill is set without its game's history, so every answer has to be proved without it."""
    board = Board(met.variant, met.position(), met.rules)
    values = oracle.exact_moves(board)
    if len(values) < len(board.legal_moves()) or mistake.move not in values:
        return None
    goal = next(iter(values.values())).value
    if goal == "loss" or values[mistake.move].value == goal:
        return None
    keeps = " ".join(str(move) for move, value in values.items() if value.value == goal)
    rules = zlib.crc32(json.dumps(dict(board.ruleset.changed), sort_keys=True).encode())
    return Drill(f"{id_of(board)}{rules:08x}", board.position(), str(mistake.move), goal, keeps)
