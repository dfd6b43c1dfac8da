"""Joining the copies of one game that backups have carried from place to place.

Copies are compared by their moves, never by a date. One that another has merely gone on from is
that other one, and two that went different ways are both kept.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable

from ..._rules import OPPONENT
from .games import StoredGame, new_id

ORIGIN = 12
"""A copy's id begins with the id that the game was first given, which has so many letters."""


def by_origin(ids: Iterable[str]) -> defaultdict[str, list[str]]:
    """Ids in groups that are copies of one game."""
    groups = defaultdict(list)
    for game_id in ids:
        groups[game_id[:ORIGIN]].append(game_id)
    return groups


def id_for(copy: StoredGame, visitor: str, taken: list[str]) -> str:
    """The same in two tabs that restore one file, so that only one of them can store it."""
    state = f"{visitor} {copy.game.moves} {copy.game.result} {sorted(taken)}"
    return copy.id[:ORIGIN] + hashlib.sha256(state.encode()).hexdigest()[:10]


def id_from_file(text: str, repeat: int) -> str:
    """What two devices import from one file are copies. A file may hold a short game twice."""
    return hashlib.sha256(f"{repeat} {text}".encode()).hexdigest()[:ORIGIN] + new_id()


def leads_to(earlier: StoredGame, later: StoredGame) -> bool:
    """Whether one copy is another as it stands, or as it once stood."""
    one, other = earlier.game, later.game
    if (one.variant, one.start) != (other.variant, other.start):
        return False
    if (
        earlier.by_link
        and later.by_link
        and one.seats["white"].visitor != other.seats["white"].visitor
    ):
        return False  # One of them is the friend's.
    if one.result is None:
        return one.moves == other.moves[: len(one.moves)]
    ends_alike = other.result is not None and one.result.winner == other.result.winner
    return one.moves == other.moves and ends_alike


def home_of(copy: StoredGame, own: list[StoredGame]) -> StoredGame | None:
    """The game that holds a copy already, or else one that can `absorb` it."""
    ahead = [one for one in own if leads_to(copy, one)]
    behind = [one for one in own if leads_to(one, copy) and not one.is_shared]
    return min(ahead or behind, key=lambda one: not leads_to(one, copy), default=None)


def absorb(copy: StoredGame, draft: StoredGame, _: int = 0) -> None:
    """The edit that plays a local game on as far as a copy got, and takes over its marks."""
    if draft.is_shared or not leads_to(draft, copy):
        return
    if leads_to(copy, draft):
        draft.aided = max(draft.aided, copy.aided, key=[False, None, True].index)
        if all(draft.game.seats[colour].visitor for colour in OPPONENT):
            draft.mine = min(filter(None, (draft.mine, copy.mine)), default=None)
    else:
        seq, draft.game, draft.by_link = draft.game.seq, copy.copy().game, copy.by_link
        draft.game.seq, draft.aided, draft.mine = seq + 1, copy.aided, copy.mine or draft.mine
