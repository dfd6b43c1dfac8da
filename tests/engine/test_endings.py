"""`hard` wins won endings whose end is beyond its sight."""

import pytest

from benchmarks.conversion import converts
from benchmarks.counted import Counted
from merels import Board
from merels._engine.searcher import Searcher
from merels._engine.settings import Limits
from merels._tables import open_tables

POSITIONS = [
    ("nine", "W:Wb6,f2,g7:Ba1,d3,d5,f6:H0,0"),
    ("nine", "W:Wb2,d2,d6:Bb4,b6,d1,e4,g4:H0,0"),
    ("nine", "W:Wa1,d1,d6,g1,g4:Ba7,b6,d7,g7:H0,0"),
    ("liuziqi", "W:Wa1,c1,c2,d2,d3:Bb1,b2,b4,d1,d4:H0,0"),
]
"""Wins that the shipped tables can defend."""
SIX_AGAINST_FOUR = "W:Wd2,d3,e3,e4,f4,f6:Bd5,e5,g1,g7:H0,0"
"""A win in 21 plies."""


@pytest.mark.parametrize(("variant", "position"), POSITIONS)
def test_a_long_win_is_won_against_the_longest_defence(variant, position):
    board = Board(variant, position)
    assert open_tables(board.ruleset).probe(board.state).plies >= 21
    assert converts(board, Counted("hard", 50_000))


def test_a_win_that_is_let_go_is_not_counted():
    assert not converts(Board(*POSITIONS[0]), Counted("easy", 0))


def test_six_against_four_is_won_without_shuffling():
    board, player = Board("nine", SIX_AGAINST_FOUR), Counted("hard", 100_000)
    while not board.outcome() and len(board.moves) < 35:
        board.push(player.move(board, seed=1))
    assert board.outcome().winner == "white"


@pytest.mark.parametrize(
    "position",
    [
        "W:Wc4,d6,e4,f4,g1:Ba4,c3,c5,d5,e5:H0,0",
        "W:Wb4,c4,d2,e4,f2:Bc3,d3,d5,e3,f4:H0,0",
        "W:Wd3,d5,d6,f2,f4:Ba4,e3,e4,e5,g7:H0,0",
    ],
)
def test_with_five_against_five_the_piece_is_taken_that_wins(position):
    board = Board("nine", position)
    board.push(Counted("hard", 100_000).move(board, seed=1))
    assert open_tables(board.ruleset).probe(board.state).merit() < 0


def test_an_ending_is_not_judged_by_scores_from_before_it():
    board = Board("nine", "W:Wa1,b4,d1,d6,e3,f2,g4:Ba7,c3,c5,d2,e5,f6:H0,0")
    used, limits, capture = Searcher(1), Limits(depth=6), board.parse_move("g4-g1xd2")
    used.search(board, Limits(depth=10), among=[capture])
    board.push(capture)
    assert used.search(board, limits).nodes == Searcher(1).search(board, limits).nodes
