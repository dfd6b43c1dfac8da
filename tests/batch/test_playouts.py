"""Compiled playouts are games by the rules library, and labels are the tables' verdicts."""

import pickle

import numpy as np
import pytest

from merels import Board, batch, tables
from merels._rules import format_position
from tests.games import SETTINGS, random_boards, setting_id

WINNERS = {"white": 1, "black": -1, None: 0}


def follow(start, games, seed=1):
    """Replay playouts on boards. With one seed, a game cut short is a prefix of the whole."""
    whole = batch.playouts(start, games, seed=seed, max_plies=80)
    boards = [start.copy() for _ in range(games)]
    for ply in range(1, whole.plies.max() + 1):
        reached = batch.playouts(start, games, seed=seed, max_plies=ply).positions
        for row in np.flatnonzero(whole.plies >= ply):
            board, wanted = boards[row], reached.board(row).position()
            rules = board.ruleset
            afters = {rules.play(board.state, rules.ply(m)): m for m in board.legal_moves()}
            board.push({format_position(rules.variant, p): m for p, m in afters.items()}[wanted])
    outcomes = [board.outcome() for board in boards]
    assert whole.finished.tolist() == [outcome is not None for outcome in outcomes]
    assert whole.winner.tolist() == [WINNERS[o and o.winner] for o in outcomes]
    return {outcome.reason for outcome in outcomes if outcome}


@pytest.mark.parametrize(("variant", "rules"), SETTINGS, ids=setting_id)
def test_a_playout_is_a_legal_game_with_the_right_result(variant, rules):
    follow(Board(variant, rules=rules), 3)


def test_playouts_end_by_both_draws():
    board = Board("liuziqi", rules={"repetition": 2, "quiet-limit": 9})
    assert follow(board, 100) >= {"repetition", "quiet-limit"}


@pytest.mark.parametrize(
    ("position", "moves"),
    [("W:Wa1,d1,g4,c3:Ba7,d7,b6,e5:H0,0", ""), ("W:Wa1:Bb2,d2:H2,3", "d1 g7")],
)
def test_playouts_end_by_the_ending_limit(position, moves):
    board = Board("nine", position, {"ending-limit": 5})
    for move in moves.split():
        board.push(move)
    assert "ending-limit" in follow(board, 20)


@pytest.mark.parametrize("moves", ["b1-b2 b4-b3 b2-b1", "b1-b2 pass b2-b1 pass", "pass pass"])
def test_a_boards_history_counts(moves):
    board = Board("liuziqi", rules={"repetition": 2, "quiet-limit": 7})
    for move in moves.split():
        board.push(move)
    assert "quiet-limit" in follow(board, 300)


@pytest.mark.parametrize("position", ["W:Wa1,d1:Bb2,d2,f2:H0,0", "B:Wa1,d1:Bb2,d2,f2:H0,0"])
def test_a_finished_position_stays_as_it_is(position):
    games = batch.playouts(Board("nine", position))
    assert (games.winner[0], games.plies[0], games.positions.board(0).position()) == (
        -1,
        0,
        position,
    )


def test_every_move_is_as_likely():
    firsts = batch.playouts(Board(), 48_000, max_plies=1, seed=1).positions.pieces.sum(axis=0)
    assert firsts.min() > 1800 and firsts.max() < 2200


def test_positions_round_trip_and_each_starts_its_own_games():
    boards = [board.copy() for board in random_boards("lasker", games=1)]
    games = batch.playouts(batch.Positions.from_boards(boards), 2, max_plies=0)
    found = [games.positions.board(row).position() for row in range(len(games.positions))]
    assert found[::2] == found[1::2] == [board.position() for board in boards]


def test_chosen_positions_still_owe_their_pass():
    board = Board("nerenchi", "B:Wa4,b2,c4,d1,d6,e3,f4,g7:Ba1,b4,b6,c3,d2,e5,f2,g4:H0,1")
    board.push("d7")
    chosen = pickle.loads(pickle.dumps(batch.Positions.from_boards([board])))[[True]]
    assert chosen.board(0).position() == board.position()
    assert board.position().endswith(":P")


def test_positions_are_chosen_by_a_mask_by_rows_or_by_a_slice():
    found = batch.playouts(Board("three"), 50, max_plies=np.arange(50) % 7, seed=1).positions
    won = batch.labels(found) == 1
    for rows in won, np.flatnonzero(won), [], slice(3, 9):
        chosen = [found.board(row).position() for row in np.arange(50)[rows]]
        assert [found[rows].board(row).position() for row in range(len(found[rows]))] == chosen
    assert set(batch.labels(found[won])) == {1}
    for wrong in 3, won[1:], [50]:
        with pytest.raises(ValueError, match="rows"):
            found[wrong]


def test_labels_are_the_tables_verdicts():
    found = batch.playouts(Board("three"), 300, max_plies=np.arange(300) % 12, seed=1).positions
    values = {"win": 1, "draw": 0, "loss": -1}
    expected = [values[tables.verdict(found.board(row)).value] for row in range(300)]
    assert batch.labels(found).tolist() == expected
    assert set(expected) == {1, 0, -1}


def test_without_a_table_the_label_says_so():
    positions = batch.Positions.from_boards([Board("lasker")])
    assert batch.labels(positions).tolist() == [batch.UNCOVERED]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: batch.Positions("three", np.zeros((1, 24))), r"shape \(N, 9\)"),
        (lambda: batch.Positions("three", np.full((1, 9), 257)), "pieces may hold only"),
        (lambda: batch.Positions("three", np.ones((1, 9))), "position 0: too many pieces"),
        (lambda: batch.Positions("three", np.zeros((1, 9)), (3, -1)), "hands may hold only"),
        (lambda: batch.Positions("three", np.zeros((1, 9)), (3, 3), 0), "turn may hold only"),
        (lambda: batch.Positions.from_boards([Board("six"), Board()]), "one variant"),
        (lambda: batch.playouts(Board(), -1), "games"),
        (lambda: batch.playouts(Board(), 2, max_plies=[1, 2, 3]), "max_plies"),
    ],
)
def test_bad_arrays_are_refused_with_the_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
