"""The positions that no fit may see, so that benchmarks can test on them."""

import numpy as np
from numpy.typing import NDArray

from merels._rules import Ruleset

from .fitting import mirror_tables
from .positions import Samples

_ONE_IN = 17


def held_out(rules: Ruleset, samples: Samples) -> NDArray[np.bool_]:
    """Which of the positions are kept out. A position and its mirror images go together."""
    mover, other = samples[:, 0], samples[:, 1]
    least = np.full(len(samples), 1 << 48)
    for low, high in mirror_tables(rules):
        image = (
            low[mover & 4095] | high[mover >> 12] | (low[other & 4095] | high[other >> 12]) << 24
        )
        least = np.minimum(least, image)
    return np.asarray(least % 1_000_003 % _ONE_IN == 0)
