"""Fit one game's evaluation and write it into the package. The same inputs give the same files."""

import argparse
import json
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from merels import Board
from merels._engine.compiled.sizes import PLACING_STAGES, STAGES
from merels._engine.evaluation import (
    PHASES,
    PLAIN_FILE,
    Evaluation,
    Network,
    load_evaluation,
    network_file,
    plain_evaluation,
    plain_section,
    read_networks,
)
from merels._rules import Ruleset, find_ruleset

from .fitting import Floats, fit_network, fit_plain
from .holdout import held_out
from .labels import searched_chances, solved_chances
from .positions import Games, Samples, sample, stages
from .weights import write_networks

Networks = dict[int, Network]

_FIRST_GUESS = {"moving": {"pieces": 1.0, "mobility": 0.15}}
_EARLY_SAVING = 10
"""Early rounds on true labels only steer the next one's games, so they are this much smaller."""
_SIDESTEPS = 3
_PART = 10_000_000
"""Positions are sampled in parts of this size. A common one is kept once in each."""


def _play(board: Board, evaluation: Evaluation, games: Games, count: int, seed: int) -> Samples:
    def part(first: int) -> Samples:
        size = min(_PART, count - first)
        samples = sample(board, evaluation, games, size, 100_000 * seed + first // _PART)
        return samples[~held_out(board.ruleset, samples)]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return np.concatenate(list(pool.map(part, range(0, count, _PART))))


def _spans(stage_of: NDArray[np.int8], least: int) -> list[tuple[int, int]]:
    """Cut each phase into runs of stages that have at least so many positions, if it has them."""
    counts, firsts = np.bincount(stage_of, minlength=STAGES), []
    for first, end in pairwise((0, PLACING_STAGES, STAGES)):
        firsts += [first] * bool(counts[first:end].any())
        for stage in range(first + 1, end):
            if firsts and min(counts[firsts[-1] : stage].sum(), counts[stage:end].sum()) >= least:
                firsts.append(stage)
    return list(pairwise([*firsts, STAGES]))


def _fit(
    rules: Ruleset, samples: Samples, targets: Floats, least: int, steps: int, begun: Networks
) -> Networks:
    stage_of = stages(samples)

    def fit(span: tuple[int, int]) -> tuple[int, Network]:
        chosen = (span[0] <= stage_of) & (stage_of < span[1])
        middle = np.median(stage_of[chosen])
        nearest = begun[min(begun, key=lambda first: abs(first - middle))] if begun else None
        network, error = fit_network(rules, samples[chosen], targets[chosen], steps, nearest)
        print(f"from stage {span[0]}: {chosen.sum():,} positions, error {error:.4f}", flush=True)
        return span[0], network

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(pool.map(fit, _spans(stage_of, least)))


def _refit_plain(rules: Ruleset, samples: Samples, targets: Floats) -> None:
    plain, placing = json.loads(PLAIN_FILE.read_text()), stages(samples) < PHASES["moving"]
    for phase, chosen in (("placing", placing), ("moving", ~placing)):
        if chosen.any():
            plain[plain_section(rules)][phase] = fit_plain(rules, samples[chosen], targets[chosen])
    PLAIN_FILE.write_text(json.dumps(plain, indent=2) + "\n")


def main() -> None:
    """Play, label and fit, once for each round. Later rounds play with the networks just fitted."""
    parser = argparse.ArgumentParser(prog="python -m fit_networks", description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("--labels", choices=("tables", "self-play"), default="tables")
    parser.add_argument("--positions", type=int, default=10_000_000, help="to sample in a round")
    parser.add_argument("--depth", type=int, default=1, help="of the search that plays the games")
    parser.add_argument("--whole", type=float, default=1.0, help="share of games played to the end")
    parser.add_argument("--least", type=int, default=2_000_000, help="positions for each network")
    parser.add_argument("--steps", type=int, default=40_000, help="of the fit, for each network")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--plain", action="store_true", help="fit the plain terms too")
    parser.add_argument("--like", help="a game on this board, from whose networks the fit goes on")
    given = parser.parse_args()
    board, exact = Board(given.variant), given.labels == "tables"
    rules, games = board.ruleset, Games(given.depth, given.whole, _SIDESTEPS * exact)
    # A fit of the plain terms depends on no earlier one. The guess makes some boards' games slow.
    anew = exact and given.plain
    fitted = plain_evaluation(rules, _FIRST_GUESS) if anew else load_evaluation(rules, True)
    like = find_ruleset(given.like) if given.like else None
    networks = read_networks(network_file(given.like)) if like else {}
    if like and exact:
        fitted = Evaluation(networks)
    for number in range(1, given.rounds + 1):
        saving = _EARLY_SAVING if exact and number < given.rounds else 1
        samples = _play(board, fitted, games, given.positions // saving, number)
        print(f"round {number}: {len(samples):,} positions", flush=True)
        targets = solved_chances(rules, samples) if exact else searched_chances(samples, like)
        begun = networks if like else {}
        networks = _fit(rules, samples, targets, given.least, given.steps // saving, begun)
        fitted = Evaluation(networks)
    write_networks(networks, network_file(given.variant))
    if given.plain:
        _refit_plain(rules, samples, targets)


if __name__ == "__main__":
    main()
