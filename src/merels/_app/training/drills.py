"""The positions that the visitor got wrong, asked again over days as FSRS spaces them."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, NamedTuple

from fsrs import Card, Rating, Scheduler, State
from typing_extensions import TypedDict

from ..._rules import Board
from ..._tables import open_tables
from ..data.games import StoredGame, wall_time
from ..host import Document, Host
from ..play.fairplay import refuse_running_position
from ..refusals import refuse
from ..requests import Request
from .documents import MALFORMED, SCHEDULE, read_body, write_body
from .findings import Drill, OwnGame, own_games

_NEW_A_DAY = 10
_EARLY = timedelta(hours=8)
"""What is due tomorrow evening may be done tomorrow morning."""
_DAY = timedelta(days=1) - _EARLY
_EPOCH, _NEVER = datetime(1970, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)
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


class Schedule(NamedTuple):
    """A position's card, and when it was first asked."""

    card: Card
    first: datetime


class _Source(NamedTuple):
    drill: Drill
    stored: StoredGame


def _moment(milliseconds: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=milliseconds)


def _milliseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(milliseconds=1)


def _id_in(document: Document) -> str:
    """A transfer keeps both of two namesakes, by adding a dash and more to one's key."""
    return document.key.partition("-")[0]


def _schedules(documents: list[Document]) -> dict[str, Schedule]:
    """By position, from documents that are newest first. Of namesakes the newest stands."""
    found = {}
    for document in reversed(documents):
        with suppress(*MALFORMED):
            found[_id_in(document)] = _read_schedule(read_body(document) or {})
    return found


def _read_schedule(body: Mapping[str, Any]) -> Schedule:
    first, last, due = (_moment(body[name]) for name in ("first", "last", "due"))
    stability, difficulty = float(body["stability"]), float(body["difficulty"])
    if not (first <= last < due < _NEVER and 0 < stability < math.inf and 1 <= difficulty <= 10):
        raise ValueError("no such card comes from FSRS")
    return Schedule(Card(0, State.Review, None, stability, difficulty, due, last), first)


def _sources(games: list[OwnGame]) -> dict[str, _Source]:
    """Each position once, with its mirror images, from the last game that it came up in."""
    found: dict[str, _Source] = {}
    for stored, _, findings in games:
        for drill in findings.drills if findings else ():
            found.setdefault(drill.id, _Source(drill, stored))
    return found


def _deal(games: list[OwnGame], documents: list[Document]) -> tuple[DeckView, list[_Source]]:
    """What is due: the longest overdue first, and then a day's share of new positions."""
    sources, now = _sources(games), _moment(wall_time())
    begun = {key: one for key, one in _schedules(documents).items() if key in sources}
    times = sorted((one.card.due - _EARLY, key) for key, one in begun.items())
    today = [one.first for one in begun.values() if now - one.first < _DAY]
    new, room = [key for key in sources if key not in begun], max(0, _NEW_A_DAY - len(today))
    due = [key for time, key in times if time <= now] + new[:room]
    later = [time for time, _ in times if time > now]
    if len(new) > room:
        later.append(min(today, default=now) + _DAY)
    next_due = _milliseconds(min(later)) if later else None
    return {"total": len(sources), "due": len(due), "next_due": next_due}, [sources[k] for k in due]


async def show_deck(host: Host, games: list[OwnGame]) -> DeckView:
    """The state of the drills that come from these games."""
    documents = await host.store.documents(SCHEDULE)
    deck, _ = await host.compute(lambda: _deal(games, documents))
    return deck


async def next_drill(host: Host, variant: str) -> DrillsView:
    """The next position to try again in a game."""
    games, documents = await own_games(host, variant), await host.store.documents(SCHEDULE)
    deck, due = await host.compute(lambda: _deal(games, documents))
    solved = await host.compute(lambda: open_tables(Board(variant).ruleset).complete)
    if not due:
        return {**deck, "solved": solved, "drill": None}
    drill, stored = due[0]
    await refuse_running_position(host, Board(variant, drill.position, stored.game.rules))
    shown: DrillView = {
        "id": drill.id,
        "game": stored.id,
        "rules": dict(stored.game.rules),
        "position": drill.position,
        "played": drill.played,
        "goal": drill.goal,
        "keeps": drill.keeps.split(),
    }
    return {**deck, "solved": solved, "drill": shown}


async def answer_drill(host: Host, variant: str, drill_id: str, request: Answer) -> DueView:
    """Schedule a position anew. Once it is no longer due, another answer changes nothing."""
    if drill_id not in _sources(await own_games(host, variant)):
        raise refuse("not-found")
    while True:
        documents = [d for d in await host.store.documents(SCHEDULE) if _id_in(d) == drill_id]
        now = _moment(wall_time())
        card, first = _schedules(documents).get(drill_id) or (Card(card_id=0, due=now), now)
        if card.due - _EARLY <= now:
            rating = Rating.Good if request.right else Rating.Again
            # FSRS counts whole days, so an early answer is entered as on time.
            last = max(now, card.due)
            card, _ = _SCHEDULER.review_card(card, rating, last)
            own = next((one for one in documents if one.key == drill_id), None)
            times = {"first": first, "last": last, "due": card.due}
            fields = {"stability": card.stability, "difficulty": card.difficulty}
            fields |= {name: _milliseconds(moment) for name, moment in times.items()}
            if not await write_body(host, SCHEDULE, drill_id, fields, own):
                continue
        return {"due": _milliseconds(card.due - _EARLY)}


async def forget_schedules(host: Host, games: list[OwnGame]) -> None:
    """Delete the schedules of positions that come from none of the visitor's games any more."""
    sources = _sources(games)
    for document in await host.store.documents(SCHEDULE):
        if _id_in(document) not in sources:
            await host.store.delete_document(SCHEDULE, document.key)
