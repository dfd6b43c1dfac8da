"""The evaluation's weights: which files a game uses, and how they are laid out for the kernels.

There are two evaluations. The *network* is fitted to one board. The *plain* one weighs a few
counts, as a person does; it serves the weaker levels and boards without a network. It is
expressed as a network too, so that the search knows only one kind.

A game's usual networks know who wins, so all won positions look alike to them. Its networks for
*endings* also know how soon, which leads a search towards an end that it cannot yet see.
"""

import json
from array import array
from bisect import bisect_right
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from .._kernels import layout
from .._rules import Board, Ruleset
from .compiled import sizes
from .compiled.sizes import HIDDEN, TILE, WIDTH
from .runtime import Block
from .settings import Style

WEIGHTS = Path(__file__).parent / "weights"
FITTED = ("nine", "liuziqi", "six", "morabaraba", "twelve", "lasker")
"""The games that have networks. For them a missing file is an error, and not weaker play."""
FINISHED = ("nine",)
"""The games that have networks for endings too. In the others a search sees the end unaided."""
ENDING_PIECES = 12
"""The most pieces in an ending."""
PLAIN_FILE = WEIGHTS / "plain.json"
PHASES = {"placing": 0, "moving": sizes.PLACING_STAGES}
"""The first stage of each."""
TERMS = ("pieces", "mobility", "pairs", "mills", "threats", "dangers")
_PLAIN_MIDDLE = 64
"""Where the plain evaluation's lanes rest, so that no sum is cut off."""


class Network(NamedTuple):
    """Weights as integers, in the scales of `compiled.sizes`."""

    rows: bytes
    """8 bits by row and lane."""
    hidden: bytes
    """8 bits by lane and hidden unit."""
    biases: bytes
    """32 bits by hidden unit."""
    outputs: bytes
    """32 bits by hidden unit."""

    def in_memory(self) -> Block:
        """The block that the kernels read."""
        tiles = (
            self.hidden[first + unit : first + TILE * HIDDEN : HIDDEN]
            for first in range(0, WIDTH * HIDDEN, TILE * HIDDEN)
            for unit in range(HIDDEN)
        )
        return Block.holding(b"".join((self.biases, self.outputs, *tiles, self.rows)))


class Evaluation:
    """A game's networks, each under the first stage that it serves. The first serves from 0."""

    def __init__(
        self, networks: Mapping[int, Network], *, plain: bool = False, for_endings: bool = False
    ) -> None:
        self.plain, self.for_endings = plain, for_endings
        firsts = sorted(networks)
        blocks = [networks[first].in_memory() for first in firsts]
        serving = (bisect_right(firsts[1:], stage) for stage in range(sizes.STAGES))
        self.by_stage = [blocks[number] for number in serving]


def network_file(variant: str) -> Path:
    """Where a game's networks are kept."""
    return WEIGHTS / f"{variant}.npz"


def ending_file(variant: str) -> Path:
    """Where a game's networks for endings are kept."""
    return WEIGHTS / f"{variant}-endings.npz"


def plain_section(rules: Ruleset) -> str:
    """The part of `PLAIN_FILE` that holds a game's plain weights."""
    return "chosen-removals" if rules.chooses_removals else "forced-removals"


def read_networks(file: Path) -> dict[int, Network]:
    """The networks in a file that NumPy wrote, read without NumPy, which a browser lacks."""
    with ZipFile(file) as archive:
        # An array's values follow a header, whose length stands in its bytes 8 and 9.
        stored = (archive.read(f"{name}.npy") for name in ("stages", *Network._fields))
        stages, *parts = (data[10 + int.from_bytes(data[8:10], "little") :] for data in stored)
    firsts = array("q", stages)

    def share(part: bytes, number: int) -> bytes:
        size = len(part) // len(firsts)
        return part[number * size : (number + 1) * size]

    return {
        first: Network(*(share(part, number) for part in parts))
        for number, first in enumerate(firsts)
    }


def term_table(rules: Ruleset) -> list[dict[str, int]]:
    """By row, what it adds to those of the plain evaluation's `TERMS` that it bears on."""
    lines, width = rules.geometry.lines, layout.game_block(rules)[layout.SLOT_WIDTH]
    stride = (1 << 2 * width) + sizes.LINE_GAP
    table: list[dict[str, int]] = [{} for _ in range(sizes.LINE_ROWS + len(lines) * stride)]
    for row, (own, foreign) in enumerate(product(range(sizes.COUNTS), repeat=2), sizes.PIECE_ROWS):
        table[row]["pieces"] = own - foreign
    slides = product((1, -1), range(sizes.MOBILITIES))
    for row, (sign, count) in enumerate(slides, sizes.MOBILITY_ROWS):
        table[row]["mobility"] = sign * count
    for row, counts in enumerate(product(range(sizes.THREATS), repeat=2), sizes.THREAT_ROWS):
        table[row]["threats"], table[row]["dangers"] = counts
    for number, line in enumerate(lines):
        start = sizes.LINE_ROWS + number * stride
        for filling in range(1 << width) if len(line) > 2 else ():
            if term := {2: "pairs", 3: "mills"}.get(filling.bit_count()):
                table[start + filling][term], table[start + (filling << width)][term] = 1, -1
    return table


@cache
def _shared_out(total: int) -> bytes:
    """A row whose lanes add up to the total."""
    share, more = divmod(total, WIDTH)
    return array("b", [share] * (WIDTH - more) + [share + 1] * more).tobytes()


def _plain_network(rules: Ruleset, weights: Mapping[str, float]) -> Network:
    """A weighted sum of the terms. A byte is too coarse for it, so all lanes carry a share.

    One hidden unit adds the lanes up where the sum is positive, and one where it is negative.
    """
    totals = [
        round(WIDTH * sum(count * weights.get(term, 0) for term, count in row.items()))
        for row in term_table(rules)
    ]
    for row in range(sizes.COUNTS**2):
        totals[sizes.HAND_ROWS + row] += _PLAIN_MIDDLE * WIDTH
    signs = [1, -1] + [0] * (HIDDEN - 2)
    output = sizes.ROW_SCALE * sizes.HIDDEN_SCALE * sizes.OUTPUT_SCALE // WIDTH
    return Network(
        b"".join(map(_shared_out, totals)),
        array("b", signs * WIDTH).tobytes(),
        array("i", [-sign * _PLAIN_MIDDLE * WIDTH for sign in signs]).tobytes(),
        array("i", [sign * output for sign in signs]).tobytes(),
    )


def plain_evaluation(rules: Ruleset, phases: Mapping[str, Mapping[str, float]]) -> Evaluation:
    """The plain evaluation, from the weights of its terms while placing and while moving."""
    networks = {PHASES[name]: _plain_network(rules, weights) for name, weights in phases.items()}
    return Evaluation(networks, plain=True)


@cache
def _fitted_evaluation(variant: str, for_endings: bool) -> Evaluation:
    file = ending_file(variant) if for_endings else network_file(variant)
    return Evaluation(read_networks(file), for_endings=for_endings)


@lru_cache(maxsize=16)
def load_evaluation(rules: Ruleset, plain: bool) -> Evaluation:
    """A game's networks, unless it has none or `plain` is asked."""
    if plain or rules.variant.name not in FITTED:
        return plain_evaluation(rules, json.loads(PLAIN_FILE.read_text())[plain_section(rules)])
    return _fitted_evaluation(rules.variant.name, for_endings=False)


def evaluation_for(board: Board, style: Style) -> Evaluation:
    """What judges a whole search from this position, so that all its scores are on one scale."""
    rules, position = board.ruleset, board.state
    placing = position.mover_hand or position.other_hand
    ending = not placing and (position.mover | position.other).bit_count() <= ENDING_PIECES
    if ending and style.finishes and not style.plain and rules.variant.name in FINISHED:
        return _fitted_evaluation(rules.variant.name, for_endings=True)
    return load_evaluation(rules, style.plain)
