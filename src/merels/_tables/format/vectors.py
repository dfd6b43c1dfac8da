"""Operations on many bytes at once, in LLVM's own vector types, which every processor gets."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types

from ..._kernels.bits import I64, intrinsic, lowest, popcount
from ..._kernels.jit import inline
from ..._kernels.memory import I32, element, store_32

LANES = 32
_I8, _I16 = ir.IntType(8), ir.IntType(16)


def _pointer(builder: Any, address: Any, kind: Any, count: int) -> Any:
    return builder.inttoptr(address, ir.VectorType(kind, count).as_pointer())


def _load(builder: Any, address: Any, kind: Any, count: int) -> Any:
    return builder.load(_pointer(builder, address, kind, count), align=1)


def _splat(builder: Any, value: Any, kind: Any, count: int) -> Any:
    zeros = ir.Constant(ir.VectorType(kind, count), None)
    first = builder.insert_element(zeros, builder.trunc(value, kind), I32(0))
    return builder.shuffle_vector(first, zeros, ir.Constant(ir.VectorType(I32, count), None))


def _comparison(operator: str) -> Callable[[int, int], int]:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        left, right = _load(builder, arguments[0], _I8, 64), _splat(builder, arguments[1], _I8, 64)
        return builder.bitcast(builder.icmp_unsigned(operator, left, right), I64)

    return intrinsic(lambda context, address, value: (types.int64(types.int64, types.int64), emit))


equal, below, above = _comparison("=="), _comparison("<"), _comparison(">")
"""Which of the 64 bytes at an address compare so with a value, one bit each."""


def _emit_matching(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    mask, value = (_splat(builder, argument, I32, 64) for argument in arguments[1:])
    masked = builder.and_(_load(builder, arguments[0], I32, 64), mask)
    return builder.bitcast(builder.icmp_unsigned("==", masked, value), I64)


matching = intrinsic(
    lambda context, address, mask, value: (types.int64(*[types.int64] * 3), _emit_matching)
)
"""Which of the 64 numbers of 32 bits at an address have a value within a mask, one bit each."""


def _emit_add_bits(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    old, bits = _load(builder, arguments[0], _I8, 64), ir.VectorType(ir.IntType(1), 64)
    new = builder.add(old, builder.zext(builder.bitcast(arguments[1], bits), old.type))
    builder.store(new, _pointer(builder, arguments[0], _I8, 64), align=1)
    return context.get_dummy_value()


add_bits = intrinsic(
    lambda context, address, bits: (types.void(*[types.int64] * 2), _emit_add_bits)
)
"""Add each of 64 bits to its byte at an address."""


def _emit_at_most(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    left, right = _load(builder, arguments[0], _I16, 32), _splat(builder, arguments[1], _I16, 32)
    return builder.zext(builder.bitcast(builder.icmp_signed("<=", left, right), I32), I64)


at_most = intrinsic(
    lambda context, address, value: (types.int64(types.int64, types.int64), _emit_at_most)
)
"""Which of the 32 numbers of 16 bits at an address are at most a value, one bit each."""


def _emit_lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    best, plain, marked, marks, bit = arguments
    hits = builder.and_(_load(builder, marks, _I16, LANES), _splat(builder, bit, _I16, LANES))
    chosen = builder.select(
        builder.icmp_unsigned("!=", hits, ir.Constant(hits.type, None)),
        _load(builder, marked, _I8, LANES),
        _load(builder, plain, _I8, LANES),
    )
    old = _load(builder, best, _I8, LANES)
    least = builder.select(builder.icmp_unsigned("<", chosen, old), chosen, old)
    builder.store(least, _pointer(builder, best, _I8, LANES), align=1)
    return context.get_dummy_value()


lower_lanes = intrinsic(
    lambda context, best, plain, marked, marks, bit: (types.void(*[types.int64] * 5), _emit_lower)
)
"""In each lane, lower `best` to `marked` where the 16-bit `marks` have `bit`, else to `plain`."""


def _emit_set_bits(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    builder.atomic_rmw("or", element(builder, I64, *arguments[:2]), arguments[2], "monotonic")
    return context.get_dummy_value()


set_bits = intrinsic(
    lambda context, address, index, bits: (types.void(*[types.int64] * 3), _emit_set_bits)
)
"""Set bits in a word that other threads may be setting bits in."""


@inline
def spill(bits: int, base: int, out: int, count: int) -> int:
    """Append the numbers of the set bits, plus `base`, to a list of 32-bit integers.

    Four are written whether they exist or not, which is cheaper than a mispredicted branch.
    """
    end = count + popcount(bits)
    while True:
        for step in range(4):
            store_32(out, count + step, base + lowest(bits))
            bits &= bits - 1
        if bits == 0:
            return end
        count += 4
