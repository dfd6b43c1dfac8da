"""Why a tournament refuses something."""

from .._rules import MerelsError

CAUSES = {
    "name-taken": "somebody in this tournament is already called {name}",
    "tournament-full": "this tournament takes no more than {most} players",
    "tournament-over": "this tournament is over",
    "last-round": "the last round has begun, so nobody can enter any more",
    "removed": "the organiser has taken you out of this tournament",
    "round-running": "not every game of this round has ended",
    "too-few-players": "a round needs two players",
    "no-pairing": "no further round can be paired unless two players meet again",
}


def refuse(code: str, **details: str | int) -> MerelsError:
    """The error for one of the `CAUSES`."""
    return MerelsError(code, CAUSES[code].format(**details), **details)
