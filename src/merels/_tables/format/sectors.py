"""A game cut into sectors by its counts of pieces, and what is kept of each."""

import hashlib
import os
from enum import IntEnum
from functools import cached_property
from itertools import product
from math import comb
from pathlib import Path
from typing import Any, NamedTuple

from ..._home import data_dir
from ..._rules import KEYS, MerelsError, Position, Ruleset

_SHIPPED = Path(__file__).parent.parent / "shipped"
SMALL_BOARD = 16

EXACT_STONES = 10
"""Sectors with at most this many pieces keep every distance."""
SEARCHED_SIZE = 1 << 25
"""Every other layer of the placing phase is left to a search, in sectors of this size or more."""


def shipped_dir() -> Path:
    """Where the tables that come with Merels are."""
    return Path(os.environ.get("MERELS_SHIPPED_TABLES") or _SHIPPED).expanduser().absolute()


class Sector(NamedTuple):
    """The positions with these counts of pieces on the board and in hand."""

    mover: int
    other: int
    mover_hand: int
    other_hand: int

    def __str__(self) -> str:
        return "-".join(map(str, self))

    @classmethod
    def of(cls, position: Position) -> "Sector":
        """The sector of a position."""
        return cls(position.mover.bit_count(), position.other.bit_count(), *position[2:4])

    @property
    def stones(self) -> int:
        """All pieces of both sides."""
        return sum(self)

    @property
    def turned(self) -> "Sector":
        """The same counts with the other side to move."""
        return self.after(0)

    def after(self, placed: int, removed: int = 0) -> "Sector":
        """The sector after a move that places one piece or none, and removes some."""
        return Sector(
            self.other - removed, self.mover + placed, self.other_hand, self.mover_hand - placed
        )


Group = tuple[Sector, ...]
"""Sectors that lead to each other, and so are solved together."""


class Keeps(IntEnum):
    """What a sector's file holds. A search of one ply restores the rest, but for `VALUES`."""

    NOTHING = 0
    VALUES = 1
    LOSS_DISTANCES = 2
    ALL_DISTANCES = 3


class SectorPlan:
    """The sectors of one set of rules, and the folders of their files."""

    def __init__(self, ruleset: Ruleset, home: Path | None = None) -> None:
        self.ruleset = ruleset
        self.home = (home or data_dir()).absolute()
        self.variant = variant = ruleset.variant
        self.points = len(ruleset.geometry.points)
        self.symmetries = ruleset.geometry.symmetries
        self.rules = {k: value for k, value in ruleset.stated.items() if KEYS[k].bears_on_tables}
        self._refused = [f"{k}={v}" for k, v in self.rules.items() if v in KEYS[k].unsolvable]
        self.solvable = not self._refused
        self.whole = not any(v in KEYS[k].placing_unsolvable for k, v in self.rules.items())
        """False if the placing phase has no sectors, since a rule there is beyond the solver."""
        self.small = self.points <= SMALL_BOARD
        """Whether the whole game is solved in seconds."""
        facts = (
            sorted(ruleset.geometry.lines),
            variant.family,
            variant.pieces,
            variant.fewest,
            variant.slide_while_placing,
            variant.first_mill_wins,
            sorted(self.rules.items()),
        )
        self.key = hashlib.sha256(repr(facts).encode()).digest()[:8]
        """Stands for all that the values depend on."""
        self.folder = self.home / "tables" / f"{variant.name}-{self.key.hex()}"
        self.shipped = shipped_dir() / self.folder.name
        """The folder of the files that come with Merels. Most rules have none."""

    def __reduce__(self) -> tuple[Any, ...]:
        return SectorPlan, (self.ruleset, self.home)  # Other processes have their own MERELS_HOME.

    @cached_property
    def rows(self) -> list[int]:
        """For each count of points, how many sets there are up to symmetry (Burnside's lemma)."""
        total = [0] * (self.points + 1)
        for symmetry in self.symmetries:
            unmoved, left = [1] + [0] * self.points, set(range(self.points))
            while left:
                point, length = min(left), 0
                while point in left:
                    left.remove(point)
                    point, length = symmetry[point], length + 1
                unmoved = [a + b for a, b in zip(unmoved, [0] * length + unmoved, strict=False)]
            total = [a + b for a, b in zip(total, unmoved, strict=True)]
        return [count // len(self.symmetries) for count in total]

    def columns(self, sector: Sector) -> int:
        """How many ways the mover's pieces can stand on the points that the other side leaves."""
        return comb(self.points - sector.other, sector.mover)

    def size(self, sector: Sector) -> int:
        """How many scores a sector has."""
        return self.rows[sector.other] * self.columns(sector)

    def arrangements(self, sector: Sector) -> int:
        """How many positions a sector has, with no symmetry removed."""
        return comb(self.points, sector.other) * self.columns(sector)

    def alive(self, sector: Sector) -> bool:
        """Whether both sides have enough pieces to play on."""
        left = sector.mover + sector.mover_hand, sector.other + sector.other_hand
        return min(left) >= self.ruleset.fewest

    def drawn(self, sector: Sector) -> bool:
        """Whether the counts of pieces alone draw the game."""
        full = self.ruleset.full_board_draws and sector.mover + sector.other == self.points
        few = max(sector.mover + sector.mover_hand, sector.other + sector.other_hand)
        return full or few <= self.ruleset.drawing_pieces

    def slides(self, sector: Sector) -> bool:
        """Whether the mover may move a piece on the board."""
        return not sector.mover_hand or self.variant.slide_while_placing

    def flies(self, sector: Sector) -> bool:
        """Whether a piece that moves may go anywhere."""
        return sector.mover + sector.mover_hand <= self.ruleset.flying_pieces

    def successors(self, sector: Sector) -> list[Sector]:
        """The sectors that one move can lead to, short of the end of the game."""
        ways = [0] * self.slides(sector) + [1] * (sector.mover_hand > 0)
        removals = range(min(self.ruleset.most_removed, sector.other) + 1)
        reached = (sector.after(placed, removed) for placed in ways for removed in removals)
        return [after for after in reached if self.alive(after)]

    def keeps(self, sector: Sector) -> Keeps:
        """What the solver writes for a sector."""
        if self.small or sector.stones <= EXACT_STONES:
            return Keeps.ALL_DISTANCES
        if self.slides(sector):
            return Keeps.LOSS_DISTANCES
        if sector.mover_hand != sector.other_hand and self.size(sector) >= SEARCHED_SIZE:
            return Keeps.NOTHING
        return Keeps.VALUES

    def follows_from_twin(self, sector: Sector) -> bool:
        """Whether a published folder may leave a sector to a search of one ply.

        Every slide from it leads to a sector in which the mover has no fewer pieces than the other.
        """
        fewer = sector.mover < sector.other and sector[2:] == (0, 0)
        return fewer and not self.drawn(sector)

    def millless(self, sector: Sector) -> tuple[bool, bool]:
        """For the mover and the other side: whether no game gives them a mill here.

        A side's first mill takes a piece, so there is none against a side that has all its own.
        """
        pieces = self.variant.pieces
        return (
            sector.other + sector.other_hand == pieces,
            sector.mover + sector.mover_hand == pieces,
        )

    def files_for(self, sector: Sector) -> list[Sector]:
        """The sectors whose files a probe of this one may read."""
        keeps = self.keeps(sector)
        searches = keeps in (Keeps.NOTHING, Keeps.LOSS_DISTANCES)
        return [sector] * bool(keeps) + (self.successors(sector) if searches else [])

    @cached_property
    def sectors(self) -> frozenset[Sector]:
        """Every sector whose hands can arise in a game."""
        pieces = self.variant.pieces
        hands = range(pieces + 1 if self.variant.has_hands and self.whole else 1)
        found = (
            Sector(mover, other, mover_hand, other_hand)
            for mover_hand, other_hand in product(hands, hands)
            if self.variant.slide_while_placing or mover_hand - other_hand in (0, 1)
            for mover in range(pieces - mover_hand + 1)
            for other in range(pieces - other_hand + 1)
            if mover + other < self.points or not self.ruleset.full_board_removals
        )
        return frozenset(filter(self.alive, found) if self.solvable else ())

    def groups(self, max_stones: int | None = None) -> list[Group]:
        """The groups that have files, each after all that it depends on."""
        if not self.solvable:
            message = f"{self._refused[0]} cannot be solved: tables know no past and no passes"
            raise MerelsError("unsolvable", message)
        if max_stones is not None and max_stones < (least := 2 * self.ruleset.fewest):
            message = f"--max-stones must be at least {least}: with fewer pieces the game is over"
            raise MerelsError("bad-max-stones", message, least=least)
        return [g for g in self._groups if max_stones is None or g[0].stones <= max_stones]

    @cached_property
    def _groups(self) -> list[Group]:
        groups = {
            tuple(sorted({sector, sector.turned} if self.slides(sector) else {sector}))
            for sector in self.sectors
            if self.keeps(sector)
        }
        return sorted(groups, key=self._order)

    def _order(self, group: Group) -> tuple[int, ...]:
        # The endings come first, being useful at once. After them, neighbours in the order share
        # a successor, which is then still in memory.
        first = group[0]
        stage = first.stones if self.slides(first) else 0
        hands = first.mover_hand + first.other_hand
        return min(first.stones, EXACT_STONES + 1), hands, stage, *first

    def inputs(self, group: Group) -> list[Sector]:
        """The sectors whose scores a group is solved from, and those behind any without a file."""
        near = {after for sector in group for after in self.successors(sector)} - set(group)
        far = {b for a in near if not self.keeps(a) for b in self.successors(a)}
        return sorted(near | far)
