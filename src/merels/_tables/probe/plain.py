"""Probing in plain Python: for a browser, a web host, and answers that wait for no compiler."""

import threading
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ..._rules import Position
from ..format.blocks import Block, Model
from ..format.files import unpack_header
from ..format.manifest import Entry
from ..format.order import Order
from ..format.scores import LOSS, WIN, before
from ..format.sectors import Keeps, Sector, SectorPlan
from .pieces import HEAD, Piece, Source

_MOST_BLOCKS = 4096
"""How many decoded blocks are kept, at up to 5 kB each."""
_MOST_SEARCHED = 50_000

Scorer = Callable[[Position], int | None]


class _Place(NamedTuple):
    """Where a file holds a score."""

    block: Piece
    place: int


class _Search(NamedTuple):
    """A position that is worth what its best move is."""

    position: Position
    moves: "list[_Way]"


_Way: TypeAlias = int | _Place | _Search | None
"""How a score is found, if it is not known already."""

_order_of = cache(Order)


class PlainReader:
    """Probes many positions at once, so that a source is asked for all their blocks together.

    `nearer` gives the scorer of a sector that is better read elsewhere, and else None.
    """

    def __init__(
        self,
        plan: SectorPlan,
        source: Source,
        nearer: Callable[[Sector], Scorer | None] = lambda sector: None,
    ) -> None:
        self._plan, self._source, self._nearer = plan, source, nearer
        self._lock = threading.Lock()
        self._models: dict[Entry, tuple[Model, int]] = {}
        self._blocks: dict[Piece, Block] = {}
        self._searched: dict[tuple[int, ...], int] = {}

    def covers(self, sector: Sector) -> bool:
        """Whether the files are there for every position of a sector that a game can reach."""
        if self._source.entry(self._plan, sector) or self._nearer(sector):
            return True
        return self._is_searched(sector) and all(map(self.covers, self._plan.successors(sector)))

    def score(self, mover: int, other: int, mover_hand: int, other_hand: int) -> int | None:
        """One position's score."""
        return self.scores([Position(mover, other, mover_hand, other_hand, "white")])[0]

    def scores(self, positions: Sequence[Position]) -> list[int | None]:
        """Each score, or None where a file or a block is lacking. Neither side may have lost."""
        plan, scores = self._plan, self._stored(positions)
        vague = [at for at, p in enumerate(positions) if scores[at] == WIN and self._is_timed(p)]
        if vague:
            # Such a file leaves out the distance of a win: one more than that of the nearest loss.
            reached = [_reached(plan, positions[at]) for at in vague]
            found = iter(self._stored([after for one in reached for after in one]))
            for at, one in zip(vague, reached, strict=True):
                known = [score for _ in one if (score := next(found)) is not None]
                scores[at] = max(WIN, *map(before, known)) if len(known) == len(one) else WIN
        return scores

    def _is_timed(self, position: Position) -> bool:
        entry = self._source.entry(self._plan, Sector.of(position))
        return entry is not None and entry.keeps == Keeps.LOSS_DISTANCES

    def _is_searched(self, sector: Sector) -> bool:
        plan = self._plan
        twin = plan.follows_from_twin(sector) and self._source.entry(plan, sector.turned)
        return bool(twin) or not plan.keeps(sector)

    def _stored(self, positions: Sequence[Position]) -> list[int | None]:
        """The scores that the files hold, or where a sector has none, that of the best move."""
        plan, order, wanted = self._plan, _order_of(self._plan), set[Piece]()
        means: dict[Sector, Scorer | Entry | bool] = {}

        def way(position: Position) -> _Way:
            if (sector := Sector.of(position)) not in means:
                means[sector] = self._means(sector)
            if isinstance(how := means[sector], Entry):
                mover, other = position[:2]
                if how.thin and not _is_reachable(plan, sector, position):
                    return None
                place = order.place(other, mover) if how.thin else order.place(mover, other)
                wanted.add(block := Piece(how, place // how.block))
                return _Place(block, place % how.block)
            if not isinstance(how, bool):
                return how(position)
            if not how or position.pieces in self._searched:
                return self._searched.get(position.pieces)
            return _Search(position, [way(after) for after in _reached(plan, position)])

        ways = [way(position) for position in positions]
        blocks = self._decoders(wanted)
        with self._lock:
            return [self._follow(one, blocks) for one in ways]

    def _means(self, sector: Sector) -> Scorer | Entry | bool:
        """What tells a sector's scores: a function, a file, or if true, a search."""
        if not self._plan.alive(sector):
            return lambda position: 0
        found = self._nearer(sector) or self._source.entry(self._plan, sector)
        return found or self._is_searched(sector)

    def _follow(self, way: _Way, blocks: dict[Piece, Block]) -> int | None:
        if isinstance(way, _Place):
            return blocks[way.block].score(way.place) if way.block in blocks else None
        if not isinstance(way, _Search):
            return way
        scores = [self._follow(move, blocks) for move in way.moves]
        best = max((before(score) for score in scores if score is not None), default=0)
        if best < WIN and None in scores:
            return None
        if len(self._searched) > _MOST_SEARCHED:
            self._searched = {}
        return self._searched.setdefault(way.position.pieces, min(max(best, LOSS), WIN))

    def _decoders(self, wanted: set[Piece]) -> dict[Piece, Block]:
        """Those of the blocks that can be had. No lock is held while the source is asked."""
        found = {piece: block for piece in wanted if (block := self._blocks.get(piece))}
        if len(found) == len(wanted):
            return found
        missing = wanted - found.keys()
        heads = {Piece(entry, HEAD) for entry, _ in missing if entry not in self._models}
        loaded = self._source.load(self._plan, frozenset(missing | heads))
        with self._lock:
            for head in heads & loaded.keys():
                header = unpack_header(loaded[head], path := Path(head.entry.path))
                self._models[head.entry] = Model(header, path), header.positions
            for piece in missing & loaded.keys():
                if (entry := piece.entry) in self._models:
                    model, positions = self._models[entry]
                    length = min(entry.block, positions - piece.number * entry.block)
                    block = Block(loaded[piece][:-4], model, length, entry.keeps)
                    found[piece] = self._blocks[piece] = block
            while len(self._blocks) > _MOST_BLOCKS:
                del self._blocks[next(iter(self._blocks))]
        return found


def _reached(plan: SectorPlan, position: Position) -> list[Position]:
    return [plan.ruleset.play(position, ply) for ply in plan.ruleset.steps(position)]


def _is_reachable(plan: SectorPlan, sector: Sector, position: Position) -> bool:
    sides = zip(plan.millless(sector), position[:2], strict=True)
    return not any(millless and plan.ruleset.in_mills(pieces) for millless, pieces in sides)
