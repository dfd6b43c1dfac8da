"""Token buckets, and who has used how much of what."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .._app.refusals import refuse
from .._rules import MerelsError
from .settings import Limits


class Buckets:
    """An allowance for each key, which refills at a steady rate."""

    def __init__(
        self, size: float, per_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._size, self._rate, self._clock = size, per_second, clock
        self._levels: dict[str, tuple[float, float]] = {}
        self._prune_at = 1024

    def level(self, key: str) -> float:
        """What is left, which is negative after an overdraft."""
        if key not in self._levels:
            return self._size
        level, when = self._levels[key]
        return min(self._size, level + (self._clock() - when) * self._rate)

    def charge(self, key: str, cost: float) -> None:
        """Take this much, whether it is there or not."""
        self._levels[key] = self.level(key) - cost, self._clock()
        if len(self._levels) > self._prune_at:
            self._levels = {k: v for k, v in self._levels.items() if self.level(k) < self._size}
            self._prune_at = 1024 + 2 * len(self._levels)

    def take(self, key: str, cost: float = 1) -> None:
        """Take this much, or refuse."""
        if self.level(key) < cost:
            raise refuse("too-fast")
        self.charge(key, cost)


class Slots:
    """So many at once for each key."""

    def __init__(self, most: int, refusal: Callable[[], MerelsError]) -> None:
        self._most, self._refusal = most, refusal
        self._held: Counter[str] = Counter()

    @contextmanager
    def hold(self, key: str, count: int = 1) -> Iterator[None]:
        """Occupy so many for a while, or refuse."""
        if self._held[key] + count > self._most:
            raise self._refusal()
        self._held[key] += count
        try:
            yield
        finally:
            self._held[key] -= count
            if not self._held[key]:
                del self._held[key]


class Meters:
    """The traffic limits of one process."""

    def __init__(self, limits: Limits) -> None:
        self.visitor = Buckets(limits.burst, limits.per_second)
        self.address = Buckets(limits.address_burst, limits.address_per_second)
        self.newcomers = Buckets(limits.newcomer_burst, limits.newcomers_per_second)
        self.sockets = Slots(limits.sockets, lambda: refuse("too-many-sockets"))
        self.address_sockets = Slots(limits.address_sockets, lambda: refuse("too-many-sockets"))
        self.uploads = Slots(limits.upload_bytes, lambda: refuse("engine-busy"))
