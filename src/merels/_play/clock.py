"""A game's clock. All times are whole milliseconds on a scale of the caller's choosing."""

from typing import NamedTuple

from .refusals import refuse

_DAY_SECONDS, _MOST_DAYS_A_MOVE = 86_400, 14
_LONGEST_INCREMENT_SECONDS = 600


class Clock(NamedTuple):
    """So much time for each move, or for all of a player's moves with an increment."""

    limit: int
    per_move: bool
    increment: int = 0
    readings: tuple[int, ...] = ()
    """What the mover had left after each ply."""
    spent: int = 0
    """What the side to move had used when the clock last stopped."""
    since: int | None = None
    """When the clock last started, or None while it stands."""

    @classmethod
    def of(cls, seconds: float, *, per_move: bool, increment: float = 0) -> "Clock":
        """A clock that has yet to start."""
        most = 0 if per_move else _LONGEST_INCREMENT_SECONDS
        longest = _DAY_SECONDS * (_MOST_DAYS_A_MOVE if per_move else 1)
        if not (1 <= seconds <= longest and 0 <= increment <= most):
            raise refuse("bad-clock")
        return cls(round(seconds * 1000), per_move, round(increment * 1000))

    @property
    def slow(self) -> bool:
        """Whether it gives days for a move, so that the players need never be there together."""
        return self.per_move and self.limit >= _DAY_SECONDS * 1000

    def reset(self) -> "Clock":
        """The same clock, for a new game."""
        return Clock(self.limit, self.per_move, self.increment)

    def left(self, now: int) -> int:
        """The time of the side to move."""
        return max(0, self._allowance(2) - self._used(now))

    def waiting(self) -> int:
        """The time of the other side."""
        return self._allowance(1)

    def deadline(self) -> int | None:
        """When the side to move runs out, if the clock runs."""
        return None if self.since is None else self.since + self._allowance(2) - self.spent

    def run(self, running: bool, now: int) -> "Clock":
        """Started or stopped."""
        if running == (self.since is not None):
            return self
        return self._replace(spent=self._used(now), since=now if running else None)

    def press(self, now: int) -> "Clock":
        """Stopped, after a ply."""
        readings = (*self.readings, self.left(now) + self.increment)
        return self._replace(readings=readings, spent=0, since=None)

    def rewind(self, plies: int) -> "Clock":
        """Stopped, as it stood after that many plies."""
        return self._replace(readings=self.readings[:plies], spent=0, since=None)

    def _allowance(self, plies_ago: int) -> int:
        if self.per_move or len(self.readings) < plies_ago:
            return self.limit
        return self.readings[-plies_ago]

    def _used(self, now: int) -> int:
        # The caller's time may step back a little, as it does after a crash.
        return self.spent + (0 if self.since is None else max(0, now - self.since))
