"""Every finished sentence of the coach is true of the position that stands beside it."""

import json
import random
import re

import pytest

from merels import Board, Move
from merels._i18n import LOCALES, languages
from merels._i18n.catalogue import Catalogue
from merels._rules import played
from merels._study.oracle import Oracle
from merels._study.puzzles import collections
from merels._study.reasons import explain, explain_win
from merels._study.review import Mistake, boards_of, examine, review
from merels._study.sentences import point_text, reason_text
from merels._study.values import Estimate, Exact
from merels._study.views import show_mistake, show_puzzle
from tests.games import random_boards
from tests.study.reader import check_mistake, check_point
from tests.study.referee import Spot

WORDS = {language: Catalogue(language) for language in languages()}


def facts(text, words):
    """The moves, points, numbers and colours that a sentence gives."""
    colours = {side for side in ("white", "black") if words(f"common.colour.{side}") in text}
    return sorted(re.findall(r"pass|[a-g]\d(?:[-x][a-g]\d)*|\d+", text)), colours


def checked(board, mistake):
    """The English sentence, once it is found true and each translation gives the same facts."""
    english = reason_text(WORDS["en"], mistake)
    check_mistake(english, board, show_mistake(mistake))
    for words in WORDS.values():
        assert facts(reason_text(words, mistake), words) == facts(english, WORDS["en"])
    return english


def mistake_of(board, move, refutation, better, loses=True, exact=True):
    move, (refutation, better) = Move.parse(move), map(moves_of, (refutation, better))
    values = ("draw", "loss") if loses else ("win", "draw")
    worths = [Exact(value, None) for value in values]
    worths = worths if exact else [Estimate(worth.edge) for worth in worths]
    reason = explain(board, move, refutation, better, *worths)
    return Mistake(0, board.turn, move, *worths, refutation, better, reason, None, "middle")


def moves_of(text):
    return tuple(map(Move.parse, text.split()))


def said(variant, position, *lines, rules=None, **options):
    board = Board(variant, position, rules)
    return checked(board, mistake_of(board, *lines, **options))


def test_a_move_allows_a_double_mill():
    position = "B:Wa1,b2,d1,f2,g1:Ba7,b6,c5,d3,g7:H0,0"
    assert said("nine", position, "c5-c4", "d1-d2xd3 c4-c5", "d3-d2 b2-b4 c5-c4") == (
        "It allows a double mill."
        " After c5-c4, White closes one mill by opening another with d1-d2xd3."
    )


def test_a_move_misses_a_double_mill():
    position = "W:Wa1,b2,d2,f2,g1:Ba7,b6,c5,d3,g7:H0,0"
    assert said("nine", position, "a1-a4", "c5-c4", "d2-d1xd3 c5-c4", loses=False) == (
        "White misses a double mill. d2-d1xd3 closes one mill by opening another."
    )


def test_a_move_gets_blockaded():
    assert said("liuziqi", "B:Wa3,b3,d4:Ba4,c4:H0,0", "c4-b4", "d4-c4", "c4-c3") == (
        "It allows a blockade. After c4-b4 d4-c4, Black cannot move, and loses."
    )


def test_a_move_gets_hemmed_in():
    position = "B:Wa4,b2,d1,d5,g4:Ba1,a7,d7,g1:H0,0"
    assert said("nine", position, "d7-g7", "d5-d6", "d7-d6 b2-b4") == (
        "Black can be hemmed in. After d7-g7 d5-d6, Black can move only from a7, g7."
    )


def test_an_insertion_costs_two_pieces():
    lines = "a4-a3", "b2-b3xa3xc3 d4-d3", "a4-b4 d1-d2 d4-d3"
    assert said("liuziqi", "B:Wa1,b2,d1:Ba4,c3,c4,d4:H0,0", *lines) == (
        "Black walks into an insertion. After a4-a3, White takes 2 pieces with b2-b3xa3xc3."
    )


def test_a_move_misses_a_double_threat():
    lines = "e5", "b2 c3 e3", "b2 f2 b6xg4 g4"
    assert said("nine", "W:Wb4,d2:Bd7,g4:H7,7", *lines, loses=False) == (
        "White misses a double threat."
        " After b2 instead, White threatens to capture by landing on any of b6, f2."
    )


def test_a_double_threat_is_not_said_to_be_missed_by_a_move_that_is_one():
    board = played(Board("nine"), *moves_of("a4 a7 b4 d1 d6 d5 f6 e3"))
    mistake = examine(Oracle(board.ruleset), board, Move.parse("b2")).mistake
    assert "misses a double threat" not in checked(board, mistake)


def test_a_capture_that_the_better_move_leaves_open_too_is_no_reason():
    lines = "nine", "W:Wb2,e5:Bb6,d6:H7,7", "c3", "f6xb2 g4", "d2 f2 f6"
    assert said(*lines) == "After c3 f6xb2, Black wins by force."


@pytest.mark.parametrize(
    ("limit", "moves", "sentence"),
    [
        (0, "a3-a2 b2-b3 a2-a3 b3-b2 a3-a2", "After a3-a2, White can force a draw by repetition."),
        (0, "a3-a2 b2-b3 a2-a3 b3-b2 a3-a2 a1-b1", "With b2-b3, White could have forced a draw"),
        (15, "a3-a2", "After a3-a2, White can hold out until the limit on moves draws the game."),
        (15, "a3-a2 a1-b1", "With b2-b3, White could have held out until the limit"),
    ],
)
def test_a_draw_that_a_rule_is_sure_to_bring_is_the_reason(limit, moves, sentence):
    *past, move = moves_of(moves)
    board = played(Board("liuziqi", "B:Wa1,b2:Ba3,c4,d4:H0,0", {"quiet-limit": limit}), *past)
    assert checked(board, examine(Oracle(board.ruleset), board, move).mistake).startswith(sentence)


def test_a_capture_that_is_answered_by_another_is_no_reason():
    lines = "nine", "W:Wb2,d2:Bb6,d6:H7,7", "a1", "f6xa1 f2xb6", "f6 f2 a1"
    assert said(*lines) == "After a1 f6xa1, Black wins by force."
    assert said(*lines, exact=False) == "After a1 f6xa1, the engine expects Black to win."


def test_a_capture_that_the_better_line_allows_too_is_no_reason():
    lines = "nine", "W:Wa1,e5:Bb6,d6:H7,7", "c3", "f6xa1 g4", "d2 f6xa1 g4"
    assert said(*lines, loses=False).endswith("over Black, which began with d2.")
    assert said(*lines, loses=False, exact=False).endswith("The engine prefers d2.")


def test_a_timeout_and_the_draw_rules_are_named():
    assert "ran out of time" in said("liuziqi", None, "pass", "a3-b3", "a2-b2")
    lines = "liuziqi", None, "a2-b2", "a3-b3", "d2-c2"
    assert "limit on quiet moves" in said(*lines, loses=False, rules={"quiet-limit": 2})
    board = played(Board("liuziqi", rules={"repetition": 2}), *moves_of("a2-b2 a3-b3"))
    assert checked(board, mistake_of(board, "b2-a2", "b3-a3", "d2-c2", loses=False)) == (
        "It allows a draw. After b2-a2 b3-a3, the game is drawn by repetition."
    )


def test_a_point_deep_in_the_line_comes_with_the_moves_that_lead_to_it():
    board = played(Board("liuziqi"), Move.parse("a2-b2"))
    mistake = examine(Oracle(board.ruleset), board, Move.parse("c4-c3")).mistake
    assert ". After c4-c3 b2-b3 " in checked(board, mistake)


@pytest.mark.parametrize(
    "wrong",
    [
        "Black walks into an insertion. After a4-a3, White takes 1 piece with b2-b3xa3xc3.",
        "Black walks into a pincer. After a4-a3, White takes 2 pieces with b2-b3xa3xc3.",
        "White walks into an insertion. After a4-a3, White takes 2 pieces with b2-b3xa3xc3.",
        "Black walks into an insertion. b2-b3xa3xc3 takes 2 pieces at once.",
        "It allows a blockade. After a4-a3 b2-b3xa3xc3, Black cannot move, and loses.",
        "After a4-a3 b2-b3xa3xc3, Black wins by force.",
    ],
)
def test_the_reader_of_these_tests_notices_a_false_sentence(wrong):
    board = Board("liuziqi", "B:Wa1,b2,d1:Ba4,c3,c4,d4:H0,0")
    mistake = mistake_of(board, "a4-a3", "b2-b3xa3xc3 d4-d3", "a4-b4 d1-d2 d4-d3")
    with pytest.raises(AssertionError):
        check_mistake(wrong, board, show_mistake(mistake))


@pytest.mark.parametrize("variant", ["liuziqi", "six", "three"])
def test_every_sentence_about_random_games_is_true_and_every_line_is_best_play(variant):
    oracle, count = Oracle(Board(variant).ruleset), 0
    for seed in range(6):
        *_, game = random_boards(variant, games=1, seed=seed, longest=50)
        boards = boards_of(game)
        for mistake in review(game).mistakes:
            count += bool(checked(boards[mistake.ply], mistake))
            for board, line in zip(
                boards[mistake.ply :], (mistake.better, mistake.refutation), strict=False
            ):
                values = [oracle.exact(played(board, *line[:at])) for at in range(len(line) + 1)]
                if not any(value.limited for value in values):
                    assert len({value.edge * (-1) ** at for at, value in enumerate(values)}) == 1
    assert count > 10


def wander(board, rng, plies, smother=False):
    """Random moves that like to capture, or else White's that leave Black the fewest."""
    board, line = board.copy(), []
    while (moves := board.legal_moves()) and len(line) < plies:
        moves = rng.sample(moves, len(moves))
        if smother:
            sign = 1 if board.turn == "white" else 0
            moves.sort(key=lambda m: (m.removals, sign and len(played(board, m).legal_moves())))
        elif rng.random() < 0.6:
            moves.sort(key=lambda move: not move.removals)
        line.append(str(board.push(moves[0])))
    return line


def test_every_sentence_in_the_catalogue_is_true_wherever_it_is_said():
    """Random lines reach the rare sentences, which must hold of any line that they are given."""
    heard, rng = set(), random.Random(1)
    for variant, games in (("nine", 6), ("six", 20), ("three", 20), ("liuziqi", 24)):
        for game in range(games):
            moves = wander(Board(variant), rng, 50, smother=game % 2)
            boards = boards_of(played(Board(variant), *moves))
            for ply in range(game % 3, len(moves), 3):
                board, lines = boards[ply], (moves[ply : ply + 15], wander(boards[ply], rng, 9))
                for (move, *refutation), better in (lines, lines[::-1]):
                    if move != better[0]:
                        texts = move, " ".join(refutation), " ".join(better)
                        mistake = mistake_of(board, *texts, loses=bool(refutation) and ply % 4 < 2)
                        checked(board, mistake)
                        heard |= {mistake.wording, mistake.reason.point}
    keys = json.loads((LOCALES / "en" / "reason.json").read_bytes())
    sentences = {key for key in keys if re.match(r"(allows|misses|now|near|far)\.", key)}
    told_above = {
        key for key in sentences if re.search("guess|timeout|repetition|limit|turning|now.d", key)
    }
    assert heard - {None} - told_above == sentences - told_above


@pytest.mark.parametrize("variant", ["nine", "liuziqi"])
def test_every_winning_puzzle_is_explained_truly_and_by_its_theme(variant):
    for puzzle in collections()[variant].values():
        if puzzle.goal == "draw":
            assert show_puzzle(variant, puzzle)["reason"] is None
            continue
        board, line = Board(variant, puzzle.position), f"{puzzle.solution} {puzzle.sequel}"
        reason = explain_win(board, moves_of(line))
        shown = line.split()[: len(reason.line) + reason.sequel]
        sentence = point_text(WORDS["en"], reason, board.turn)
        kind, _ = check_point(sentence, board, shown, board.turn.title())
        assert puzzle.theme in (kind, "flying", *reason.strikes)
        assert show_puzzle(variant, puzzle)["reason"]["line"] == shown[: len(reason.line)]


@pytest.mark.parametrize("variant", ["nine", "six", "three", "liuziqi"])
def test_the_referee_of_these_tests_allows_the_same_moves(variant):
    for board in random_boards(variant, {"repetition": 0, "quiet-limit": 0}):
        turns = Spot.read(variant, board.position()).turns()
        assert turns.keys() == set(map(str, board.legal_moves()))
