"""What the tables' values are worth in a game with a past, which repetition and the limits may end.

The draw rules can only turn a win into a draw. A quickest win never meets a position twice, so of
all the past only two things matter: the positions that would draw by standing once more, which are
called spent here, and the plies left until a limit. A search avoids the first and beats the second.
The tables' distances bound it on both sides, so a win with room to spare takes no further probe.
"""

import math
import time
from collections import Counter
from typing import Literal, NamedTuple

from .._rules import Board, Colour, Ply, Position, Ruleset, played
from .._tables import Verdict, open_tables
from .._tables.format.scores import Value

Rule = Literal["repetition", "quiet-limit", "ending-limit"]
RULES: tuple[Rule, ...] = ("repetition", "quiet-limit", "ending-limit")
RANK: dict[Value, int] = {"loss": -1, "draw": 0, "win": 1}

_EFFORT, _LEAST_EFFORT = 60_000, 500
"""The moves that one question may look up. Each that needs more halves it for those that follow."""
_LATE_EFFORT = 100
"""Once the deadline has passed: enough to see a draw that comes at once."""
_FAR_LISTS, _HURRIED_FAR_LISTS = 24, 2
"""The move lists that all questions together may ask of a web host, one after the other."""
_STEPS_A_PROBE = 10
"""Walking over known positions is this much cheaper than looking one up."""
_FAR_DETOUR = 100
"""The most plies beyond the tables' distance that a way round a draw is sought for."""
_LONGEST = 300
"""More plies than any win takes after its next capture."""
_BLIND_PLIES = 3
"""How far a draw is looked for where the tables keep no distance."""


class Exact(NamedTuple):
    """A value that the tables or the rules prove."""

    value: Value
    plies: int | None
    """To the end under best play. None for a draw, or where the distance is not known."""
    limited: bool = False
    """Whether the draw rules' part in it was too much to work out."""
    rule: Rule | None = None
    """What makes a draw of a position that the tables call won or lost."""

    @property
    def edge(self) -> float:
        """1 for a win, 0 for a draw, -1 for a loss."""
        return RANK[self.value]

    @property
    def merit(self) -> int:
        """Larger for a better value: a sure win, then a quicker one, or a longer defence."""
        sure = 0 if self.limited else 1000 * RANK[self.value]
        return sure + Verdict(self.value, self.plies).merit()

    def before(self) -> "Exact":
        """The value for the side whose move led here."""
        return Exact(*Verdict(self.value, self.plies).before(), self.limited, self.rule)


class _TooHardError(Exception):
    """A question takes more than its share of probes or time."""


class _Quest(NamedTuple):
    """Who must win, and the spent positions that the tables call won for them, by their `key`."""

    winner: Colour
    spent: frozenset[object] = frozenset()
    nearest: float = math.inf
    """The least distance of those. A quickest win from no farther out meets none of them."""


class _Step(NamedTuple):
    """A move that keeps the win, and the tables' distance after it."""

    ply: Ply
    after: Position
    plies: int | None


def _is_quiet(ply: Ply) -> bool:
    return not ply.removed and bool(ply.origin or not ply.target)


class DrawRules:
    """Values under one set of rules, for one thread. It remembers what it has worked out."""

    def __init__(self, rules: Ruleset, deadline: float = math.inf) -> None:
        self.tables = open_tables(rules)
        self._rules, self._deadline = rules, deadline
        self._effort, self._probes = _EFFORT, 0.0
        self._far_lists = _FAR_LISTS if deadline == math.inf else _HURRIED_FAR_LISTS
        self._steps: dict[Position, list[_Step]] = {}
        self._known: dict[tuple[_Quest, float], dict[Position, list[float]]] = {}
        """For each position, the most plies that are too few, and the fewest that are enough."""
        self._verdicts: dict[Position, Verdict] = {}

    def value(self, board: Board) -> Exact | None:
        """The value for the side to move, or None where neither tables nor rules tell it."""
        outcome = board.outcome()
        if outcome and outcome.winner:
            return Exact("win" if outcome.winner == board.turn else "loss", 0)
        verdict = self._probe(board.state)
        if verdict is None or verdict.value == "draw":
            return Exact("draw", None) if verdict or outcome else None
        if outcome:
            return Exact("draw", None, rule=next(r for r in RULES if r == outcome.reason))
        return self._decide(board, verdict)

    def moves(self, board: Board, only_best: bool = False) -> dict[Ply, Exact | None]:
        """Each move's value for the side that makes it, the best by the tables alone first.

        `only_best` leaves out those that cannot match a sure win, as a slow one is dear to prove.
        """
        moves = self.tables.moves(board.state) if board.legal_moves() else []
        moves.sort(key=lambda m: (-m[1].merit() if m[1] else 0.5, -m[0].removed.bit_count()))
        values, least = {}, -math.inf
        for ply, verdict in moves:
            if only_best and (verdict.merit() if verdict else 0) < least:
                break
            reply = self.value(played(board, self._rules.move(ply)))
            value = values[ply] = reply and reply.before()
            if value and value.value == "win" and value.plies and not value.limited:
                least = max(least, Verdict("win", value.plies).merit())
        return values

    def _probe(self, position: Position) -> Verdict | None:
        verdict = self._verdicts.get(position) or self.tables.probe(position)
        if verdict:
            self._verdicts[position] = verdict
        return verdict

    def _decide(self, board: Board, verdict: Verdict) -> Exact:
        rules, position, plies = self._rules, board.state, verdict.plies
        quest, ending = self._quest(board, verdict), board.ending_plies_left() or math.inf
        quiet = rules.quiet_limit - board.quiet_plies if rules.quiet_limit else math.inf
        left, needed = min(quiet, ending), plies or _BLIND_PLIES + 1
        rule: Rule = "quiet-limit"
        if quest.spent and needed <= left:
            rule = "repetition"
        elif rules.ending_limit and min(ending, needed) <= quiet:
            rule = "ending-limit"
        # With no distance to lead them, the winner's slides may go in a circle.
        blind = plies is None and rules.repetition > 0 and not position.mover_hand
        # Each step of the search leaves here the answer that stands if the next is too hard.
        known = Exact(*verdict, limited=blind or bool(quest.spent) or bool(board.safe_plies()))
        self._probes = 0
        try:
            if plies is None:
                escapes = self._escapes(quest, position, left, _BLIND_PLIES)
                return Exact("draw", None, rule=rule) if escapes else known
            for total in range(plies, int(min(max(plies, left), plies + _FAR_DETOUR)) + 1, 2):
                looked_up = len(self._steps)
                if self._wins(quest, position, plies, left, total):
                    return Exact(verdict.value, total)
                known = Exact("draw", None, True, rule)
                if quest.spent and len(self._steps) == looked_up and self._barred(quest, position):
                    return Exact("draw", None, rule="repetition")
            if left > total + 1:
                return known
            # What is left is a slower win, which captures in time to start the count again.
            if not self._wins(quest, position, plies, left, left + _LONGEST):
                return Exact("draw", None, rule=rule)
            known = Exact(verdict.value, None)
            for slower in range(total + 2, total + _FAR_DETOUR, 2):
                if self._wins(quest, position, plies, left, slower):
                    return Exact(verdict.value, slower)
        except _TooHardError:
            self._effort = max(self._effort // 2, _LEAST_EFFORT)
        return known

    def _quest(self, board: Board, verdict: Verdict) -> _Quest:
        def winner(position: Position, verdict: Verdict) -> Colour | None:
            if verdict.value == "draw":
                return None
            return "white" if (verdict.value == "win") == (position.turn == "white") else "black"

        who, times = winner(board.state, verdict), self._rules.repetition
        assert who
        spent = {
            position.key: earlier.plies or 0
            for position, count in Counter(board.repeatable()).items()
            if 0 < times <= count + 1 and position != board.state
            if (earlier := self._probe(position)) and winner(position, earlier) == who
        }
        return _Quest(who, frozenset(spent), min(spent.values(), default=math.inf))

    def _wins(
        self, quest: _Quest, position: Position, plies: int | None, left: float, total: float
    ) -> bool:
        """Whether the win can be forced within `total` plies, with `left` until a limit draws."""
        if plies is None:
            raise _TooHardError
        if plies == 0 or plies > total:
            return plies == 0
        if left <= 0 or position.key in quest.spent:
            return False
        if plies <= min(left, quest.nearest, self._rules.ending_limit or plies):
            return True
        if plies > left and self._is_last_capture(position):
            return False
        attacks = position.turn == quest.winner
        # Most positions lie on the last ply before the limit, where the rules alone usually tell.
        runs_out = all if attacks else any
        if left == 1 < plies and runs_out(map(_is_quiet, self._rules.plies(position))):
            return False
        # Both counts fall together, so one number and their difference say all.
        room = min(left, total)
        known = self._known.setdefault((quest, total - room), {})
        bounds = known.setdefault(position, [0, math.inf])
        if not bounds[0] < room < bounds[1]:
            return room >= bounds[1]
        wins = not attacks
        for ply, after, rest in self._onward(quest, position):
            if _is_quiet(ply):
                holds = self._wins(quest, after, rest, left - 1, total - 1)
            else:
                fresh = self._left_after(ply, after, left)
                holds = self._wins(_Quest(quest.winner), after, rest, fresh, total - 1)
            if holds == attacks:
                wins = attacks
                break
        bounds[wins] = (min if wins else max)(bounds[wins], room)
        return wins

    def _is_last_capture(self, position: Position) -> bool:
        """Whether nothing but the end of the game can start the count of plies again."""
        pieces = (position.mover | position.other).bit_count()
        return pieces == 2 * self._rules.fewest and not position.mover_hand + position.other_hand

    def _left_after(self, ply: Ply, after: Position, left: float) -> float:
        """The plies until a limit after a capture, or a placement, which `ending-limit` counts."""
        quiet = self._rules.quiet_limit or math.inf
        if not self._rules.counts_down(after):
            return quiet
        return min(quiet, self._rules.ending_limit if ply.removed or left == quiet else left - 1)

    def _onward(self, quest: _Quest, position: Position) -> list[_Step]:
        """The moves that keep a win: the winner's captures and quickest, or the longest defence."""
        if position not in self._steps:
            if (far := self.tables.is_far(position)) and not self._far_lists:
                raise _TooHardError
            moves, attacks = self.tables.moves(position), position.turn == quest.winner
            self._far_lists -= far
            self._probes += len(moves)
            if not all(verdict for _, verdict in moves):
                raise _TooHardError
            kept = [(ply, v) for ply, v in moves if v and (v.value == "win") == attacks]
            kept.sort(key=lambda m: (bool(m[0].removed) != attacks, -m[1].merit()))
            self._steps[position] = [
                _Step(ply, self._rules.play(position, ply), v.plies and v.plies - 1)
                for ply, v in kept
            ]
        steps = self._steps[position]
        self._probes += len(steps) / _STEPS_A_PROBE
        if self._probes > (_LATE_EFFORT if time.perf_counter() > self._deadline else self._effort):
            raise _TooHardError
        return steps

    def _barred(self, quest: _Quest, start: Position) -> bool:
        """Whether the loser can stay for ever among the positions seen, or reach a spent one."""
        safe, waiting = set[Position](), [start]
        while waiting:
            position = waiting.pop()
            if position in self._steps and position not in safe and position.key not in quest.spent:
                safe.add(position)
                waiting += (s.after for s in self._steps[position] if not s.ply.removed)

        def holds(position: Position) -> bool:
            return (all if position.turn == quest.winner else any)(
                after in safe or after.key in quest.spent
                for _, after, _ in self._onward(quest, position)
            )

        while start in safe and (lost := [position for position in safe if not holds(position)]):
            safe.difference_update(lost)
        return start in safe

    def _escapes(self, quest: _Quest, position: Position, left: float, plies: int) -> bool:
        """Whether a draw by rule comes by force within a few plies, whatever the distances."""
        if not plies or not (quest.spent or left <= plies):
            return False
        steps = self._onward(quest, position)
        draws = (
            _is_quiet(ply) and rest != 0
            and (left <= 1 or after.key in quest.spent
                 or self._escapes(quest, after, left - 1, plies - 1))
            for ply, after, rest in steps
        )  # fmt: skip
        return (all if position.turn == quest.winner else any)(draws)
