"""A file gives the same game however it was saved or typed."""

import pytest

from merels import Board, records
from merels._records import decode

MOVES = "d2 d6 f4 b4 f2 f6 b2xf6 f6"
PGN = '[White "张三"]\n[Black "李四"]\n\n1. d2 {先占要点} d6 2. f4 b4 3. f2 f6 4. b2xf6 f6 *\n'
SLIDES = "b1-b2 b4-b3 c1-c2"


def lines(text, **options):
    return records.dumps(records.loads(text, **options), "moves").splitlines()


def wide(text):
    return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c.replace(" ", "　") for c in text)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk"]
)
@pytest.mark.filterwarnings("ignore:.*gb18030 was assumed")
def test_encoding_and_line_ends_change_nothing(encoding, newline):
    assert records.loads(PGN.replace("\n", newline).encode(encoding)) == records.loads(PGN)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Jörg Müller, Größe", "cp1252"),
        ("やまだ太郎", "cp932"),
        ("김민준과 이서연의 결승 대국 기록", "cp949"),
        ("김민수", "cp949"),
        ("Łukasz Dvořák", "cp1250"),
        ("王喆", "gbk"),
        ("黄蓉", "gbk"),
        ("Jääskeläinen", "cp1252"),
    ],
)
def test_names_survive_other_code_pages(name, encoding):
    moves = "b1-b2 {[%clk 0:00:58]} b4-b3 b2-b1 b3-b4 " * 20
    with pytest.warns(UnicodeWarning, match="was assumed") as warned:
        [game] = records.loads(f'[White "{name}"]\n{moves}'.encode(encoding))
    assert (game.tags["White"], warned[0].filename) == (name, __file__)


@pytest.mark.filterwarnings("error")
def test_an_encoding_can_be_named():
    [game] = records.loads('[White "김"]\n1. d2'.encode("cp949"), encoding="cp949")
    assert game.tags["White"] == "김"


@pytest.mark.parametrize(
    "text",
    [
        MOVES,
        MOVES.upper(),
        wide(MOVES),
        wide(PGN),
        PGN.upper(),
        MOVES.replace(" ", "\n"),
        MOVES.replace(" ", "\n\n"),
        MOVES.replace(" ", ", "),
        MOVES.replace(" ", "；"),
        MOVES.replace(" ", "、"),
        MOVES.replace(" ", "\u00a0"),
        MOVES.replace("x", " x"),
        MOVES.replace("x", " × "),
        MOVES.replace("x", "\nx"),
        MOVES.replace("x", "/x"),
        "d2 d6 f4\nb4 f2 f6\nb2xf6 f6",
        "1.d2 d6 2.f4 b4 3.f2 f6 4.b2 {a mill} xf6 4...f6",
        "1) d2 d6\n2) f4 b4\n3) f2 f6\n4) b2xf6 f6",
        "1\td2\td6\n2\tf4\tb4\n3\tf2\tf6\n4\tb2xf6\tf6",
        'Move;White;Black\n1;"d2";"d6"\n2;f4;b4\n3;f2;f6\n4;b2xf6;f6',
        "1. d2\n2. d6\n3. f4\n4. b4\n5. f2\n6. f6\n7. b2\n8. xf6\n9. f6",
        "1. d2! ; a1 is weaker\n1... d6?! 2. f4 b4 3. f2 f6 4. b2xf6 f6",
        f"Club night (round 3)\n25.12.2026\n\n{MOVES}",
        f"1. Runde: Ann - Bob 1-0\n{MOVES}",
        f"B2 league final\n{MOVES}\nWhite wins on time.",
        f"第３局 张三 对 李四\n{MOVES}",
        f"Game 1\n\n{PGN}",
        f"Moves: {MOVES}",
        f"```pgn\n{PGN}```\n",
        MOVES.replace("b2xf6", "**b2xf6**"),
        MOVES.replace("b2xf6", "\x1b[32mb2xf6\x1b[0m"),
        '```json\n{"variant": " NINE", "comment": null, "moves": ["d2", "d6", "f4", "b4", "f2",'
        '"f6", {"move": "b2xf6", "comment": null}, "f6"]}\n```',
        f"position startpos moves {MOVES}",
        "1\tPlace to d2\tPlace to d6\n2\tPlace to f4\tPlace to b4\n3\tPlace to f2\tPlace to f6\n"
        "4\tPlace to b2, take f6\tPlace to f6\nQuick Jump",
        '[Site "PlayOK"]\n[GameType "70,0"]\n\n1. 20 5 2. 14 11 3.\n21 6 4. 19x6\n6 1-0',
        "1. 20 5 2. 14 11 3. 21 6 4. 19 x6 6",
    ],
)
def test_a_typed_list_is_the_same_game(text):
    assert lines(text) == [MOVES]


@pytest.mark.parametrize("sign", ["-", "–", " - ", " -> ", "→", "－", ""])
def test_a_list_that_begins_with_a_slide_is_liuziqi(sign):
    [game] = records.loads(SLIDES.replace("-", sign))
    assert (game.variant, " ".join(map(str, game.moves))) == ("liuziqi", SLIDES)


@pytest.mark.parametrize(
    "text",
    [
        f"{MOVES}\n{SLIDES}\nd2 a1 g7\n",
        f"d2 d6\nf4 b4 f2 f6\nb2xf6 f6\n\n{SLIDES}\n\nd2\na1\ng7",
        f"{MOVES} 1-0 {SLIDES} 1/2-1/2 d2 a1 g7 *",
        f"Game 1\n1. {MOVES}\nGame 2\n1. {SLIDES}\nGame 3\n1. d2 a1 2. g7",
        f'[Round "1"]\n{MOVES}\n[Round "2"]\n{SLIDES}\n[Round "3"]\nd2 a1 g7',
    ],
)
def test_games_are_told_apart(text):
    assert lines(text) == [MOVES, SLIDES, "d2 a1 g7"]


def test_the_variant_comes_from_a_tag_an_option_or_a_title():
    text = "d2 d6 d2-d3"
    found = [
        *records.loads(f'[variant "LASKER MORRIS"]\n{text}', variant="nine"),
        *records.loads(text, variant="lasker"),
        *records.loads(f"Lasker Morris\n{text}"),
    ]
    assert [game.variant for game in found] == ["lasker"] * 3


def test_sanmills_positions_are_read_alone_and_in_a_tag():
    position = "O*******/*@******/****O*** b p p 2 7 1 8 0 0 -1 -1 -1 -1 0 0 2 ids:nodes"
    for text in (position, f'[FEN "{position}"]\n[SetUp "1"]', "b:wd1,d5:bf6:h7,8"):
        assert [game.start for game in records.loads(text)] == ["B:Wd1,d5:Bf6:H7,8"]
    assert lines(f"position fen {position} moves a1 d6") == ["a1 d6"]


def test_sanmills_twelve_has_sanmills_rules():
    [game] = records.loads('[Site "Sanmill"]\n[Variant "Twelve Men\'s Morris"]\n1. d2')
    assert (game.variant, game.rules["flying"]) == ("twelve", "yes")


def test_a_variation_may_begin_at_the_removal():
    [game] = records.loads("d2 d6 f4 b4 f2 f6 b2 xf6 (xd6 d6)")
    assert [str(turn.move) for turn in game.turns[-1].variations[0]] == ["b2xd6", "d6"]


def test_a_game_may_go_on_past_a_repetition_unless_its_rules_forbid_it():
    shuffle = "b1-b2 b4-b3 b2-b1 b3-b4 " * 3
    [game] = records.loads(shuffle)
    assert (len(game.moves), game.rules["repetition"]) == (12, "0")
    with pytest.raises(records.RecordError, match="the game is over"):
        records.loads(f'[Rules "repetition=3"]\n{shuffle}')


@pytest.mark.parametrize(
    ("ending", "result"), [("1:0", "1-0"), ("０－１", "0-1"), ("½-½", "1/2-1/2"), ("", "*")]
)
def test_results_are_read_in_their_spellings(ending, result):
    assert records.loads(f"{MOVES} {ending}")[0].result == result


def test_a_finished_list_gets_the_boards_result():
    [game] = records.loads("a1 a2 b1 b2 c1", variant="three")
    assert (game.result, game.board().outcome()) == ("1-0", ("white", "mill"))
    assert game.board(0).position() == Board("three").position()


@pytest.mark.parametrize(
    ("text", "encoding", "assumed"),
    [
        ("张三", "utf-16-le", None),
        ("陈静", "gbk", "gb18030"),
        ("陳大文 這是一步好棋", "big5", "big5hkscs"),
        ("Ольга Иванова, хороший ход", "cp1251", "cp1251"),
        ("Françoise", "cp1252", "cp1252"),
    ],
)
def test_an_assumed_encoding_is_named_even_if_few_letters_tell_it(text, encoding, assumed):
    whole = f"1. d2 d6\n{' ' * 5000}{{{text}}}{' ' * 5000}"
    assert decode(whole.encode(encoding)) == (whole, assumed)
