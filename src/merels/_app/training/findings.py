"""What a review finds in the visitor's own moves."""

import json
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from ..._rules import Board, Colour
from ..._study.oracle import Oracle
from ..._study.puzzles import id_of
from ..._study.review import Mistake, Review, boards_of
from ..._study.summary import faults_of, topic_of
from ..._study.values import Exact
from ..data import shelf
from ..data.games import StoredGame
from ..data.labels import stamp
from ..data.reviews import Drill, Findings
from ..host import Host

_DRILLS_A_GAME = 3


class OwnGame(NamedTuple):
    """A finished game in which the visitor played one side, and its findings if it has any yet."""

    stored: StoredGame
    side: Colour
    findings: Findings | None


async def own_games(host: Host, ids: Sequence[str]) -> list[OwnGame]:
    """These games, without any findings that are not of the game as it now stands."""
    games, found = [], await shelf.some(host, Findings, ids)
    for stored in await host.store.load_games(ids):
        side, findings = stored.side_of(host.visitor.id), found.get(stored.id)
        if side and stored.game.known:
            current = findings and findings.stamp == stamp(stored, side)
            games.append(OwnGame(stored, side, findings if current else None))
    return games


def find(
    oracle: Oracle, stored: StoredGame, review: Review, side: Colour, solved: bool
) -> Findings:
    """A side's findings. The mistakes to drill are its first few, those with a near point first."""
    boards, drills = boards_of(stored.game.board), dict[str, Drill]()
    proved = [mistake for mistake in review.mistakes if mistake.colour == side and mistake.exact]
    for mistake in sorted(proved, key=lambda one: topic_of(one.reason) == "deep"):
        if len(drills) < _DRILLS_A_GAME and (drill := _drill(oracle, boards[mistake.ply], mistake)):
            drills.setdefault(drill.id, drill)
    exact = all(isinstance(value, Exact) for value in review.values)
    return Findings(
        stamp(stored, side), faults_of(review, side), list(drills.values()), exact or solved
    )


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
