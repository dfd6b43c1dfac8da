"""The rule keys that pass, take from the hand, count a mill once or clear a full board."""

import pytest

import merels
from merels import Board, batch, records, tables
from merels._rules import PRESETS
from tests.games import random_boards

FULL = "b4 f4 a7 d2 b6 f6 g4 g7 e4 d1 c4 a4 e5 a1 g1 d5 d7 e3 c3 d6 f2 c5 d3 b2"
"""Fills the board of twelve pieces without a mill."""
BLOCKED = "B:Wa7,b4,d2,g4,g7:Ba1,a4,d1,g1:H0,0"
SETS = [preset.titles[0] for preset in PRESETS if preset.titles]


def after(moves, *arguments, **keywords):
    board = Board(*arguments, **keywords)
    for move in moves.split():
        board.push(move)
    return board


def legal(board):
    return [str(move) for move in board.legal_moves()]


def code(board, move):
    with pytest.raises(merels.IllegalMoveError) as caught:
        board.push(move)
    return caught.value.code


def test_a_blocked_side_passes_and_no_other_does():
    assert Board("nine", BLOCKED).outcome() == ("white", "blockade")
    board = Board("nine", BLOCKED, {"blocked": "passes"})
    assert (legal(board), code(board, "a1-b2")) == (["pass"], "must-pass")
    assert str(merels.best_move(board)) == "pass"
    board.push("pass")
    assert code(board, "pass") == "no-pass"


def test_where_neither_side_can_move_the_game_is_drawn(monkeypatch):
    monkeypatch.setattr("merels._rules.catalogue.VARIANTS", dict(merels._rules.VARIANTS))
    merels.add_variant("islands", pieces=3, lines=["a1 b1 c1", "a2 b2 c2", "a3 b3"])
    rules = {"blocked": "passes", "flying": "no"}
    board = Board("islands", "W:Wa1,b1,c2:Ba2,b2,c1:H0,0", rules)
    assert board.outcome() == (None, "deadlock")
    played = batch.playouts(board)
    assert (played.winner[0], played.plies[0], played.finished[0]) == (0, 0, True)


def test_the_second_player_slides_first():
    board = after("a1 b2 c3 a3 c1 b1", "three", rules={"first-slide": "second"})
    assert (board.position(), legal(board)) == ("W:Wa1,c1,c3:Ba3,b1,b2:H0,0:P", ["pass"])
    assert legal(Board("three", board.position(), board.rules)) == ["pass"]
    board.push("pass")
    assert (board.turn, board.quiet_plies) == ("black", 0)
    with pytest.raises(merels.InvalidPositionError, match="first-slide"):
        Board("three", "W:Wa1,c1,c3:Ba3,b1,b2:H0,0:P")


def test_a_mill_takes_from_the_hand_while_both_sides_place():
    board = after("a1 c3 a4 e3", "Dooz")
    assert code(board, "a7xc3") == "from-hand"
    assert after("a1 c3 a4 e3 a7 f6", "Dooz").position() == "W:Wa1,a4,a7:Bc3,e3,f6:H9,8"
    assert "a7xc3" in legal(Board("Dooz", "W:Wa1,a4:Bc3,e3,f6:H3,0"))
    assert "d7-a7xc3" in legal(Board("Dooz", "W:Wa1,a4,d7,g1:Bc3,e3,f6:H0,2"))
    both = Board("Dooz", "W:Wa4,a7,d1,g1:Bc3,e3,f6:H2,1", {"removals": "per-mill"})
    both.push("a1xf6")
    assert both.position() == "B:Wa1,a4,a7,d1,g1:Bc3,e3:H1,0"


def test_a_mill_counts_once_for_each_side():
    start = "W:Wa1,a4,d7,g1:Bb2,c3,e5,f2,f6:H0,0"
    board = after("d7-a7xb2 c3-c4 a7-d7 c4-c5", "Russian Mill", start)
    assert code(board, "d7-a7xc5") == "no-mill"
    assert "d7-a7" in legal(board)
    assert board.key() != Board("Russian Mill", board.position()).key()


def test_a_full_board_is_cleared_by_one_side_or_by_both():
    dooz = after(FULL, "Dooz")
    assert legal(dooz) == [f"x{point}" for point in dooz.pieces("black")]
    assert code(dooz, "a7-a4") == "must-remove"
    assert after(f"{FULL} xf4 f6-f4", "Dooz").turn == "white"
    zhiqi = after(f"{FULL} xf4", "Zhi Qi")
    assert zhiqi.position().endswith(":R") and len(legal(zhiqi)) == 12
    assert "g4-f4" in legal(after(f"{FULL} xf4 xb4", "Zhi Qi"))


@pytest.mark.parametrize("name", ["Da San Qi", "Nerenchi"])
def test_a_full_board_loses_for_the_first_player_although_the_second_would_slide(name):
    assert after(FULL, name).outcome() == ("black", "blockade")


def test_four_pieces_fly_and_so_do_three():
    for white in ("a1,b2,c3,d1", "a1,b2,c3"):
        board = Board("nine", f"W:W{white}:Ba7,d7,f6,f4,e5:H0,0", {"flying-pieces": 4})
        assert "a1-g7" in legal(board)


@pytest.mark.parametrize(
    ("tags", "moves", "position"),
    [
        ('"Dooz"]', "1. a1 c3 2. a4 e3 3. a7 f6 *", "W:Wa1,a4,a7:Bc3,e3,f6:H9,8"),
        (
            '"Russian Mill"]\n[Position "W:Wa1,a4,d7,g1:Bb2,c3,e5,f2,f6:H0,0"]',
            "1. d7-a7xb2 c3-c4 2. a7-d7 c4-c5 3. d7-a7 *",
            "B:Wa1,a4,a7,g1:Bc5,e5,f2,f6:H0,0",
        ),
    ],
)
def test_a_variant_tag_brings_the_rules_of_its_set(tags, moves, position):
    [game] = records.loads(f'[Site "Sanmill"]\n[Variant {tags}\n\n{moves}')
    assert game.board().position() == position


@pytest.mark.parametrize("ending", ["xf4 xb4 g4-f4", "xf4xb4 g4-f4", "13. xf4 {a} xb4 14. g4-f4"])
@pytest.mark.parametrize("gap", ["", " "])
def test_lone_removals_are_read_joined_or_apart(ending, gap):
    pairs = zip(FULL.split()[::2], FULL.split()[1::2], strict=True)
    opening = " ".join(f"{number}. {a} {b}" for number, (a, b) in enumerate(pairs, 1))
    text = f"{opening}{gap if ending[0] == 'x' else ' '}{ending}"
    [game] = records.loads(f'[Variant "Zhi Qi"]\n\n{text}')
    assert [str(move) for move in game.moves[23:]] == ["b2", "xf4", "xb4", "g4-f4"]


def test_a_second_removal_may_be_left_out_once_the_first_has_won():
    text = '[Variant "Da San Qi"]\n[Position "W:Wa4,a7,b2,d1,g1:Bd6,e5,f4{}:H0,0"]\n\n1. b2-a1xf4'
    assert records.loads(text.format(""))[0].ending() == ("white", "too-few-pieces")
    with pytest.raises(records.RecordError, match="must remove 2"):
        records.loads(text.format(",g7"))


@pytest.mark.parametrize("name", SETS)
def test_games_of_each_set_are_read_back_also_without_their_passes(name):
    *_, board = random_boards(name, games=1, longest=40)
    [game] = records.loads(records.dumps(board))
    words = " ".join(str(move).replace("x", " x") for move in board.moves if str(move) != "pass")
    [bare] = records.loads(f'[Variant "{name}"]\n\n{words}')
    assert game.moves == bare.moves == board.moves
    assert game.rules == bare.rules == board.rules


@pytest.mark.parametrize("rule", ["blocked=passes", "mill-counts=once"])
def test_the_solver_refuses_by_name(rule):
    with pytest.raises(merels.MerelsError, match=rule):
        tables.solve("six", rules=dict([rule.split("=")]))
