from merels import Board, Move
from merels._engine.settings import Limits
from merels._rules import played
from merels._study.analysis import deepen
from merels._study.oracle import Oracle
from merels._study.values import Estimate, Exact
from tests.games import random_boards
from tests.study.solved import ENDING


def oracle_of(board):
    return Oracle(board.ruleset)


def test_without_tables_only_the_end_of_a_game_is_exact(no_tables):
    board = Board("nine", ENDING)
    oracle = oracle_of(board)
    worth, line = oracle.weigh(board, Limits(depth=6))
    assert (worth, str(line[0])) == (Estimate(1, 3), "e5-b2")
    assert oracle.exact_moves(board) == {}
    near = played(board, *line[:2])
    assert set(oracle.exact_moves(near).values()) == {Exact("win", 1)}


def test_the_engines_lines_come_ever_deeper():
    board = Board("lasker")
    steps = (lines for lines in deepen(oracle_of(board), board) if lines)
    assert [{line.depth for line in next(steps)} for _ in range(3)] == [{4}, {6}, {8}]


def test_moves_come_best_first_with_their_distances():
    values = oracle_of(Board("liuziqi")).exact_moves(Board("liuziqi"))
    assert {str(move): value[:2] for move, value in values.items()} == {
        "a2-b2": ("draw", None),
        "d2-c2": ("draw", None),
        "b1-b2": ("loss", 34),
        "c1-c2": ("loss", 34),
    }
    assert [value.value for value in values.values()] == ["draw", "draw", "loss", "loss"]


def test_the_losing_replies_are_those_that_hand_over_a_win():
    board = Board("three")
    oracle = oracle_of(board)
    for move in board.legal_moves():
        after = played(board, move)
        wins = [oracle.exact(played(after, reply)).value == "win" for reply in after.legal_moves()]
        assert oracle.losing_replies(board, move) == (sum(wins), 8)


def test_a_line_wins_in_the_stated_distance():
    oracle, seen = oracle_of(Board("liuziqi")), 0
    for board in random_boards("liuziqi", games=4):
        exact = oracle.exact(board)
        if exact.plies and exact.plies <= 24 and not exact.limited:
            line, seen = oracle.line(board), seen + 1
            assert len(line) == exact.plies
            assert (played(board, *line).outcome().winner == board.turn) == (exact.value == "win")
    assert seen > 20


def test_a_move_that_ends_the_game_drawn_is_a_draw_whatever_the_tables_say():
    board = Board("nine", ENDING, {"quiet-limit": 2})
    assert oracle_of(board).exact_move(board, Move.parse("e5-b2"))[:2] == ("draw", None)
