"""Pressure: how hard a drawing move makes the opponent's life.

It is the chance that a fallible opponent throws the draw away within their next three moves, while
the mover goes on with natural moves that keep it. Where the tables end sooner, so does the look.
A web host is asked only for the first replies, since the rest would take hundreds of requests.
"""

import json
import operator
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache, partial, reduce
from typing import NamedTuple

from .._engine.perfect import appeal
from .._rules import Board, Move, Position, Ruleset, played
from .._tables import open_tables
from .._waiting import patiently
from .mirrors import alike, canonical
from .puzzles import DATA

BOOK = DATA / "pressure.json"
"""The dearest pressures, which `python -m tools.pressure` computes ahead."""
MOVES = 3
_PROBES_A_PLY, _WIDEST = 240, 16
"""At each ply, only so many moves are looked up, in at most so many of the likely positions."""
_REMEMBERED = 20_000


class _Choices(NamedTuple):
    """How a fallible player goes on from a drawn position."""

    errs: float
    sound: dict[Position, float]
    """The chance of each canonical position that is still drawn, given that they do not err."""


class Gauge:
    """Measures pressure under one set of rules. It remembers the positions that it has seen."""

    def __init__(self, rules: Ruleset, fineness: int = 1) -> None:
        self._rules, self._tables, self._fineness = rules, open_tables(rules), fineness
        self._choices = lru_cache(_REMEMBERED)(self._weigh)

    def chance(self, position: Position) -> float | None:
        """That the side to move errs in a drawn position. None unless its moves are known."""
        likely, erred = {canonical(self._rules, position): 1.0}, 0.0
        for ply in range(2 * MOVES - 1):
            onward: dict[Position, float] = defaultdict(float)
            errs_now = 0.0
            for here, chance in self._thinned(likely).items():
                choices = self._choices(here, not ply)
                if choices is None:
                    return erred if ply else None
                errs = 0 if ply % 2 else choices.errs
                errs_now += chance * errs
                for after, share in choices.sound.items():
                    onward[after] += chance * (1 - errs) * share
            likely, erred = onward, erred + errs_now
        return erred

    def _thinned(self, likely: Mapping[Position, float]) -> Mapping[Position, float]:
        """A systematic sample of positions, which has their total chance."""
        branching = len(self._rules.plies(min(likely))) if likely else 0
        width = self._fineness * min(_WIDEST, _PROBES_A_PLY // max(1, branching) + 1)
        if len(likely) <= width:
            return likely
        sample: dict[Position, float] = defaultdict(float)
        stride = _total(likely) / width
        passed = stride / 2
        for position, chance in sorted(likely.items()):
            hits, passed = divmod(passed + chance, stride)
            if hits:
                sample[position] = hits * stride
        return sample

    def _weigh(self, position: Position, far: bool) -> _Choices | None:
        rules, losing = self._rules, 0.0
        sound: dict[Position, float] = defaultdict(float)
        for ply, verdict in self._tables.moves(position, far=far):
            if verdict is None:
                return None
            weight = appeal(rules, position, ply, verdict)
            if verdict.value == "loss":
                losing += weight
            else:
                sound[canonical(rules, rules.play(position, ply))] += weight
        total = _total(sound)
        shares = {after: weight / total for after, weight in sound.items()}
        return _Choices(losing and losing / (losing + total), shares)


def _total(chances: Mapping[Position, float]) -> float:
    """`sum` rounds differently from Python 3.12 on, which would change the sample between hosts."""
    return reduce(operator.add, chances.values(), 0.0)


def book_key(position: Position) -> str:
    """What `BOOK` calls a canonical position."""
    return " ".join(f"{part:x}" for part in position.pieces)


@cache
def book() -> dict[str, dict[str, int]]:
    """By variant, under its default rules, the pressure on the side to move in some positions."""
    stored: dict[str, dict[str, int]] = json.loads(BOOK.read_bytes())
    return stored


def pressures(board: Board) -> Iterator[dict[Move, int]]:
    """The pressure of each drawing move whose replies are all known, from 0 to 100.

    Each step is short, and gives one move with its mirror images.
    """
    rules = board.ruleset
    gauge, ahead = Gauge(rules), {} if rules.changed else book().get(board.variant, {})
    verdicts = open_tables(rules).moves(board.state) if board.legal_moves() else []
    drawing = [rules.move(ply) for ply, verdict in verdicts if verdict and verdict.value == "draw"]
    for after, moves in alike(rules, board.state, drawing).items():
        if book_key(after) in ahead:
            percent = ahead[book_key(after)]
        elif (chance := (yield from patiently(partial(gauge.chance, after), {}))) is None:
            continue
        else:
            percent = round(100 * chance)
        yield {move: 0 if played(board, move).outcome() else percent for move in moves}
