"""The positions that the visitor got wrong, asked again over days as FSRS spaces them."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal

from fsrs import Card, Rating, Scheduler, State
from typing_extensions import TypedDict

from ..._rules import Board, MerelsError
from ..._tables import open_tables
from ..data import shelf
from ..data.games import wall_time
from ..data.notes import KEY
from ..data.practice import Schedule
from ..data.reviews import Findings, History
from ..host import Host
from ..play.fairplay import refuse_running_position
from ..play.ownvariants import usual_board
from ..refusals import refuse
from ..requests import Request
from .findings import own_games
from .history import history_of

_NEW_A_DAY = 10
_EARLY = 8 * 3600 * 1000
"""What is due tomorrow evening may be done tomorrow morning."""
_DAY = 24 * 3600 * 1000 - _EARLY
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)


@dataclass
class Answer(Request):
    """Whether the first try at a drill was right, with no hint."""

    right: bool


class DeckView(TypedDict):
    """How many positions there are, how many are due, and when the next of the others is."""

    total: int
    due: int
    next_due: int | None


class DrillView(TypedDict):
    """A position to try again, with the game and the move in which it went wrong."""

    id: str
    game: str
    rules: dict[str, str]
    position: str
    played: str
    goal: Literal["win", "draw"]
    keeps: list[str]


class DrillsView(DeckView):
    """The first position that is due, if any is, and whether the whole game is solved here."""

    solved: bool
    drill: DrillView | None


class DueView(TypedDict):
    """When a position comes back."""

    due: int


def _moment(milliseconds: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


def _milliseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(milliseconds=1)


async def _deal(host: Host, history: History) -> tuple[DeckView, list[str]]:
    """What is due: the longest overdue first, and then a day's share of new positions."""
    sources, now = history.drills, wall_time()
    begun = {key: one for key, one in (await shelf.every(host, Schedule)).items() if key in sources}
    times = sorted((one.due - _EARLY, key) for key, one in begun.items())
    today = [one.first for one in begun.values() if now - one.first < _DAY]
    new = [key for key in reversed(sources) if key not in begun]
    room = max(0, _NEW_A_DAY - len(today))
    due = [key for time, key in times if time <= now] + new[:room]
    later = [time for time, _ in times if time > now]
    if len(new) > room:
        later.append(min(today, default=now) + _DAY)
    return {"total": len(sources), "due": len(due), "next_due": min(later, default=None)}, due


async def show_deck(host: Host, history: History) -> DeckView:
    """The state of the drills that come from these games."""
    return (await _deal(host, history))[0]


async def next_drill(host: Host, variant: str) -> DrillsView:
    """The next position to try again in a game."""
    deck, due = await _deal(host, history := await history_of(host, variant))
    usual = await usual_board(host, variant)
    solved = await host.compute(lambda: open_tables(usual.ruleset).reach_the_end)
    for stored, _, findings in await own_games(host, [history.drills[key] for key in due[:1]]):
        for drill in [one for one in (findings.drills if findings else ()) if one.id == due[0]]:
            try:
                board = Board(variant, drill.position, stored.game.rules)
            except MerelsError:  # An earlier release restored findings without checking them.
                await host.store.delete(Findings.KIND, [stored.id])
                return await next_drill(host, variant)
            await refuse_running_position(host, board)
            shown: DrillView = {
                "id": f"{stored.id}.{drill.id}",
                "game": stored.id,
                "rules": dict(stored.game.rules),
                "position": drill.position,
                "played": drill.played,
                "goal": drill.goal,
                "keeps": drill.keeps.split(),
            }
            return {**deck, "solved": solved, "drill": shown}
    return {**deck, "solved": solved, "drill": None}


async def answer_drill(host: Host, variant: str, drill_id: str, request: Answer) -> DueView:
    """Schedule a position anew. Once it is no longer due, another answer changes nothing."""
    (game_id, _, key), now = drill_id.partition("."), wall_time()
    findings = await shelf.get(host, Findings, game_id) if KEY.fullmatch(game_id) else None
    if not findings or all(drill.id != key for drill in findings.drills):
        raise refuse("not-found")

    def answer(old: Schedule | None) -> Schedule:
        if old and old.due - _EARLY > now:
            return old
        card, first, last = Card(card_id=0, due=_moment(now)), now, now
        if old:
            times = _moment(old.due), _moment(old.last)
            card = Card(0, State.Review, None, old.stability, old.difficulty, *times)
            # FSRS counts whole days, so an early answer is entered as on time.
            first, last = old.first, max(now, old.due)
        rating = Rating.Good if request.right else Rating.Again
        card, _ = _SCHEDULER.review_card(card, rating, _moment(last))
        assert card.stability and card.difficulty
        return Schedule(last, _milliseconds(card.due), card.stability, card.difficulty, first)

    return {"due": (await shelf.update(host, Schedule, key, answer)).due - _EARLY}
