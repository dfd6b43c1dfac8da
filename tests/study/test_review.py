import itertools
import json
import time

import pytest
from typer.testing import CliRunner

import merels
from merels import Board, records, variants
from merels._cli import app
from merels._study import review as reviewing
from merels._study.oracle import Oracle
from merels._study.review import boards_of, review, review_in_steps
from merels._study.values import Estimate, Exact
from tests.games import random_boards
from tests.study.referee import LINES
from tests.study.solved import ENDING
from tests.study.test_reasons import checked


def game_of(variant, moves, position=None, rules=None):
    board = Board(variant, position, rules)
    for move in moves.split():
        board.push(move)
    return board


def run(*arguments, text):
    return CliRunner().invoke(app, ["review", "-", *arguments], input=text)


@pytest.mark.parametrize("variant", ["liuziqi", "six", "three"])
def test_the_mistakes_are_exactly_the_moves_that_change_the_value(variant):
    rules = {"repetition": 0, "quiet-limit": 0}
    tables = Oracle(Board(variant).ruleset).tables
    *_, game = random_boards(variant, rules, games=1, seed=3, longest=60)
    verdicts = [tables.probe(board.state) for board in boards_of(game)]
    changed = [
        ply
        for ply in range(len(game.moves))
        if verdicts[ply].value != verdicts[ply + 1].before().value
    ]
    values, mistakes = review(game)
    assert [mistake.ply for mistake in mistakes] == changed != []
    assert values == [Exact(*verdict) for verdict in verdicts]
    assert all(m.exact and 0 < m.keepers[0] < m.keepers[1] for m in mistakes)


def test_without_tables_a_mistake_is_found_but_called_an_estimate(no_tables):
    values, (missed, *_) = review(game_of("nine", "e5-a7 g1-e5", ENDING))
    assert all(isinstance(value, Estimate) for value in values)
    assert not missed.exact and missed.keepers is None
    assert (missed.ply, missed.before.value) == (0, "win")


@pytest.mark.parametrize("variant", variants())
def test_every_game_is_reviewed_without_tables_and_with_progress(no_tables, variant, monkeypatch):
    monkeypatch.setattr(reviewing, "_POSITION_NODES", (5_000, 5_000))
    monkeypatch.setattr(reviewing, "_LOOK_NODES", 20_000)
    *_, game = random_boards(variant, games=1, seed=1, longest=10)
    *shares, (values, mistakes) = review_in_steps(Oracle(game.ruleset), game)
    assert shares == sorted(shares) and shares[-1] == 1 and len(values) == len(game.moves) + 1
    for m in mistakes:
        assert not m.exact
        assert variant not in LINES or checked(boards_of(game)[m.ply], m)


LOST_SLOWLY = """e3 a1 d5 d1 g1 d6 g4 g7 e4 e5 f4xe5 e5 b6 a7 d3 c3 a4 f6 f4-f2 f6-f4 d3-d2 c3-d3
b6-b4 d6-d7xd2 d5-d6 d1-d2 g1-d1 d2-b2 f2-d2 e5-d5 e4-e5 f4-f6 g4-f4 g7-g4 f4-e4xd3 g4-g7xd2 e4-f4
b2-d2 d1-g1 g7-g4 f4-e4xg4 f6-f4 e3-d3 d2-f2 g1-g4 f2-d2 b4-b2 d5-c5 d3-e3xf4 c5-c4 e3-d3 a1-d1
e4-f4 c4-b4 e5-e4xd1 d7-g7 d6-d7 d2-d1 d3-d2 b4-b6 f4-f6 d1-a1 b2-b4 b6-d6 d2-d1 d6-d5 f6-d6 d5-c5
b4-c4 c5-d5 c4-c5 d5-e5 d6-d5"""


def test_a_game_that_was_lost_little_by_little_has_a_turning_point():
    """The whole tables prove that Black lost with 16... f4-f6."""
    game = game_of("nine", LOST_SLOWLY)
    (only,) = review(game).mistakes
    assert (only.ply, only.exact) == (31, False) and checked(boards_of(game)[only.ply], only)


def test_a_review_is_the_same_however_slow_the_machine(monkeypatch):
    monkeypatch.setattr(reviewing, "_POSITION_NODES", (50_000, 50_000))
    game = game_of("nine", " ".join(LOST_SLOWLY.split()[:14]))
    usual, clock = review(game), itertools.count(step=1000.0)
    for name in ("monotonic", "perf_counter"):
        monkeypatch.setattr(time, name, lambda: next(clock))
    assert review(game) == usual


def test_letting_a_won_game_repeat_is_the_winners_mistake():
    oracle = Oracle(Board("liuziqi").ruleset)
    for board in random_boards("liuziqi", {"repetition": 2}, games=60):
        if board.outcome() == (None, "repetition"):
            last = review(board).mistakes[-1:]
            if last and last[0].reason.kind == "repetition":
                won = oracle.tables.probe(boards_of(board)[last[0].ply].state)
                assert (won.value, last[0].after.value) == ("win", "draw")
                return
    pytest.fail("no such game among these")


def test_the_terminal_gives_the_review_in_each_language():
    text = '[Variant "liuziqi"]\n[White "Ann"]\n\n1. b1-b2 *\n'
    english = run("--lang", "en", text=text).stdout
    assert "Ann" in english and "1. b1-b2  Draw → Loss in 17  [Exact]" in english
    assert "和棋 → 17 步负" in run("--lang", "zh", text=text).stdout
    (mistake,) = json.loads(run("--json", text=text).stdout)["mistakes"]
    assert mistake["better"][0] in ("a2-b2", "d2-c2")


def test_the_terminal_writes_annotated_games_and_python_has_the_values_of_its_json():
    text = '[Variant "liuziqi"]\n[White "Ann"]\n\n1. b1-b2 {Hm} *\n\n[Variant "three"]\n\n1. b2 *\n'
    games = records.loads(text)
    written = records.loads(run("--to", "pgn", "--lang", "de", text=text).stdout)
    assert records.dumps(written) == records.dumps(
        [merels.review(game, "de").annotated() for game in games]
    )
    assert written[0].turns[0].nags == (2,) and written[0].turns[0].comment.startswith("Hm ")
    assert len(records.loads(run("--to=pgn", "--player=ann", text=text).stdout)) == 1
    shown = json.loads(run("--to=json", "--game=1", text=text).stdout)["values"]
    assert merels.review(games[0]).values == [merels.Worth(**value) for value in shown]
    assert [(value["value"], value["moves"]) for value in shown] == [("draw", None), ("win", 17)]
    assert "two formats" in str(run("--json", "--to=pgn", text=text).exception)


def test_the_terminal_names_a_bad_game_and_reviews_the_others():
    text = '[Variant "three"]\n\n1. b2 b2 *\n\n[Variant "three"]\n\n1. b2 *\n'
    done = run(text=text)
    assert done.exit_code == 1 and "game 1" in done.stderr and done.stdout.startswith("#2")
    assert "there is no game 3" in str(run("--game", "3", text=text).exception)


def test_the_terminal_stops_a_line_at_its_point_unless_asked_for_more():
    text = '[Variant "liuziqi"]\n\n1. a2-b2 c4-c3 *\n'
    short, whole = (
        run("--lang", "en", *more, text=text).stdout for more in ((), ["--whole-lines"])
    )
    assert "after it: c4-c3 b2-b3 b4-c4 a1-a2 " in short and short.count("…") == 2
    assert "…" not in whole and len(whole) > len(short)


def test_the_terminal_says_which_encoding_it_assumed_and_takes_another():
    text = '[Variant "three"]\n[White "Иван"]\n\n1. b2 *\n'.encode("cp1251")
    assert "was assumed" in run(text=text).stderr
    told = run("--encoding", "cp1251", text=text)
    assert "Иван" in told.stdout and not told.stderr


def test_where_the_opening_tables_end_a_blamed_move_is_worse_than_the_better_one():
    *_, game = random_boards("nine", games=1, seed=4, longest=12)
    values, mistakes = review(game)
    assert [isinstance(value, Exact) for value in values] == [True] * 10 + [False] * 3
    assert [m.exact for m in mistakes] == [m.ply < 9 for m in mistakes] != []
    assert all(checked(boards_of(game)[m.ply], m) for m in mistakes)


def test_a_players_games_in_a_file_are_summed_up():
    def game(white, black, result):
        tags = f'[Variant "liuziqi"]\n[White "{white}"]\n[Black "{black}"]\n[Result "{result}"]\n'
        return f"{tags}\n1. b1-b2 a3-b3xb2 {result}\n\n"

    text = game("Ada", "Bo", "0-1") + game("Bo", "ADA", "0-1") + game("Bo", "Cy", "0-1")
    *games, summary = map(json.loads, run("--player=ada", "--json", text=text).stdout.splitlines())
    assert [one["game"] for one in games] == [1, 2]
    assert summary["results"] == {"Bo": {"won": 1, "drawn": 0, "lost": 1}}
    assert (summary["games"], summary["topics"]) == (2, {"walked-in": 1})
    assert summary["phases"] == {"opening": 1, "middle": 0, "ending": 0}
    written = run("--player=Ada", "--lang=en", text=text).stdout
    assert "White: 1 mistake · Allowing a capture\nBlack: No mistake found" in written
    assert "Bo: 1 won, 0 drawn, 1 lost" in written and "One thing to work on" in written
    assert run("--player=Di", text=text).exit_code != 0
