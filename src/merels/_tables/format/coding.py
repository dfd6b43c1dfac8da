"""The entropy coder of the table files (rANS), as docs/table-format.md describes it.

A block is a list of tokens, each a context << 8 | a symbol: first the values, five to a symbol,
then the distances that the file keeps. It is our own so that a compiled probe can stop decoding at
the position that it wants.
"""

import zlib

import numpy as np
from numpy.typing import NDArray

from ..._kernels.bits import lowest, popcount
from ..._kernels.jit import inline, kernel
from ..._kernels.memory import load, load_i32, load_u8, load_u16, store, store_8, store_16, store_32
from .blocks import FIVES, MAX_CODED, NEXT_CONTEXT
from .files import CONTEXTS, DISTANCE_CONTEXTS, PRECISION, VALUE_CONTEXTS
from .scores import DRAW, WIN
from .scores import before as plain_before
from .vectors import above, at_most, below

SYMBOLS, MODEL_STRIDE = 640, 1152
"""A context in a decoder's model: the starts of its symbols' ranges, commonest first, in 16 bits;
then for each range, in 16 bits, its symbol and the value context that follows it << 8."""

_STREAMS = 6
_NEXT_CONTEXT = np.array(NEXT_CONTEXT, np.uint8)
_FIVE_SCORES = np.array([int.from_bytes(five, "little") for five in FIVES], np.int64)
_TERNARY = np.array([int(f"{bits:b}", 3) for bits in range(32)], np.uint8)
_CRC = np.array([zlib.crc32(bytes([b]), 0xFFFFFFFF) ^ 0xFFFFFFFF for b in range(256)], np.uint32)
_CRC_2 = _CRC[_CRC & 255] ^ _CRC >> 8

before = inline(plain_before)


@inline
def checksum(data: int, length: int, seed: int) -> int:
    """CRC-32 as zlib computes it, of an even number of bytes."""
    crc = ~seed & 0xFFFFFFFF
    for at in range(length >> 1):
        crc ^= load_u16(data, at)
        crc = int(_CRC_2[crc & 255]) ^ int(_CRC[crc >> 8 & 255]) ^ crc >> 16
    return crc ^ 0xFFFFFFFF


@inline
def _first(count: int) -> int:
    """The lowest `count` bits, or all."""
    return (1 << count) - 1 if count < 64 else -1


@inline
def _distance_context(won: int, moves: int) -> int:
    return VALUE_CONTEXTS + won * DISTANCE_CONTEXTS + min(moves, DISTANCE_CONTEXTS - 1)


@inline
def _tokenise(scores: int, length: int, kinds: int, tokens: int) -> int:
    """List a block's tokens. `kinds` is 0 for no distances, 1 for losses', 2 for wins' too."""
    count = context = 0
    for start in range(0, length, 60):
        inside = _first(length - start)
        lost, won = below(scores + start, DRAW) & inside, above(scores + start, DRAW) & inside
        for _ in range(min(12, (length - start + 4) // 5)):
            symbol = 121 + int(_TERNARY[won & 31]) - int(_TERNARY[lost & 31])
            store_16(tokens, count, context << 8 | symbol)
            context, count, lost, won = int(_NEXT_CONTEXT[symbol]), count + 1, lost >> 5, won >> 5
    for won in range(kinds):
        moves = 0
        for start in range(0, length, 64):
            left = above(scores + start, DRAW) if won else below(scores + start, DRAW)
            left &= _first(length - start)
            while left:
                context = _distance_context(won, moves)
                moves = load_u8(scores, start + lowest(left)) ^ 255 * won
                store_16(tokens, count, context << 8 | moves)
                left, count = left & left - 1, count + 1
    return count


@kernel
def count_tokens(scores: NDArray[np.uint8], block: int, kinds: int) -> NDArray[np.int64]:
    """How often each token occurs in these blocks."""
    counts, tokens = np.zeros(CONTEXTS * 256, np.int64), np.empty(2 * block, np.uint16)
    for start in range(0, len(scores), block):
        length = min(block, len(scores) - start)
        for at in range(_tokenise(scores.ctypes.data + start, length, kinds, tokens.ctypes.data)):
            counts[tokens[at]] += 1
    return counts


@kernel
def encode_blocks(
    scores: NDArray[np.uint8], block: int, kinds: int, ranges: int, seed: int,
    scratch: int, out: int, lengths: int,
) -> int:  # fmt: skip
    """Code blocks one after another. `ranges` has each token's frequency << 16 | its start."""
    written, end = 0, scratch + 2 * MAX_CODED
    for number in range((len(scores) + block - 1) // block):
        length = min(block, len(scores) - number * block)
        count = _tokenise(scores.ctypes.data + number * block, length, kinds, scratch)
        state, data = 1 << 16, end
        # The decoder reads forwards, so the encoder goes backwards.
        for at in range(count - 1, -1, -1):
            span = load_i32(ranges, load_u16(scratch, at))
            full = state >> 32 - PRECISION >= span >> 16
            store_16(data, -1, state)
            data, state = data - 2 * full, state >> 16 * full
            quotient = int(np.uint32(state) // np.uint32(span >> 16))
            state += quotient * ((1 << PRECISION) - (span >> 16)) + (span & 65535)
        store_16(data, -1, state >> 16)
        store_16(data, -2, state)
        data -= 4
        crc = checksum(data, end - data, seed + number)
        store_32(end, 0, crc)
        for at in range((end + 4 - data) // 2):
            store_16(out + written, at, load_u16(data, at))
        store_32(lengths, number, end + 4 - data)
        written += end + 4 - data
    return written


@inline
def _next_symbol(context: int, state: int, data: int) -> tuple[int, int, int]:
    """Decode with the model of one context. Gives the symbol's entry, the state and the data."""
    slot, starts = state & (1 << PRECISION) - 1, context
    passed = popcount(at_most(starts + 2, slot))
    while passed == 32:
        starts += 64
        passed = popcount(at_most(starts + 2, slot))
    start = load_u16(starts, passed)
    state = (load_u16(starts, passed + 1) - start) * (state >> PRECISION) + slot - start
    low = state < 1 << 16
    state = state << 16 * low | load_u16(data, 0) & -low
    return load_u16(starts + SYMBOLS, passed), state, data + 2 * low


@inline
def decode_block(data: int, model: int, length: int, kinds: int, wanted: int, out: int) -> None:
    """Decode a block, with up to 64 bytes of spill, or if `wanted` is a place, at least that."""
    state, data, context = load_u16(data, 0) | load_u16(data, 1) << 16, data + 4, 0
    for start in range(0, length, 5):
        entry, state, data = _next_symbol(model + context * MODEL_STRIDE, state, data)
        store(out + start, 0, _FIVE_SCORES[entry & 255])
        context = entry >> 8
        if start <= wanted < start + 5:
            value = load_u8(out, wanted)
            kinds = 0 if value == DRAW or (value == WIN and kinds < 2) else min(kinds, value - 126)
            if kinds == 0:
                return
    kinds = min(kinds, 2)
    for won in range(kinds):
        moves, end = 0, wanted + 1 if wanted >= 0 and won == kinds - 1 else length
        for start in range(0, end, 64):
            left = above(out + start, DRAW) if won else below(out + start, DRAW)
            left &= _first(end - start)
            while left:
                context = model + _distance_context(won, moves) * MODEL_STRIDE
                entry, state, data = _next_symbol(context, state, data)
                moves = entry & 127
                store_8(out, start + lowest(left), moves ^ 255 * won)
                left &= left - 1


@inline
def _decode_values(data: int, offsets: int, model: int, block: int, streams: int, out: int) -> None:
    """Decode the values of `_STREAMS` whole blocks in turns, so that none waits for its own state.

    The blocks are 64 bytes apart in `out`.
    """
    for stream in range(_STREAMS):
        start = data + (load_i32(offsets, stream) & 0xFFFFFFFF)
        store(streams, 3 * stream, model)
        store(streams, 3 * stream + 1, load_u16(start, 0) | load_u16(start, 1) << 16)
        store(streams, 3 * stream + 2, start + 4)
    for start in range(0, block, 5):
        for stream in range(_STREAMS):
            own = streams + 24 * stream
            entry, state, rest = _next_symbol(load(own, 0), load(own, 1), load(own, 2))
            store(out + stream * (block + 64) + start, 0, _FIVE_SCORES[entry & 255])
            store(own, 0, model + (entry >> 8) * MODEL_STRIDE)
            store(own, 1, state)
            store(own, 2, rest)


@kernel
def decode_blocks(
    first: int, last: int, scratch: int, data: int, offsets: int, model: int,
    block: int, kinds: int, size: int, out: int,
) -> None:  # fmt: skip
    """Decode a range of a file's blocks into a sector's scores."""
    decoded = scratch + 24 * _STREAMS
    while first < last:
        count, length = 1, min(block, size - first * block)
        if kinds == 0 and first + _STREAMS < last:
            count = _STREAMS
            _decode_values(data, offsets + 4 * first, model, block, scratch, decoded)
        else:
            start = data + (load_i32(offsets, first) & 0xFFFFFFFF)
            decode_block(start, model, length, kinds, -1, decoded)
        for stream in range(count):
            for word in range((length + 7) // 8):
                store(out + first * block, word, load(decoded + stream * (block + 64), word))
            first += 1


@kernel
def tally(scores: NDArray[np.uint8], rows: NDArray[np.int64]) -> tuple[int, int, int, int]:
    """Wins and losses with every mirror image counted, the worst win and the best loss."""
    columns, wins, losses = len(scores) // len(rows), 0, 0
    for row in range(len(rows)):
        for start in range(0, columns, 64):
            at, inside = scores.ctypes.data + row * columns + start, _first(columns - start)
            wins += popcount(above(at, DRAW) & inside) * (rows[row] >> 32)
            losses += popcount(below(at, DRAW) & inside) * (rows[row] >> 32)
    worst_win, best_loss = np.uint8(255), np.uint8(0)
    for at in range(len(scores)):
        # In bytes, these wrap so that the wins are the smallest, and the losses the largest.
        worst_win = min(worst_win, np.uint8(scores[at] - WIN))
        best_loss = max(best_loss, np.uint8(scores[at] + DRAW))
    return wins, losses, int(worst_win) + WIN, int(best_loss) - DRAW
