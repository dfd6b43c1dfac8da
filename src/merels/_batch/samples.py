"""Positions and what the tables say of them, as a file of arrays."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from .._rules import Board, Ruleset
from .._tables.queries import Probe
from .positions import row_of, unpack

_LABELS = {"win": 1, "draw": 0, "loss": -1, None: 0}


def write_arrays(file: Path, rules: Ruleset, drawn: Iterable[tuple[Board, Probe]]) -> None:
    """An `.npz` file with the fields of `Positions`, and `value`, `plies` and `best` for each."""
    rows, probes = zip(*((row_of(board.state), found) for board, found in drawn), strict=True)
    positions = unpack(rules, np.array(rows))
    with file.open("wb") as out:
        np.savez_compressed(
            out,
            points=positions.points,
            pieces=positions.pieces,
            hands=positions.hands,
            turn=positions.turn,
            value=np.array([_LABELS[found.value] for found in probes], np.int8),
            plies=np.array([found.plies or -1 for found in probes], np.int16),
            best=[" ".join(map(str, found.best)) for found in probes],
        )
