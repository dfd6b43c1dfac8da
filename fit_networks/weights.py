"""The evaluation's weights as NumPy arrays, and writing them to a file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from merels._engine.compiled.sizes import HIDDEN, WIDTH
from merels._engine.evaluation import TERMS, Network, term_table
from merels._rules import Ruleset


def arrays(network: Network) -> dict[str, NDArray[Any]]:
    """A network's parts by name, each in its shape."""
    return {
        "rows": np.frombuffer(network.rows, np.int8).reshape(-1, WIDTH),
        "hidden": np.frombuffer(network.hidden, np.int8).reshape(WIDTH, HIDDEN),
        "biases": np.frombuffer(network.biases, np.int32),
        "outputs": np.frombuffer(network.outputs, np.int32),
    }


def write_networks(networks: Mapping[int, Network], file: Path) -> None:
    """Keep networks, each under the first stage that it serves, for `read_networks`."""
    each = [arrays(network) for network in networks.values()]
    parts: Any = {name: np.stack([one[name] for one in each]) for name in Network._fields}
    np.savez_compressed(file, stages=np.array(list(networks), np.int64), **parts)


def term_matrix(rules: Ruleset) -> NDArray[np.float64]:
    """By row, what it adds to each of the plain evaluation's `TERMS`."""
    return np.array([[row.get(term, 0) for term in TERMS] for row in term_table(rules)], float)
