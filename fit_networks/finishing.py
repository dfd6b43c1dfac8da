"""Fit one game's networks for endings and write them into the package. It needs the tables."""

import argparse

import numpy as np

from merels import Board
from merels._engine.compiled.sizes import STAGES
from merels._engine.evaluation import (
    ENDING_PIECES,
    FINISHED,
    Evaluation,
    Network,
    ending_file,
    load_evaluation,
)
from merels._tables.probe.openfiles import LoadedSectors

from . import endings, positions
from .fitting import distance_targets, fit_network
from .holdout import held_out
from .positions import Games, Samples
from .weights import write_networks

_NETWORKS = 4
"""One for each of the largest counts of pieces. The last serves all smaller counts too."""
_FOR_EACH_PLAYED = 3
"""Positions of whole games are added, one for so many, since real endings are not random ones."""
_FIRST = STAGES - 1 - ENDING_PIECES
_LAST = _FIRST + _NETWORKS - 1
_TRICKY = (5, 4), (4, 5), (5, 5), (3, 4), (3, 5)
"""Materials in which wins are rare, so that a search finds a draw that looks won before a win."""
_ROUNDS, _ROUND_POSITIONS = 4, 4_000_000
"""The last network is fitted again so many times, with the errors that it makes in those."""


def _sample(board: Board, solved: LoadedSectors, count: int) -> Samples:
    usual, games = load_evaluation(board.ruleset, plain=False), Games(depth=1, sidesteps=3)
    played = positions.sample(board, usual, games, count // _FOR_EACH_PLAYED, seed=count)
    parts = endings.among(board, solved, played), endings.sample(board, solved, usual, count, count)
    return np.concatenate([part[~held_out(board.ruleset, part)] for part in parts])


def _fit(board: Board, samples: Samples, steps: int, begun: Network | None = None) -> Network:
    targets = distance_targets(*endings.values_and_plies(samples).T)
    network, error = fit_network(board.ruleset, samples, targets, steps, begun)
    print(f"{len(samples):,} positions, error {error:.4f}", flush=True)
    return network


def _fit_all(board: Board, count: int, steps: int) -> dict[int, Network]:
    solved = endings.unpack(board.ruleset)
    samples = _sample(board, solved, count)
    stage_of = np.minimum(positions.stages(samples), _LAST)
    networks = {n: _fit(board, samples[stage_of == n], steps) for n in range(_FIRST, _LAST + 1)}
    small = samples[stage_of == _LAST]
    for turn in range(1, _ROUNDS + 1):
        more = endings.sample(board, solved, Evaluation(networks), _ROUND_POSITIONS, turn, _TRICKY)
        wanted = (positions.stages(more) >= _LAST) & ~held_out(board.ruleset, more)
        small = np.concatenate([small, more[wanted]])
        networks[_LAST] = _fit(board, small, turn * steps, networks[_LAST])
    return networks


def main() -> None:
    """Sample, fit and write. The same inputs give the same file."""
    parser = argparse.ArgumentParser(prog="python -m fit_networks.finishing", description=__doc__)
    parser.add_argument("variant", choices=FINISHED)
    parser.add_argument("--positions", type=int, default=15_000_000)
    parser.add_argument("--steps", type=int, default=12_000, help="of the fit, for each network")
    given = parser.parse_args()
    networks = _fit_all(Board(given.variant), given.positions, given.steps)
    write_networks(networks, ending_file(given.variant))


if __name__ == "__main__":
    main()
