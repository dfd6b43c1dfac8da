"""The vector code computes the network that the files describe."""

import json
from itertools import chain

import numba
import numpy as np
import pytest

import merels
from fit_networks.weights import arrays, term_matrix, write_networks
from merels._engine.compiled import sizes as net
from merels._engine.compiled import thread as at
from merels._engine.compiled.assessment import evaluate
from merels._engine.compiled.blending import blend, unblend
from merels._engine.compiled.compass import compass_block
from merels._engine.compiled.features import stage_of
from merels._engine.compiled.orientation import orient
from merels._engine.evaluation import (
    ENDING_PIECES,
    FINISHED,
    FITTED,
    PLAIN_FILE,
    TERMS,
    WEIGHTS,
    Network,
    ending_file,
    network_file,
    plain_section,
    read_networks,
)
from merels._engine.settings import Style
from merels._engine.worker import Worker
from tests.games import random_boards
from tests.portable import passes_on_the_portable_path

CROWDED = {
    "nine": (
        "W:Wa1,a4,b6,d3,d6,d7,e4,e5,g1:Ba7,b4,c3,d1,d2,d5,f4,g4,g7:H0,0",
        "W:Wa1,a4,b6,d3,d6,d7,e4,e5,g1:Ba7,b4,c3,d1,d2,d5,f4,g4:H0,0",
    ),
    "twelve": ("W:Wa1,a4,b6,c4,d3,d6,d7,e4,e5,f2,g1:Ba7,b2,b4,c3,d1,d2,d5,e3,f4,g4,g7:H0,0",),
}
"""Boards that are fuller than random games leave them."""


def callable_from_python(helper):
    return numba.njit(lambda arguments: helper(*arguments))


_evaluate, _stage_of, _orient, _blend, _unblend = map(
    callable_from_python, (evaluate, stage_of, orient, blend, unblend)
)


def score_and_rows(board, plain=False, finishes=False):
    worker = Worker()
    worker.prepare(board, Style(plain=plain, finishes=finishes, piece_bonus=0), 0, None)
    score = _evaluate((worker.block.address, *board.state.pieces))
    return score, worker.words[at.ROWS :][: 5 + len(board.ruleset.geometry.lines)].tolist()


def is_ending(board):
    mover, other, *hands = board.state.pieces
    return not any(hands) and (mover | other).bit_count() <= ENDING_PIECES


@pytest.mark.parametrize("file", sorted(WEIGHTS.glob("*.npz")), ids=lambda file: file.stem)
def test_the_kernel_equals_plain_arithmetic(file):
    networks, used = read_networks(file), set()
    variant, _, finishes = file.stem.partition("-")
    crowded = [merels.Board(variant, position) for position in CROWDED.get(variant, ())]
    boards = chain(crowded, random_boards(variant, games=30))
    for board in filter(is_ending, boards) if finishes else boards:
        stage = max(first for first in networks if first <= _stage_of(board.state.pieces))
        weights = Network(*(part.astype(np.int64) for part in arrays(networks[stage]).values()))
        score, rows = score_and_rows(board, finishes=bool(finishes))
        inputs = 0
        for row in weights.rows[rows]:
            inputs = np.clip(inputs + row, -128, 127)
        units = np.maximum(np.maximum(inputs, 0) @ weights.hidden + weights.biases, 0)
        scale = net.ROW_SCALE * net.HIDDEN_SCALE * net.OUTPUT_SCALE
        points = int(units @ weights.outputs * net.POINTS_PER_LOGIT / scale)
        assert score == np.clip(points, -at.LARGEST_ESTIMATE, at.LARGEST_ESTIMATE)
        used.add(stage)
    assert used == set(networks)


def test_every_file_of_weights_is_used():
    assert set(WEIGHTS.glob("*.npz")) == {*map(network_file, FITTED), *map(ending_file, FINISHED)}


def test_weights_are_read_as_numpy_reads_them_and_survive_writing(tmp_path):
    write_networks(read_networks(WEIGHTS / "six.npz"), tmp_path / "six.npz")
    with np.load(WEIGHTS / "six.npz") as before, np.load(tmp_path / "six.npz") as after:
        assert sorted(before) == sorted(after)
        assert all(np.array_equal(before[name], after[name]) for name in before)


@pytest.mark.parametrize("variant", merels.variants())
def test_the_plain_evaluation_is_the_weighted_sum_of_its_terms(variant):
    rules = merels.Board(variant).ruleset
    phases, terms = json.loads(PLAIN_FILE.read_text())[plain_section(rules)], term_matrix(rules)
    for board in random_boards(variant):
        weights = phases["placing" if any(board.state[2:4]) else "moving"]
        score, rows = score_and_rows(board, plain=True)
        logit = terms[rows].sum(axis=0) @ [weights.get(term, 0) for term in TERMS]
        assert score == pytest.approx(logit * net.POINTS_PER_LOGIT, abs=5)


def test_the_plain_terms_count_what_they_name():
    # White has a mill and threatens g4-f4 to close f2-f4-f6. Black has one pair, a7-d7.
    board = merels.Board("nine", "W:Wa1,d1,f2,f6,g1,g4:Ba7,b4,d7:H0,0")
    terms = dict(
        zip(TERMS, term_matrix(board.ruleset)[score_and_rows(board)[1]].sum(axis=0), strict=True)
    )
    assert terms == {
        "pieces": 3,
        "mobility": 8 - 7,
        "pairs": 2 - 1,
        "mills": 1,
        "threats": 1,
        "dangers": 1,
    }


def address_of_compass(geometry):
    return np.asarray(compass_block(geometry)).ctypes.data


def mirror_images(geometry, position):
    return {tuple(geometry.mirror(s, way) for s in position[:2]) for way in geometry.symmetries}


@pytest.mark.parametrize("variant", merels.variants())
def test_a_position_is_turned_into_one_of_its_mirror_images(variant):
    geometry = merels.Board(variant).ruleset.geometry
    compass = address_of_compass(geometry)
    for board in random_boards(variant, games=1):
        turned = _orient((compass, *board.state[:2]))
        assert turned in mirror_images(geometry, board.state)


def test_all_images_of_a_lopsided_position_are_turned_alike():
    board = merels.Board("nine", "W:Wa1,b4,d1,d2:Ba7,c3,f4,g7:H5,5")
    geometry = board.ruleset.geometry
    images = mirror_images(geometry, board.state)
    assert len(images) == 16
    assert len({_orient((address_of_compass(geometry), *image)) for image in images}) == 1


def test_a_window_survives_blending():
    rng = np.random.default_rng(0)
    for bound, worth in rng.choice([-9000, -8999, -700, -1, 0, 33, 8999, 9000], (200, 2)).tolist():
        for say in range(11):
            highest = _unblend((bound, worth, say))
            assert _blend((highest, worth, say)) <= bound < _blend((highest + 1, worth, say))


def test_all_of_this_holds_on_the_portable_path():
    assert passes_on_the_portable_path(__file__)
