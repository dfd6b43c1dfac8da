"""A bad game is named with its place and cause, and does not take the others with it."""

import pickle
import random

import pytest

from merels import records
from merels._records.errors import MAX_BYTES, MAX_ITEMS, MAX_NESTING

GOOD = '[Event "good"]\n\n1. d2 d6 *\n\n'


def faults(data):
    found = []
    games = records.loads(data, on_error=found.append)
    return len(games), found


def nested(depth):
    return "1. d2 " + "(1. d2 " * depth + ")" * depth


@pytest.mark.parametrize(
    ("text", "code", "move"),
    [
        ("1. d2 d6 2. d6", "occupied", "2."),
        ("1. d2 d4", "unknown-point", "1..."),
        ("1. zz yy", "move-syntax", "1."),
        ("1. d2 17 2. f4", "move-syntax", "1..."),
        ("d2\nd6\noops\nf4", "move-syntax", "2."),
        ("1. a1 b2 2. d1 d2 3. g1 f2", "removal-missing", "3."),
        ("1. d2 xd6", "no-mill", "1."),
        ("1. d2 d6 (1... f4 2. f4)", "occupied", "2."),
        ("1. 20 25", "move-syntax", "1..."),
        ("1. d2 {no end", "open-comment", None),
        ("1. d2 (1. d6", "open-variation", None),
        ("1. d2 ) d6", "stray-text", None),
        ('[White "Ann]\n1. d2', "bad-tag", None),
        ('[Variant "chess"]\n1. e4', "unknown-variant", None),
        ('[Rules "flying=maybe"]\n1. d2', "bad-rule-value", None),
        ('[FEN "W:Wa1:Ba1:H8,8"]', "point-twice", None),
        ('[FEN "OOO*****/@@******/******** w p r 3 6 2 7 1 0 0"]', "pending-removal", None),
        pytest.param(nested(MAX_NESTING + 1), "too-deep", None, id="deep"),
        pytest.param("1. d2 " + "(" * 1_000_000, "too-deep", None, id="brackets"),
        pytest.param("1. d2 " + "{} " * MAX_ITEMS, "game-too-large", None, id="large"),
        pytest.param("b1-b2 b4-b3 b2-b1 b3-b4 " * 501, "game-too-long", "1001.", id="long"),
    ],
)
def test_a_bad_game_is_named_and_its_neighbours_load(text, code, move):
    loaded, [fault] = faults(f'{GOOD}[Event "bad"]\n{text}\n\n{GOOD}')
    assert (loaded, fault.game, fault.code, fault.move) == (2, 2, code, move)


def test_the_message_has_game_move_line_and_cause():
    with pytest.raises(records.RecordError) as raised:
        records.loads(f"{GOOD}1. d2 d6\n2. f4 d2")
    message = "game 2, move 2 (Black), line 6: illegal move d2: d2 is occupied"
    assert str(raised.value) == str(pickle.loads(pickle.dumps(raised.value))) == message


def test_a_bad_line_of_a_bare_list_is_one_game():
    loaded, [fault] = faults("d2 d6 f4\nd2 d6 d6 a1\nd2 a1 g7\n")
    assert (loaded, fault.game, fault.line, fault.move) == (2, 2, 2, "2.")


@pytest.mark.parametrize("text", ["1,d2,d6\n2,f4,b4\n3,not sure,f6", "1,not sure,d6\n2,f4,b4"])
def test_a_table_with_a_bad_cell_is_one_bad_game(text):
    loaded, [fault] = faults(text)
    assert (loaded, fault.code) == (0, "move-syntax")


def test_another_variant_is_suggested_and_not_guessed():
    with pytest.raises(records.RecordError, match="if this is lasker, name the variant"):
        records.loads("d2 d6 f4 b4 d2-d3 a1")


def test_the_deepest_nesting_allowed_comes_back():
    games = records.loads(nested(MAX_NESTING))
    assert records.loads(records.dumps(games, "json")) == games


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "no-games"),
        ("Dear Ann,\nsee you on the 3rd.\n", "no-games"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\1", "not-text"),
        (b"PK\3\4\x14\0\0\0\x08\0", "not-text"),
        ('{"version": 2, "games": []}', "newer-file"),
        ('{"version": 1, "games": [', "bad-json"),
        ('// my games\n{"moves": ["d2"]}', "bad-json"),
        pytest.param('{"moves": ' + "[" * 100_000, "too-deep", id="deep"),
    ],
)
def test_a_file_without_games_is_refused_whole(data, code):
    with pytest.raises(records.RecordError) as raised:
        faults(data)
    assert (raised.value.code, raised.value.game) == (code, None)


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(records.RecordError, match="larger than"):
        records.read(tmp_path / "huge")


@pytest.mark.parametrize(
    "game",
    [
        '{"moves": 3}',
        '{"moves": [3]}',
        '{"moves": [{"move": "d2", "clock": NaN}]}',
        '{"moves": [{"move": "d2", "nags": ["!"]}]}',
        '{"moves": [{"move": "d2", "variations": [1]}]}',
        '{"moves": [], "tags": {"a b": ""}}',
        '{"moves": [], "tags": {"Result": "1-0"}}',
        '{"moves": [], "result": []}',
        '{"moves": [], "variant": {}}',
        '{"moves": [], "start": 1}',
        '{"moves": [], "rules": 1}',
    ],
)
def test_json_of_the_wrong_shape_is_a_fault_of_its_game(game):
    loaded, [fault] = faults(f'[{{"moves": ["d2"]}}, {game}]')
    assert (loaded, fault.game) == (1, 2)


def test_a_mangled_file_is_read_or_refused_and_never_crashes():
    rng = random.Random(1)
    whole = (
        '[White "A"]\n[FEN "W:W:B:H9,9"]\n\n1. d2! {a [%clk 0:00:01]} d6 (1... f4 $2) 2. f4 1-0\n'
    )
    pieces = [*'{}[]()"\\;%*.x-$ \n\0｛１²İſ', "1.", "xa1", "12", "pass", "&#55296;", ""]
    outcomes = set()
    for _ in range(1500):
        text = whole
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 1, 20]) :]
        try:
            games = records.loads(text)
        except records.RecordError as error:
            outcomes.add(error.code)
        else:
            assert records.loads(records.dumps(games).encode()) == games, text
    assert len(outcomes) > 8
