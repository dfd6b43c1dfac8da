"""Each game of a file is either read as it was played, or reported."""

import json
import random
from pathlib import Path

import pytest

from merels import Board, records

CASES = Path(__file__).with_name("cases")
SLIPS = [
    *("(", "{", ")", "}", "[", "((", "(" * 60, "{{", "zz", "d22", "(White resigns", "{good move"),
    *("{good move)", "(good move}", "(1. a1", "{1. a1 was better", "nice (", "（好棋", "｛好棋"),
]
REMARKS = ["{sharp}", "(ok)", "(or f6)", ":)", ";-)", ":(", "(?)", "(0:45)", "{two\nlines}"]


def read(text):
    """For each game its moves, or None if it was reported."""
    faults = []
    games = [list(map(str, game.moves)) for game in records.loads(text, on_error=faults.append)]
    for fault in faults:
        games.insert(fault.game - 1, None)
    return games


def random_moves(rng):
    """Games begin alike, so that a bare list of them cannot be taken for one game."""
    board = Board()
    board.push("d2")
    for _ in range(rng.randint(3, 7)):
        board.push(rng.choice(board.legal_moves()))
    return list(map(str, board.moves))


def numbered(words, between):
    pairs = (" ".join(words[at : at + 2]) for at in range(0, len(words), 2))
    return between.join(f"{number}. {pair}" for number, pair in enumerate(pairs, 1))


LAYOUTS = {
    "pgn": lambda words: f'[Event "club"]\n\n{numbered(words, " ")} *\n\n',
    "titled": lambda words: f"Next game\n{numbered(words, ' ')} 1-0\n\n",
    "labelled": lambda words: f"Game 7: {numbered(words, ' ')}\n",
    "rows": lambda words: numbered(words, "\n") + "\n\n",
    "a game a line": lambda words: numbered(words, " ") + "\n",
    "results alone": lambda words: " ".join(words) + " 0-1\n",
    "bare": lambda words: " ".join(words) + "\n",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_slip_in_one_game_costs_no_other(layout):
    rng = random.Random(layout)
    for _ in range(80):
        games = [random_moves(rng) for _ in range(4)]
        written, spoilt = [], rng.sample(range(4), rng.randint(0, 2))
        for number, moves in enumerate(games):
            words = moves[:]
            words[rng.randrange(len(words))] += " " + rng.choice(REMARKS)
            if number in spoilt:
                words[rng.randrange(1, len(words))] += " " + rng.choice(SLIPS)
            written.append(LAYOUTS[layout](words))
        text = "".join(written)
        found = read(text)
        assert len(found) == len(games), text
        for number, moves in enumerate(games):
            assert found[number] == moves or (found[number] is None and number in spoilt), text


@pytest.mark.parametrize(
    ("name", "code", "line"),
    [
        ("open-bracket", "open-variation", 7),
        ("open-brace", "open-comment", 5),
        ("wrong-closer", "open-comment", 5),
    ],
)
def test_the_open_bracket_is_named_with_its_line(name, code, line):
    faults = []
    games = records.read(CASES / f"{name}.txt", on_error=faults.append)
    assert [game.tags["Event"] for game in games] == ["Game 1", "Game 3", "Game 4"]
    assert records.dumps(games, "moves") == "d2 d6 f4 b4\na1 a4 g1 g4\nb2 b4 d6 f4\n"
    assert [(fault.game, fault.code, fault.line) for fault in faults] == [(2, code, line)]


@pytest.mark.parametrize(
    ("remark", "kept"),
    [("(ok)", "ok"), ("(or f6)", "or f6"), (":)", ":)"), ("fine :)\n", "fine :)"), ("(?)", "?")],
)
def test_a_short_remark_is_a_comment(remark, kept):
    [game] = records.loads(f"1. d2 d6 {remark} 2. f4 b4")
    assert [turn.comment for turn in game.turns] == ["", kept, "", ""]


@pytest.mark.parametrize("variation", ["(\n1. a1 b2)", "({or}\n1. a1 b2 1-0)", "(1. a1 b2 * {x})"])
def test_a_variation_of_the_first_move_is_no_new_game(variation):
    [game] = records.loads(f"1. d2 {variation} d6 0-1")
    assert (len(game.turns[0].variations[0]), len(game.turns), game.result) == (2, 2, "0-1")


@pytest.mark.parametrize(
    ("game", "key"),
    [
        ({"variant": "nine", "mvoes": ["d2"]}, "mvoes"),
        ({"result": "*", "plies": ["d2"]}, "plies"),
        ({"Variant": "lasker", "moves": ["d2"]}, "Variant"),
    ],
)
def test_a_misspelt_key_is_named(game, key):
    games = [game, {"moves": ["a1"], "id": 7}]
    for text in (json.dumps(games), "\n".join(map(json.dumps, games))):
        assert read(text) == [None, ["a1"]]
        with pytest.raises(records.RecordError, match=key):
            records.loads(text)


def test_a_list_is_played_under_sanmills_settings():
    twelve = (CASES / "settings-twelve.txt").read_text()
    more = "MayFly = false\nNMoveRule = 50\nhasBannedLocations: true\n1. a1\n"
    first, second = records.loads(f"{twelve}{more}", variant="lasker")
    assert first.board().position() == "W:Wa1,b2:Bd6,f4:H10,10"
    assert (first.rules["flying"], first.rules["full-board"], first.tags) == ("yes", "loss", {})
    changed = {"flying": "no", "quiet-limit": "50", "placing-mill": "marks"}
    assert (second.variant, second.board().ruleset.changed) == ("nine", changed)
    [hand] = records.loads((CASES / "settings-hand.txt").read_text())
    assert hand.board().position() == "W:Wa1,a4,a7:Bc3,e3,f6:H6,5"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("EnableLeapCapture = true\n1. a1 d6", "EnableLeapCapture"),
        ("PiecesCount = 11\n1. a1 d6", "does not play Sanmill's PiecesCount = 11"),
        ("game=Nine Men's Morris.lud\nMove=[Move:mover=1,from=3,to=3]\n", "a Ludii trial"),
    ],
)
def test_what_merels_lacks_is_named(text, named):
    with pytest.raises(records.RecordError, match=named):
        records.loads(text)
