"""Solved tables: index, solve, store and probe. Importing this loads the standard library alone."""

from .format.scores import UNCOVERED, Verdict
from .probe.reader import Tables, load_compiled, open_tables, use_link
from .supply import Availability, allow_background_solves, availability, ensure_small, want_endings
