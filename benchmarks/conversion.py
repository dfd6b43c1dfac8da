"""How many won endings `hard` wins, without tables, against the longest defence.

python -m benchmarks.conversion VARIANT [--positions N] [--nodes N]

For each material of up to twelve pieces, the positions are drawn evenly from the wins in 17 to 55
plies that `fit_networks` keeps out of every fit. The draws by repetition and the quiet limit count.
"""

import argparse
import random

import numpy as np

import merels
from fit_networks.endings import unpack, wins
from fit_networks.holdout import held_out
from merels._engine.match.players import Player
from merels._rules import Position, format_position
from merels._tables import open_tables
from merels._tables.format.sectors import Sector

from .counted import Counted

_PLIES = 17, 55


def won_positions(start: merels.Board, count: int, seed: int) -> dict[Sector, list[str]]:
    """So many wins for each material that has them, or fewer where they are very rare."""
    rules, solved, positions = start.ruleset, unpack(start.ruleset), {}
    for sector in solved.held:
        found = wins(start, solved, sector, _PLIES, seed)
        rows = np.random.default_rng(seed).permutation(found[held_out(rules, found)])[:count]
        if chosen := [Position(*row[:4], "white") for row in rows.tolist()]:
            positions[sector] = [format_position(rules.variant, one) for one in chosen]
    return positions


def converts(board: merels.Board, player: Player) -> bool:
    """Whether the side to move wins. The game is given up once the tables show the win gone."""
    rules, winner, rng = board.ruleset, board.turn, random.Random(board.position())
    while not (outcome := board.outcome()):
        if board.turn == winner:
            board.push(player.move(board, rng.getrandbits(32)))
            continue
        merits = {ply: v.merit() for ply, v in open_tables(rules).moves(board.state) if v}
        if max(merits.values()) >= 0:
            return False
        board.push(rules.move(max(merits, key=lambda ply: (merits[ply], rng.random()))))
    return outcome.winner == winner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant")
    parser.add_argument("--positions", type=int, default=20, help="for each material")
    parser.add_argument("--nodes", type=int, default=500_000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    start, player = merels.Board(given.variant), Counted("hard", given.nodes)
    won = played = 0
    for sector, positions in won_positions(start, given.positions, given.seed).items():
        missed = [p for p in positions if not converts(merels.Board(given.variant, p), player)]
        won, played = won + len(positions) - len(missed), played + len(positions)
        share = f"{len(positions) - len(missed)} of {len(positions)}"
        print(f"{sector.mover} against {sector.other}: {share}", *missed, flush=True)
    print(f"won {won} of {played}: {won / played:.1%}")


if __name__ == "__main__":
    main()
