"""Game files: a game with its notes, read from what players have and written for others."""

from .appending import appender
from .encoding import ENCODINGS, decode
from .errors import RecordError
from .files import dump_each, dumps, load_each, loads, read, write
from .jsonform import from_json, to_json
from .model import GameRecord, Turn

__all__ = [
    "ENCODINGS",
    "GameRecord",
    "RecordError",
    "Turn",
    "appender",
    "decode",
    "dump_each",
    "dumps",
    "from_json",
    "load_each",
    "loads",
    "read",
    "to_json",
    "write",
]
