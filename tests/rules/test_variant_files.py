"""A game is a file, and what was played by it does not depend on that file."""

import pickle
import tomllib

import pytest
from typer.testing import CliRunner

import merels
from merels import Board, batch, records, tables
from merels._app.play.linkform import Letter, pack, unpack
from merels._cli import app
from merels._rules.definitions import from_toml, to_toml

FIVE = """title = "Five Men's Morris"
pieces = 5
lines = ["a1 c1 e1", "a5 c5 e5", "a1 a3 a5", "e1 e3 e5", "b2 c2 d2", "b4 c4 d4",
         "b2 b3 b4", "d2 d3 d4", "c1 c2", "c4 c5", "a3 b3", "d3 e3"]

[rules]
flying = "no"
"""
ODD = r"""title = "<b>\"A\"; B=C\\ 五</b>"
titles.zh-hant = "五子"
board = "three"
pieces = 4
"""


def write(home, name, text):
    (home / "variants").mkdir(exist_ok=True)
    (file := home / "variants" / f"{name}.toml").write_bytes(
        text.encode() if isinstance(text, str) else text
    )
    return file


def test_a_file_is_a_game_with_no_other_step(home):
    write(home, "five", "\ufeff" + FIVE.replace("\n", "\r\n"))
    assert merels.variants()[-1] == "five"
    board = Board("Five Men's Morris")
    assert (board.variant, board.position(), board.rules["flying"]) == ("five", "W:W:B:H5,5", "no")
    assert "3360" in CliRunner().invoke(app, ["perft", "five", "3"]).output.replace(",", "")


@pytest.mark.parametrize("text", [FIVE, ODD], ids=["five", "odd titles"])
@pytest.mark.parametrize("later", [None, 'board = "nine"\npieces = 7', "["], ids=str)
def test_what_was_played_opens_whatever_becomes_of_the_file(home, text, later):
    file, board = write(home, "own", text), Board("own")
    board.push("a1")
    kept = [records.dumps(board, format=form) for form in ("pgn", "json")]
    pickled, link = pickle.dumps(board), pack(Letter("k" * 12, board, "white", False, ""))
    positions = batch.Positions.from_boards([board])
    file.write_text(later) if later else file.unlink()
    found = [records.loads(one)[0].board() for one in kept]
    found += [pickle.loads(pickled), unpack(link).board, positions.board(0)]
    assert {one.key() for one in found} == {board.key()}
    assert {one.ruleset.variant.title for one in found} == {tomllib.loads(text)["title"]}


def test_old_tables_do_not_answer_for_new_rules(home):
    write(home, "own", 'board = "three"\npieces = 3\nfirst_mill_wins = true\nrules.flying = "no"')
    tables.solve("own")
    assert tables.probe(Board("own")).value == "win"
    write(home, "own", 'board = "three"\npieces = 3\nfirst_mill_wins = true')
    assert tables.probe(Board("own")).value == "draw"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pieces = ", "line 1|end of document"),
        (FIVE.replace("pieces = 5", 'pieces = "5"'), "pieces takes a whole number"),
        (FIVE.replace("pieces = 5", "pieces = 9"), "3 to 8 pieces"),
        (FIVE.replace("pieces = 5", ""), "pieces is missing"),
        (FIVE.replace("[rules]", ""), r"'flying': it belongs under \[rules\]"),
        (FIVE.replace("title", "tilte"), "unknown key 'tilte'"),
        (FIVE.replace('"no"', '"never"'), "flying takes yes or no"),
        (FIVE.replace("c1 c2", "c1 c22"), "'c22' is not a point"),
        (FIVE.replace('"c1 c2"', "3"), "lines takes a list of texts"),
        (FIVE.replace("Five", r"Two\nlines"), "a title is one line"),
        ('board = "liuziqi"\npieces = 6', "two or three points"),
        (FIVE.encode("utf-16"), "not UTF-8"),
        (FIVE + "#" * 20_000, "larger than"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_named_with_its_cause_and_the_others_go_on(home, text, cause):
    write(home, "bad", text), write(home, "five", FIVE)
    with pytest.raises(merels.InvalidRulesError, match=rf"bad\.toml: .*({cause})"):
        Board("bad")
    assert merels.variants()[-2:] == ["chamgonu", "five"]


def test_no_file_and_no_record_can_redefine_a_game_of_ours(home, caplog):
    write(home, "nine", FIVE), write(home, "five", FIVE)
    assert (merels.variants().count("nine"), Board("nine").hand("white")) == (1, 9)
    assert "nine.toml: the name 'nine' is taken" in caplog.text
    with pytest.raises(merels.InvalidRulesError, match="is taken"):
        Board("nine", rules=Board("five").rules)


@pytest.mark.parametrize("text", [FIVE, ODD], ids=["five", "odd titles"])
def test_the_file_that_the_page_saves_is_the_same_game(text):
    game = from_toml("own.toml", text.encode())
    assert from_toml("own.toml", to_toml(game).encode()) is game
