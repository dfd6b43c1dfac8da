"""A visitor's analyses: variations and comments on a game or a position."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from typing_extensions import TypedDict

from ..._records import from_json, to_json
from ..._rules import MerelsError
from ..data import shelf
from ..data.games import StoredGame, wall_time
from ..data.labels import stamp
from ..data.movetree import Sheet, merge
from ..data.notes import KEY, STUDY_TAG, Notes, Source, require_same_start, study_of
from ..data.records import to_analysis
from ..host import Host
from ..play.variants import OwnView, own_of
from ..requests import Request, require

MOST_BYTES = 8 * Notes.MOST
"""An edit holds the notes twice, and a letter may take three bytes."""


@dataclass
class NotesEdit(Request):
    """An analysis as a tab last had it from the store, and as it has it now."""

    base: dict[str, Any]
    record: dict[str, Any]


class NotesSummaryView(OwnView):
    """One analysis as a line of a list. `position` is where its main line ends.

    A study has a `name` and some `chapters`, of which this is the first.
    """

    key: str
    game: bool
    name: str
    chapters: int
    updated: int
    variant: str
    position: str
    plies: int


class NotesListView(TypedDict):
    """The visitor's analyses, newest first."""

    notes: list[NotesSummaryView]


class NotesView(TypedDict):
    """An analysis in the JSON form of game files, and whether its key is that of a `game`."""

    record: dict[str, Any] | None
    game: bool


async def list_notes(host: Host) -> NotesListView:
    """The visitor's analyses."""
    games, found = await host.store.labels(), await shelf.every(host, Notes)
    groups = defaultdict(list)
    for key in found:
        groups[study_of(key) or key].append(key)

    def show(keys: list[str]) -> NotesSummaryView:
        notes = found[key := min(keys)]
        return {
            "key": key,
            "game": notes.played is not None or key in games,
            "name": notes.record["tags"].get(STUDY_TAG, "") if study_of(key) else "",
            "chapters": len(keys) if study_of(key) else 0,
            "updated": found[keys[0]].updated,
            "variant": notes.record["variant"],
            **own_of(notes.record["variant"], notes.record["rules"]),
            "position": notes.position,
            "plies": len(notes.record["moves"]),
        }

    return {"notes": [show(keys) for keys in groups.values()]}


async def get_notes(host: Host, key: str) -> NotesView:
    """One analysis. A game always has one, which begins as its moves or as its file."""
    (game, source), notes = await _game_of(host, key), await shelf.get(host, Notes, key)
    return {"record": await host.chore(lambda: _shown(game, source, notes)), "game": bool(game)}


async def edit_notes(host: Host, key: str, request: NotesEdit) -> NotesView:
    """Make a tab's changes in the stored analysis, which other tabs may have changed too."""
    game, source = await _game_of(host, key)
    head = {name: getattr(game.game, name) for name in ("variant", "rules", "start") if game}

    def checked(sheet: Sheet) -> Sheet:
        return to_json(from_json(head | sheet))

    base, mine = await host.chore(lambda: (checked(request.base), checked(request.record)))

    def edit(notes: Notes | None) -> Notes:
        theirs = _shown(game, source, notes) or mine
        require_same_start(mine, theirs)
        return Notes.of(merge(mine, theirs, base), stamp(game) if game else None, wall_time())

    notes = await shelf.update(host, Notes, key, edit, weigh=True)
    return {"record": await host.chore(lambda: _shown(game, source, notes)), "game": bool(game)}


async def delete_notes(host: Host, key: str) -> None:
    """Delete an analysis."""
    require(KEY.fullmatch(key), "key")
    await host.store.delete(Notes.KIND, [key])


async def _game_of(host: Host, key: str) -> tuple[StoredGame | None, Source | None]:
    require(KEY.fullmatch(key), "key")
    try:
        return await host.store.change_game(key), await shelf.get(host, Source, key)
    except MerelsError as error:
        if error.code != "no-such-game":
            raise
    return None, None


def _shown(game: StoredGame | None, source: Source | None, notes: Notes | None) -> Sheet | None:
    if game:
        return to_analysis(game, source, notes)
    return merge(notes.record) if notes else None
