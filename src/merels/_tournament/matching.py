"""Choosing pairs that can all play at once, by NetworkX."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable

Pair = tuple[int, int]
BYE = -1
"""Stands for the opponent of whoever sits out. In a pair it comes first."""
_CEILING = 10**13
"""More than any pair costs."""


def match(pairs: Iterable[Pair], cost: Callable[[Pair], int]) -> list[Pair]:
    """As many of these pairs as can play at once, at the least cost."""
    # It is slow to import, and most servers never need it.
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*two, _CEILING - cost(two)) for two in pairs)
    found = networkx.max_weight_matching(graph, maxcardinality=True)
    return sorted((min(two), max(two)) for two in found)


def can_seat(players: int, pairs: Collection[Pair]) -> bool:
    """Whether some of these pairs seat so many players."""
    choices = Counter(player for two in pairs if BYE not in two for player in two)
    # Where each may meet over half of the field, a circle runs through any even part of it that
    # lacks one player at most (Dirac's theorem).
    if len(choices) == players and 2 * min(choices.values()) > players:
        return players % 2 == 0 or any(BYE in two for two in pairs)
    return 2 * len(match(pairs, lambda _: 0)) >= players
