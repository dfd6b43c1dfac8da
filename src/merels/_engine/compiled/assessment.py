"""What each move seems to be worth before it is searched. This orders the moves, and prunes them.

The worth is kept in the bits above a move, so the words of a list of moves sort by it.
"""

from ..._kernels import layout
from ..._kernels.bits import popcount
from ..._kernels.encoding import MOVE_BITS
from ..._kernels.jit import inline, routine
from ..._kernels.memory import load, load_u16, store, store_16
from ..._kernels.moves import LOST, OPEN
from ..._kernels.resident import decode_score, probe_resident
from ..._kernels.turns import NEXT, take_turn, verdict
from . import thread as at
from .features import list_rows, stage_of
from .network import run_layers, sum_rows
from .orientation import orient
from .sizes import ROWS_AT
from .thread import LARGEST_ESTIMATE, MATE, PAST, SEEN_SLOTS
from .transpositions import key_of, scramble

SETTLED = 1 << MOVE_BITS
"""The worth is no estimate: the move ends the game, or leads into a solved sector."""
WORTH_SHIFT = MOVE_BITS + 1

_UNKNOWN = -2 * MATE


@inline
def evaluate(t: int, mover: int, other: int, hand: int, other_hand: int) -> int:
    """An estimate without search. The noise depends on the position, so a search is consistent."""
    rows, inputs = t + 8 * at.ROWS, t + 8 * at.ACTIVATIONS
    own, foreign = orient(load(t, at.COMPASS), mover, other)
    network = load(t, at.NETWORKS + stage_of(mover, other, hand, other_hand))
    sum_rows(network + ROWS_AT, rows, list_rows(t, own, foreign, hand, other_hand, rows), inputs)
    score: int = run_layers(network, inputs)
    score += load(t, at.PIECE_BONUS) * (popcount(mover) + hand - popcount(other) - other_hand)
    draw = scramble(key_of(mover, other, hand, other_hand) ^ load(t, at.SALT)) - (1 << 31)
    score += draw * load(t, at.NOISE) >> 31
    return max(-LARGEST_ESTIMATE, min(score, LARGEST_ESTIMATE))


@inline
def past_at(t: int, ply: int) -> int:
    """The address of what the rules remember at a ply of the line in hand."""
    return t + 8 * at.PASTS + NEXT * ply


@inline
def _solved(t: int, mover: int, other: int, hand: int, other_hand: int, ply: int) -> int:
    """The exact score, where the position's sector is solved and held in memory."""
    view = load(t, at.RESIDENT)
    if not view or (load(t, layout.REGIONAL) and load(past_at(t, ply), layout.DUE)):
        return _UNKNOWN
    stored = probe_resident(view, mover, other, hand, other_hand)
    if stored < 0:
        return _UNKNOWN
    value, plies = decode_score(stored)
    return value * (MATE - ply - plies)


@inline
def _repeats(t: int, key: int, ply: int, quiet: int) -> bool:
    """Whether a position is drawn: it recurs within the search, or often enough in the game."""
    if not load_u16(t + 8 * at.SEEN, scramble(key) & SEEN_SLOTS - 1):
        return False
    times = 1
    for earlier in range(ply - 2, max(ply - quiet, -PAST) - 1, -2):
        if load(t, at.KEYS + earlier) == key:
            times += 1
            if earlier > 0 or times == load(t, at.REPETITION):
                return True
    return False


@inline
def note_seen(t: int, key: int, change: int) -> None:
    """Count a position as entering, or leaving, the line that leads to the one in hand."""
    slot = scramble(key) & SEEN_SLOTS - 1
    store_16(t + 8 * at.SEEN, slot, load_u16(t + 8 * at.SEEN, slot) + change)


@routine
def assess(
    t: int, mover: int, other: int, hand: int, other_hand: int, ply: int, moves: int, count: int
) -> None:
    """Visit the position after each move, and give the move its worth. Each visit is one node."""
    store(t, at.NODES, load(t, at.NODES) + count)
    past = past_at(t, ply)
    for index in range(count):
        move = load(moves, index)
        after, _, calm = take_turn(t, (mover, other, hand, other_hand), past, move)
        rest, moved, kept, left = after
        quiet, end = load(t, at.QUIET + ply) + 1 if calm else 0, verdict(t, after, past + NEXT)
        # A win outranks a draw on the same move.
        if end != OPEN:
            score = ply + 1 - MATE if end == LOST else 0
        elif quiet >= load(t, at.QUIET_LIMIT) or (
            quiet >= 2 and _repeats(t, key_of(rest, moved, kept, left), ply + 1, quiet)
        ):
            score = 0
        else:
            score = _solved(t, rest, moved, kept, left, ply + 1)
        if score == _UNKNOWN:
            store(moves, index, move | -evaluate(t, rest, moved, kept, left) << WORTH_SHIFT)
        else:
            store(moves, index, move | SETTLED | -score << WORTH_SHIFT)


@inline
def take_best(moves: int, index: int, count: int) -> int:
    """Swap the worthiest of the moves from `index` on to that place, and return it."""
    first = best = load(moves, index)
    place = index
    for later in range(index + 1, count):
        move = load(moves, later)
        place = later if move > best else place
        best = max(best, move)
    store(moves, place, first)
    store(moves, index, best)
    return best
