"""The levels form one ladder, which starts where a newcomer stands."""

from itertools import pairwise

import pytest

import merels
from benchmarks.ladder import step
from merels._engine.ladder import rating


@pytest.mark.parametrize("variant", ["nine", "liuziqi"])
def test_a_newcomer_has_an_even_game_against_the_beginner(variant):
    assert 0.4 <= step(variant, "beginner", "newcomer", games=60, nodes=0).share <= 0.8


@pytest.mark.parametrize("variant", merels.variants())
def test_the_ratings_rise_in_small_steps(variant):
    rules = merels.Board(variant).ruleset
    ratings = [rating(level, rules) for level in merels.levels()]
    assert all(0 < higher - lower <= 250 for lower, higher in pairwise(ratings))
