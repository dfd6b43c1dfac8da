"""Game files: a game with its notes, read from what players have and written for others."""

from .appending import appender
from .encoding import ENCODINGS, decode
from .errors import RecordError
from .files import dump_each, dumps, load_each, loads, read, write
from .jsonform import from_json, to_json
from .model import GameRecord, Turn
