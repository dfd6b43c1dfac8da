"""A fixed amount of search. Its node count changes only when the search or the weights do."""

from collections.abc import Iterator

from .._rules import Board, played
from . import readiness
from .searcher import Searcher
from .settings import Limits, Report

GAMES = (
    ("nine", ""),
    ("nine", "d2 d6 f4 b4 f2"),
    ("nine", "d6 f4 d2 b4 g4 d7 a4 d1 d5 d3"),
    ("nine", "d2 d6 f4 b4 g4 d7 d5 a7 g7 a4 a1 c4xd5 e4xd6 d6 d3 d1"),
    ("nine", "b4 f4 d6 d2 a4 c4 d7 d5 a1 a7 g1 d1 d3 g4 e4 g7 e5 c3 b4-b6 c4-b4"),
    ("liuziqi", ""),
    ("liuziqi", "b1-b2 c4-c3 a1-b1 b4-c4"),
)
"""The positions, each as a variant and the moves that lead to it."""


def boards() -> Iterator[Board]:
    """The positions of the benchmark."""
    return (played(Board(variant), *moves.split()) for variant, moves in GAMES)


def run_bench(depth: int, threads: int) -> Iterator[tuple[Board, Report]]:
    """Search each position to one depth, with an empty table."""
    readiness.load()
    searcher = Searcher(threads=threads)
    for board in boards():
        searcher.clear()
        yield board, searcher.search(board, Limits(depth=depth))
