"""What holds in every position of seeded random games, for every variant and rule key."""

import copy
import pickle
from functools import partial

import pytest

import merels
from merels._rules import VARIANTS
from tests.games import SETTINGS, random_boards, setting_id

every_setting = pytest.mark.parametrize(("variant", "rules"), SETTINGS, ids=setting_id)


def snapshot(board):
    return board.position(), board.legal_moves(), board.outcome(), board.moves


@every_setting
def test_push_then_pop_restores_all(variant, rules):
    for board in random_boards(variant, rules, games=2):
        before = snapshot(board)
        for move in board.legal_moves()[::5]:
            assert board.push(move) == board.pop() == move
            assert snapshot(board) == before


@every_setting
def test_notation_round_trips(variant, rules):
    for board in random_boards(variant, rules, games=2):
        assert merels.Board(variant, board.position(), rules).position() == board.position()
        for move in board.legal_moves():
            assert merels.Move.parse(str(move)) == board.parse_move(str(move).upper()) == move


@every_setting
def test_a_mirrored_position_has_mirrored_moves(variant, rules):
    for number, board in enumerate(random_boards(variant, rules, games=2)):
        ruleset, position = board.ruleset, board.state._replace(mover_spent=0)
        symmetries = ruleset.geometry.symmetries
        mirror = partial(ruleset.geometry.mirror, symmetry=symmetries[number % len(symmetries)])
        sets = ("mover", "other", "mover_barred", "other_barred", "marked")
        image = position._replace(**{name: mirror(getattr(position, name)) for name in sets})
        expected = {tuple(map(mirror, ply)) for ply in ruleset.plies(position)}
        assert set(ruleset.plies(image)) == expected


@every_setting
def test_a_game_has_either_moves_or_an_outcome(variant, rules):
    for board in random_boards(variant, rules):
        assert bool(board.legal_moves()) != bool(board.outcome())


def test_each_board_has_its_known_symmetries():
    found = {name: len(variant.geometry.symmetries) for name, variant in VARIANTS.items()}
    assert found == dict.fromkeys(VARIANTS, 16) | {"three": 8, "liuziqi": 8}


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
def test_a_copy_keeps_the_history_and_goes_its_own_way(clone):
    *_, board = random_boards("nine", {"flying": "no"}, games=1, longest=30)
    before, twin = snapshot(board), clone(board)
    assert (snapshot(twin), twin.rules) == (before, board.rules)
    twin.pop()
    assert snapshot(board) == before
