"""What the visitor's finished games of a variant add up to, without reading them all each time.

The sum of all but the newest few is stored. It stands for as long as the labels of those games and
the versions of their findings do, so nothing that changes a game needs to know of it.
"""

import zlib
from functools import partial
from typing import Any

from ..._engine.ladder import LEVELS, rating
from ..._rules import Board
from ..._study.summary import RECENT_GAMES, sum_up
from ..data import shelf
from ..data.labels import result_for, tags
from ..data.reviews import Findings, History
from ..host import Host
from ..play.glicko import Rating
from ..play.ownvariants import usual_board
from .findings import OwnGame, own_games
from .rating import level_of, rate

_UNSETTLED = 10
"""The newest games are still being reviewed. From so many up to twice as many are read anew."""
_CHARTED = 200


async def history_of(host: Host, variant: str) -> History:
    """The sum of all finished games in which the visitor played one side."""
    usual = await usual_board(host, variant)
    labels = await host.store.labels(*tags(variant=usual.variant, own=True))
    ids, versions = list(reversed(labels)), await host.store.versions(Findings.KIND)
    ladder = [rating(level, usual.ruleset) for level in LEVELS]

    def stamp(games: int) -> int:
        marks = [f"{one}{labels[one]}{versions.get(one)}" for one in ids[:games]]
        return zlib.crc32(f"{ladder}{''.join(marks)}".encode())

    history = await shelf.get(host, History, usual.variant) or History()
    if history.games > len(ids) or history.stamp != stamp(history.games):
        history = History()

    async def add(games: int) -> None:
        for step in shelf.in_steps(ids[history.games : games], 200):
            await host.compute(partial(_add, history, await own_games(host, step), usual))
        history.games = games

    if (settled := (len(ids) // _UNSETTLED - 1) * _UNSETTLED) > history.games:
        await add(settled)
        history.stamp = stamp(settled)
        await shelf.update(host, History, usual.variant, lambda _: history)
    await add(len(ids))
    return history


def _add(history: History, games: list[OwnGame], usual: Board) -> None:
    """Add games, given oldest first."""
    for own in games:
        score = f"{level_of(own)} {result_for(own.stored.game, own.side)}"
        history.results[score] = history.results.get(score, 0) + 1
        for drill in reversed(own.findings.drills if own.findings else ()):
            history.drills.pop(drill.id, None)
            history.drills[drill.id] = own.stored.id
    for one in rate(games, usual, Rating(*history.rating) if history.rating else None):
        stored, after = one.game.stored, round(one.after.rating)
        change = after - round(one.before.rating)
        shown = {"game": stored.id, "time": stored.updated, "rating": after, "change": change}
        history.ratings = [*history.ratings[1 - _CHARTED :], shown]
        history.rating, history.rated_games = list(one.after), history.rated_games + 1
        if result_for(stored.game, one.game.side) == "won" and one.level not in history.beaten:
            history.beaten.append(one.level)
    faults = [own.findings.faults for own in reversed(games) if own.findings]
    history.mistakes = _plus(history.mistakes, {**sum_up(faults), "focus": 0})
    history.recent = [*faults, *history.recent][:RECENT_GAMES]


def _plus(one: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    """The sum of two tables of counts, which may hold further tables."""
    return one | {
        name: _plus(one.get(name, {}), n) if isinstance(n, dict) else one.get(name, 0) + n
        for name, n in other.items()
    }
