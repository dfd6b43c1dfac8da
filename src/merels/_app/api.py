"""Every operation that all hosts answer, by the address that a client asks for.

An operation's parameters say where each comes from. `host` is the `Host`, `request` is the JSON
body and `file` the raw body. Any other is the part of the path with its name, or else a query
parameter. It gives a view, None, a `Download`, or an asynchronous iterator of messages.
"""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from .._records.errors import MAX_BYTES
from .files import export_games, import_games, links, restore_backup, save_backup
from .play import bylink, games, ownvariants, variants
from .study import analysis, explorer, notes, studies
from .training import drills, endings, lines, progress, puzzles, reviews


class Operation(NamedTuple):
    """One thing that a player can do. Addresses under /api/v1 are public and stay."""

    method: str
    path: str
    function: Callable[..., Awaitable[Any]]
    enrols: bool = False
    """Whether a stranger becomes a visitor by asking, as one who stores or spends something."""
    status: int = 200
    most_bytes: int | None = None
    """The size of the body, where it may be larger than usual. The owner's is not measured."""


_GAME, _PAGE_GAME = "/api/v1/games/{game_id}", "/api/page/games/{game_id}"
_FILES, _NOTES, _STUDIES = "/api/page/records", "/api/page/notes", "/api/page/studies"
_LINES, _ENDINGS = "/api/page/lines/{variant}", "/api/page/endings/{variant}"
_OWN = "/api/page/variants"
_FILE: dict[str, Any] = {"enrols": True, "most_bytes": MAX_BYTES}
_BACKUP: dict[str, Any] = {"enrols": True, "most_bytes": restore_backup.MOST_BYTES}

OPERATIONS = [
    Operation("GET", "/api/v1/variants", variants.list_variants),
    Operation("GET", _OWN, ownvariants.list_own),
    Operation("POST", _OWN, ownvariants.make_own, enrols=True, status=201),
    Operation("POST", f"{_OWN}/draft", ownvariants.draft_own),
    Operation("POST", f"{_OWN}/file", ownvariants.add_own, enrols=True, status=201),
    Operation("DELETE", f"{_OWN}/{{variant}}", ownvariants.delete_own, status=204),
    Operation("POST", "/api/v1/games", games.create_game, enrols=True, status=201),
    Operation("GET", "/api/v1/games", games.list_games),
    Operation("GET", _GAME, games.get_game),
    Operation("DELETE", _GAME, games.delete_game, status=204),
    Operation("POST", f"{_GAME}/join", games.join_game, enrols=True),
    Operation("POST", f"{_GAME}/actions", games.do_action),
    Operation("POST", f"{_GAME}/hint", games.hint),
    Operation("GET", f"{_GAME}/export", export_games.export_game),
    Operation("POST", "/api/v1/analysis", analysis.analyse, enrols=True),
    Operation("POST", "/api/v1/review", analysis.review, enrols=True),
    Operation("GET", "/api/v1/me/export", save_backup.save_backup, enrols=True),
    Operation("POST", "/api/v1/me/restore", restore_backup.restore_backup, **_BACKUP),
    Operation("POST", "/api/page/restore", restore_backup.restore_in_steps, **_BACKUP),
    Operation("GET", f"{_PAGE_GAME}/study", games.get_game_to_study),
    Operation("GET", f"{_PAGE_GAME}/record", export_games.show_record),
    Operation("POST", "/api/page/links", bylink.open_link, enrols=True),
    Operation("PUT", f"{_PAGE_GAME}/friend", bylink.name_friend),
    Operation("GET", "/api/page/qr", bylink.show_qr),
    Operation("POST", "/api/page/describe", analysis.describe),
    Operation("POST", "/api/page/picture", analysis.picture, enrols=True),
    Operation("POST", "/api/page/coach", analysis.coach, enrols=True),
    Operation("POST", f"{_FILES}/import", import_games.import_file, **_FILE),
    Operation("POST", f"{_FILES}/write", export_games.write_file, **_FILE),
    Operation("POST", f"{_FILES}/replay", links.show_replay, most_bytes=links.MOST_BYTES),
    Operation("GET", f"{_FILES}/export", export_games.export_all),
    Operation("GET", _NOTES, notes.list_notes),
    Operation("GET", f"{_NOTES}/{{key}}", notes.get_notes),
    Operation(
        "PUT", f"{_NOTES}/{{key}}", notes.edit_notes, enrols=True, most_bytes=notes.MOST_BYTES
    ),
    Operation("DELETE", f"{_NOTES}/{{key}}", notes.delete_notes, status=204),
    Operation("POST", _STUDIES, studies.add_chapter, enrols=True, most_bytes=notes.MOST_BYTES),
    Operation("POST", f"{_STUDIES}/open", studies.open_study, **_FILE),
    Operation("GET", f"{_STUDIES}/{{key}}", studies.get_study),
    Operation("PUT", f"{_STUDIES}/{{key}}", studies.rename, status=204),
    Operation("DELETE", f"{_STUDIES}/{{key}}", studies.delete_study, status=204),
    Operation("GET", f"{_STUDIES}/{{key}}/export", studies.export_study),
    Operation("POST", "/api/page/openings/{variant}", explorer.explore, enrols=True),
    Operation("GET", _LINES, lines.list_lines),
    Operation("POST", _LINES, lines.save_line, enrols=True),
    Operation("GET", f"{_LINES}/{{item}}", lines.get_rehearsal),
    Operation("DELETE", f"{_LINES}/{{item}}", lines.delete_line, status=204),
    Operation("POST", f"{_LINES}/{{item}}/tries", lines.count_rehearsal, enrols=True),
    Operation("GET", _ENDINGS, endings.list_endings),
    Operation("POST", f"{_ENDINGS}/{{item}}", endings.play_ending, enrols=True),
    Operation("POST", f"{_ENDINGS}/{{item}}/tries", endings.count_ending, enrols=True),
    Operation("GET", "/api/page/puzzles/{variant}", puzzles.list_puzzles),
    Operation("GET", "/api/page/puzzles/{variant}/{puzzle_id}", puzzles.get_puzzle),
    Operation("GET", "/api/page/course/{variant}", puzzles.get_course),
    Operation("POST", "/api/page/progress", puzzles.record_progress, enrols=True),
    Operation("POST", f"{_PAGE_GAME}/help", games.note_help, status=204),
    Operation("PUT", f"{_PAGE_GAME}/side", games.mark_side),
    Operation("POST", f"{_PAGE_GAME}/review", reviews.review_game, enrols=True),
    Operation("POST", "/api/page/reviews/next", reviews.review_next),
    Operation("GET", "/api/page/progress/{variant}", progress.get_progress),
    Operation("GET", "/api/page/mistakes/{variant}", drills.next_drill),
    Operation("POST", "/api/page/mistakes/{variant}/{drill_id}", drills.answer_drill),
]
