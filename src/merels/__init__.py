"""Play, study and program the Morris family of board games.

The names in `__all__` here and in the modules without a leading underscore are public and stay.
Everything under a leading underscore is private and may change in any release.
"""

from ._engine.levels import best_move, levels
from ._rules import (
    Board,
    IllegalMoveError,
    InvalidPositionError,
    InvalidRulesError,
    MerelsError,
    Move,
    Outcome,
    add_variant,
    variants,
)
from ._study.library import Line, Mistake, Review, Worth, analyse, review

__version__ = "0.1.0"

__all__ = [
    "Board",
    "IllegalMoveError",
    "InvalidPositionError",
    "InvalidRulesError",
    "Line",
    "MerelsError",
    "Mistake",
    "Move",
    "Outcome",
    "Review",
    "Worth",
    "__version__",
    "add_variant",
    "analyse",
    "best_move",
    "levels",
    "review",
    "variants",
]
