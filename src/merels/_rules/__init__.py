"""The rules in pure Python: the readable truth that every faster copy is tested against."""

from .board import Board, played
from .captures import CaptureRules
from .catalogue import (
    VARIANTS,
    add_variant,
    all_variants,
    find_variant,
    preset_named,
    variant_files,
    variant_named,
    variants,
)
from .errors import IllegalMoveError, InvalidPositionError, InvalidRulesError, MerelsError, clip
from .families import find_ruleset, is_standard
from .geometry import Geometry, singles
from .keys import DEFINITION, KEYS
from .mills import MillRules
from .move import NO_PLY, PASS, Move, Ply
from .position import (
    OPPONENT,
    PASS_DUE,
    REMOVAL_DUE,
    Colour,
    Position,
    arrange,
    format_position,
    stones,
)
from .presets import PRESETS, Preset
from .ruleset import ENDING, Outcome, Ruleset, Shapes
from .variants import Variant
