import subprocess
import sys
from importlib.metadata import version

import pytest

import merels
from merels import Board, records
from merels._engine.settings import Line
from merels._study.oracle import Oracle
from merels._study.values import Estimate, Exact, score_of
from tests.study.solved import ENDING


def test_importing_merels_loads_neither_numba_nor_the_web_stack():
    heavy = {"numba", "numpy", "psutil", "fastapi", "starlette", "sqlalchemy", "pydantic"}
    script = f"import sys, merels; sys.exit(' '.join({heavy} & sys.modules.keys()) or 0)"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert merels.__version__ == version("merels")
    assert issubclass(merels.IllegalMoveError, merels.MerelsError)


def test_solved_lines_are_exact_and_best_first():
    board = Board("liuziqi")
    lines = merels.analyse(board, lines=9)
    assert [(line.verdict, line.mate) for line in lines] == 2 * [("draw", None)] + 2 * [
        ("loss", -17)
    ]
    assert {str(line.moves[0]) for line in lines[:2]} == {"a2-b2", "d2-c2"}
    assert lines[0].score == 0 > lines[2].score and board.moves == []
    (win,) = merels.analyse(Board("nine", ENDING))
    assert (str(win[0]), len(win), win.mate, win.verdict) == ("e5-b2", 3, 2, "win")


def test_a_sure_win_comes_before_a_quicker_one_that_is_not_sure(monkeypatch):
    board = Board("three")
    values = [Exact("win", 9), *8 * [Exact("win", 5, limited=True)]]
    judged = dict(zip(board.legal_moves(), values, strict=True))
    monkeypatch.setattr(Oracle, "exact_moves", lambda *given: judged)
    monkeypatch.setattr(Oracle, "line", lambda *given: ())
    assert [line.limited for line in merels.analyse(board, lines=2)] == [False, True]


def test_searched_lines_keep_to_their_limits_and_repeat():
    board = Board("lasker")
    lines = merels.analyse(board, depth=4, lines=3)
    assert [(line.depth, line.verdict, line.mate) for line in lines] == 3 * [(4, None, None)]
    assert lines[0].score >= lines[1].score >= lines[2].score
    assert len({line[0] for line in lines}) == 3
    assert merels.analyse(board, nodes=5000) == merels.analyse(board, nodes=5000) != []
    assert merels.analyse(board, movetime=0.01)[0].moves[0] in board.legal_moves()


def test_without_tables_a_mate_is_seen_and_only_the_rules_give_a_verdict(no_tables):
    board = Board("nine", ENDING)
    seen = []
    for move in ("e5-b2", "g1-f2", "d2-b6xd5"):
        (line,) = merels.analyse(board, depth=6)
        seen.append((line.mate, line.verdict))
        board.push(move)
    assert seen == [(2, None), (-1, None), (1, "win")]
    assert merels.analyse(board) == []


@pytest.mark.parametrize(
    "limit",
    [{"movetime": 0}, {"movetime": "1"}, {"depth": 0}, {"nodes": 1.5}, {"lines": None}],
    ids=str,
)
def test_a_bad_limit_is_named(limit):
    with pytest.raises(merels.MerelsError, match=next(iter(limit))):
        merels.analyse(Board(), **limit)


@pytest.mark.parametrize("score", [-900, -35, 0, 120, 1500])
def test_an_estimate_gives_its_score_back(score):
    assert score_of(Estimate.of(Line((), score, None, 1))) == score


def test_a_review_annotates_a_copy_and_keeps_the_notes_that_were_there():
    (game,) = records.loads('[Variant "liuziqi"]\n[White "Ann"]\n\n1. b1-b2 {bold} *')
    review = merels.review(game)
    (mistake,) = review.mistakes
    assert (mistake.ply, str(mistake.move), mistake.exact) == (0, "b1-b2", True)
    assert (mistake.played.mate, mistake.better.verdict) == (-17, "draw")
    (again,) = records.loads(records.dumps(review.annotated()))
    (turn,) = again.turns
    assert (turn.nags, turn.comment) == ((2,), f"bold {mistake.reason}")
    assert [one.move for one in turn.variations[0]] == list(mistake.better.moves)
    assert again.tags["White"] == "Ann" and game.turns[0].comment == "bold"
    assert merels.review(again).annotated() == again
    assert merels.review(game.board()).mistakes == review.mistakes
    assert "方" in merels.review(game, lang="zh").mistakes[0].reason


def test_a_game_without_moves_has_no_mistakes_and_a_text_is_no_game():
    assert merels.review(Board("three")).mistakes == []
    with pytest.raises(TypeError, match="Board or a GameRecord"):
        merels.review("1. d2 d6")
