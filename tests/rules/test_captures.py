"""Liuziqi. Most tests move a white piece onto rank 2, which is drawn as after the move."""

import pytest

from merels import Board, IllegalMoveError


def captured(line, rules=None):
    points = {
        role: [f"{file}2" for file, r in zip("abcd", line, strict=True) if r == role]
        for role in "MWB"
    }
    (target,) = points["M"]
    origin, spare = f"{target[0]}1", [f"{file}4" for file in "abcd" if file != target[0]]
    white, black = ",".join([origin, *points["W"], spare[0]]), ",".join(points["B"] + spare[1:])
    move = Board("liuziqi", f"W:W{white}:B{black}:H0,0", rules).push(f"{origin}-{target}")
    return "".join("x" if f"{file}2" in move.removals else "." for file in "abcd")


@pytest.mark.parametrize(
    ("line", "removed", "kind"),
    [
        ("MWB.", "..x.", "two-against-one"),
        ("WMB.", "..x.", "two-against-one"),
        ("MBW.", ".x..", "pincer"),
        ("BMB.", "x.x.", "insertion"),
    ],
)
def test_a_capture_counts_mirrored_and_shifted_and_only_under_its_rule(line, removed, kind):
    others = {"two-against-one", "pincer", "insertion"} - {kind}
    for shape, taken in ((line, removed), ("." + line[:3], "." + removed[:3])):
        assert captured(shape) == captured(shape, {"captures": kind}) == taken
        assert captured(shape[::-1]) == taken[::-1]
        assert captured(shape, {"captures": others}) == "...."


@pytest.mark.parametrize("line", ["MBB.", "WMBB", "MW.B", "MWBW", "BMBB", "M.BW", "MB.."])
def test_these_capture_nothing(line):
    assert captured(line) == "...."


def test_a_move_along_the_line_captures():
    assert str(Board("liuziqi", "W:Wa2,c2:Bd2,d4:H0,0").push("a2-b2")) == "a2-b2xd2"


def test_moving_the_fourth_piece_off_a_line_captures_nothing():
    assert str(Board("liuziqi", "W:Wa2,b2,c2:Bd2,d4:H0,0").push("a2-a1")) == "a2-a1"


def test_row_and_column_capture_together_and_one_piece_loses():
    board = Board("liuziqi", "W:Wb1,b3:Ba2,b4,c2,d4:H0,0")
    assert str(board.push("b1-b2")) == "b1-b2xa2xb4xc2"
    assert board.outcome() == ("white", "too-few-pieces")


def test_a_pass_is_accepted_but_never_listed():
    board = Board("liuziqi", rules={"quiet-limit": 8})
    assert "pass" not in map(str, board.legal_moves())
    for _ in range(7):
        board.push("pass")
    assert (board.turn, board.outcome()) == ("black", None)
    board.push("pass")
    assert board.outcome() == (None, "quiet-limit")
    with pytest.raises(IllegalMoveError, match="may not pass"):
        Board("nine").push("pass")
