"""The speed of the WebAssembly search against the native one. Run it on an idle machine.

python -m benchmarks.webassembly [--rounds N] [--nodes N]
"""

import argparse

from benchmarks.engine import spread
from tools.wasm.cache import MODULE, RELAXED_MODULE
from tools.wasm.chromium import Run, in_chromium

_PRELUDE = """
from merels._engine.bench import boards
from merels._engine.searcher import Searcher
from merels._engine.settings import Limits

def speed(nodes):
    nine = (board for board in boards() if board.variant == "nine")
    reports = [Searcher().search(board, Limits(nodes=nodes)) for board in nine]
    return str(sum(report.nodes for report in reports) / sum(report.seconds for report in reports))
"""
_MODULES = {"Chromium": RELAXED_MODULE, "Chromium without relaxed SIMD": MODULE}


def natively() -> Run:
    names: dict[str, object] = {}
    exec(_PRELUDE, names)
    return lambda code: str(eval(code, names))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--nodes", type=int, default=2_000_000, help="for each position")
    given = parser.parse_args()
    work, native = f"speed({given.nodes})", natively()
    waiting = f"await finish(lambda: {work})"
    for name, module in _MODULES.items():
        with in_chromium() as run:
            run(f"await use({module!r}){_PRELUDE}")
            # They take turns, and the first round is left out: it is spent on compiling.
            _, *rounds = [
                (float(native(work)), float(run(waiting))) for _ in range(given.rounds + 1)
            ]
        print(
            f"{name}: {spread([there / 1e6 for _, there in rounds])} million nodes a second,"
            f" {spread([there / here for here, there in rounds])} of the native speed"
        )


if __name__ == "__main__":
    main()
