"""The parts of `python -m fit_networks`, on a small game."""

import numpy as np

import merels
from fit_networks import labels
from fit_networks.fitting import fit_network
from fit_networks.holdout import held_out
from fit_networks.positions import Games, sample, stages
from merels._engine.evaluation import load_evaluation, network_file, read_networks
from merels._tables import open_tables
from merels._tables.format.sectors import Keeps, SectorPlan
from merels._tables.solve.run import solve


def samples_of(board, count):
    return sample(board, load_evaluation(board.ruleset, True), Games(1, 0.5, 2), count, seed=1)


def test_unpacked_sectors_give_the_values_of_probes_and_a_fit_learns_them(monkeypatch):
    board = merels.Board("six")
    rules, samples = board.ruleset, samples_of(board, 40_000)
    solve(SectorPlan(rules))
    probed = open_tables(rules).label(*samples[:, :4].T)
    assert set(probed.tolist()) == {-1, 0, 1}

    # As in the large games, every other layer of the placing phase is found from the next.
    kept = SectorPlan.keeps
    monkeypatch.setattr(
        SectorPlan, "keeps", lambda plan, s: Keeps.NOTHING if s[2] != s[3] else kept(plan, s)
    )
    monkeypatch.setattr(labels, "_UNPACKED_FOR_A_PROBE", 10**9)
    assert (labels.solved_values(rules, samples) == probed).all()

    targets = (probed[:, None] == [1, -1]).astype(np.float32)
    assert fit_network(rules, samples, targets, steps=600)[1] < probed.var() / 2


def test_a_fit_goes_on_from_a_network_that_is_begun():
    board = merels.Board("six")
    rules, samples = board.ruleset, samples_of(board, 20_000)
    solve(SectorPlan(rules))
    first, moving = max(read_networks(network_file("six")).items())
    samples = samples[stages(samples) >= first]
    targets = labels.solved_chances(rules, samples)
    fresh, begun = (fit_network(rules, samples, targets, 10, start)[1] for start in (None, moving))
    assert begun < fresh / 2


def test_a_like_game_labels_the_positions_in_which_all_is_placed():
    board = merels.Board("six")
    rules, samples = board.ruleset, samples_of(board, 5_000)
    solve(SectorPlan(rules))
    placed = ~samples[:, 2:4].any(axis=1)
    assert 0 < placed.mean() < 1
    found = labels.searched_chances(samples, like=rules)
    assert (found[placed] == labels.solved_chances(rules, samples[placed])).all()
    assert (found[~placed] == labels.searched_chances(samples)[~placed]).all()


def test_mirror_images_are_held_out_together():
    board = merels.Board()
    geometry, samples = board.ruleset.geometry, samples_of(board, 1_000)
    held = held_out(board.ruleset, samples)
    assert 0.03 < held.mean() < 0.1
    for way in geometry.symmetries:
        mirrored = np.array(
            [[geometry.mirror(s, way) for s in row[:2]] for row in samples.tolist()]
        )
        assert (held_out(board.ruleset, mirrored) == held).all()
