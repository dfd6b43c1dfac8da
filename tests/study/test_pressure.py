import random

import pytest

from merels import Board
from merels._rules import played
from merels._study.mirrors import alike
from merels._study.oracle import Oracle
from merels._study.pressure import Gauge, book, book_key, pressures
from merels._study.rehearsal import replay
from merels._tables import open_tables
from tools.pressure import FINENESS, drawn_openings


def ranks(board):
    return {str(move): rank for step in pressures(board) for move, rank in step.items()}


def drawn_boards(variant, plies, count):
    rng, tables = random.Random(1), open_tables(Board(variant).ruleset)
    for _ in range(count):
        board = Board(variant)
        for _ in range(plies):
            drawing = [ply for ply, value in tables.moves(board.state) if value.value == "draw"]
            board.push(board.ruleset.move(rng.choice(drawing)))
        yield board


def test_the_first_move_of_nine_is_one_of_four():
    board = Board("nine")
    groups = alike(board.ruleset, board.state, board.legal_moves()).values()
    assert sorted(map(len, groups)) == [4, 4, 8, 8]


def test_the_draws_after_d2_d6_are_set_apart_and_no_loss_is_ranked():
    board = replay("nine", ["d2", "d6"])
    found, values = ranks(board), Oracle(board.ruleset).exact_moves(board)
    assert found.keys() == {str(move) for move, exact in values.items() if exact.value == "draw"}
    assert len(set(found.values())) >= 5
    assert found["b4"] == found["f4"]


@pytest.mark.parametrize(("variant", "plies"), [("nine", 5), ("liuziqi", 6)])
def test_a_mirror_image_with_the_colours_exchanged_has_the_same_pressure(variant, plies):
    for board in drawn_boards(variant, plies, 3):
        rules, state = board.ruleset, board.state
        way = rules.geometry.symmetries[-1]
        mover, other = (rules.geometry.mirror(points, way) for points in (state.mover, state.other))
        twin = state._replace(mover=mover, other=other, turn=board.frames[-2].position.turn)
        assert Gauge(rules).chance(state) == Gauge(rules).chance(twin) is not None


def test_the_sample_stays_near_the_whole_tree():
    rules = Board("liuziqi").ruleset
    sample, whole = Gauge(rules), Gauge(rules, fineness=10_000)
    pairs = [(sample.chance(b.state), whole.chance(b.state)) for b in drawn_boards("liuziqi", 7, 8)]
    assert max(abs(one - other) for one, other in pairs) < 0.1
    assert max(other for _, other in pairs) - min(other for _, other in pairs) > 0.2


def test_where_the_tables_end_one_reply_is_looked_at_and_then_none():
    board = replay("nine", ["d2", "d6", "f4", "b4", "f2", "f6", "b6"])
    tables = open_tables(board.ruleset)
    for move, rank in ranks(board).items():
        replies = tables.moves(played(board, move).state)
        assert rank == 0 or any(verdict.value == "loss" for _, verdict in replies)
    assert any(ranks(board).values())
    assert ranks(played(board, next(iter(ranks(board))))) == {}


def test_a_move_that_ends_the_game_drawn_has_no_pressure():
    board = Board("liuziqi", rules={"quiet-limit": 1})
    assert set(ranks(board).values()) == {0}
    assert all(ranks(Board("liuziqi")).values())


def test_the_book_has_every_early_draw_as_its_command_computes_it():
    rules = Board("nine").ruleset
    layers = list(drawn_openings(rules))
    assert list(book()["nine"]) == [book_key(position) for layer in layers for position in layer]
    for layer, fineness in zip(layers, FINENESS, strict=True):
        position = random.Random(1).choice(layer)
        chance = Gauge(rules, fineness).chance(position)
        assert book()["nine"][book_key(position)] == round(100 * chance)
