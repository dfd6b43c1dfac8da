"""How often each level gives away the value of a position, judged by the solved tables.

python -m benchmarks.accuracy VARIANT [--positions N] [--levels hard …]

The positions come from games of a two-ply search with random moves mixed in, and are of the share
that `fit_networks` keeps out of every fit. Only those count in which some move loses value.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

import merels
from fit_networks.holdout import held_out
from fit_networks.positions import Games, sample
from merels._engine.evaluation import load_evaluation
from merels._engine.match.players import Player
from merels._rules import Position, format_position
from merels._tables import open_tables

Question = tuple[merels.Board, set[merels.Move]]
"""A position, and the moves that keep its value."""

_PLIES_FOR_EACH = 200


def questions(variant: str, placing: bool, count: int, seed: int) -> tuple[list[Question], int]:
    """Up to that many positions in which one can go wrong, and how many were looked at."""
    start = merels.Board(variant)
    rules, found = start.ruleset, []
    evaluation = load_evaluation(rules, plain=False)
    samples = sample(start, evaluation, Games(depth=2), count * _PLIES_FOR_EACH, 1000 + seed)
    samples = samples[held_out(rules, samples) & ((samples[:, 2] + samples[:, 3] > 0) == placing)]
    for looked_at, row in enumerate(np.random.default_rng(seed).permutation(samples).tolist(), 1):
        position = Position(*row[:4], "white")
        plies = rules.plies(position)
        after = np.array([rules.play(position, ply).pieces for ply in plies])
        values = -open_tables(rules).label(*after.T)
        if values.min() < values.max():
            sound = {rules.move(plies[index]) for index in np.flatnonzero(values == values.max())}
            found.append((merels.Board(variant, format_position(rules.variant, position)), sound))
        if len(found) == count:
            return found, looked_at
    return found, len(samples)


def _errs(player: Player, question: Question) -> bool:
    return player.move(question[0], 0) not in question[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--movetime", type=float, default=0.1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--stages", nargs="+", default=["placing", "moving"])
    parser.add_argument("--levels", nargs="+", default=merels.levels()[:-1])
    given = parser.parse_args()
    rules = merels.Board(given.variant).ruleset
    if not open_tables(rules).complete:
        raise SystemExit(f"this needs the full tables: run `merels solve {given.variant}`")
    for stage in given.stages:
        if stage == "placing" and not rules.start.mover_hand:
            continue
        asked, looked_at = questions(given.variant, stage == "placing", given.positions, given.seed)
        print(f"{stage}: {len(asked)} of {looked_at} positions have a wrong move", flush=True)
        for level in given.levels if asked else ():
            with ThreadPoolExecutor(given.jobs) as pool:
                wrong = sum(pool.map(partial(_errs, Player(level, given.movetime)), asked))
            shares = f"{wrong / len(asked):.2%} of those, {wrong / looked_at:.2%} of all"
            print(f"{level:>8} gives away {wrong}: {shares}", flush=True)


if __name__ == "__main__":
    main()
