"""Making one document of the visitor's own and its copy in a backup."""

import json
from collections.abc import Callable

from ..._records import Turn, from_json, to_json
from ..requests import require
from ..study import notes


def _join_notes(own: str | None, other: str) -> str:
    record = from_json(json.loads(other)["record"])
    if own is not None:
        record, added = from_json(json.loads(own)["record"]), record
        require((record.variant, record.start) == (added.variant, added.start), "record")
        record.comment = _join_texts(record.comment, added.comment)
        _graft(record.turns, 0, added.turns)
        record = from_json(to_json(record))
    return json.dumps({"record": to_json(record), "position": record.board().position()})


def _join_texts(own: str, other: str) -> str:
    return own if other in own else other if own in other else f"{own} {other}"


def _graft(line: list[Turn], at: int, other: list[Turn]) -> None:
    """Add to a line the moves, variations and comments of another that begins at its turn `at`."""
    for turn in other:
        if at == len(line):
            line.append(Turn(turn.move))
        fork = line[at]
        if turn.move != fork.move and all(v[0].move != turn.move for v in fork.variations):
            fork.variations.append([Turn(turn.move)])
        for variation in turn.variations:
            _graft(line, at, variation)
        if turn.move != fork.move:
            line, at = next(v for v in fork.variations if v[0].move == turn.move), 0
        own, at = line[at], at + 1
        own.comment = _join_texts(own.comment, turn.comment)
        own.before = _join_texts(own.before, turn.before)
        own.nags = own.nags or turn.nags
        own.clock = turn.clock if own.clock is None else own.clock


JOINS: dict[str, Callable[[str | None, str], str]] = {notes.KIND: _join_notes}
"""By kind, what checks the body in a backup and joins it to the visitor's, if they have one.

It raises `ValueError` for a bad body. Of a kind that is not here, the newer document stands.
"""
