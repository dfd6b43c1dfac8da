"""A game's rules as one block of words, so that one compiled program plays every variant.

Kernels get the block's address as `game` and read it at the offsets named here.

Besides as a set of points, pieces are seen as *slots*: each line owns `SLOT_WIDTH` adjacent bits,
one for each of its points. A few shifts of that word then look at all lines at once.

Laying out a block takes only the standard library, so a browser can do it too.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from .._rules import ENDING, CaptureRules, Geometry, Position, Ruleset, Shapes, singles

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Offsets:
    """Hands out consecutive stretches of a block of words."""

    def __init__(self, start: int = 0) -> None:
        self.size = start

    def take(self, words: int = 1) -> int:
        """The offset of a new stretch."""
        self.size += words
        return self.size - words


def zeros(count: int) -> memoryview:
    """So many words, all 0."""
    return memoryview(bytearray(8 * count)).cast("q")


def write(words: memoryview, offset: int, values: Sequence[int]) -> None:
    """Set consecutive words."""
    words[offset : offset + len(values)] = array("q", values)


SPREAD_WORDS = 3 * 256
"""The size of a table for `spread`: one part for each byte of a set."""

_block = Offsets()
EVERYTHING = _block.take()
FEWEST = _block.take()
DRAWING_PIECES = _block.take()  # 0 where no count of pieces draws.
ENDING_PIECES = _block.take()
ENDING_LIMIT = _block.take()
LINE_CAPTURES = _block.take()
FLYING_PIECES = _block.take()  # 0 where nobody flies.
SLIDE_WHILE_PLACING = _block.take()
FIRST_MILL_WINS = _block.take()
PROTECTS_MILLS = _block.take()
REMOVAL_PER_MILL = _block.take()
FULL_BOARD_DRAWS = _block.take()
REGIONAL = _block.take()  # Whether any of the next words, which `turns.py` reads, is set.
BAR_REFORMING = _block.take()
MARKS = _block.take()
MILLS_COUNT_ONCE = _block.take()
TAKES_FROM_HAND = _block.take()
SECOND_SLIDES_FIRST = _block.take()
FULL_BOARD_REMOVALS = _block.take()
BLOCKED_PASSES = _block.take()
LINES = _block.take()
SLOT_WIDTH = _block.take()
FIRST_SLOTS = _block.take()  # The first slot of each line.
MILL_SLOTS = _block.take()  # The first slot of each line that is a mill.
LINKED_SLOTS = _block.take()  # The slots that have a next one on their line.
NEIGHBOURS = _block.take(32)  # By point.
POINT_SLOTS = _block.take(32)  # By point.
TO_SLOTS = _block.take(SPREAD_WORDS)
TO_NEIGHBOURS = _block.take(SPREAD_WORDS)
LINES_TO_POINTS = _block.take(SPREAD_WORDS)
TO_ENTRIES = _block.take(SPREAD_WORDS)  # The slots that a piece could slide onto from off the line.
CAPTURES = _block.take(32 * 256 // 4)  # 16 bits by the mover's slot and the filling of its line.
LONE_CAPTURES = _block.take(32 * 256 // 4)  # The same for a side's last piece.
GAME_WORDS = _block.size

PAST_WORDS = len(Position._field_defaults)
"""A position's past is so many words in a row, in the order of `Position.past`."""
BARRED, OTHER_BARRED, SPENT, OTHER_SPENT, MARKED, DUE = range(PAST_WORDS)

UNLIMITED = 1 << 62


@lru_cache(maxsize=32)
def game_words(rules: Ruleset) -> "NDArray[np.int64]":
    """The block for one ruleset, as a NumPy array that cannot be written."""
    import numpy as np

    return np.frombuffer(game_block(rules), np.int64)


@lru_cache(maxsize=32)
def game_block(rules: Ruleset) -> memoryview:
    """The block for one ruleset. Only here are the rule families told apart."""
    words = zeros(GAME_WORDS)
    _write_board(words, rules)
    words[FEWEST], words[DRAWING_PIECES] = rules.fewest, rules.drawing_pieces
    words[ENDING_PIECES], words[ENDING_LIMIT] = ENDING, rules.ending_limit or UNLIMITED
    words[FLYING_PIECES] = rules.flying_pieces
    words[SLIDE_WHILE_PLACING] = rules.variant.slide_while_placing
    words[FIRST_MILL_WINS] = rules.variant.first_mill_wins
    words[PROTECTS_MILLS] = rules.protects_mills
    words[REMOVAL_PER_MILL] = rules.removal_per_mill
    words[FULL_BOARD_DRAWS] = rules.full_board_draws
    words[BAR_REFORMING] = rules.bar_reforming
    words[MARKS] = rules.marks
    words[MILLS_COUNT_ONCE] = rules.mills_count_once
    words[TAKES_FROM_HAND] = rules.takes_from_hand
    words[SECOND_SLIDES_FIRST] = rules.second_slides_first
    words[FULL_BOARD_REMOVALS] = rules.full_board_removals
    words[BLOCKED_PASSES] = rules.blocked_passes
    words[REGIONAL] = any(words[REGIONAL:LINES])
    if isinstance(rules, CaptureRules):
        words[LINE_CAPTURES] = True
        _write_captures(words, CAPTURES, rules.geometry, rules.shapes)
        _write_captures(words, LONE_CAPTURES, rules.geometry, rules.lone_shapes)
    return words.toreadonly()


def _write_board(words: memoryview, rules: Ruleset) -> None:
    board = rules.geometry
    width = max(3, *map(len, board.lines))
    words[EVERYTHING], words[LINES], words[SLOT_WIDTH] = board.everything, len(board.lines), width
    entries = dict.fromkeys(board.name, 0)
    for number, line in enumerate(board.lines):
        first = number * width
        words[FIRST_SLOTS] |= 1 << first
        words[MILL_SLOTS] |= (board.mask(line) in board.mills) << first
        words[LINKED_SLOTS] |= (1 << len(line) - 1) - 1 << first
        for slot, name in enumerate(line, first):
            words[POINT_SLOTS + board.points.index(name)] |= 1 << slot
            for beside in singles(board.neighbours[board.bit[name]] & ~board.mask(line)):
                entries[beside] |= 1 << slot
    neighbours = list(board.neighbours.values())
    write(words, NEIGHBOURS, neighbours)
    write_unions(words, TO_SLOTS, words[POINT_SLOTS:][:24].tolist())
    write_unions(words, TO_NEIGHBOURS, neighbours)
    write_unions(words, TO_ENTRIES, list(entries.values()))
    write_unions(words, LINES_TO_POINTS, [board.mask(line) for line in board.lines])


def unions(sets: Iterable[int]) -> list[int]:
    """The union of each choice of the sets, at the index whose bits make that choice."""
    table = [0]
    for points in sets:
        table += [union | points for union in table]
    return table


def write_unions(words: memoryview, table: int, sets: Sequence[int]) -> None:
    """Fill a table for `spread`, given the set that each member stands for."""
    for byte in range(3):
        write(words, table + 256 * byte, unions(sets[8 * byte :][:8]))


def _write_captures(words: memoryview, offset: int, board: Geometry, shapes: Shapes) -> None:
    table, width = words[offset:].cast("B").cast("H"), words[SLOT_WIDTH]
    for number, line in enumerate(board.lines):
        place = {board.bit[name]: index for index, name in enumerate(line)}
        for target, index in place.items():
            for friends, enemies in shapes[target].get(board.mask(line), ()):
                own, foreign = (sum(1 << place[p] for p in singles(s)) for s in (friends, enemies))
                table[number * width + index << 8 | own | foreign << width] = enemies
