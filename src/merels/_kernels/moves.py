"""Move generation: the compiled copy of the two rule families. A move is one word.

`bans` is one word too: the two points of a barred slide, and above them the marked points. These
are the usual rules. `turns.py` adds the regional ones.
"""

from . import layout as at
from .bits import lowest, pext, popcount
from .encoding import FROM_HAND
from .encoding import MAX_MOVES as MAX_MOVES
from .encoding import POINTS as POINTS
from .jit import inline, routine
from .memory import load, load_u16, store

OPEN, LOST, DRAWN = 0, 1, 2


@inline
def spread(game: int, table: int, members: int) -> int:
    """The union of the sets that a table gives for each member, looked up a byte at a time."""
    low, middle, high = members & 255, members >> 8 & 255, members >> 16
    return (
        load(game, table + low) | load(game, table + 256 + middle) | load(game, table + 512 + high)
    )


@inline
def filling(game: int, mover_slots: int, other_slots: int, first_slot: int) -> int:
    """What stands on one line, as a small number: the mover's slots, and the other's above them."""
    width = load(game, at.SLOT_WIDTH)
    line = (1 << width) - 1
    return mover_slots >> first_slot & line | (other_slots >> first_slot & line) << width


@inline
def origin_of(move: int) -> int:
    """The point that a move leaves, as a set, which is empty for a placement."""
    return 1 << (move >> 29 & 31) & POINTS


@inline
def target_of(move: int) -> int:
    """The point at which a move arrives, as a set."""
    return 1 << (move >> 24 & 31) & POINTS


@inline
def play(mover: int, other: int, hand: int, move: int) -> tuple[int, int, int]:
    """The same three values after the move, before the sides swap."""
    placed = move >> 29 & 31 == FROM_HAND
    return mover ^ origin_of(move) ^ target_of(move), other ^ move & POINTS, hand - placed


@inline
def full_lines(game: int, slots: int) -> int:
    """The first slot of each mill: a slot that is filled, like the two after it."""
    return slots & slots >> 1 & slots >> 2 & load(game, at.MILL_SLOTS)


@inline
def open_pairs(game: int, slots: int, enemy_slots: int) -> int:
    """The first slot of each mill line that holds exactly two of the pieces and no enemy."""
    a, b, c = slots, slots >> 1, slots >> 2
    enemy = enemy_slots | enemy_slots >> 1 | enemy_slots >> 2
    return (a | b | c) & ~(a ^ b ^ c) & ~enemy & load(game, at.MILL_SLOTS)


@inline
def points_of_lines(game: int, first_slots: int) -> int:
    """All points of the given lines."""
    return spread(game, at.LINES_TO_POINTS, pext(first_slots, load(game, at.FIRST_SLOTS)))


@inline
def in_mills(game: int, pieces: int) -> int:
    """Those of the pieces that stand in a mill."""
    return points_of_lines(game, full_lines(game, spread(game, at.TO_SLOTS, pieces)))


@inline
def removable(game: int, pieces: int) -> int:
    """Those of the pieces that an enemy mill may remove."""
    loose = pieces & ~in_mills(game, pieces)
    return loose if loose and load(game, at.PROTECTS_MILLS) else pieces


@inline
def flies(game: int, pieces: int, hand: int) -> bool:
    """Whether a side, if it may move a piece at all, may move it anywhere."""
    return popcount(pieces) + hand <= load(game, at.FLYING_PIECES)


@inline
def decided(game: int, mover: int, other: int, hand: int) -> int:
    """Whether the pieces alone leave the side to move `LOST`, the game `DRAWN`, or all `OPEN`."""
    if popcount(mover) + hand < load(game, at.FEWEST):
        return LOST
    if load(game, at.FIRST_MILL_WINS) and in_mills(game, other):
        return LOST
    few = load(game, at.DRAWING_PIECES)
    return DRAWN if popcount(mover) + hand <= few and popcount(other) <= few else OPEN


@inline
def ending(game: int, mover: int, other: int, hand: int) -> int:
    """As `decided`, but with a look at whether the side to move can move."""
    end = decided(game, mover, other, hand)
    empty = load(game, at.EVERYTHING) ^ mover ^ other
    if end != OPEN or hand or spread(game, at.TO_NEIGHBOURS, mover) & empty:
        return end
    if not empty:
        return DRAWN if load(game, at.FULL_BOARD_DRAWS) else LOST
    return OPEN if flies(game, mover, hand) else LOST


@inline
def ending_limit(game: int, pieces: int, other_pieces: int) -> int:
    """The plies that may pass without a removal, once the sides have so many pieces left."""
    few = min(pieces, other_pieces) == load(game, at.ENDING_PIECES)
    return load(game, at.ENDING_LIMIT) if few else at.UNLIMITED


@routine
def add_removal_sets(game: int, other: int, step: int, mills: int, out: int, count: int) -> int:
    """Add a step once for each set that several removals can take, growing the sets one by one."""
    first = count
    store(out, count, step)
    count += 1
    for _ in range(min(mills, popcount(other))):
        grown = count
        for index in range(first, grown):
            move = load(out, index)
            choices = removable(game, other & ~move)
            while choices:
                store(out, count, move | choices & -choices)
                twin = grown
                while load(out, twin) != load(out, count):
                    twin += 1
                count += twin == count
                choices &= choices - 1
        for index in range(grown, count):
            store(out, first + index - grown, load(out, index))
        count = first + count - grown
    return count


@inline
def _add_steps(source: int, targets: int, out: int, count: int) -> int:
    while targets:
        store(out, count, source << 29 | lowest(targets) << 24)
        count += 1
        targets &= targets - 1
    return count


@inline
def _add_closings(
    game: int, other: int, slots: int, source: int, targets: int, out: int, count: int
) -> int:
    """Add the steps that close a mill of the pieces in `slots`, once for each removal."""
    while targets:
        target = lowest(targets)
        targets &= targets - 1
        step = source << 29 | target << 24
        if load(game, at.FIRST_MILL_WINS) or not other:
            store(out, count, step)
            count += 1
        elif load(game, at.REMOVAL_PER_MILL):
            after = slots | load(game, at.POINT_SLOTS + target)
            mills = popcount(full_lines(game, after) ^ full_lines(game, slots))
            count = add_removal_sets(game, other, step, mills, out, count)
        else:
            victims = removable(game, other)
            while victims:
                store(out, count, step | victims & -victims)
                count += 1
                victims &= victims - 1
    return count


@inline
def _mill_moves(
    game: int, mover: int, other: int, hand: int, bans: int, quiet: bool, out: int
) -> int:
    empty = load(game, at.EVERYTHING) ^ mover ^ other ^ bans >> 24
    slots = spread(game, at.TO_SLOTS, mover)
    pairs = open_pairs(game, slots, spread(game, at.TO_SLOTS, other))
    if not pairs and not quiet:
        return 0
    closing = points_of_lines(game, pairs) & empty
    count = 0
    if hand:
        count = _add_closings(game, other, slots, FROM_HAND, closing, out, count)
        if quiet:
            count = _add_steps(FROM_HAND, empty ^ closing, out, count)
        if not load(game, at.SLIDE_WHILE_PLACING):
            return count
    flying = flies(game, mover, hand)
    pieces = mover
    if not flying:
        pieces &= spread(game, at.TO_NEIGHBOURS, empty if quiet else closing)
    while pieces:
        source = lowest(pieces)
        pieces &= pieces - 1
        targets = empty if flying else empty & load(game, at.NEIGHBOURS + source)
        if targets & closing:
            # A piece cannot close a line that it leaves, so drop the pairs that it is part of.
            own = load(game, at.POINT_SLOTS + source)
            closes = targets & points_of_lines(game, pairs & ~(own | own >> 1 | own >> 2))
            targets ^= closes
            if bans >> source & 1:
                closes &= ~bans
            count = _add_closings(game, other, slots ^ own, source, closes, out, count)
        if quiet:
            count = _add_steps(source, targets, out, count)
    return count


@inline
def _line_moves(game: int, mover: int, other: int, quiet: bool, out: int) -> int:
    empty = load(game, at.EVERYTHING) ^ mover ^ other
    slots, enemy_slots = spread(game, at.TO_SLOTS, mover), spread(game, at.TO_SLOTS, other)
    captures = game + 8 * (at.CAPTURES if mover & mover - 1 else at.LONE_CAPTURES)
    if not other & other - 1:
        enemy_slots = 0  # A lone piece cannot be captured.
    count = 0
    while mover:
        source = lowest(mover)
        mover &= mover - 1
        targets = empty & load(game, at.NEIGHBOURS + source)
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            crossing = load(game, at.POINT_SLOTS + target)
            after = slots ^ load(game, at.POINT_SLOTS + source) ^ crossing
            removed = 0
            while crossing:
                slot = lowest(crossing)
                crossing &= crossing - 1
                line = filling(game, after, enemy_slots, slot & -load(game, at.SLOT_WIDTH))
                removed |= load_u16(captures, slot << 8 | line)
            store(out, count, source << 29 | target << 24 | removed)
            count += quiet or removed != 0
    return count


@inline
def generate(game: int, mover: int, other: int, hand: int, bans: int, quiet: bool, out: int) -> int:
    """Write an open position's moves at `out` and count them: all, or only mills and captures."""
    if load(game, at.LINE_CAPTURES):
        return _line_moves(game, mover, other, quiet, out)
    return _mill_moves(game, mover, other, hand, bans, quiet, out)
