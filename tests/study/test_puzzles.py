import json
from datetime import date, timedelta

import pytest
from typer.testing import CliRunner

from merels import Board
from merels._cli import app
from merels._i18n import LOCALES
from merels._study.mining import is_proven
from merels._study.oracle import Oracle
from merels._study.puzzles import DATA, Puzzle, collections, daily, id_of, shape_of, write_puzzles

both_games = pytest.mark.parametrize("variant", ["nine", "liuziqi"])


def boards_along(variant, puzzle):
    board = Board(variant, puzzle.position)
    for move in f"{puzzle.solution} {puzzle.sequel}".split():
        yield board.copy()
        assert str(board.push(move)) == move
    yield board


@both_games
def test_three_hundred_puzzles_come_sorted_and_named(variant):
    puzzles = list(collections()[variant].values())
    words = json.loads((LOCALES / "en" / "learn.json").read_text("utf-8"))
    assert len(puzzles) >= 300
    assert write_puzzles(puzzles[::-1]) == (DATA / f"puzzles-{variant}.jsonl").read_text("utf-8")
    assert {puzzle.difficulty for puzzle in puzzles} == {1, 2, 3, 4, 5}
    assert all(f"theme.{p.theme}" in words and f"about.{p.theme}" in words for p in puzzles)


@both_games
def test_every_line_is_legal_and_no_position_is_asked_twice_even_mirrored(variant):
    asked = []
    for puzzle in collections()[variant].values():
        boards = list(boards_along(variant, puzzle))
        asked += map(shape_of, boards[: len(puzzle.solution.split()) : 2])
        assert puzzle.id == id_of(boards[0]) and len(puzzle.solution.split()) % 2 == 1
        if puzzle.goal == "finish":
            assert boards[-1].outcome().winner == boards[0].turn
            assert len(boards) - 1 == puzzle.plies
    assert len(set(asked)) == len(asked)


def test_a_mirror_image_in_the_other_colour_has_the_same_shape():
    shape = shape_of(Board("nine", "W:Wa1,d2:Bg4:H7,8"))
    assert shape == shape_of(Board("nine", "B:Wa4:Bd2,g1:H8,7"))
    assert shape != shape_of(Board("nine", "W:Wa1,d2:Ba4:H7,8"))


@pytest.mark.parametrize(("variant", "least"), [("liuziqi", 300), ("nine", 20)])
def test_the_tables_prove_every_puzzle_that_they_cover(variant, least):
    oracle = Oracle(Board(variant).ruleset)
    puzzles = collections()[variant].values()

    def reached(board):
        return len(oracle.exact_moves(board)) == len(board.legal_moves())

    covered = [p for p in puzzles if all(map(reached, boards_along(variant, p)))]
    assert len(covered) >= least
    assert [puzzle.id for puzzle in covered if not is_proven(oracle, variant, puzzle)] == []


def test_the_proof_refuses_a_wrong_move_and_one_of_two_right_ones():
    start = Board("liuziqi")
    for move in ("b1-b2", "a2-b2"):
        puzzle = Puzzle("", "defence", 1, "draw", start.position(), move, "", None)
        assert not is_proven(Oracle(start.ruleset), "liuziqi", puzzle)


@both_games
def test_the_daily_puzzle_does_not_come_again_for_months(variant):
    days = [date(2030, 1, 1) + timedelta(days) for days in range(150)]
    assert len({daily(variant, day).id for day in days}) == len(days)


def test_the_command_mines_proven_puzzles_and_asks_for_missing_tables(tmp_path):
    file = tmp_path / "mined.jsonl"
    done = CliRunner().invoke(app, ["puzzles", "six", "--count", "8", "--output", str(file)])
    assert done.exit_code == 0
    mined = [Puzzle(**json.loads(line)) for line in file.read_text().splitlines()]
    oracle = Oracle(Board("six").ruleset)
    assert len(mined) == 8 and all(is_proven(oracle, "six", puzzle) for puzzle in mined)
    assert "merels solve lasker" in str(CliRunner().invoke(app, ["puzzles", "lasker"]).exception)
    assert "usual rules" in str(CliRunner().invoke(app, ["puzzles", "dooz"]).exception)
