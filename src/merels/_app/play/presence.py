"""What follows from players coming and going."""

from collections.abc import Set

from ..._rules import OPPONENT, Colour
from ..data.games import StoredGame, wall_time

CLAIM_SECONDS = 120
"""How long a player waits alone for a move, in a game without a clock, before they may claim it."""
_RELOAD_MILLISECONDS = 10_000
"""A local game that is opened again this soon was only reloaded, and goes on by itself."""


def present(stored: StoredGame, alive: Set[int]) -> set[Colour]:
    """The colours whose players have the game open."""
    return {colour for process, colour in stored.presence if process in alive}


def note_presence(
    stored: StoredGame, process: int, here: Set[Colour], alive: Set[int], stopping: bool, now: int
) -> None:
    """Note who is on this process, forget who was on a dead one, and start or stop the clock."""
    game, before = stored.game, stored.presence
    just_left = wall_time() - stored.presence_changed < _RELOAD_MILLISECONDS
    elsewhere = {(other, colour) for other, colour in before if other != process and other in alive}
    stored.presence = after = frozenset(elsewhere | {(process, colour) for colour in here})
    if after != before:
        stored.presence_changed = wall_time()
    if game.online:
        if game.awaited:
            game.wait_for(set(game.awaited) - {colour for _, colour in after - before}, now)
        if not game.started and (len({colour for _, colour in after}) == 2 or game.runs_unattended):
            game.start_clock(now)
    elif game.ticking and before and not after:
        crashed = any(other not in alive for other, _ in before)
        game.pause("server" if stopping or crashed else "away", now)
    elif game.paused == "away" and after and not before and just_left:
        game.pause(None, now)


def shut_out(stored: StoredGame, now: int) -> None:
    """The edit that has an online game wait for whoever is not there, since they cannot come."""
    if stored.game.status == "playing":
        stored.game.wait_for(OPPONENT.keys() - {colour for _, colour in stored.presence}, now)


def time_to_claim(stored: StoredGame, alive: Set[int]) -> int | None:
    """The milliseconds until the waiting side may claim the game, if it waits alone."""
    game = stored.game
    untimed = game.online and game.status == "playing" and not game.clock
    excused = game.awaited or stored.by_link or (stored.event and stored.event.league)
    if not untimed or excused or present(stored, alive) != {OPPONENT[game.turn]}:
        return None
    since = max(stored.presence_changed, stored.updated)
    return max(0, since + CLAIM_SECONDS * 1000 - wall_time())
