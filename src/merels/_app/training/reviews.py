"""Reviews of stored games: on request or in the background, and kept for the next time."""

import asyncio
import threading
from collections.abc import AsyncIterator, Iterator
from functools import partial

from ..._rules import Board, find_ruleset
from ..._study.oracle import Oracle
from ..._study.review import Review, boards_of, review_in_steps
from ..._study.views import ReviewView, show_review
from ..._tables import Availability, availability, open_tables
from ..._waiting import patiently
from ..data import shelf
from ..data.games import StoredGame
from ..data.kind import MALFORMED
from ..data.labels import is_played_out, stamp, tags
from ..data.practice import Schedule
from ..data.reviews import Findings, KeptReview
from ..host import Host
from ..play.fairplay import refuse_running_game, refuse_running_line
from ..study.analysis import Engine, StudyMessage, await_engine, stream
from .findings import OwnGame, find, own_games

_KEPT_WHOLE = 30
"""Findings are kept of every game, but the values and lines of only so many."""
_REST_SECONDS = 0.01
"""Between background steps, so that a host with one thread hears a request to stop."""


class ReviewMessage(StudyMessage, total=False):
    """`left` counts the games still to be reviewed."""

    left: int


async def review_game(host: Host, game_id: str) -> AsyncIterator[StudyMessage]:
    """The review of a stored game: the one that is kept, unless the tables now say more."""
    stored = await host.store.change_game(game_id)
    refuse_running_game(stored.game, host.visitor.id)
    boards = await host.compute(lambda: boards_of(stored.game.board))
    await refuse_running_line(host, boards)
    kept = await shelf.get(host, KeptReview, game_id) or KeptReview(-1, None)
    oracle = Oracle(boards[0].ruleset)

    def look_up(_: threading.Event) -> tuple[Availability, bool]:
        tables = availability(boards[0].ruleset, [board.state for board in boards])
        current = kept.stamp == stamp(stored) and _is_current(oracle, kept.review, boards)
        return "away" if oracle.host_failed else tables, current

    async def messages() -> AsyncIterator[StudyMessage]:
        tables, current = await host.search(look_up)
        yield {"tables": tables}
        if current:
            yield {"review": kept.review}
            yield {"done": True}
        else:
            async for message in _review(host, stored, host.search):
                yield message

    return messages()


def _is_current(oracle: Oracle, review: ReviewView, boards: list[Board]) -> bool:
    try:
        pairs = zip(review["values"], boards, strict=True)
        guessed = [board for worth, board in pairs if not worth["exact"]]
    except MALFORMED:
        return False
    oracle.tables.prefetch(board.state for board in guessed)
    return not any(map(oracle.exact, guessed))


async def review_next(host: Host) -> AsyncIterator[ReviewMessage]:
    """Review the newest game that is waiting for it, in spare time. It tells nothing of the game.

    So it is open during an online game too. With none waiting, it clears away what is left over.
    """

    async def messages() -> AsyncIterator[ReviewMessage]:
        with host.background_task():
            steps = shelf.in_steps(list(await host.store.labels(*tags(own=True))), 200)
            games = [one for ids in steps for one in await own_games(host, ids)]
            waiting = await host.compute(lambda: _waiting(games))
            if waiting:
                async for _ in _review(host, waiting[0], host.background_step):
                    yield {}
                    await asyncio.sleep(_REST_SECONDS)
            else:
                await _tidy(host, games)
            yield {"left": len(waiting[1:])}
        yield {"done": True}

    return messages()


def _waiting(games: list[OwnGame]) -> list[StoredGame]:
    """The games without findings, or else those whose tables have come to reach the end since."""
    if new := [game.stored for game in games if game.findings is None]:
        return new
    guessed = [game.stored for game in games if game.findings and not game.findings.solved]
    kinds = {_rules_of(stored): stored.game for stored in guessed}
    tables = {kind: open_tables(find_ruleset(g.variant, g.rules)) for kind, g in kinds.items()}
    solved = {kind for kind, one in tables.items() if one.reach_the_end and not one.host_away}
    return [stored for stored in guessed if _rules_of(stored) in solved]


def _rules_of(stored: StoredGame) -> tuple[object, ...]:
    return stored.game.variant, *stored.game.rules.items()


async def _tidy(host: Host, games: list[OwnGame]) -> None:
    """Delete findings of no game, and schedules of positions that come from none any more."""
    store = host.store
    drills = {drill.id for game in games if game.findings for drill in game.findings.drills}
    unowned = (await store.versions(Findings.KIND)).keys() - await store.labels()
    await store.delete(Findings.KIND, list(unowned))
    await store.delete(Schedule.KIND, list((await shelf.every(host, Schedule)).keys() - drills))


async def _review(host: Host, stored: StoredGame, run: Engine) -> AsyncIterator[StudyMessage]:
    """Review a game with each step as a job of its own, and keep what comes of it."""
    board, side = await host.compute(lambda: stored.game.board), stored.side_of(host.visitor.id)
    oracle, findings = Oracle(board.ruleset), None

    def work() -> Iterator[StudyMessage]:
        nonlocal findings
        yield from await_engine()
        solved = oracle.tables.reach_the_end
        for step in review_in_steps(oracle, board):
            if isinstance(step, Review) and side:
                own = partial(find, oracle, stored, step, side, solved and not oracle.host_failed)
                findings = yield from patiently(own, StudyMessage())
            yield {"review": show_review(step)} if isinstance(step, Review) else {"progress": step}

    async for message in stream(run, oracle, work):
        if "review" in message:
            await _keep(host, stored, message["review"], findings)
        yield message


async def _keep(
    host: Host, stored: StoredGame, review: ReviewView, findings: Findings | None
) -> None:
    """Keep the review of a finished game, if it is still on the visitor's list."""
    visitor, key = host.visitor.id, stored.id
    seats = [s for now in await host.store.load_games([key]) for s in now.game.seats.values()]
    if not is_played_out(stored.game) or not any(
        s.visitor == visitor and not s.hidden for s in seats
    ):
        return
    await shelf.update(host, KeptReview, key, lambda _: KeptReview(stamp(stored), review))
    if findings:
        await shelf.update(host, Findings, key, lambda _: findings)
    kept = list(await host.store.versions(KeptReview.KIND))
    await host.store.delete(KeptReview.KIND, kept[_KEPT_WHOLE:])
