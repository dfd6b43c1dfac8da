"""A small search in pure Python, which plays while the compiled one is not yet ready."""

import random
import time

from .._rules import Board, Move, Position, Ruleset

_WIN = 10_000
_PIECE = 10


def _negamax(
    rules: Ruleset, position: Position, depth: int, alpha: int, beta: int, deadline: float
) -> int:
    if time.perf_counter() > deadline:
        raise TimeoutError
    plies = rules.plies(position)
    if not plies:
        outcome = rules.outcome(position)
        return -_WIN - depth if outcome and outcome.winner else 0
    if depth == 0:
        lead = position.mover.bit_count() + position.mover_hand
        lead -= position.other.bit_count() + position.other_hand
        return _PIECE * (lead + max(rules.takes(position, ply) for ply in plies))
    for ply in sorted(plies, key=lambda ply: not ply.removed):
        after = rules.play(position, ply)
        alpha = max(alpha, -_negamax(rules, after, depth - 1, -beta, -alpha, deadline))
        if alpha >= beta:
            break
    return alpha


def fallback_move(
    board: Board, moves: list[Move], rng: random.Random, depth: int, seconds: float
) -> Move:
    """The one of the moves that wins the most pieces, as far as time and depth let it look."""
    deadline = time.perf_counter() + seconds
    rules, position = board.ruleset, board.state
    plies = [rules.ply(move) for move in moves]
    rng.shuffle(plies)
    try:
        for remaining in range(depth):
            best = -2 * _WIN
            for ply in list(plies):
                after = rules.play(position, ply)
                score = -_negamax(rules, after, remaining, -2 * _WIN, -best, deadline)
                if score > best:
                    best = score
                    plies.insert(0, plies.pop(plies.index(ply)))
    except TimeoutError:
        pass
    return rules.move(plies[0])
