import pytest

import merels
from merels import Board
from merels._rules import OPPONENT, played
from merels._study.endings import HOLD_MOVES, VALUES, answer, endings
from merels._study.oracle import Oracle

both_games = pytest.mark.parametrize("variant", merels.variants()[:2])


@both_games
def test_each_position_has_its_material_its_value_and_a_way_to_slip(variant):
    oracle = Oracle(Board(variant).ruleset)
    assert {ending.aim for ending in endings()[variant].values()} == set(VALUES)
    for own, other, aim, positions in endings()[variant].values():
        for board in (Board(variant, position) for position in positions):
            counts = [len(board.pieces(colour)) for colour in (board.turn, OPPONENT[board.turn])]
            assert counts == [own, other]
            exact = oracle.exact(board)
            assert (exact.value, exact.limited) == (VALUES[aim], False)
            assert any(v.value != exact.value for _, v in oracle.tables.moves(board.state))


@both_games
@pytest.mark.parametrize("aim", VALUES)
def test_the_hints_finish_a_drill_and_every_worse_move_is_a_slip(variant, aim):
    *_, ending = (one for one in endings()[variant].values() if one.aim == aim)
    board = Board(variant, ending.positions[1])
    player, oracle = board.turn, Oracle(board.ruleset)
    distance = oracle.exact(board).plies
    for move, exact in oracle.exact_moves(board).items():
        standing = answer(played(board, move), aim)
        assert (standing.state == "slipped") == (exact.value != VALUES[aim])
        assert standing.worth.value == exact.value
    standing = answer(board, aim)
    while standing.state == "playing":
        board.push(standing.best)
        standing = answer(board, aim)
        if standing.reply:
            board.push(standing.reply)
    assert standing.state == "done"
    if aim == "win":
        assert (board.outcome().winner, len(board.moves)) == (player, distance)
    else:
        assert board.outcome() or len(board.moves) == 2 * HOLD_MOVES - 1


def test_a_win_that_a_draw_rule_ends_has_slipped():
    ending = next(one for one in endings()["liuziqi"].values() if one.aim == "win")
    board = Board("liuziqi", ending.positions[-1], {"quiet-limit": 2})
    standing = answer(played(board, answer(Board("liuziqi", board.start), "win").best), "win")
    assert (standing.state, standing.worth.value) == ("slipped", "draw")
