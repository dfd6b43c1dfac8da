"""The browser's `hard` at 100 ms a move, as a player of matches.

python -m merels match nine benchmarks/browser_bot.py:hard OPPONENT
"""

import queue
import threading
from functools import cache

from merels import Board

MOVE_SECONDS = 0.1


@cache
def _browser_engine() -> tuple["queue.Queue[str]", "queue.Queue[str | Exception]"]:
    """Where to put Python for Chromium, and where its values come. Playwright keeps to a thread."""
    questions, answers = queue.Queue[str](), queue.Queue[str | Exception]()

    def serve() -> None:
        try:
            from tools.wasm.chromium import in_chromium

            with in_chromium() as run:
                run("import merels")
                run("str(await finish(lambda: merels.best_move(merels.Board(), 'hard', 2)))")
                while True:
                    answers.put(run(questions.get()))
        except Exception as error:
            answers.put(error)

    threading.Thread(target=serve, daemon=True).start()
    return questions, answers


def hard(board: Board) -> str:
    """The move of `hard` with the site's Pyodide and WebAssembly search, for `merels match`."""
    questions, answers = _browser_engine()
    questions.put(
        f"board = merels.Board({board.variant!r}, {board.start!r}, {board.rules!r})\n"
        f"for move in {[str(move) for move in board.moves]}: board.push(move)\n"
        f"str(await finish(lambda: merels.best_move(board, 'hard', {MOVE_SECONDS})))"
    )
    if isinstance(answer := answers.get(), Exception):
        raise answer
    return answer
