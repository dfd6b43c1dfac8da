"""The step from each level to the next, and the rating that the steps add up to.

python -m benchmarks.ladder VARIANT [--games N] [--levels beginner newcomer]

The first level starts from its rating in `merels._engine.ladder`. `perfect` needs the full tables.
It fails if a level does not beat the one below.
"""

import argparse
from functools import partial
from itertools import pairwise

import merels
from merels._engine.ladder import rating
from merels._engine.match.runner import openings, play_match
from merels._engine.match.score import Score, elo, summarise
from merels._tables import open_tables

from .counted import Counted


def step(variant: str, worse: str, better: str, games: int, nodes: int, jobs: int = 1) -> Score:
    """The better level's score in games from the start."""
    makers = partial(Counted, better, nodes), partial(Counted, worse, nodes)
    played = play_match(makers, openings(variant, {}, 0, seed=1), games // 2, jobs=jobs)
    return summarise([game.points for game in sorted(played, key=lambda game: game.number)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=100_000, help="for each move of `hard`")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--levels", nargs="+", default=merels.levels()[:-1])
    given = parser.parse_args()
    rules = merels.Board(given.variant).ruleset
    if "perfect" in given.levels and not open_tables(rules).complete:
        raise SystemExit(f"this needs the full tables: run `merels solve {given.variant}`")
    total, weak = float(rating(given.levels[0], rules)), []
    for worse, better in pairwise(given.levels):
        score = step(given.variant, worse, better, given.games, given.nodes, given.jobs)
        total += elo(score.share)
        print(f"{better:>8} {total:5.0f}  against {worse}: {score}", flush=True)
        weak += [better] if score.share <= 0.5 else []
    if weak:
        raise SystemExit(f"no stronger than the level below: {', '.join(weak)}")


if __name__ == "__main__":
    main()
