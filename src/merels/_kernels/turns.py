"""Whole turns under any rules: the three steps that perft, random games and the search share.

`pieces` is both sets of points and both hands, the mover's first. `past` is the address of what
the rules remember, and the next position's past follows it in memory. Only a game with a regional
rule reads it, and the routines that do so are kept out of the usual games' way.
"""

from .._rules import PASS_DUE, REMOVAL_DUE
from . import layout as at
from .bits import pext, popcount
from .encoding import MAX_MOVES, NO_STEP, POINTS
from .jit import inline, routine
from .memory import load, store
from .moves import (
    DRAWN,
    LOST,
    OPEN,
    add_removal_sets,
    decided,
    ending,
    full_lines,
    generate,
    in_mills,
    origin_of,
    play,
    spread,
    target_of,
)

Pieces = tuple[int, int, int, int]
NEXT = 8 * at.PAST_WORDS
"""From one position's past to that of the next."""


@inline
def _counting(game: int, mover: int, past: int, move: int) -> int:
    """The mills that a move closes, but for those that have been used up, with a bit a line."""
    rest = spread(game, at.TO_SLOTS, mover ^ origin_of(move))
    slots = rest | spread(game, at.TO_SLOTS, target_of(move))
    closed = full_lines(game, slots) ^ full_lines(game, rest)
    return pext(closed, load(game, at.FIRST_SLOTS)) & ~load(past, at.SPENT)


@inline
def _earned(game: int, mills: int, hand: int, other_hand: int) -> tuple[int, int]:
    """How many pieces these mills take from the enemy's hand, and from the board."""
    count = popcount(mills) if load(game, at.REMOVAL_PER_MILL) else int(mills != 0)
    from_hand = min(count, other_hand) if hand and load(game, at.TAKES_FROM_HAND) else 0
    return from_hand, count - from_hand


@inline
def _is_full(game: int, mover: int, other: int) -> bool:
    return mover | other == load(game, at.EVERYTHING)


@inline
def _due(game: int, mover: int, other: int, past: int) -> int:
    """What this turn must be, if it may not place or slide."""
    clears = _is_full(game, mover, other) and load(game, at.FULL_BOARD_REMOVALS) != 0
    return load(past, at.DUE) or REMOVAL_DUE * clears


@routine
def _amend_moves(game: int, pieces: Pieces, past: int, quiet: bool, out: int, count: int) -> int:
    """Make the usual moves at `out` into those of the regional rules."""
    mover, other, hand, other_hand = pieces
    due = _due(game, mover, other, past)
    if due == REMOVAL_DUE:
        return add_removal_sets(game, other, NO_STEP, 1, out, 0)
    if due == PASS_DUE or (not count and load(game, at.BLOCKED_PASSES)):
        store(out, 0, NO_STEP)
        return int(quiet)
    if not load(game, at.MILLS_COUNT_ONCE) | load(game, at.TAKES_FROM_HAND):
        return count
    # Each step waits once at the far end of the room, and is then given its removals anew.
    first = MAX_MOVES
    for index in range(count - 1, -1, -1):
        step = load(out, index) & ~POINTS
        if first == MAX_MOVES or step != load(out, first):
            first -= 1
            store(out, first, step)
    count = 0
    for index in range(first, MAX_MOVES):
        step = load(out, index)
        mills = _counting(game, mover, past, step)
        if mills or quiet:
            removals = _earned(game, mills, hand, other_hand)[1]
            count = add_removal_sets(game, other, step, removals, out, count)
    return count


@inline
def list_moves(game: int, pieces: Pieces, past: int, quiet: bool, out: int) -> int:
    """Write an open position's moves at `out` and count them: all, or only those that capture."""
    mover, other, hand, _ = pieces
    regional = load(game, at.REGIONAL)
    bans = load(past, at.BARRED) | load(past, at.MARKED) << 24 if regional else 0
    count = generate(game, mover, other, hand, bans, quiet, out)
    return _amend_moves(game, pieces, past, quiet, out, count) if regional else count


@routine
def _remember(game: int, pieces: Pieces, past: int, move: int) -> int:
    """Write the next position's past, and give what is left in the enemy's hand."""
    mover, other, hand, other_hand = pieces
    origin, target, after = origin_of(move), target_of(move), past + NEXT
    moved, rest, left = play(mover, other, hand, move)
    mills = _counting(game, mover, past, move)
    other_hand -= _earned(game, mills, hand, other_hand)[0]
    swung = origin & in_mills(game, mover) and target & in_mills(game, moved)
    store(after, at.BARRED, load(past, at.OTHER_BARRED))
    store(after, at.OTHER_BARRED, origin | target if swung and load(game, at.BAR_REFORMING) else 0)
    store(after, at.SPENT, load(past, at.OTHER_SPENT))
    store(after, at.OTHER_SPENT, load(past, at.SPENT) | mills * load(game, at.MILLS_COUNT_ONCE))
    marks = load(game, at.MARKS) and left + other_hand
    store(after, at.MARKED, load(past, at.MARKED) | move & POINTS if marks else 0)
    due, removals = 0, load(game, at.FULL_BOARD_REMOVALS)
    if load(game, at.SECOND_SLIDES_FIRST) and hand and not left + other_hand:
        due = 0 if _is_full(game, moved, rest) and removals != 1 else PASS_DUE
    if removals == 2 and move & POINTS and not target and not load(past, at.DUE):
        due = REMOVAL_DUE
    store(after, at.DUE, due)
    return other_hand


@inline
def take_turn(game: int, pieces: Pieces, past: int, move: int) -> tuple[Pieces, bool, bool]:
    """The next position's pieces, whether the move took any, and whether it was a quiet ply."""
    mover, other, hand, other_hand = pieces
    moved, rest, left = play(mover, other, hand, move)
    kept, due = other_hand, 0
    if load(game, at.REGIONAL):
        kept, due = _remember(game, pieces, past, move), load(past, at.DUE)
    took = move & POINTS | other_hand - kept
    return (rest, moved, kept, left), took != 0, took | hand - left | due == 0


@routine
def _plays_on(game: int, pieces: Pieces, past: int, end: int) -> int:
    """What becomes of a game that the usual rules would end so."""
    mover, other, hand, other_hand = pieces
    if decided(game, mover, other, hand) != OPEN:
        return end
    if _due(game, mover, other, past):
        return OPEN
    if not load(game, at.BLOCKED_PASSES) or _is_full(game, mover, other):
        return end
    return DRAWN if ending(game, other, mover, other_hand) == LOST else OPEN


@inline
def verdict(game: int, pieces: Pieces, past: int) -> int:
    """Whether the last move left the side to move `LOST`, the game `DRAWN`, or all `OPEN`."""
    mover, other, hand, _ = pieces
    end = ending(game, mover, other, hand)
    return _plays_on(game, pieces, past, end) if end != OPEN and load(game, at.REGIONAL) else end
