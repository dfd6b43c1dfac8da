"""Files of games under regional rules, ours and Sanmill's."""

from pathlib import Path

import pytest

from merels import Board, records

CASES = Path(__file__).parent / "cases"


@pytest.mark.parametrize(
    ("name", "rules", "move"),
    [
        ("5a-lone-piece", {"lone-piece": "carries"}, "b1-b2xa2xc2"),
        ("5b-two-against-two", {"captures": "two-against-one,two-against-two"}, "b2-b1xc1xd1"),
    ],
)
def test_a_regional_capture_is_filled_in(name, rules, move):
    (game,) = records.read(CASES / f"{name}.txt", rules=rules)
    assert [str(played) for played in game.board().moves] == [move]
    assert records.loads(records.dumps(game)) == [game]


@pytest.mark.parametrize(
    ("title", "variant", "changed"),
    [
        ("Cheng San Qi", "chengsan", {}),
        ("cheng_san_qi", "chengsan", {}),
        ("Cham Gonu", "chamgonu", {"full-board": "loss"}),
    ],
)
def test_sanmills_games_with_marks_load(title, variant, changed):
    (game,) = records.loads(
        f'[Site "Sanmill"]\n[Variant "{title}"]\n\n1. a1 b4 2. d1 d2 3. g1xb4 *'
    )
    board = game.board()
    assert (board.variant, board.ruleset.changed, board.marked()) == (variant, changed, ("b4",))


@pytest.mark.parametrize(("title", "variant"), [("", "dooz"), ("Dooz\n", None)])
def test_a_preset_brings_its_rules_however_it_is_named(title, variant):
    (game,) = records.loads(f"{title}1. a1 c3 2. a4 e3 3. a7 f6", variant=variant)
    assert game.board().position() == "W:Wa1,a4,a7:Bc3,e3,f6:H9,8"


def test_sanmills_position_with_marks_is_read_and_written():
    theirs = "********/****@X**/***OOO** b p p 3 6 1 7 0 0 0 0 0 0 0 0 1"
    (game,) = records.loads(f'[FEN "{theirs}"]\n\n1... f2 *')
    assert (game.variant, game.start) == ("chengsan", "B:Wa1,d1,g1:Bd2:H6,7:Xb2")
    assert theirs in records.dumps(game)


@pytest.mark.parametrize(("hands", "after"), [("3 2 3 3", "H2,3:Xb2,d2"), ("3 0 4 0", "H0,0")])
def test_a_removal_that_is_due_at_the_start_marks_its_piece(hands, after):
    fen = f"@@@*****/****@X**/***OOO** w p r {hands} 1 0 0 0 0 0 0 0 1"
    (game,) = records.loads(f'[Variant "chengsan"]\n[FEN "{fen}"]\n\n1. xd2 *')
    assert game.start == f"B:Wa1,d1,g1:Bd5,e4,e5:{after}"


def test_a_marked_piece_is_drawn():
    plain, marked = (Board("chengsan", f"B:Wa1,d1,g1:Bd2:H6,7{x}").svg() for x in ("", ":Xb2"))
    assert marked.count("<circle") == plain.count("<circle") + 1
