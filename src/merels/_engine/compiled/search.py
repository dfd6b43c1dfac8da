"""Principal-variation search. Scores are for the side to move."""

from ..._kernels import layout
from ..._kernels.bits import popcount
from ..._kernels.encoding import MOVE
from ..._kernels.jit import inline, kernel, routine
from ..._kernels.memory import call_back, load, load_shared, load_u8, store
from ..._kernels.moves import ending_limit
from ..._kernels.recursion import recurse
from ..._kernels.target import WEBASSEMBLY
from ..._kernels.turns import Pieces, list_moves, take_turn
from . import thread as at
from .assessment import SETTLED, WORTH_SHIFT, assess, note_seen, past_at, take_best
from .blending import blend, say_of, unblend
from .thread import DECISIVE, LARGEST_ESTIMATE, MATE, MAX_PLY, PAST, SEEN_SLOTS
from .transpositions import (
    EXACT,
    LOWER,
    UPPER,
    bound_of,
    bucket_of,
    depth_of,
    key_of,
    look_up,
    remember,
    score_of,
    scramble,
)


@inline
def _stopped(t: int) -> bool:
    if WEBASSEMBLY and load(t, at.NODES) >= load(t, at.NEXT_WATCH):
        call_back(load(t, at.WATCH))
    return load(t, at.NODES) >= load_shared(t, at.NODE_LIMIT)


@inline
def _descend(
    t: int, mover: int, other: int, hand: int, other_hand: int, ply: int, move: int
) -> tuple[int, int, int, int, int, int, int]:
    """Make an assessed move, and give the first arguments for a search of its position."""
    after, took, calm = take_turn(t, (mover, other, hand, other_hand), past_at(t, ply), move)
    rest, moved, kept, left = after
    store(t, at.QUIET + ply + 1, load(t, at.QUIET + ply) + 1 if calm else 0)
    anew = ending_limit(t, popcount(moved) + left, popcount(rest) + kept)
    store(t, at.ENDING_LEFT + ply + 1, anew if took else load(t, at.ENDING_LEFT + ply) - 1)
    return t, rest, moved, kept, left, ply + 1, -(move >> WORTH_SHIFT)


@inline
def _past_key(t: int, ply: int) -> int:
    """Tells the same pieces apart by their past. It is 0 where nothing is remembered."""
    key = 0
    for word in range(layout.PAST_WORDS if load(t, layout.REGIONAL) else 0):
        key = scramble(key << 24 ^ load(past_at(t, ply), word))
    return key << 31


@inline
def _extend_line(t: int, ply: int, move: int) -> None:
    """The best line from here is this move, then the best line after it."""
    length, line = load(t, at.LINE_LENGTHS + ply + 1), at.BEST_LINES + ply * MAX_PLY
    store(t, line, move)
    for index in range(length):
        store(t, line + 1 + index, load(t, line + MAX_PLY + index))
    store(t, at.LINE_LENGTHS + ply, length + 1)


@routine
def _quiesce(
    t: int, mover: int, other: int, hand: int, other_hand: int,
    ply: int, best: int, alpha: int, beta: int, moves: int,
) -> int:  # fmt: skip
    """Better an open position's estimate, `best`, by playing out its captures."""
    if best >= beta or ply >= MAX_PLY - 1 or not load(t, at.SEES_CAPTURES):
        return best
    count = list_moves(t, (mover, other, hand, other_hand), past_at(t, ply), False, moves)
    if count:
        assess(t, mover, other, hand, other_hand, ply, moves, count)
    for index in range(count):
        move = take_best(moves, index, count)
        score = move >> WORTH_SHIFT
        if score <= max(alpha, best):
            return max(best, score)
        if not move & SETTLED:
            child = _descend(t, mover, other, hand, other_hand, ply, move)
            score = -recurse((*child, -beta, -max(alpha, best), moves + 8 * count))
        best = max(best, score)
        if best >= beta or _stopped(t):
            break
    return best


@inline
def _list_moves(t: int, pieces: Pieces, ply: int, moves: int) -> int:
    if ply:
        return list_moves(t, pieces, past_at(t, ply), True, moves)
    count = load(t, at.ROOT_COUNT)
    for index in range(count):
        store(moves, index, load(t, at.ROOT_MOVES + index))
    return count


@inline
def _bring_forward(moves: int, count: int, wanted: int) -> bool:
    for index in range(count):
        if load(moves, index) == wanted:
            store(moves, index, load(moves, 0))
            store(moves, 0, wanted)
            return True
    return False


@inline
def _falls_short(t: int, estimate: int, margin: int, depth: int, alpha: int) -> bool:
    """Whether an estimate is too far below the window for so shallow a search to lift it."""
    near = depth <= load(t, at.FUTILITY_DEPTH) and abs(alpha) < LARGEST_ESTIMATE
    return (near or depth == 0) and estimate + margin * depth <= alpha


@routine
def _search(
    t: int, mover: int, other: int, hand: int, other_hand: int,
    ply: int, estimate: int, depth: int, alpha: int, beta: int, moves: int,
) -> int:  # fmt: skip
    """The score of an open position that has been assessed."""
    if load(t, at.ENDING_LEFT + ply) <= 0:
        return 0
    if depth <= 0 or ply >= MAX_PLY - 2:
        return _quiesce(t, mover, other, hand, other_hand, ply, estimate, alpha, beta, moves)
    key = key_of(mover, other, hand, other_hand)
    left = min(load(t, at.QUIET_LIMIT) - load(t, at.QUIET + ply), load(t, at.ENDING_LEFT + ply))
    principal = beta - alpha > 1
    store(t, at.LINE_LENGTHS + ply, 0)

    # Step 1: no line from here can beat a win that has already been found sooner.
    if ply:
        alpha, beta = max(alpha, ply - MATE), min(beta, MATE - ply - 1)
        if alpha >= beta:
            return alpha

    # Step 2: an earlier visit may settle it, unless a limit of plies now lies within reach.
    entry_key = (key | load(t, at.KEY_TAG)) ^ _past_key(t, ply)
    bucket = bucket_of(t, entry_key, depth)
    entry = look_up(bucket, entry_key) or look_up(bucket_of(t, entry_key, 0), entry_key)
    timeless = depth < left
    if entry and not principal and timeless and depth_of(entry) >= depth:
        score = score_of(entry, ply)
        in_time = abs(score) < DECISIVE or MATE - abs(score) - ply <= left
        if in_time and bound_of(entry) & (LOWER if score >= beta else UPPER):
            return score

    # Step 3: near the horizon, only a capture can save a position that looks hopeless.
    if not principal and _falls_short(t, estimate, load(t, at.HOPELESS_MARGIN), depth, alpha):
        score = _quiesce(t, mover, other, hand, other_hand, ply, estimate, alpha, beta, moves)
        if score <= alpha:
            return score

    # Step 4: try the remembered move first. It often cuts off before the others are assessed.
    count = _list_moves(t, (mover, other, hand, other_hand), ply, moves)
    if not count:
        return ply - MATE  # Its only slides are banned.
    leaders = int(not ply or (entry != 0 and _bring_forward(moves, count, entry & MOVE)))
    store(t, at.KEYS + ply, key)
    note_seen(t, key, 1)
    best, best_move, bound, free = -MATE, entry & MOVE, UPPER, moves + 8 * count
    full = depth - (count > 1 or not load(t, at.SEES_CAPTURES))  # A forced move is free.
    reductions = t + 8 * at.REDUCTIONS + (hand == 0) * 4096 + 64 * min(depth, 63)
    say = say_of(t, hand + other_hand - 1)
    for index in range(count):
        end = 1 if index < leaders else count
        if index <= leaders:
            assess(t, mover, other, hand, other_hand, ply, moves + 8 * index, end - index)
        move = take_best(moves, index, end)
        score = worth = move >> WORTH_SHIFT
        store(t, at.LINE_LENGTHS + ply + 1, 0)

        # Step 5: late moves get less depth. Once one seems not worth that, neither are the rest.
        less = max(full - max(load_u8(reductions, min(index, 63)) - principal, 0), 0)
        futile = (index > 0 or not principal) and _falls_short(
            t, worth, load(t, at.FUTILITY_MARGIN), less, alpha
        )
        if futile and index >= leaders:
            best = max(best, worth)
            break

        # Step 6: after the first move, a null window shows whether another is any better.
        if not futile and not move & SETTLED:
            child = _descend(t, mover, other, hand, other_hand, ply, move)
            low = unblend(alpha, worth, say)
            high = 1 + (unblend(beta - 1, worth, say) if principal else low)
            score = low + 1
            if less < full:
                score = -recurse((*child, less, -low - 1, -low, free))
            if index and score > low:
                score = -recurse((*child, full, -low - 1, -low, free))
            if not index or low < score < high:
                score = -recurse((*child, full, -high, -low, free))
            score = blend(score, worth, say)
        if _stopped(t) and (ply > 0 or depth > 1):  # The root's first look is always finished.
            break

        # Step 7: keep the best, and stop at a move too good for the opponent to allow.
        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, move & MOVE, EXACT
            if principal:
                _extend_line(t, ply, best_move)
            if score >= beta:
                bound = LOWER
                break

    note_seen(t, key, -1)
    if ply and timeless and not _stopped(t):
        remember(t, bucket, entry_key, best_move, best, ply, depth, bound)
    return best


@kernel
def search_root(t: int, root: Pieces, depth: int, alpha: int, beta: int) -> int:
    """Search the root moves, beginning with the first. Stopped early, it gives the best so far.

    The best line is left in the thread's memory, and is empty if no move beat `alpha`.
    """
    for slot in range(SEEN_SLOTS // 4):
        store(t, at.SEEN + slot, 0)
    for earlier in range(-min(load(t, at.QUIET), PAST), 0):
        note_seen(t, load(t, at.KEYS + earlier), 1)
    mover, other, hand, other_hand = root
    return _search(t, mover, other, hand, other_hand, 0, 0, depth, alpha, beta, t + 8 * at.MOVES)
