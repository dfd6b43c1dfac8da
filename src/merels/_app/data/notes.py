"""Notes on a game or a position, and the file that an imported game came from."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self

from ..._records import from_json, loads, to_json
from ..._rules import Board
from ..refusals import refuse
from ..requests import require
from .games import StoredGame
from .kind import MALFORMED, Kind
from .movetree import Sheet, merge, outline
from .store import Document

KEY = re.compile(r"[\w.:-]{1,64}", re.ASCII)
"""What a document of any kind may be kept under."""
STUDY_TAG, CHAPTER_TAG = "StudyName", "ChapterName"


def study_of(key: str) -> str | None:
    """What the keys of all chapters of a study begin with, if this is one of them."""
    found = re.fullmatch(r"(study-[0-9a-f]{12})-[0-9]{13}", key)
    return found[1] if found else None


@dataclass
class Notes(Kind):
    """An analysis in the JSON form of game files, and where its main line ends."""

    KIND, FULL, OF_GAME = "notes", "notes-full", True

    record: Sheet
    position: str
    played: int | None = None
    """The `stamp` of its game when it was written. A game that goes on takes the lead again."""
    updated: int = field(default=0, compare=False)

    @classmethod
    def of(cls, sheet: object, played: int | None = None, updated: int = 0) -> Self:
        """Notes with every move checked."""
        record = from_json(sheet)
        merged = merge(whole := to_json(record))
        if merged["moves"] != whole["moves"]:
            record = from_json(merged)
        return cls(to_json(record), record.board().position(), played, updated)

    @classmethod
    def from_fields(cls, fields: dict[str, Any], document: Document) -> Self:
        fields = {"position": "", **fields, "updated": document.updated}
        notes = super().from_fields(fields, document)
        # Rule keys are added from time to time, and equal notes must stay equal.
        with suppress(*MALFORMED):
            sheet = notes.record
            sheet["rules"] = Board(sheet["variant"], rules=sheet["rules"]).rules
        return notes

    def checked(self, game: StoredGame | None) -> Self:
        notes = self.of(self.record, self.played, self.updated)
        require(not game or notes.fit(game), "record")
        return notes

    def fit(self, stored: StoredGame) -> bool:
        """Whether these moves can stand in a game. Either may be older than some rule key."""
        game, record = stored.game, self.record
        same_rules = all(game.rules.get(key, v) == v for key, v in record["rules"].items())
        return same_rules and (record["variant"], record["start"]) == (game.variant, game.start)

    def join(self, other: Self) -> Self:
        """The later of the two says which line is the main one."""
        require_same_start(self.record, other.record)

        def age(one: Self) -> tuple[object, ...]:
            choices = outline(one.record)
            return one.updated, len(choices), choices, one.record["result"], one.played or 0

        older, newer = sorted((self, other), key=age)
        return self.of(merge(newer.record, older.record), newer.played, newer.updated)


def require_same_start(one: Sheet, other: Sheet) -> None:
    """Refuse to mix the moves of two games."""
    require(all(one[name] == other[name] for name in ("variant", "start")), "record")


@dataclass
class Source(Kind):
    """An imported game as PGN. Its remarks are the game's notes until the visitor edits those."""

    KIND, MOST, FULL, OF_GAME = "import", Kind.ROOM, "imports-full", True

    pgn: str
    source: str | None = None
    """Names the file if that was not Unicode, whichever way it was decoded."""

    def checked(self, game: StoredGame | None) -> Self:
        if game is None:
            raise refuse("no-such-game")
        require_same_start(to_json(loads(self.pgn)[0]), vars(game.game))
        return self
