"""Reading game files, and adding their games to the visitor's."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from typing import NamedTuple, TypeVar

from typing_extensions import TypedDict

from ..._records import GameRecord, RecordError, decode, dumps, load_each, to_json
from ..._records.errors import MAX_BYTES
from ..._rules import OPPONENT, Colour, MerelsError
from ..._study.summary import side_named
from ..._waiting import Steps
from ..data import shelf
from ..data.copies import id_from_file, leads_to
from ..data.games import Sequel, StoredGame, wall_time
from ..data.labels import stamp
from ..data.notes import KEY, Notes, Source
from ..data.records import is_untouched, read_day, tags_of_time, to_stored
from ..data.shelf import Entry
from ..data.store import Document
from ..host import Host
from ..play.games import forget_game
from ..play.gameviews import SummaryView, show_summary
from ..play.seating import most_games, room_for_games
from ..refusals import ErrorView, refuse, show_error
from .export_games import ANALYSIS_TAG, pgn_of

MOST_GAMES = 20_000
"""How many games a file may hold, and a restore may bring a visitor to who is not the owner."""
_A_WRITE = 500
_SHOWN = 5
_FIRST_NOON = 12 * 3600 * 1000
T = TypeVar("T")


class ProblemView(ErrorView):
    """Why a game of a file was left out, and where."""

    game: int | None
    move: str | None
    line: int | None


class ReadingView(TypedDict):
    """How a file was read. `encoding` is the one that was assumed if it is not Unicode."""

    problems: list[ProblemView]
    encoding: str | None


class ImportView(ReadingView):
    """The ids of the games that were added, and the `first` few of them as lines of a list.

    `known` counts those that were already there, and `mine` those of either kind that are the
    named player's. `analyses` counts the sets of notes that were added or extended.
    """

    games: list[str]
    first: list[SummaryView]
    known: int
    mine: int
    analyses: int


class _Found(NamedTuple):
    """A game of the file. It has `notes` if it was played in Merels and commented."""

    stored: StoredGame
    pgn: str
    tags: dict[str, str]
    notes: Notes | None


async def import_file(
    host: Host,
    file: bytes,
    variant: str | None = None,
    encoding: str | None = None,
    player: str = "",
) -> ImportView:
    """Add the games of a file that the visitor does not have yet. `player`'s are their own."""
    keep = partial(_keep, host.visitor.id, player)
    kept, reading = await read_games(host, file, variant, encoding, keep, MOST_GAMES)
    found = [one for one in kept if isinstance(one, _Found)]
    texts = Counter[str]()
    for one in found:
        one.stored.id = id_from_file(one.pgn, texts[one.pgn])
        texts[one.pgn] += 1
    source = hashlib.sha256(file).hexdigest() if encoding or reading["encoding"] else None
    earlier = await shelf.every(host, Source)
    same = await _recognise(host, found, earlier)
    wanted = [one for one in found if one.stored.id not in same]
    new = await _add(host, wanted, source, reading["problems"])
    for key, old in earlier.items():
        # An earlier decoding of this very file got that game wrong.
        if source and old.source == source and old.pgn not in texts and len(new) == len(wanted):
            await _drop_misread(host, key)
    notes = [one for one in kept if not isinstance(one, _Found)]
    alone = len(notes)
    for one in found:
        if own := same.get(one.stored.id):
            if one.stored.mine:
                await host.store.change_game(own, partial(_mark, one.stored.mine))
            if one.notes and own not in earlier:
                notes.append(Entry(own, one.notes, 0))
    fates = [f for step in shelf.in_steps(notes) for f in await shelf.add_each(host, Notes, step)]
    for fate in fates:
        if isinstance(fate, MerelsError):
            reading["problems"].append(show_problem(RecordError.of(fate)))
    return {
        "games": [one.stored.id for one in new],
        "first": [show_summary(one.stored, host.visitor.id, host.moment()) for one in new[:_SHOWN]],
        "known": len(same) + fates[:alone].count(False),
        "mine": sum(one.stored.mine is not None for one in found),
        "analyses": fates.count(True),
        **reading,
    }


async def read_games(
    host: Host,
    file: bytes,
    variant: str | None,
    encoding: str | None,
    keep: Callable[[GameRecord], T],
    most: int,
) -> tuple[list[T], ReadingView]:
    """What `keep` makes of each good game."""
    if len(file) > MAX_BYTES:
        raise refuse("too-large", most=MAX_BYTES)
    kept: list[T] = []
    with host.long_task():
        text, assumed = await host.chore(lambda: decode(file, encoding))
        reading: ReadingView = {"problems": [], "encoding": assumed}

        def read() -> Iterator[bool]:
            kept.clear()
            reading["problems"].clear()
            for game in load_each(text, variant=variant, most=most):
                if isinstance(game, RecordError):
                    reading["problems"].append(show_problem(game))
                else:
                    kept.append(keep(game))
                yield True

        steps = Steps(read)
        while await host.chore(lambda: next(steps, False)):
            pass
    return kept, reading


def show_problem(error: RecordError) -> ProblemView:
    """A game's fault as it is sent."""
    return {**show_error(error), "game": error.game, "move": error.move, "line": error.line}


def _keep(visitor: str, player: str, record: GameRecord) -> _Found | Entry[Notes]:
    tags = record.tags
    if KEY.fullmatch(key := tags.pop(ANALYSIS_TAG, "")):
        return Entry(key, Notes.of(to_json(record)), wall_time())
    names = {colour: tags.get(colour.title(), "") for colour in OPPONENT}
    stored = to_stored(record.board(), names, record.ending(), visitor)
    stored.date, stored.mine = read_day(tags.get("Date", "")), side_named(tags, player)
    noted = record.comment or any(t.comment or t.nags or t.variations for t in record.turns)
    here = noted and tags.get("Site") == "Merels"
    notes = Notes.of(to_json(record), stamp(stored)) if here else None
    return _Found(stored, dumps(record), tags, notes)


async def _recognise(host: Host, found: list[_Found], earlier: dict[str, Source]) -> dict[str, str]:
    """By a found game's id, the visitor's game that it is: by its text, or by when it began."""
    texts: defaultdict[str, list[StoredGame]] = defaultdict(list)
    times: defaultdict[object, list[StoredGame]] = defaultdict(list)
    lines = {one.stored.game.moves for one in found}
    for ids in shelf.in_steps(list(await host.store.labels()), 100):
        games = await host.store.load_games(ids)
        alike = [own.id for own in games if own.id in earlier and own.game.moves in lines]
        notes = await shelf.some(host, Notes, alike)
        for own in games:
            if own.id not in earlier:
                times[_began(tags_of_time(own))].append(own)
                continue
            texts[earlier[own.id].pgn].append(own)
            if own.id in alike and (own.id in notes or not is_untouched(own)):
                write = partial(pgn_of, own, earlier[own.id], notes.get(own.id))
                texts[await host.chore(write)].append(own)
    same: dict[str, str] = {}
    # Each of the visitor's games stands for one, since a file may hold a short game twice.
    for one in sorted(found, key=lambda one: -len(one.stored.game.moves)):
        played = [own for own in times[_began(one.tags)] if leads_to(one.stored, own)]
        played.sort(key=lambda own: not leads_to(own, one.stored))
        twins = texts[one.pgn]
        while twins and twins[-1].id in same:
            twins.pop()
        if free := [own.id for own in twins[-1:] + played if own.id not in same]:
            same[free[0]] = one.stored.id
    return {new: own for own, new in same.items()}


def _began(tags: dict[str, str]) -> object:
    return tuple(tags.get(name) for name in ("Site", "Date", "UTCTime"))


async def _add(
    host: Host, new: list[_Found], source: str | None, problems: list[ProblemView]
) -> list[_Found]:
    """Store games if there is room for all, and give those that the store took.

    The list shows them in the file's order.
    """
    now = wall_time()
    for index, (stored, *_) in enumerate(new):
        noon = stored.date and datetime.fromisoformat(f"{stored.date}T12:00Z").timestamp()
        listed = min(now, max(_FIRST_NOON, int(noon) * 1000)) if noon else now
        stored.created = stored.updated = listed - index
    files = [Document(Source.KIND, n.stored.id, 1, now, Source(n.pgn, source).dump()) for n in new]
    room = await room_for_games(host, online=False)
    if room is not None and sum(not one.stored.game.result for one in new) > max(room, 0):
        raise refuse("too-many-unfinished", most=most_games(host, online=False))
    await shelf.require_room(host, Source, sum(len(file.body) for file in files))
    for first in range(0, len(new), _A_WRITE):
        games = [one.stored for one in new[first : first + _A_WRITE]]
        try:
            await host.store.write(files[first : first + _A_WRITE], games, lasting=True)
        except MerelsError as error:
            problems += [show_problem(RecordError.of(error))] * (len(new) - first)
            return new[:first]
    return new


def _mark(side: Colour, stored: StoredGame, _: int) -> None:
    if all(seat.visitor for seat in stored.game.seats.values()) and not stored.game.online:
        stored.mine = side


async def _drop_misread(host: Host, game_id: str) -> None:
    """Unless the visitor has since played on in it, or written notes."""

    def drop(stored: StoredGame, _: int) -> Sequel:
        return "delete" if is_untouched(stored) else None

    noted = await shelf.get(host, Notes, game_id)
    if not noted and is_untouched(await host.store.change_game(game_id, drop)):
        await forget_game(host, game_id)
