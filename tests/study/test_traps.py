import pytest

import merels
from merels._rules import played
from merels._study import rehearsal
from merels._study.oracle import Oracle
from merels._study.puzzles import id_of
from merels._study.rehearsal import line_id, replay
from merels._study.traps import traps
from tools.traps import choices

both_games = pytest.mark.parametrize("variant", merels.variants()[:2])


@both_games
def test_a_trap_is_a_drawn_line_and_one_losing_move(variant):
    oracle = Oracle(merels.Board(variant).ruleset)
    assert len(traps()[variant]) >= 8
    for trap in traps()[variant].values():
        board = replay(variant, trap.moves)
        assert trap.id == id_of(board)
        assert {oracle.tables.probe(frame.position).value for frame in board.frames} == {"draw"}
        fallen = played(board, trap.blunder)
        (holding,) = rehearsal.avoid(variant, trap).steps
        *_, winning = rehearsal.spring(variant, trap).steps
        assert {oracle.exact(played(board, move)).value for move in holding.accept} == {"draw"}
        assert {oracle.exact(played(fallen, move)).value for move in winning.accept} == {"loss"}
        assert len(oracle.exact_moves(fallen)) == len(fallen.legal_moves())


@both_games
def test_middle_levels_fall_into_each_trap_about_as_often_as_is_said(variant):
    gaps = []
    for trap in traps()[variant].values():
        board = replay(variant, trap.moves)
        counts = choices(board, range(100_000, 100_012))
        percent = 100 * counts[board.parse_move(trap.blunder)] / counts.total()
        assert percent >= 10, trap
        gaps.append(percent - trap.percent)
    assert abs(sum(gaps) / len(gaps)) < 8


def test_a_line_and_its_mirror_image_are_one_line():
    line, mirrored, other = (replay("nine", m.split()) for m in ("d2 f4", "b4 d6", "d2 d6"))
    assert line_id(line, "white") == line_id(mirrored, "white") != line_id(other, "white")
    assert line_id(line, "white") != line_id(line, "black")


def test_where_two_lines_part_by_an_own_move_that_move_is_told():
    line, fork, other_reply = (
        replay("nine", moves.split()) for moves in ("d2 d6 f4 b4 f2", "d6 d2 b2", "d2 f4 d6")
    )
    prelude, steps = rehearsal.recall(line, "white", [line, fork, other_reply])
    assert prelude == []
    assert [(step.task, step.accept, step.replies) for step in steps] == [
        ("recall", ["d2"], ["d6"]),
        ("fork", ["f4"], ["b4"]),
        ("recall", ["f2"], []),
    ]
    assert steps[0].mirrors == ["b4", "d6", "f4"]
    assert rehearsal.recall(line, "black", [])[0] == ["d2"]
