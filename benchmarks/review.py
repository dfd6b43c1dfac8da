"""How long the review of a 60-ply game takes, and how often estimates agree with the tables.

    python -m benchmarks.review [GAMES]

Each game is reviewed with the tables in MERELS_HOME, if it is solved there, and then as on a fresh
install, which has only the tables that ship.
"""

import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from itertools import islice
from unittest.mock import patch

from merels import Board
from merels._study.mining import self_play
from merels._study.review import Review, boards_of, review
from merels._tables import open_tables

PLIES = 60


def timed(label: str, games: list[Board]) -> list[Review]:
    """Review each game, and print the times."""
    reviews, seconds = [], []
    for game in games:
        began = time.perf_counter()
        reviews.append(review(game))
        seconds.append(time.perf_counter() - began)
    kinds = Counter(mistake.reason.kind for one in reviews for mistake in one.mistakes)
    print(
        f"{label}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s,"
        f" {kinds.total()} mistakes {dict(kinds.most_common())}",
        flush=True,
    )
    return reviews


def slips(reviews: list[Review]) -> set[tuple[int, int]]:
    """Each mistake as its game and its ply."""
    return {(game, mistake.ply) for game, one in enumerate(reviews) for mistake in one.mistakes}


def main(count: int) -> None:
    for variant in ("nine", "liuziqi"):
        long_enough = (game for game in self_play(variant, 7) if len(game.moves) >= PLIES)
        games = [boards_of(game)[PLIES] for game in islice(long_enough, count)]
        solved = open_tables(games[0].ruleset).complete
        proven = slips(timed(f"{variant}, tables", games)) if solved else None
        with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, MERELS_HOME=empty):
            guessed = slips(timed(f"{variant}, fresh install", games))
        if proven is not None:
            print(
                f"{variant}: a fresh install found {len(proven & guessed)} of {len(proven)},"
                f" and blamed {len(guessed - proven)} sound moves"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
