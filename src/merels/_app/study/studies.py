"""Studies: named analyses, each of one or more chapters.

A chapter is an analysis like any other. Its key begins with its study's, and the names are among
its tags, so backups, transfers and game files need to know nothing of studies.
"""

import hashlib
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from typing_extensions import TypedDict

from ..._records import RecordError, dumps, from_json, to_json
from ..._rules import MerelsError, clip
from ..data import shelf
from ..data.games import wall_time
from ..data.movetree import Sheet
from ..data.notes import CHAPTER_TAG, STUDY_TAG, Notes, study_of
from ..files.downloads import Download
from ..files.export_games import ANALYSIS_TAG
from ..files.import_games import ReadingView, read_games, show_problem
from ..host import Host
from ..refusals import refuse
from ..requests import Request, require

MOST_CHAPTERS, LONGEST_NAME = 200, 100


@dataclass
class Names(Request):
    """What a study and one of its chapters are called."""

    name: str
    title: str

    def __post_init__(self) -> None:
        require(0 < len(self.name.strip()) <= LONGEST_NAME, "name")
        require(len(self.title) <= LONGEST_NAME, "title")


@dataclass
class NewChapter(Names):
    """A chapter of a new study, or of the one that has the chapter `beside`."""

    record: dict[str, Any]
    beside: str | None = None


class ChapterView(TypedDict):
    """A chapter, whose analysis is under `key`."""

    key: str
    title: str


class ChaptersView(TypedDict):
    """A study, with its chapters in their order."""

    name: str
    chapters: list[ChapterView]


class OpenedStudyView(ChaptersView, ReadingView):
    """The study that a file has become. It has no chapters if no game could be read."""


async def get_study(host: Host, key: str) -> ChaptersView:
    """The study that has this chapter."""
    return _show(await _chapters(host, key))


async def add_chapter(host: Host, request: NewChapter) -> ChapterView:
    """Begin a study, or add a chapter at the end of one."""
    others = await _chapters(host, request.beside) if request.beside else {}
    if len(others) >= MOST_CHAPTERS:
        raise refuse("too-many-chapters", most=MOST_CHAPTERS)
    study = study_of(request.beside or "") or f"study-{secrets.token_hex(6)}"
    key, notes = _key(study, wall_time()), await host.chore(lambda: Notes.of(request.record))
    named = await host.chore(partial(_named, request.name, request.title, notes))
    await shelf.update(host, Notes, key, lambda _: named, weigh=True)
    return _show({key: named})["chapters"][0]


async def rename(host: Host, key: str, request: Names) -> None:
    """Name a chapter and its study anew."""
    for one, notes in (await _chapters(host, key)).items():
        title = request.title if one == key else _tag(notes, CHAPTER_TAG)
        await shelf.update(host, Notes, one, partial(_named, request.name, title))


async def delete_study(host: Host, key: str) -> None:
    """Delete the study that has this chapter."""
    await host.store.delete(Notes.KIND, list(await _chapters(host, key)))


async def export_study(host: Host, key: str) -> Download:
    """The study that has this chapter, as a PGN file with a game for each."""
    chapters = await _chapters(host, key)

    async def pieces() -> AsyncIterator[str]:
        for notes in chapters.values():
            yield dumps(await host.chore(partial(from_json, notes.record))) + "\n"

    return Download("merels-study.pgn", "text/plain", pieces())


async def open_study(
    host: Host, file: bytes, name: str, variant: str | None = None, encoding: str | None = None
) -> OpenedStudyView:
    """Make a file's games the chapters of one study, which is called `name` unless they name it.

    The same file leads to the same study again, with all that has been added to it.
    """
    sheets, reading = await read_games(host, file, variant, encoding, to_json, MOST_CHAPTERS)
    study = f"study-{hashlib.sha256(repr(sheets).encode()).hexdigest()[:12]}"
    name, titles = _names_in(sheets, name)
    for step in shelf.in_steps(range(len(sheets))):
        entries = []
        for index in step:
            sheets[index]["tags"].pop(ANALYSIS_TAG, None)
            notes = await host.chore(partial(Notes.of, sheets[index]))
            key = _key(study, index)
            entries.append(shelf.Entry(key, _named(name, titles[index], notes), wall_time()))
        known = await shelf.some(host, Notes, [entry.key for entry in entries])
        for fate in await shelf.add_each(host, Notes, [e for e in entries if e.key not in known]):
            if isinstance(fate, MerelsError):
                reading["problems"].append(show_problem(RecordError.of(fate)))
    return {**_show(await shelf.every(host, Notes, study)), **reading}


def _names_in(sheets: list[Sheet], otherwise: str) -> tuple[str, list[str]]:
    """An event that all games share names the study, and one that differs names its chapter."""
    tags = [sheet["tags"] for sheet in sheets]
    events = {one.get("Event", "") for one in tags}
    shared = events.pop() if len(events) == 1 else ""

    def title(own: dict[str, str]) -> str:
        players = " – ".join(own[side] for side in ("White", "Black") if own.get(side))
        return own.get(CHAPTER_TAG) or ("" if shared else own.get("Event")) or players

    named = next((one[STUDY_TAG] for one in tags if one.get(STUDY_TAG)), shared)
    return named or otherwise, [title(one) for one in tags]


def _key(study: str, place: int) -> str:
    """A new chapter's place is the time, so two devices never give two chapters one key."""
    return f"{study}-{place:013}"


def _named(name: str, title: str, notes: Notes | None) -> Notes:
    if notes is None:
        raise refuse("not-found")
    names = {STUDY_TAG: name, CHAPTER_TAG: title}
    names = {tag: clip(" ".join(text.split()), LONGEST_NAME) for tag, text in names.items()}
    tags = {tag: text for tag, text in (notes.record["tags"] | names).items() if text}
    return Notes(notes.record | {"tags": tags}, notes.position)


async def _chapters(host: Host, key: str) -> dict[str, Notes]:
    chapters = await shelf.every(host, Notes, study) if (study := study_of(key)) else {}
    if not chapters:
        raise refuse("not-found")
    return dict(sorted(chapters.items()))


def _tag(notes: Notes, name: str) -> str:
    return str(notes.record["tags"].get(name, ""))


def _show(chapters: dict[str, Notes]) -> ChaptersView:
    keys = sorted(chapters)
    return {
        "name": _tag(chapters[keys[0]], STUDY_TAG) if keys else "",
        "chapters": [{"key": key, "title": _tag(chapters[key], CHAPTER_TAG)} for key in keys],
    }
