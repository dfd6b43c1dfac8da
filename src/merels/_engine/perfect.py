"""Choosing a move from the solved tables.

Among moves of equal value, the choice is the one after which a short-sighted opponent most likely
goes wrong.
"""

import random
import time
from collections import Counter

from .._rules import Board, Move, Ply, Position, Ruleset, played
from .._tables import Verdict, open_tables, want_endings
from .._tables.format.sectors import Sector
from .._waiting import can_wait
from .drawrules import DrawRules, Exact

# The fallible opponent: how much likelier a reply becomes, by what anybody can see of it.
_FOR_EACH_PIECE = 8.0
"""For each piece that it takes, less those that it leaves to be taken at once."""
_HIDDEN_PLIES = 24
"""The shorter a loss is than this, the likelier it is seen coming."""
_LATER_CHANCE, _FOR_EACH_TRADE = 0.1, 0.3
"""The worth of the traps still to come, and what each piece that leaves the board leaves of it."""
_FOR_EACH_RETURN = 0.25
"""What is left of a trap's worth for each time that the opponent has already seen it."""
_UNBROKEN_SECONDS = 0.06
"""A browser's worker hears nothing while traps are weighed."""


def appeal(rules: Ruleset, position: Position, ply: Ply, verdict: Verdict) -> float:
    """How likely the fallible opponent is to choose a move, beside the others."""
    answers = rules.plies(rules.play(position, ply))
    at_stake = max((answer.removed.bit_count() for answer in answers), default=0)
    weight: float = _FOR_EACH_PIECE ** (ply.removed.bit_count() - at_stake)
    if verdict.value == "loss" and verdict.plies:
        weight *= min(1, verdict.plies / _HIDDEN_PLIES) ** 2
    return weight


class _Chooser:
    """One decision on one board."""

    def __init__(self, board: Board, seconds: float = 0, judge: DrawRules | None = None) -> None:
        self._board, self._rules, self._position = board, board.ruleset, board.state
        self._deadline = time.perf_counter() + seconds
        judge = judge or DrawRules(self._rules, self._deadline)
        self.tables, self._seen = judge.tables, Counter(board.repeatable())
        self.values = judge.moves(board, only_best=True)

    def pick_win(self, wins: dict[Ply, Exact], rng: random.Random) -> Ply:
        """The quickest win under the draw rules, and of those a capture."""
        return max(wins, key=lambda p: (wins[p].merit, p.removed.bit_count(), rng.random()))

    def onward(self, wins: list[Ply]) -> list[Ply]:
        """Of wins with no known distance, those that do not go in a circle."""
        seen = {ply: self._seen[self._rules.play(self._position, ply)] for ply in wins}
        return [ply for ply in wins if seen[ply] == min(seen.values())]

    def pick_draw(self, draws: dict[Ply, Exact], rng: random.Random) -> Ply:
        """Where only a rule draws, the side that is ahead plays on, and the other ends the game."""
        standing = self.tables.probe(self._position)
        if standing and standing.value == "win":
            return max(draws, key=lambda ply: not self._ends(ply))
        sure = [ply for ply, value in draws.items() if not value.limited]
        if standing and standing.value == "loss":
            return max(sure or draws, key=self._ends)
        return self.pick_trap(sure or list(draws), rng)

    def _ends(self, ply: Ply) -> bool:
        return played(self._board, self._rules.move(ply)).is_game_over()

    def pick_trap(self, plies: list[Ply], rng: random.Random) -> Ply:
        """Of equal moves, the likeliest to bring an error, among as many as there is time for."""
        rng.shuffle(plies)
        if self.tables.is_far(self._position):
            return plies[0]
        if can_wait():
            self._deadline = min(self._deadline, time.perf_counter() + _UNBROKEN_SECONDS)
        chances = {}
        for ply in plies:
            chances[ply] = self._error_chance(ply) * rng.uniform(0.9, 1) if len(plies) > 1 else 0
            if time.perf_counter() > self._deadline:
                break
        return max(chances, key=chances.__getitem__)

    def _error_chance(self, ply: Ply) -> float:
        rules, after = self._rules, self._rules.play(self._position, ply)
        if self._ends(ply):
            return -1
        replies = [(reply, verdict) for reply, verdict in self.tables.moves(after) if verdict]
        if not replies:
            return -1
        right = max((verdict for _, verdict in replies), key=Verdict.merit).value
        weights = {True: 0.0, False: 0.0}
        for reply, verdict in replies:
            weights[verdict.value == right] += appeal(rules, after, reply, verdict)
        taken = max(
            reply.removed.bit_count() for reply, verdict in replies if verdict.value == right
        )
        later = _LATER_CHANCE * _FOR_EACH_TRADE ** (ply.removed.bit_count() + taken)
        now = weights[False] / sum(weights.values())
        return (now + later) * _FOR_EACH_RETURN ** self._seen[after]


def _soundest(values: dict[Ply, Exact | None]) -> list[Ply]:
    """The moves that are not known to be worse than another."""
    for kept in (("win",), ("draw", None)):
        if found := [ply for ply, v in values.items() if (v.value if v else None) in kept]:
            return found
    return list(values)


def sound_moves(board: Board) -> list[Move]:
    """The legal moves that the tables do not know to give away the value, or to delay a win."""
    chooser = _Chooser(board)
    plies = _soundest(chooser.values)
    if all((value := chooser.values[ply]) and value.value == "win" for ply in plies):
        plies = chooser.onward(plies)
    sound = set(map(board.ruleset.move, plies))
    return [move for move in board.legal_moves() if move in sound]


def perfect_move(
    board: Board, rng: random.Random, seconds: float, judge: DrawRules | None = None
) -> Move | None:
    """A move that keeps the position's value, or None where the tables alone cannot choose.

    With a `judge` of the caller's, `seconds` limits only the choice among equal moves.
    """
    tables = open_tables(board.ruleset)
    want_endings(tables, [board.state])
    chooser = _Chooser(board, seconds, judge)
    sound = _soundest(chooser.values)
    known = {ply: value for ply in sound if (value := chooser.values[ply])}
    if not known or len(known) < len(sound):
        return None
    best = max(known.values(), key=lambda value: value.merit)
    if best.plies is None and not (best.rule or tables.solved_to(Sector.of(board.state).stones)):
        return None  # The tables will end before the game does, so a search must choose the way.
    if best.value == "win":
        return board.ruleset.move(chooser.pick_win(known, rng))
    if best.value == "draw":
        return board.ruleset.move(chooser.pick_draw(known, rng))
    return board.ruleset.move(chooser.pick_trap([p for p in known if known[p] == best], rng))
