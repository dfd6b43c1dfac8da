import random
import threading

import pytest

import merels
from merels._engine import readiness
from merels._engine.fallback import fallback_move
from merels._engine.levels import choose_move


def opening(variant, level, seed):
    board = merels.Board(variant)
    while len(board.moves) < 8 and not board.outcome():
        # Little time would make a loaded machine stop before its count of nodes.
        board.push(merels.best_move(board, level, 0.2, seed))
    return tuple(board.moves)


@pytest.mark.parametrize("variant", ["nine", "liuziqi"])
@pytest.mark.parametrize(
    "level", ["beginner", "easy", "steady", "medium", "level3", "level7", "hard"]
)
def test_play_repeats_for_a_seed_and_varies_between_seeds(variant, level):
    first = opening(variant, level, 1)
    assert opening(variant, level, 1) == first
    assert any(opening(variant, level, seed) != first for seed in range(2, 8))


@pytest.mark.parametrize("variant", merels.variants())
def test_every_level_moves_in_every_game(variant):
    board = merels.Board(variant)
    for level in merels.levels()[:-1]:
        assert merels.best_move(board, level, 0.02) in board.legal_moves()


@pytest.mark.parametrize(
    ("position", "level", "movetime", "cause"),
    [
        (None, "brutal", 1, "unknown level 'brutal'"),
        (None, "hard", 0, "positive number"),
        (None, "hard", float("nan"), "positive number"),
        ("W:Wa1,d1:Ba7,d7,g7:H0,0", "easy", 1, "game is over"),
    ],
)
def test_a_bad_request_names_its_cause(position, level, movetime, cause):
    with pytest.raises(ValueError, match=cause):
        merels.best_move(merels.Board("nine", position), level, movetime)


def test_a_host_gets_a_move_while_the_search_is_still_compiling(monkeypatch):
    monkeypatch.setattr(readiness, "ready", threading.Event())
    monkeypatch.setattr(readiness, "load", lambda: pytest.fail("it waited for the compiler"))
    monkeypatch.setattr(readiness, "warm_up", lambda: None)
    board = merels.Board()
    assert choose_move(board, "hard", 0.05, wait=False) in board.legal_moves()


def test_the_fallback_sees_a_fork():
    board = merels.Board("nine", "W:Wa1,g7:Ba7,d6:H7,7")
    assert (
        str(fallback_move(board, board.legal_moves(), random.Random(0), depth=3, seconds=60))
        == "g1"
    )
