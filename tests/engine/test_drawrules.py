"""What is called a win can be won under the game's own draw rules, and in the stated distance."""

import random
from collections import Counter

import pytest

import merels
from merels import Board
from merels._engine import drawrules
from merels._engine.drawrules import DrawRules, Exact
from merels._engine.perfect import perfect_move
from merels._rules import played
from merels._study.endings import answer, endings
from merels._tables import Tables, Verdict
from tests.games import random_boards
from tests.study.solved import ENDING

DRILLS = endings()["liuziqi"]


def value(board):
    return DrawRules(board.ruleset).value(board)


def forces(board, winner, plies):
    """By the rules alone, over every line with its whole history."""
    if (outcome := board.outcome()) or not plies:
        return bool(outcome) and outcome.winner == winner
    lines = (forces(played(board, move), winner, plies - 1) for move in board.legal_moves())
    return (any if board.turn == winner else all)(lines)


@pytest.mark.parametrize(
    ("limit", "exact"),
    [(2, Exact("draw", None, rule="quiet-limit")), (3, Exact("win", 3)), (0, Exact("win", 3))],
)
def test_a_win_must_come_by_the_quiet_limit(limit, exact):
    assert value(Board("nine", ENDING, {"quiet-limit": limit})) == exact


@pytest.mark.parametrize(
    ("variant", "rules", "causes"),
    [
        ("three", {"repetition": 2, "quiet-limit": 7}, {"repetition", "quiet-limit"}),
        ("liuziqi", {"repetition": 2, "quiet-limit": 4}, {"quiet-limit"}),
    ],
)
def test_values_and_distances_are_those_of_trying_every_line(variant, rules, causes):
    judge, seen = DrawRules(Board(variant, rules=rules).ruleset), Counter()
    for board in random_boards(variant, rules, games=120 if variant == "three" else 25):
        verdict, exact = judge.tables.probe(board.state), judge.value(board)
        few = (board.state.mover | board.state.other).bit_count() <= 6
        if verdict.value != "win" or board.outcome() or verdict.plies > 7 or not few:
            continue
        seen[exact.rule] += 1
        assert not exact.limited
        if exact.value == "draw":
            assert not forces(board, board.turn, 7)
        elif exact.plies <= 5:
            assert forces(board, board.turn, exact.plies)
            assert exact.plies == 1 or not forces(board, board.turn, exact.plies - 2)
    assert {None, *causes} <= set(seen)


@pytest.mark.parametrize("rules", [{}, {"repetition": 2, "quiet-limit": 0}, {"quiet-limit": 16}])
def test_any_move_that_is_called_a_win_wins_against_any_defence(rules):
    rng, seen = random.Random(1), Counter()
    for name in ("3v2-win", "3v3-win", "4v3-win"):
        for position in DRILLS[name].positions[:6]:
            board = Board("liuziqi", position, rules)
            judge, winner = DrawRules(board.ruleset), board.turn
            promised = judge.value(board).value == "win"
            while promised and not board.outcome():
                values = judge.moves(board)
                seen.update(exact.rule for exact in values.values())
                best = max(values.values(), key=lambda exact: exact.merit)
                assert best[:3] == judge.value(board)[:3] and not best.limited
                assert best.value == ("win" if board.turn == winner else "loss")
                kept = [ply for ply, exact in values.items() if exact.value == best.value]
                board.push(board.ruleset.move(rng.choice(kept)))
            assert not promised or board.outcome().winner == winner
    assert seen["quiet-limit" if rules.get("quiet-limit") else "repetition"]


def shuffled():
    """A drill in which the player has gone to and fro once."""
    board = Board("liuziqi", DRILLS["3v2-win"].positions[9])
    for move in ("a3-a2", "a2-a3", "a3-a2"):
        standing = answer(board := played(board, move), "win")
        if standing.state == "slipped":
            return board, standing
        board.push(standing.reply)
    pytest.fail("the drill still promises a win")


def test_a_drill_stops_at_the_move_that_allows_a_repetition_and_its_hints_then_win():
    board, standing = shuffled()
    assert standing.worth == Exact("draw", None, rule="repetition")
    assert {(line.verdict, line.rule) for line in merels.analyse(board)} == {("draw", "repetition")}
    board.pop()
    promised = len(board.moves) + answer(board, "win").worth.plies
    while not board.outcome():
        board.push(answer(board, "win").best)
        standing = answer(board, "win")
        board = played(board, *filter(None, [standing.reply]))
    assert (standing.state, len(board.moves)) == ("done", promised)


def test_perfect_holds_a_lost_position_that_repetition_draws():
    board, _ = shuffled()
    while not board.outcome():
        board.push(perfect_move(board, random.Random(1), 60))
    assert board.outcome().winner is None


def test_a_win_with_room_to_spare_takes_one_probe(monkeypatch):
    board, asked, probe = Board("liuziqi", DRILLS["4v3-win"].positions[-1]), [], Tables.probe
    monkeypatch.setattr(Tables, "probe", lambda *both: asked.append(both) or probe(*both))
    assert value(board).plies > 10 and len(asked) == 1


def test_what_is_too_hard_to_work_out_is_marked(monkeypatch):
    monkeypatch.setattr(drawrules, "_EFFORT", 1)
    board = Board("liuziqi", DRILLS["4v3-win"].positions[-1], {"quiet-limit": 10})
    assert value(board).limited


def test_without_distances_only_a_draw_that_is_near_is_seen(monkeypatch):
    probe = Tables.probe

    def value_only(tables, position):
        verdict = probe(tables, position)
        return Verdict(verdict.value, None) if verdict.plies else verdict

    monkeypatch.setattr(Tables, "probe", value_only)
    assert value(Board("nine", ENDING, {"quiet-limit": 2})).rule == "quiet-limit"
    assert value(Board("nine", ENDING, {"quiet-limit": 3})) == Exact("win", None, limited=True)
