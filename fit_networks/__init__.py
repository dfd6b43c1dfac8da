"""Fitting the evaluation: `python -m fit_networks --help`."""

import os

# Networks are fitted side by side, and their matrices are too small to gain from more threads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
