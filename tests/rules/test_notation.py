"""Python and the page read one list of cases alike, and place a board's points alike."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import merels
from merels import Board, Move, records
from merels._render.layout import Layout, show_layout
from merels._rules import VARIANTS

CASES = json.loads(Path(__file__).with_name("notation.json").read_text("utf-8"))
BOARD = Path(merels.__file__).parent / "_web" / "board"


@pytest.fixture
def far():
    merels.add_variant("far", lines=CASES["lines"], pieces=3)
    yield "far"
    del VARIANTS["far"]


def in_node(folder, module, body, data):
    if not shutil.which("node"):
        pytest.skip("needs Node")
    shutil.copy(BOARD / f"{module}.js", folder / "module.mjs")
    script = f'import * as m from "./module.mjs"; const data = {json.dumps(data)};'
    (folder / "main.mjs").write_text(f"{script} console.log(JSON.stringify({body}));")
    return json.loads(subprocess.check_output(["node", folder / "main.mjs"]))


def test_python_reads_and_writes_the_cases(far):
    for case in CASES["moves"]:
        move = Move(case["origin"], case["target"], tuple(case["removals"]))
        assert Move.parse(case["text"]) == Move.parse(case["pretty"]) == move
        assert str(move) == case["text"]
    for case in CASES["positions"]:
        board, sides = Board(far, case["text"]), ("white", "black")
        assert (board.position(), board.turn) == (case["text"], case["turn"])
        assert [list(board.pieces(side)) for side in sides] == [case[side] for side in sides]
        assert [board.hand(side) for side in sides] == case["hands"]


def test_the_page_reads_and_writes_the_cases(tmp_path):
    body = """{
      lines: data.lines,
      moves: data.moves.map(({ text }) => {
        const move = m.parseMove(text);
        return { text: m.formatMove(move), ...move, pretty: m.prettyMove(text) };
      }),
      positions: data.positions.map(({ text }) => m.parsePosition(text)).map((p) => ({
        text: m.formatPosition(p), turn: p.turn, hands: [p.hand.white, p.hand.black],
        white: m.pointsOf(p, "white"), black: m.pointsOf(p, "black"),
      })),
    }"""
    assert in_node(tmp_path, "notation", body, CASES) == CASES


@pytest.mark.parametrize("moves", ["x1", "x1 x2", "w1 x2 y1 w2 x1xx2"])
@pytest.mark.parametrize("format", ["pgn", "json", "moves"])
def test_a_game_on_file_x_comes_back(far, moves, format):
    board = Board(far)
    for move in moves.split():
        board.push(move)
    [game] = records.loads(records.dumps(board, format), variant=far)
    assert game.moves == board.moves


def test_the_page_puts_points_where_the_pictures_do(tmp_path):
    geometry = VARIANTS["six"].geometry
    body = "[false, true].map((f) => data.points.map((p) => new m.Layout(data, f).place(p.name)))"
    shown = in_node(tmp_path, "layout", body, show_layout(geometry.lines))
    for flipped, places in enumerate(shown):
        for point, place in zip(geometry.points, places, strict=True):
            assert (place["x"], place["y"]) == pytest.approx(
                Layout(geometry.lines, flipped).place(point)
            )
