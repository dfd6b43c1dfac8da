"""Where the compiled search runs: natively, or as WebAssembly beside Pyodide.

All else about a search is the same Python in both.
"""

import sys

from .interface import Block, Calls, Runtime, Search


def new_runtime(buckets: int) -> Runtime:
    """This platform's runtime, with a table of so many buckets."""
    if sys.platform == "emscripten":
        from .webassembly import WebAssembly

        return WebAssembly(buckets)
    from .native import Native

    return Native(buckets)
