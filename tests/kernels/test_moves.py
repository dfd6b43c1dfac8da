"""The compiled rules equal the readable ones."""

import random

import pytest

import merels
from merels._kernels import perft
from merels._rules import Position
from tests.games import SETTINGS, random_boards, setting_id
from tests.portable import passes_on_the_portable_path
from tests.reference import PERFT


@pytest.mark.parametrize(("variant", "rules", "position", "counts"), PERFT)
def test_compiled_counts_match_independent_programs(variant, rules, position, counts):
    board = merels.Board(variant, position, rules)
    depths = range(1, len(counts) + 1)
    assert [perft.perft(board.ruleset, board.state, depth) for depth in depths] == counts


@pytest.mark.parametrize(("variant", "rules"), SETTINGS, ids=setting_id)
def test_kernels_agree_with_the_rules_over_random_games(variant, rules):
    for number, board in enumerate(random_boards(variant, rules, games=5)):
        ruleset, position = board.ruleset, board.state
        assert sorted(perft.plies(ruleset, position)) == sorted(ruleset.plies(position)), board
        depth = 3 if number % 25 == 0 else 2
        assert perft.perft(ruleset, position, depth) == ruleset.perft(position, depth), board


@pytest.mark.parametrize(("variant", "rules"), SETTINGS, ids=setting_id)
def test_kernels_agree_with_the_rules_on_scattered_pieces(variant, rules):
    """Crowded and lopsided positions, which random games seldom reach."""
    rng, ruleset = random.Random(1), merels.Board(variant, rules=rules).ruleset
    game = ruleset.variant
    for _ in range(200):
        points = rng.sample(list(ruleset.geometry.name), 2 * game.pieces)
        own, foreign = (rng.randint(ruleset.fewest, game.pieces) for _ in range(2))
        hand = rng.choice([0, 0, 1, 2]) if game.family == "mills" else 0
        position = Position(sum(points[hand:own]), sum(points[-foreign:]), hand, 0, "white")
        if ruleset.marks and hand:
            position = position._replace(marked=sum(points[own:-foreign]))
        assert sorted(perft.plies(ruleset, position)) == sorted(ruleset.plies(position)), position


def test_a_barred_way_back_is_barred_in_the_kernels_too():
    position = "W:Wa1,b2,d1,f2,g1:Ba7,b6,c5,e5,g7:H0,0"
    counts = set()
    for reform in ("yes", "no"):
        board = merels.Board("nine", position, {"reform-mill": reform})
        count = perft.perft(board.ruleset, board.state, 3)
        assert count == board.ruleset.perft(board.state, 3)
        counts.add(count)
    assert len(counts) == 2


def test_all_of_this_holds_on_the_portable_path():
    # The counts and the scattered pieces try the same instructions as random games, for less.
    assert passes_on_the_portable_path(__file__, "-k", "not over_random_games")
