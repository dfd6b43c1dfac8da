"""The rules in pure Python: the readable truth that every faster copy is tested against."""

from .board import Board
from .captures import CaptureRules
from .errors import IllegalMoveError, InvalidPositionError, InvalidRulesError, MerelsError, clip
from .families import find_ruleset
from .geometry import Geometry, singles
from .keys import KEYS
from .mills import MillRules
from .move import NO_PLY, PASS, Move, Ply
from .position import OPPONENT, Colour, Position, arrange, format_position, stones
from .presets import PRESETS, Preset, is_standard
from .ruleset import ENDING, Outcome, Ruleset, Shapes
from .variants import VARIANTS, Variant, add_variant, find_variant, variant_named, variants

__all__ = [
    "ENDING",
    "KEYS",
    "NO_PLY",
    "OPPONENT",
    "PASS",
    "PRESETS",
    "VARIANTS",
    "Board",
    "CaptureRules",
    "Colour",
    "Geometry",
    "IllegalMoveError",
    "InvalidPositionError",
    "InvalidRulesError",
    "MerelsError",
    "MillRules",
    "Move",
    "Outcome",
    "Ply",
    "Position",
    "Preset",
    "Ruleset",
    "Shapes",
    "Variant",
    "add_variant",
    "arrange",
    "clip",
    "find_ruleset",
    "find_variant",
    "format_position",
    "is_standard",
    "singles",
    "stones",
    "variant_named",
    "variants",
]
