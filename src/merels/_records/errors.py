"""The limits of a game file, and why a file or one of its games is refused."""

from .._rules import MerelsError

MAX_BYTES = 32_000_000
MAX_GAMES = 100_000
MAX_PLIES = 2000
"""From the start of a game to the end of any of its lines."""
MAX_ITEMS = 50_000
"""Moves, numbers, comments and tags of one game together."""
MAX_NESTING = 50

CAUSES = {
    "file-too-large": "the file is larger than {most} bytes",
    "file-too-many-games": "the file has more than {most} games",
    "not-text": "this is not a text file",
    "bad-encoding": "the file cannot be read as {encoding}",
    "no-games": "no game was found",
    "bad-json": "the JSON is not a game file: see {field}",
    "newer-file": "the file was written by a newer Merels",
    "bad-tag": 'cannot read the tag {text}: write it as [White "Ann"]',
    "open-comment": "a comment is not closed",
    "open-variation": "a variation is not closed",
    "stray-text": "{text} follows no move that it could belong to",
    "wrong-number": "{text} does not fit the move numbers: a move is missing, or one too many",
    "unclear-remark": "cannot tell moves from remarks in {text}: put a remark in {{braces}}",
    "unknown-format": "unknown format: this JSON was not written for Merels",
    "foreign-rule": "Merels does not play Sanmill's {text}",
    "ludii-trial": "this is a Ludii trial, which Merels cannot read",
    "too-deep": "variations are nested more than {most} deep",
    "game-too-long": "the game is longer than {most} plies",
    "game-too-large": "the game has more than {most} moves, comments and tags",
}


class RecordError(MerelsError):
    """A file or a game that cannot be read.

    `game` and `line` count from 1 in the file, and `move` is a move number such as "12." or
    "12...". Each is None where it does not apply.
    """

    game: int | None = None
    move: str | None = None
    line: int | None = None

    @classmethod
    def of(cls, cause: MerelsError) -> "RecordError":
        """The same refusal, ready to be given its place."""
        return cause if isinstance(cause, cls) else cls(cause.code, str(cause), **cause.details)

    def at(
        self, *, game: int | None = None, move: str | None = None, line: int | None = None
    ) -> "RecordError":
        """Fill in what is not yet known of the place."""
        self.game, self.move, self.line = self.game or game, self.move or move, self.line or line
        return self

    def __str__(self) -> str:
        side = "Black" if self.move and self.move.endswith("...") else "White"
        places = (
            self.game and f"game {self.game}",
            self.move and f"move {self.move.rstrip('.')} ({side})",
            self.line and f"line {self.line}",
        )
        place = ", ".join(part for part in places if part)
        return f"{place}: {self.args[0]}" if place else str(self.args[0])

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.code, self.args[0]), self.__dict__


def refuse(code: str, **details: str | int) -> RecordError:
    """The error for one of the `CAUSES`."""
    return RecordError(code, CAUSES[code].format(**details), **details)
