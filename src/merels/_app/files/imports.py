"""Reading game files, and adding their games to the visitor's."""

import hashlib
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from typing_extensions import TypedDict

from ..._records import GameRecord, RecordError, decode, dumps, load_each, to_json
from ..._rules import Colour
from ..._study.summary import side_named
from ..data.games import Sequel, StoredGame, wall_time
from ..host import Host, Imported
from ..play.gameviews import SummaryView, show_summary
from ..play.seating import most_games, room_for_games
from ..refusals import ErrorView, refuse, show_error
from .downloads import in_steps
from .gamefiles import backdate, is_untouched, to_stored

MOST_BYTES = 5_000_000
MOST_GAMES = 2000
MOST_STORED = 20_000_000
"""The letters of imported PGN that a visitor other than the host may keep."""
_SHOWN = 5
T = TypeVar("T")
_Found = tuple[StoredGame, Imported]


class ProblemView(ErrorView):
    """Why a game of a file was left out, and where."""

    game: int | None
    move: str | None
    line: int | None


class ReadingView(TypedDict):
    """How a file was read. `encoding` is the one that was assumed if it is not Unicode."""

    problems: list[ProblemView]
    encoding: str | None


class FileView(ReadingView):
    """The games of a file, in its JSON form."""

    games: list[dict[str, Any]]


class ImportView(ReadingView):
    """The ids of the games that were added, and the `first` few of them as lines of a list.

    `known` counts those that were already there, and `mine` those of either kind that are the
    named player's.
    """

    games: list[str]
    first: list[SummaryView]
    known: int
    mine: int


async def read_file(
    host: Host, file: bytes, variant: str | None = None, encoding: str | None = None
) -> FileView:
    """The games of a file. Nothing is stored."""
    games, reading = await _read(host, file, variant, encoding, to_json)
    return {"games": games, **reading}


async def import_file(
    host: Host,
    file: bytes,
    variant: str | None = None,
    encoding: str | None = None,
    player: str = "",
) -> ImportView:
    """Add the games of a file that the visitor does not have yet. `player`'s are their own."""

    def keep(record: GameRecord) -> _Found:
        stored = to_stored(record, host.visitor.id)
        stored.mine = side_named(record.tags, player)
        return stored, Imported(stored.id, dumps(record))

    found, reading = await _read(host, file, variant, encoding, keep)
    if encoding or reading["encoding"]:
        source = hashlib.sha256(file).hexdigest()
        found = [(stored, imported._replace(source=source)) for stored, imported in found]
    earlier = await host.store.imports()
    new, misread = _compare(found, earlier)
    await _require_room(host, new, earlier)
    now = wall_time()
    # The list shows the newest first, and should show a file's games in the file's order.
    for index, (stored, _) in enumerate(new):
        stored.created = stored.updated = backdate(stored, now) - index
    for step in in_steps(new):
        await host.store.add_imports(step)
    for game_id in misread:
        await host.store.change_game(game_id, _delete_untouched)
    sides = {imported.pgn: stored.mine for stored, imported in found}
    for old in earlier:
        if side := sides.get(old.pgn):
            await host.store.change_game(old.game_id, partial(_mark, side))
    return {
        "games": [stored.id for stored, _ in new],
        "first": [show_summary(one, host.visitor.id, host.moment()) for one, _ in new[:_SHOWN]],
        "known": len(found) - len(new),
        "mine": sum(stored.mine is not None for stored, _ in found),
        **reading,
    }


def _mark(side: Colour, stored: StoredGame, _: int) -> None:
    stored.mine = side


async def _read(
    host: Host,
    file: bytes,
    variant: str | None,
    encoding: str | None,
    keep: Callable[[GameRecord], T],
) -> tuple[list[T], ReadingView]:
    """What `keep` makes of each good game."""
    kept: list[T] = []
    with host.long_task():
        text, assumed = await host.chore(lambda: decode(file, encoding))
        reading: ReadingView = {"problems": [], "encoding": assumed}
        games = load_each(text, variant=variant, most=MOST_GAMES)

        def step() -> bool:
            game = next(games, None)
            if isinstance(game, RecordError):
                reading["problems"].append(
                    {**show_error(game), "game": game.game, "move": game.move, "line": game.line}
                )
            elif game:
                kept.append(keep(game))
            return game is not None

        while await host.chore(step):
            pass
    return kept, reading


def _compare(found: list[_Found], earlier: list[Imported]) -> tuple[list[_Found], list[str]]:
    """The games that are new, and those that an earlier decoding of the same file got wrong."""
    unmatched, new = Counter(imported.pgn for imported in earlier), []
    for stored, imported in found:
        # Counted, since a file may well hold the same short game twice.
        unmatched[imported.pgn] -= 1
        if unmatched[imported.pgn] < 0:
            new.append((stored, imported))
    sources = {imported.source for _, imported in found} - {None}
    texts = {imported.pgn for _, imported in found}
    return new, [old.game_id for old in earlier if old.source in sources and old.pgn not in texts]


def _delete_untouched(stored: StoredGame, _: int) -> Sequel:
    return "delete" if is_untouched(stored) else None


async def _require_room(host: Host, new: list[_Found], earlier: list[Imported]) -> None:
    room = await room_for_games(host, online=False)
    if room is None or not new:
        return
    if sum(not stored.game.result for stored, _ in new) > max(room, 0):
        raise refuse("too-many-unfinished", most=most_games(host, online=False))
    if sum(len(one.pgn) for one in [*earlier, *(one for _, one in new)]) > MOST_STORED:
        raise refuse("imports-full", most=MOST_STORED // 1_000_000)
