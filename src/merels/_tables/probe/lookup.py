"""Probing the files: read one block, decode it as far as needed, and search where it is silent.

`files` is the address of a list of words: the fields below, then for each sector the address of its
open file's record, or 0. A negative result names the sector whose file is damaged.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from ..._kernels import index
from ..._kernels.bits import I64, intrinsic, lowest, popcount
from ..._kernels.index import COUNTS, locate, renumber
from ..._kernels.jit import inline, kernel
from ..._kernels.memory import I32, load, load_i32, load_u8, store
from ..format.blocks import MAX_CODED
from ..format.coding import before, checksum, decode_block
from ..format.files import MAX_BLOCK
from ..format.scores import DRAW, LOSS, WIN
from ..format.sets import in_mills, mills_through, touch

IX, READ, SCRATCH, MEMO, FEWEST, FLYING, SLIDES, PROTECTS, MOST_REMOVED, FILES = range(10)
DESCRIPTOR, KINDS, BLOCK, POSITIONS, OFFSETS, BLOCKS, SEED, MODEL = range(8)

MEMO_BITS = 19
_DECODED, _REMOVALS = 2 * MAX_CODED, 2 * MAX_CODED + 2 * MAX_BLOCK
SCRATCH_BYTES = _REMOVALS + 8 * 2**12


def _emit_read(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    function, descriptor, *rest = arguments
    kind = ir.FunctionType(I64, [I32, I64, I64, I64]).as_pointer()
    return builder.call(builder.inttoptr(function, kind), [builder.trunc(descriptor, I32), *rest])


_read = intrinsic(
    lambda context, function, descriptor, out, length, offset: (
        types.int64(*[types.int64] * 5),
        _emit_read,
    )
)
"""Call a function like pread. Mapping the files instead would swell the process with each probe."""


@inline
def _slot(mover: int, other: int, mover_hand: int, other_hand: int) -> int:
    return (
        (popcount(mover) * COUNTS + popcount(other)) * COUNTS + mover_hand
    ) * COUNTS + other_hand


@kernel
def _stored(files: int, slot: int, place: int, kinds: int) -> int:
    """The score that a file holds, with at most these kinds of distances."""
    file, data = load(files, FILES + slot), load(files, SCRATCH)
    read, descriptor, block = load(files, READ), load(file, DESCRIPTOR), load(file, BLOCK)
    number = place // block
    if _read(read, descriptor, data, 8, load(file, OFFSETS) + 4 * number) != 8:
        return -1 - slot
    start = load_i32(data, 0) & 0xFFFFFFFF
    length = (load_i32(data, 1) & 0xFFFFFFFF) - start
    if not 8 <= length <= MAX_CODED:
        return -1 - slot
    if _read(read, descriptor, data, length, load(file, BLOCKS) + start) != length:
        return -1 - slot
    crc = checksum(data, length - 4, load(file, SEED) + number)
    if crc != load_i32(data + length - 4, 0) & 0xFFFFFFFF:
        return -1 - slot
    size, wanted = min(block, load(file, POSITIONS) - number * block), place - number * block
    kinds = min(kinds, load(file, KINDS))
    decode_block(data, load(file, MODEL), size, kinds, wanted, data + _DECODED)
    return load_u8(data + _DECODED, wanted)


@inline
def _list_remainders(files: int, pieces: int, removals: int) -> tuple[int, int]:
    """List what can be left of the pieces after so many removals. Gives the list's bounds."""
    out, first, end = load(files, SCRATCH) + _REMOVALS, 0, 1
    store(out, 0, pieces)
    for _ in range(min(removals, popcount(pieces))):
        earlier, first = first, end
        for at in range(earlier, first):
            whole = load(out, at)
            left = whole & ~(in_mills(load(files, IX), whole) & -load(files, PROTECTS))
            left = left if left else whole
            while left:
                store(out, end, whole ^ left & -left)
                twin = first
                while load(out, twin) != load(out, end):
                    twin += 1
                left, end = left & left - 1, end + (twin == end)
    return first, end


@inline
def _list_steps(files: int, mover: int, other: int, hand: int, origin: int) -> int:
    """The points that a piece can reach from `origin`, which is 0 for the hand."""
    ix = load(files, IX)
    empty = load(ix + index.EVERYTHING, 0) ^ (mover | other)
    if origin == 0:
        return empty if hand else 0
    if hand and not load(files, SLIDES):
        return 0
    if popcount(mover) + hand <= load(files, FLYING):
        return empty
    edges, near = touch(ix, origin) & touch(ix, empty), 0
    while edges:
        near, edges = near | load(ix + index.EDGES, lowest(edges)), edges & edges - 1
    return near & empty


@inline
def _search(files: int, mover: int, other: int, hand: int, other_hand: int, kinds: int) -> int:
    """The best score among the moves of a mill game. With no distances, any win is enough."""
    ix, remainders = load(files, IX), load(files, SCRATCH) + _REMOVALS
    best, origin, waiting = 0, 0, mover
    while True:
        targets = _list_steps(files, mover, other, hand, origin)
        while targets:
            moved, rest = mover ^ origin | targets & -targets, hand - (origin == 0)
            removals = min(mills_through(ix, moved, targets), load(files, MOST_REMOVED))
            first, end = _list_remainders(files, other, removals)
            for at in range(first, end):
                left, score = load(remainders, at), 0
                if popcount(left) + other_hand >= load(files, FEWEST):
                    slot = _slot(left, moved, other_hand, rest)
                    score = _stored(files, slot, locate(ix, left, moved), kinds)
                if score < 0:
                    return score
                best = max(best, before(score))
                if best > DRAW and kinds == 0:
                    return WIN
            targets &= targets - 1
        if waiting == 0:
            return best if kinds else max(best, LOSS)
        origin, waiting = waiting & -waiting, waiting & waiting - 1


@kernel
def probe(files: int, mover: int, other: int, hand: int, other_hand: int, kinds: int) -> int:
    """A position's score, with distances if `kinds` is 2. All files that it needs must be open."""
    ix = load(files, IX)
    mover, other = renumber(ix, mover), renumber(ix, other)
    slot, place = _slot(mover, other, hand, other_hand), locate(ix, mover, other)
    key = place * COUNTS**4 + slot + 1
    memo = load(files, MEMO) + 8 * (key * 0x2545F4914F6CDD1D >> 64 - MEMO_BITS & 2**MEMO_BITS - 1)
    if load(memo, 0) >> 8 == key:
        return load(memo, 0) & 255
    file, score, searched = load(files, FILES + slot), 0, 0
    if file:
        score = _stored(files, slot, place, kinds)
        searched = int(score == WIN and kinds > 0 and load(file, KINDS) == 1)
    if searched or not file:
        score = _search(files, mover, other, hand, other_hand, searched)
    if kinds and score >= 0:
        store(memo, 0, key << 8 | score)
    return score


@kernel
def label(
    files: int, sets: NDArray[np.int64], hand: int, other_hand: int, kinds: int, out: int
) -> int:
    """Write the scores of pairs of sets from one sector. Gives 0, or what a failed probe gave."""
    for at in range(len(sets)):
        score = probe(files, sets[at, 0], sets[at, 1], hand, other_hand, kinds)
        if score < 0:
            return score
        store(out, at, score)
    return 0
