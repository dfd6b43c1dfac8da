"""Who plays whom in the next round: a best matching, by NetworkX, of those who have not met."""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import combinations

import networkx

from .model import Pairing, Tournament
from .refusals import refuse
from .standings import points_of

_Pair = tuple[int, int]
_BYE = -1
"""Stands for the opponent of whoever sits out. In a pair it comes first."""
_NEIGHBOURS = 12
"""A Swiss opponent is first sought among so many places of the table, which is much quicker."""
_COLOUR_CLASH, _A_POINT_APART, _SAME_WISH = 10**9, 400, 3
_TRIES = 30


def pair(tournament: Tournament) -> list[Pairing]:
    """The next round's pairings, the leaders' first and any bye last."""
    if tournament.status in ("playing", "over"):
        raise refuse("round-running" if tournament.status == "playing" else "tournament-over")
    if len(tournament.active) < 2:
        raise refuse("too-few-players")
    field = _Field(tournament)
    pairs = field.swiss() if tournament.system == "swiss" else field.round_robin()
    pairs.sort(key=lambda two: (_BYE in two, min(field.rank[player] for player in two)))
    return [Pairing(b, None) if a == _BYE else Pairing(a, b) for a, b in pairs]


def _match(pairs: Iterable[_Pair], cost: Callable[[_Pair], int]) -> list[_Pair]:
    """As many of these pairs as can play at once, at the least cost."""
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*two, 2 * _COLOUR_CLASH - cost(two)) for two in pairs)
    found = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((min(two), max(two)) for two in found)


class _Field:
    """The players of the next round, and what they have had so far."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._points = tournament, points_of(tournament)
        self._players = sorted(tournament.active, key=lambda player: -self._points[player])
        self.rank = {player: at for at, player in enumerate([*self._players, _BYE])}
        self._rng = random.Random(len(tournament.rounds))
        self._colours: list[list[int]] = [[] for _ in tournament.players]
        """Each player's games so far: 1 as White, -1 as Black."""
        self._byes: Counter[int] = Counter()
        for pairing in tournament.pairings:
            if pairing.black is None:
                self._byes[pairing.white] += 1
            else:
                self._colours[pairing.white].append(1)
                self._colours[pairing.black].append(-1)
        met = tournament.opponents()
        self._open = {(a, b) for a, b in combinations(tournament.active, 2) if b not in met[a]}
        fewest = min(self._byes[player] for player in self._players)
        self._may_sit_out = {player for player in self._players if self._byes[player] == fewest}

    def swiss(self) -> list[_Pair]:
        """Players with like points meet, in a way that leaves the later rounds possible."""
        options = set(self._open)
        if len(self._players) % 2:
            options |= {(_BYE, player) for player in self._may_sit_out}
        best = self._nearest(options)
        if not self._seats_all(best):
            raise refuse("no-pairing")
        later = (self._tournament.planned_rounds or 0) - len(self._tournament.rounds) - 1
        later = min(later, len(options) // len(best) - 1)
        # With fewer rounds than half the players, some pairing is always left (Dirac's theorem).
        if later > 0 and 2 * (len(self._tournament.rounds) + later + 1) >= len(self._players):
            for doubt in range(_TRIES):
                tried = self._shaken(options, doubt) if doubt else best
                if any(self._lasts(options - set(tried), later) for _ in range(4)):
                    best = tried
                    break
        return [self._coloured(two) for two in best]

    def round_robin(self) -> list[_Pair]:
        """Berger's table. After a late entry, those with the most games left play first."""
        left, table = Counter(player for two in self._open for player in two), self._berger()

        def cost(two: _Pair) -> int:
            need = sum(2 * left[player] + (player not in self._may_sit_out) for player in two)
            return -100 * need - (two in table or two[::-1] in table)

        pairs = _match(sorted(self._open), cost)
        idle = sorted(self._may_sit_out - {player for two in pairs for player in two})
        in_table = {two: t for two in pairs for t in (two, two[::-1]) if t in table}
        return [in_table.get(two) or self._coloured(two) for two in pairs] + [
            (_BYE, p) for p in idle
        ]

    def _berger(self) -> set[_Pair]:
        """This round of the table for those who began the tournament, with White first."""
        rounds = self._tournament.rounds
        began = (
            {p for one in rounds[0] for p in (one.white, one.black)} if rounds else self._players
        )
        seats = sorted(player for player in began if player is not None)
        *circle, fixed = seats + [_BYE] * (len(seats) % 2)
        size, turn = len(circle), len(rounds)
        circle = [circle[(at + turn * (size + 1) // 2) % size] for at in range(size)]
        first = (fixed, circle[0]) if turn % 2 else (circle[0], fixed)
        return {first, *((circle[at], circle[-at]) for at in range(1, size // 2 + 1))}

    def _nearest(self, options: set[_Pair]) -> list[_Pair]:
        reach = _NEIGHBOURS
        while True:
            near = [(a, b) for a, b in sorted(options) if abs(self.rank[a] - self.rank[b]) <= reach]
            found = _match(near, self._cost)
            sound = self._seats_all(found) and max(map(self._cost, found)) < _COLOUR_CLASH
            if sound or reach >= len(self._players):
                return found
            reach *= 3

    def _shaken(self, options: set[_Pair], doubt: int) -> list[_Pair]:
        noise = doubt**2 * _A_POINT_APART // 4
        return _match(sorted(options), lambda two: self._cost(two) + self._rng.randrange(noise))

    def _lasts(self, options: set[_Pair], rounds: int) -> bool:
        """Whether one try at random finds so many more rounds."""
        for _ in range(rounds):
            found = _match(sorted(options), lambda _: self._rng.randrange(100))
            if not self._seats_all(found):
                return False
            options = options - set(found)
        return True

    def _seats_all(self, pairs: list[_Pair]) -> bool:
        return 2 * len(pairs) >= len(self._players)

    def _cost(self, two: _Pair) -> int:
        a, b = two
        if a == _BYE:
            above_last = self._points[b] - self._points[self._players[-1]]
            return round(_A_POINT_APART * above_last**2) + self.rank[_BYE] - self.rank[b]
        cost = round(_A_POINT_APART * (self._points[a] - self._points[b]) ** 2)
        wishes = self._wish(a), self._wish(b)
        if self._tournament.games_a_round == 1 and wishes[0] * wishes[1] > 0:
            weaker = min(map(abs, wishes))
            cost += _COLOUR_CLASH if weaker > 3 else _SAME_WISH * weaker**3
        return cost

    def _wish(self, player: int) -> int:
        """Positive for White. Above 3, the other colour would be a third in a row or in excess."""
        colours = self._colours[player]
        if not colours:
            return 0
        if abs(excess := sum(colours)) >= 2:
            return -3 * excess
        if colours[-2:] == colours[-1:] * 2:
            return -4 * colours[-1]
        return -2 * excess - colours[-1] * (excess in (0, colours[-1]))

    def _coloured(self, two: _Pair) -> _Pair:
        """A pair with White first."""
        a, b = two
        return two if a == _BYE or self._wish(a) >= self._wish(b) else (b, a)
