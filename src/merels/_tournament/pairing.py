"""Who plays whom in the next round. A Swiss follows FIDE's basic rules (C.04.1)."""

import random
from collections import Counter
from dataclasses import replace

from .matching import BYE, Pair, match
from .model import Pairing, Tournament
from .refusals import refuse
from .standings import standings

_NEIGHBOURS = 12
"""A Swiss opponent is first sought among so many places of the table, which is much quicker."""
_COLOUR_CLASH, _BYE_A_PLACE_UP, _A_POINT_APART, _SAME_WISH = 10**12, 10**9, 400, 3
"""What a Swiss avoids, in this order."""
_TRIES = 30


def pair(tournament: Tournament, lots: random.Random) -> list[list[Pairing]]:
    """The next round, or all that a league lacks. The leaders come first, and any bye last."""
    if not tournament.can_pair:
        if tournament.status in ("playing", "over"):
            raise refuse("round-running" if tournament.running else "tournament-over")
        raise refuse("too-few-players" if len(tournament.active) < 2 else "no-pairing")
    draft = replace(tournament, rounds=list(tournament.rounds))
    draft.rounds.append(_Field(draft, lots).round())
    while draft.league and draft.can_pair:
        draft.rounds.append(_Field(draft, lots).round())
    return draft.rounds[len(tournament.rounds) :]


class _Field:
    """The players of the next round, and what they have had so far. Lots settle all else."""

    def __init__(self, tournament: Tournament, lots: random.Random) -> None:
        self._tournament, self._lots = tournament, lots
        self._table = {line.player: line for line in standings(tournament)}
        drawn = lots.sample(tournament.active, len(tournament.active))
        self._players = sorted(drawn, key=lambda player: self._table[player].place)
        self._rank = {player: at for at, player in enumerate([*self._players, BYE])}
        self._options = tournament.options(self._players)
        self._colours: list[list[int]] = [[] for _ in tournament.players]
        """Each player's games so far: 1 as White, -1 as Black."""
        for pairing in tournament.pairings:
            # The pairings of a league that is being drawn up have no games yet.
            if pairing.black is not None and (pairing.played or not pairing.games):
                self._colours[pairing.white].append(1)
                self._colours[pairing.black].append(-1)

    def round(self) -> list[Pairing]:
        pairs = self._swiss() if self._tournament.system == "swiss" else self._round_robin()
        pairs = sorted((two for two in pairs if BYE not in two), key=self._ranks)
        seated = {player for two in pairs for player in two}
        idle = [Pairing(player, None) for player in self._players if player not in seated]
        if self._tournament.league and len(idle) > 1:
            idle = []  # Nobody waits for a latecomer's games.
        return [Pairing(*two) for two in pairs] + idle

    def _swiss(self) -> list[Pair]:
        """Players with like points meet, in a way that leaves the later rounds possible."""
        tournament, options = self._tournament, self._options
        best = self._nearest()
        later = (tournament.planned_rounds or 0) - len(tournament.rounds) - 1
        later = min(later, len(options) // len(best) - 1)
        if len(self._players) % 2:
            later = min(later, sum(BYE in two for two in options) - 1)
        # With fewer rounds than half the players, some pairing is always left (Dirac's theorem).
        if later > 0 and 2 * (len(tournament.rounds) + later + 1) >= len(self._players):
            for doubt in range(_TRIES):
                tried = self._shaken(doubt) if doubt else best
                if any(self._lasts(options - set(tried), later) for _ in range(4)):
                    best = tried
                    break
        return [self._coloured(two) for two in best]

    def _round_robin(self) -> list[Pair]:
        """Berger's table. After a late entry, those with the most games left play first."""
        table = {(min(two), max(two)): two for two in self._berger() if BYE not in two}
        pairs = sorted(table.keys() & self._options)
        if len(pairs) != len(table) or set(self._players) != set(self._seats()) - {BYE}:
            left = Counter(player for two in self._options for player in two)
            pairs = match(
                self._in_order(self._options),
                lambda two: -100 * (left[two[0]] + left[two[1]]) - (two in table),
            )
        return [table.get(two) or self._coloured(two) for two in pairs]

    def _seats(self) -> list[int]:
        """The order that the lots gave those who began a round robin, as its first round shows."""
        if not self._tournament.rounds:
            return self._players + [BYE] * (len(self._players) % 2)
        first = sorted(self._tournament.rounds[0], key=lambda pairing: pairing.black is not None)
        blacks = [BYE if pairing.black is None else pairing.black for pairing in first]
        return [pairing.white for pairing in first] + blacks[::-1]

    def _berger(self) -> list[Pair]:
        """This round of the table, with White first."""
        *circle, fixed = self._seats()
        size, turn = len(circle), len(self._tournament.rounds)
        circle = [circle[(at + turn * (size + 1) // 2) % size] for at in range(size)]
        first = (fixed, circle[0]) if turn % 2 else (circle[0], fixed)
        return [first, *((circle[at], circle[-at]) for at in range(1, size // 2 + 1))]

    def _nearest(self) -> list[Pair]:
        reach, options = _NEIGHBOURS, self._in_order(self._options)
        least_bye = min((self._cost(two) for two in options if BYE in two), default=0)
        while True:
            near = [
                (a, b)
                for a, b in options
                if a == BYE or abs(self._rank[a] - self._rank[b]) <= reach
            ]
            found = match(near, self._cost)
            sound = sum(map(self._cost, found)) < least_bye + _BYE_A_PLACE_UP
            if (sound and self._seats_all(found)) or reach >= len(self._players):
                return found
            reach *= 3

    def _shaken(self, doubt: int) -> list[Pair]:
        """A pairing in which points count for less. Colours and the bye count as ever."""
        noise = doubt**2 * _A_POINT_APART // 4
        options = self._in_order(self._options)
        return match(options, lambda two: self._cost(two) + self._lots.randrange(noise))

    def _lasts(self, options: set[Pair], rounds: int) -> bool:
        """Whether one try at random finds so many more rounds."""
        for _ in range(rounds):
            found = match(self._in_order(options), lambda _: self._lots.randrange(100))
            if not self._seats_all(found):
                return False
            options = options - set(found)
        return True

    def _ranks(self, two: Pair) -> list[int]:
        return sorted(self._rank[player] for player in two)

    def _in_order(self, pairs: set[Pair]) -> list[Pair]:
        """By rank, so that of equal matchings the lots choose, and never the order of joining."""
        return sorted(pairs, key=self._ranks)

    def _seats_all(self, pairs: list[Pair]) -> bool:
        return 2 * len(pairs) >= len(self._players)

    def _cost(self, two: Pair) -> int:
        a, b = two
        if a == BYE:
            return _BYE_A_PLACE_UP * (len(self._table) - self._table[b].place)
        cost = round(_A_POINT_APART * (self._table[a].points - self._table[b].points) ** 2)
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

    def _coloured(self, two: Pair) -> Pair:
        """A pair with White first."""
        if BYE in two:
            return two
        a, b = self._lots.sample(two, 2)
        return (a, b) if self._wish(a) >= self._wish(b) else (b, a)
