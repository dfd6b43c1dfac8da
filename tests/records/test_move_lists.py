"""The rules for typed lists: nothing is dropped, swapped or added in silence."""

import random
from pathlib import Path

import pytest

from merels import Board, records

CASES = Path(__file__).with_name("cases")
FOUR, SIX = "a1 b2 a4 b4", "a1 b2 a4 b4 g7 d2"


def case(name):
    [path] = CASES.glob(f"{name}-*")
    return path.read_bytes()


def read(data, **options):
    faults = []
    games = records.loads(data, on_error=faults.append, **options)
    return records.dumps(games, "moves").splitlines(), records.dumps(games), faults


@pytest.mark.parametrize(
    ("data", "games", "kept"),
    [
        (case("1a"), [SIX], "d2 {d2 looks slow to me, b6 was the move}"),
        (case("1b"), [SIX], "{3 Black wanted b6 here}"),
        (case("1c"), [FOUR, "g7 d2 g4 d6"], '[White "Ann"]\n[Black "Bob"]'),
        (case("1d"), [SIX], "d2 {weak}"),
        (case("1e"), [SIX], "d2 {← the slip}"),
        (case("1f"), [FOUR], "b4 {Instead d6}"),
        (case("1g"), [FOUR], "b4 {Better: d6}"),
        (case("1h"), [SIX], ""),
        (case("2a"), [FOUR], "b4 {3. a7 closes a mill"),
        (case("2b"), [SIX], "g7 {3. a7 closes a mill"),
        (case("2c"), ["b6"], '[Position "B:Wa1,a4,a7:Bb4:H6,7"]'),
        (case("4a"), [FOUR], "(3,7) (2,7)}"),
        (case("4b"), ["b1-b2 b4-b3"], "六子棋"),
        (case("4d"), [""], '[Position "W:Wa1:Bb2:H8,8"]'),
        (case("7a"), ["d2 d6 f4 b4", "f4 b4"], "March} 1. d2 d6 2. f4 b4 {White resigned.}"),
        ("1. a1 nice\nb2 2. a4 b4 resigns 1-0", [FOUR], "b4 {resigns} 1-0"),
        ("1. a1 b2\nb6 was better\n2. a4 b4 0-1 gg\n\n1. d2", [FOUR, "d2"], "b4 {gg} 0-1"),
        ("1. a1 b2 (1... d6 2. d2 is usual) 2. a4 b4", [FOUR], "{1... d6 2. d2 is usual}"),
        ("> 1. a1 b2\n> 2. a4 b4 这步太慢", [FOUR], "{这步太慢}"),
        ("White: a1\nBlack: b2\nWhite: a4\nBlack: b4", [FOUR], ""),
        ("Game 1: 1. a1 b2 2. a4 b4\nGame 2: 1. d2", [FOUR, "d2"], '[Event "Game 2"]'),
        ("1 a1 b2\n2 a4 b4\n\n1 d2 d6", [FOUR, "d2 d6"], ""),
        ('[Round "1"]\n1;a1;b2\n2;a4;b4', [FOUR], ""),
        ("1) Ann\n1) a1 b2\n2) a4 b4", [FOUR], '[Event "1) Ann"]'),
        ("1. a1\n\n1. b2\n\n2. a4\n\n2. b4", [FOUR], ""),
        ("1. d2 d6\n\n1. a1", ["d2 d6", "a1"], ""),
        ("First\na1 b2 a4 b4\nSecond\na1 d2 d6", [FOUR, "a1 d2 d6"], '[Event "Second"]'),
        ('[FEN "B:Wd2:B:H8,9"]\n7. a1 b2 8. a4 b4', [FOUR], ""),
        ('[FEN "B:Wd2:B:H8,9"]\n7... a1 8. b2 a4 9. b4', [FOUR], ""),
        ('{"moves": ["d2"]}\n{"moves": ["a1"]}\n', ["d2", "a1"], ""),
    ],
)
def test_a_list_is_read_with_its_text(data, games, kept):
    lines, pgn, faults = read(data)
    assert (lines, faults) == (games, [])
    assert kept in pgn


@pytest.mark.parametrize(
    ("data", "code", "line"),
    [
        (case("4c"), "unknown-format", None),
        (case("6a"), "wrong-number", 3),
        (case("6b"), "move-syntax", 3),
        (case("6c"), "wrong-number", 2),
        ("2. f4 b4\n3. f2 f6", "wrong-number", 1),
        ("1... d6 2. f4", "wrong-number", 1),
        ("1. d2\n2. f4 b4", "wrong-number", 2),
        ("1. d2\n\n1. a1 b2", "wrong-number", 3),
        ("1. d2 d6 f4\n2. b4 f2", "wrong-number", 2),
        ("1. d2 d6 (2. f4)", "wrong-number", 1),
        ("1. d2 d6\n2. f4 b44 a slip", "move-syntax", 2),
        ("1. d2 d6\n2. f4 then b4", "unclear-remark", 2),
        ("1. d2 d6 good 2. f4 b4", "unclear-remark", 1),
        ("d2\nd6 nice\nf4", "unclear-remark", 2),
        ("d2 good start\nd6\nf4", "unclear-remark", 1),
        ("d2 d6\nBetter: f4", "unclear-remark", 2),
        ("1. d2 d6\n\nf4 b4 would follow", "unclear-remark", 3),
        ('[FEN "********/*****@@*/*****OOO w p r 3 6 2 7 1 0"]\n1. xa1', "not-enemy-piece", 1),
    ],
)
def test_what_could_be_another_game_is_refused_with_its_line(data, code, line):
    lines, _, [fault] = read(data)
    assert (lines, fault.code, fault.line) == ([], code, line)


def test_an_open_bracket_spoils_one_game():
    lines, _, [fault] = read(case("7b"))
    assert (lines, fault.game, fault.code) == (["a1 a4 g7 g4", "b2 b4"], 1, "open-variation")


def test_the_rule_that_a_game_needs_is_named():
    assert "--rule removals=per-mill" in str(read(case("3"))[2][0])
    assert read(case("3"), rules={"removals": "per-mill"})[0][0].endswith("g7xb4xd2 b6")


def test_a_numbered_list_with_a_move_lost_or_garbled_is_refused():
    rng = random.Random(1)
    for _ in range(200):
        board = Board()
        for _ in range(12):
            board.push(rng.choice(board.legal_moves()))
        moves, at = list(map(str, board.moves)), rng.randrange(10)
        move = moves[at]
        moves[at] = rng.choice(["", move[0], move[::-1], f"{move[0]} {move[1:]}", "oops"])
        rows = [f"{n + 1}. {moves[2 * n]} {moves[2 * n + 1]}" for n in range(6)]
        text = rng.choice("\n ").join(rows)
        lines, _, faults = read(text)
        assert faults and not lines, text
