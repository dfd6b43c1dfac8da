"""Fitting a network, or the plain evaluation, to positions with known chances.

Both give a logit x. The side to move wins with chance sigmoid(x - MARGIN) and loses with chance
sigmoid(-x - MARGIN). The loss is the cross-entropy of those two. Where the distance to the end is
known, x is also drawn to a goal that is the farther from zero, the nearer the end is.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from merels._engine.compiled import sizes as net
from merels._engine.compiled.compass import compass_block
from merels._engine.compiled.features import list_rows
from merels._engine.compiled.network import sum_rows
from merels._engine.compiled.orientation import orient
from merels._engine.compiled.sizes import HIDDEN, MOST_ROWS, WIDTH
from merels._engine.evaluation import TERMS, Network, term_table
from merels._engine.runtime import Block
from merels._kernels.bits import intrinsic
from merels._kernels.layout import game_words
from merels._rules import Ruleset
from merels._tables.format.indexing import address

from .positions import Samples
from .weights import arrays, term_matrix

Floats = NDArray[np.float32]
Bytes = NDArray[np.int8]
MARGIN = 3.0
_BATCH = 2048
_RATE = 8e-3
_CALMER = np.float32(2)
"""How much more slowly the upper layers learn than the rows."""
_DECAY = 0.01
_FULL = np.float32(127 / net.ROW_SCALE)
_SOME = 300_000
_FAR_GOAL, _NEAR_GAIN, _FADING_PLIES = 4, 14, 35
"""The goal for a far win, what a win at once adds to it, and the plies in which that falls by e."""
_PULL, _MOST_MISS = np.float32(0.6), 2
"""The slope for each unit by which a goal is missed, up to so many."""

_compiled = numba.njit(nogil=True, fastmath=True, error_model="numpy")


def chances(logits: Floats) -> Floats:
    """The chances to win and to lose, as two columns."""
    both = np.stack([logits, -logits], axis=1).clip(-30, 30)
    return (1 / (1 + np.exp(MARGIN - both))).astype(np.float32)


def distance_targets(values: NDArray[np.int16], plies: NDArray[np.int16]) -> Floats:
    """The chances to win and to lose, and as a third column the goal, which a draw lacks."""
    goals = values * (_FAR_GOAL + _NEAR_GAIN * np.exp(plies / np.float32(-_FADING_PLIES)))
    return np.stack([values > 0, values < 0, goals], axis=1, dtype=np.float32)


def mirror_tables(rules: Ruleset) -> NDArray[np.int64]:
    """By symmetry, the images of the low and of the high twelve points."""
    tables = np.zeros((len(rules.geometry.symmetries), 2, 4096), np.int64)
    for table, symmetry in zip(tables, rules.geometry.symmetries, strict=True):
        for point, image in enumerate(symmetry):
            table[point // 12] |= (np.arange(4096) >> point % 12 & 1) << image
    return tables


@_compiled
def _list_batch(
    game: int,
    compass: int,
    samples: Samples,
    mirrors: NDArray[np.int64],
    turns: NDArray[np.int64],
    out: NDArray[np.int64],
) -> int:
    count = 0
    for i in range(len(samples)):
        mirror, mover, other = mirrors[turns[i]], samples[i, 0], samples[i, 1]
        mover = mirror[0, mover & 4095] | mirror[1, mover >> 12]
        other = mirror[0, other & 4095] | mirror[1, other >> 12]
        mover, other = orient(compass, mover, other)
        hand, other_hand = np.int64(samples[i, 2]), np.int64(samples[i, 3])
        count = list_rows(game, mover, other, hand, other_hand, np.int64(out[i].ctypes.data))
    return count


@_compiled
def _gather(table: Bytes, rows: NDArray[np.int64], count: int, sums: Bytes, out: Floats) -> None:
    """The hidden layer's inputs by the engine's own arithmetic, so the fit allows for rounding."""
    for i in range(len(out)):
        sum_rows(table.ctypes.data, rows[i].ctypes.data, count, sums.ctypes.data)
        for lane in range(WIDTH):
            out[i, lane] = sums[lane] * np.float32(1 / net.ROW_SCALE)


def _emit_add(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    row = ir.VectorType(ir.FloatType(), WIDTH)
    target, source = (builder.inttoptr(address, row.as_pointer()) for address in arguments)
    total = builder.fadd(builder.load(target, align=4), builder.load(source, align=4))
    builder.store(total, target, align=4)
    return context.get_dummy_value()


_add_row = intrinsic(lambda context, to, row: (numba.void(numba.int64, numba.int64), _emit_add))


@_compiled
def _scatter(
    slopes: Floats, inputs: Floats, rows: NDArray[np.int64], count: int, out: Floats
) -> None:
    for i in range(len(slopes)):
        slope, active = slopes[i], inputs[i]
        for lane in range(WIDTH):
            slope[lane] *= (active[lane] > 0) & (active[lane] < _FULL)
        for k in range(count):
            _add_row(out.ctypes.data + rows[i, k] * 4 * WIDTH, slope.ctypes.data)


@_compiled
def _adam(weights: Floats, slopes: Floats, mean: Floats, square: Floats, rate: np.float32) -> None:
    f = np.float32
    for i in range(len(weights)):
        # The tiny terms keep idle weights out of the slow subnormal range.
        mean[i] = f(0.9) * mean[i] + f(0.1) * slopes[i] + f(1e-25)
        square[i] = f(0.995) * square[i] + f(0.005) * slopes[i] * slopes[i] + f(1e-20)
        weights[i] -= rate * (mean[i] / (np.sqrt(square[i]) + f(1e-7)) + f(_DECAY) * weights[i])


@_compiled
def _round(weights: Floats, scale: int, out: Bytes) -> None:
    """Keep weights within the range of a byte, and write the nearest bytes."""
    most = np.float32(127 / scale)
    for i in range(len(weights)):
        weights[i] = min(max(weights[i], -most), most)
        out[i] = np.int32(np.rint(weights[i] * np.float32(scale)))


@_compiled
def _step_rows(
    used: NDArray[np.int64], table: Floats, slopes: Floats, moments: Floats,
    rate: np.float32, rounded: Bytes,
) -> None:  # fmt: skip
    for row in used:
        _adam(table[row], slopes[row], moments[0, row], moments[1, row], rate)
        _round(table[row], net.ROW_SCALE, rounded[row])
        slopes[row] = 0


def _slopes(logits: Floats, targets: Floats) -> tuple[Floats, float]:
    """The loss's slope at each logit, and the mean squared error of the expected result."""
    error = chances(logits) - targets[:, :2]
    slopes = error[:, 0] - error[:, 1]
    missed = float(slopes @ slopes) / len(slopes)
    for goals in targets.T[2:]:
        slopes += _PULL * (logits - goals).clip(-_MOST_MISS, _MOST_MISS) * (goals != 0)
    return slopes / np.float32(len(slopes)), missed


def _rows_of(rules: Ruleset, samples: Samples, turns: NDArray[np.int64]) -> NDArray[np.int64]:
    rows = np.zeros((len(samples), MOST_ROWS), np.int64)
    blocks = address(game_words(rules)), address(np.asarray(compass_block(rules.geometry)))
    return rows[:, : _list_batch(*blocks, samples, mirror_tables(rules), turns, rows)]


def _some(array: NDArray[Any]) -> NDArray[Any]:
    return np.ascontiguousarray(array[:: 1 + len(array) // _SOME])


def _aligned(rows: int, kind: Any) -> NDArray[Any]:
    block = Block(rows * WIDTH * np.dtype(kind).itemsize // 8)
    return np.frombuffer(block.words, kind).reshape(rows, WIDTH)


def _unrounded(network: Network) -> list[Floats]:
    """A network's parts, on the scale on which they are fitted."""
    scales = net.ROW_SCALE, net.HIDDEN_SCALE, net.ROW_SCALE * net.HIDDEN_SCALE, net.OUTPUT_SCALE
    parts = zip(arrays(network).values(), scales, strict=True)
    return [(part / scale).astype(np.float32) for part, scale in parts]


def fit_network(
    rules: Ruleset, samples: Samples, targets: Floats, steps: int, begun: Network | None = None
) -> tuple[Network, float]:
    """Fit by Adam, showing each position under a random symmetry. Also gives the squared error.

    The weights start at random, or from a network that is `begun`.
    """
    rng, mirrors = np.random.default_rng(0), mirror_tables(rules)
    blocks = address(game_words(rules)), address(np.asarray(compass_block(rules.geometry)))
    order = rng.permutation(len(samples))
    samples, targets = samples[order], targets[order]
    batch, size = min(_BATCH, len(samples)), len(term_table(rules))
    table, table_slopes = _aligned(size, np.float32), _aligned(size, np.float32)
    layers = hidden, biases, outputs = [
        rng.normal(0, WIDTH**-0.5, (WIDTH, HIDDEN)).astype(np.float32),
        np.full(HIDDEN, 0.3, np.float32),
        np.resize(np.float32([0.5, -0.5]), HIDDEN),
    ]
    # Rows that hardly any position uses stay zero, and cost nothing in the file.
    some = _some(samples)
    used = np.unique(_rows_of(rules, some, rng.integers(len(mirrors), size=len(some))))
    table[used] = rng.normal(0, 0.1, (len(used), WIDTH))
    if begun:
        known, hidden[:], biases[:], outputs[:] = _unrounded(begun)
        table[used] = known[used]
    table_bytes, hidden_bytes = _aligned(size, np.int8), np.zeros((WIDTH, HIDDEN), np.int8)
    rows, sums = np.zeros((batch, MOST_ROWS), np.int64), _aligned(1, np.int8)[0]
    inputs, input_slopes = _aligned(batch, np.float32), _aligned(batch, np.float32)
    table_moments = np.zeros((2, size, WIDTH), np.float32)
    moments = [np.zeros((2, part.size), np.float32) for part in layers]
    error = 0.0
    for step in range(steps):
        start = rng.integers(len(samples) - batch + 1)
        turns = rng.integers(len(mirrors), size=batch)
        count = _list_batch(*blocks, samples[start:][:batch], mirrors, turns, rows)
        _gather(table_bytes, rows, count, sums, inputs)
        rounded = hidden_bytes / np.float32(net.HIDDEN_SCALE)
        units = np.maximum(inputs @ rounded + biases, 0)
        slopes, missed = _slopes(units @ outputs, targets[start:][:batch])
        unit_slopes = np.outer(slopes, outputs) * (units > 0)
        np.matmul(unit_slopes, rounded.T, out=input_slopes)
        _scatter(input_slopes, inputs, rows, count, table_slopes)
        rate = np.float32(_RATE * min(step / 200, 1.002 - step / steps))
        _step_rows(used, table, table_slopes, table_moments, rate, table_bytes)
        all_slopes = inputs.T @ unit_slopes, unit_slopes.sum(0), slopes @ units
        for part, part_slopes, moment in zip(layers, all_slopes, moments, strict=True):
            _adam(part.ravel(), part_slopes.ravel(), moment[0], moment[1], rate / _CALMER)
        _round(hidden.ravel(), net.HIDDEN_SCALE, hidden_bytes.ravel())
        error += (missed - error) / min(step + 1, 200)
    biases = np.rint(biases * net.ROW_SCALE * net.HIDDEN_SCALE).astype(np.int32)
    outputs = np.rint(outputs * net.OUTPUT_SCALE).astype(np.int32)
    return Network(
        *(part.tobytes() for part in (table_bytes, hidden_bytes, biases, outputs))
    ), error


def fit_plain(rules: Ruleset, samples: Samples, targets: Floats) -> dict[str, float]:
    """Fit the weights of the plain terms by Newton's method."""
    samples, targets = _some(samples), _some(targets)
    terms = term_matrix(rules)[_rows_of(rules, samples, np.zeros(len(samples), int))].sum(axis=1)
    weights = np.zeros(len(TERMS))
    for _ in range(100):
        slopes, _ = _slopes(terms @ weights, targets)
        guess = chances(terms @ weights)
        curvature = (terms.T * (guess * (1 - guess)).sum(axis=1)) @ terms / len(terms)
        weights -= 0.3 * np.linalg.solve(curvature + 1e-2 * np.eye(len(TERMS)), slopes @ terms)
    return {term: round(float(w), 3) for term, w in zip(TERMS, weights, strict=True) if w}
