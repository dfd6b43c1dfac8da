"""How long the review of a 60-ply game takes, and how often estimates agree with the tables.

    python -m benchmarks.review [GAMES]

Each game is reviewed with the tables in MERELS_HOME, if it is solved there, and then as on a fresh
install, which has only the tables that ship.
"""

import itertools
import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from unittest.mock import patch

from merels import Board, best_move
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


def last_slip(one: Review) -> int | None:
    """The ply of the last mistake, which in a lost game is its turning point."""
    return one.mistakes[-1].ply if one.mistakes else None


def lost_games() -> Iterator[Board]:
    """Games of nine between the strong levels that end on the board."""
    for seed in itertools.count():
        board, levels = Board(), ("level7", "level8")[:: (-1) ** seed]
        while not (outcome := board.outcome()):
            board.push(best_move(board, levels[len(board.moves) % 2], 5, seed))
        if outcome.winner:
            yield board


def compare(label: str, games: list[Board]) -> None:
    """Review with the whole tables, if they are there, and without."""
    solved = open_tables(games[0].ruleset).complete
    proven = timed(f"{label}, tables", games) if solved else None
    with tempfile.TemporaryDirectory() as empty, patch.dict(os.environ, MERELS_HOME=empty):
        guessed = timed(f"{label}, fresh install", games)
    if proven is not None:
        real, named = slips(proven), slips(guessed)
        pairs = zip(proven, guessed, strict=True)
        same = sum(last_slip(one) == last_slip(other) for one, other in pairs)
        print(
            f"{label}: a fresh install found {len(real & named)} of {len(real)}, blamed"
            f" {len(named - real)} sound moves, and agreed on the last one in {same} games"
        )


def main(count: int) -> None:
    for variant in ("nine", "liuziqi"):
        long_enough = (game for game in self_play(variant, 7) if len(game.moves) >= PLIES)
        compare(variant, [boards_of(game)[PLIES] for game in islice(long_enough, count)])
    compare("nine, lost by a strong level", list(islice(lost_games(), count)))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
