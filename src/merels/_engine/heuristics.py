"""Play by rules of thumb: `easy` defends, `medium` attacks, and the other weak levels vary them."""

import random
from collections.abc import Callable
from typing import NamedTuple

from .._rules import NO_PLY, Board, Move, Ply, Position, Ruleset

_WIN = 100


class Habits(NamedTuple):
    """The share of its moves on which a player does each thing."""

    attacks: float = 0
    """It attacks. On the other moves it defends, with the faults below."""
    misses: float = 0
    """It fails to see a capture of its own."""
    overlooks: float = 0
    """It fails to see a capture that the opponent already threatens."""
    lapses: float = 0.4
    """While nothing is threatened, it fails to look at what its own move would allow."""
    restraint: float = 0.6
    """Of equally safe moves, it goes out of its way to choose one that threatens nothing."""


def _gain(rules: Ruleset, position: Position, ply: Ply) -> int:
    """The pieces that a move takes, or `_WIN` if it wins on the spot."""
    taken = rules.takes(position, ply)
    if taken or rules.variant.first_mill_wins:
        outcome = rules.decided(rules.play(position, ply))
        if outcome and outcome.winner == position.turn:
            return _WIN
    return taken


def _captures(rules: Ruleset, position: Position) -> dict[int, int]:
    """By target point, the most that the side to move can gain there."""
    gains: dict[int, int] = {}
    for ply in rules.plies(position):
        if gain := _gain(rules, position, ply):
            gains[ply.target] = max(gain, gains.get(ply.target, 0))
    return gains


def _danger(rules: Ruleset, position: Position) -> int:
    """What the side to move threatens: its best gain first, then how many points give one."""
    gains = _captures(rules, position)
    return 10 * max(gains.values(), default=0) + len(gains)


def _passed(rules: Ruleset, position: Position) -> Position:
    return rules.play(position, NO_PLY)


def _pick(board: Board, rng: random.Random, merit: Callable[[Ply], tuple[float, ...]]) -> Move:
    rules = board.ruleset
    plies = rules.plies(board.state)
    return rules.move(max(plies, key=lambda ply: (*merit(ply), rng.random())))


def _happens(share: float, rng: random.Random) -> bool:
    """Never and always draw no number, so a habit that a level lacks leaves its seeds alone."""
    return share >= 1 or (share > 0 and rng.random() < share)


def _defend(board: Board, rng: random.Random, habits: Habits) -> Move:
    """Leave the opponent the least to capture. Take what is free, but seldom make a threat."""
    rules, position = board.ruleset, board.state
    threatened = _danger(rules, _passed(rules, position)) > 0
    alert = not _happens(habits.overlooks if threatened else habits.lapses, rng)
    restrained = _happens(habits.restraint, rng)
    absent = _happens(habits.misses, rng)

    def merit(ply: Ply) -> tuple[float, ...]:
        gain = 0 if absent else _gain(rules, position, ply)
        after = rules.play(position, ply)
        danger = _danger(rules, after) if alert else 0
        peaceful = restrained and not _captures(rules, _passed(rules, after))
        return gain == _WIN, -danger, gain, peaceful

    return _pick(board, rng, merit)


def _exchange(rules: Ruleset, after: Position) -> int:
    """What a move is sure to net over the opponent's reply and one more move."""
    replies = sorted(rules.plies(after), key=lambda reply: not rules.takes(after, reply))
    worst = _WIN
    for reply in replies:
        lost = _gain(rules, after, reply)
        if worst <= 0 and not lost and not rules.variant.first_mill_wins:
            break  # The captures have been tried, and a quiet reply cannot net less than nothing.
        regained = max(_captures(rules, rules.play(after, reply)).values(), default=0)
        worst = min(worst, regained - lost)
    return worst


def _attack(board: Board, rng: random.Random) -> Move:
    """Capture whenever possible. Otherwise make the threats that are hardest to answer."""
    rules, position = board.ruleset, board.state
    seen = set(board.repeatable())
    most = max(rules.takes(position, ply) for ply in rules.plies(position))

    def merit(ply: Ply) -> tuple[float, ...]:
        if rules.takes(position, ply) < most:
            return (-1,)
        after = rules.play(position, ply)
        if outcome := rules.outcome(after):
            return (_WIN,) if outcome.winner else (0, 0)
        again = _passed(rules, after)
        threats = min(len(_captures(rules, again)), 2)
        room = len(rules.plies(again)) - len(rules.plies(after)) if not after.mover_hand else 0
        return 0, _exchange(rules, after), threats > 0, after not in seen, threats, room

    return _pick(board, rng, merit)


def habitual_move(board: Board, rng: random.Random, habits: Habits) -> Move:
    """The move of a player with these habits."""
    return _attack(board, rng) if _happens(habits.attacks, rng) else _defend(board, rng, habits)
