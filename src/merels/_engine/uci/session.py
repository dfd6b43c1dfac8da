"""One conversation with a host program."""

import gc
import random
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version
from itertools import takewhile
from typing import TYPE_CHECKING, TextIO

from ..._rules import Board, MerelsError, Move, clip
from ..._tables import open_tables
from .. import readiness
from ..drawrules import RANK, DrawRules
from ..perfect import perfect_move, sound_moves
from ..settings import TABLE_SHARE, Limits, Line, Report
from .parsing import Options, read_go, read_position

if TYPE_CHECKING:
    from ..searcher import Searcher

MAX_LINE = 1 << 20
_COMMANDS = {"uci", "isready", "ucinewgame", "setoption", "position", "go", "stop", "quit"}
_IGNORED_COMMANDS = {"debug", "ponderhit", "register"}
_TABLE_SECONDS = 0.015
"""Enough to weigh the traps of most positions, and short enough that `stop` need not reach it."""
_SOLVED_SCORE = 20_000
"""For a win whose distance the tables do not hold."""


class Session:
    """Answers one line at a time. A search runs on a thread, so that `stop` is heard."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._options = Options()
        self._board = Board()
        self._searcher: Searcher | None = None
        self._thinking: threading.Thread | None = None
        self._endless = False
        self._stop = threading.Event()

    def handle(self, line: str) -> bool:
        """Act on a line, and tell whether to go on. A bad line changes nothing."""
        said = line.removeprefix("\ufeff").split()
        unknown = list(takewhile(lambda word: word not in _COMMANDS | _IGNORED_COMMANDS, said))
        command, *words = said[len(unknown) :] or [""]
        if len(line) > MAX_LINE:
            self._note(f"a line has at most {MAX_LINE} characters")
            if command == "go":
                self._go(["depth", "1"])
            return True
        if unknown:
            self._note(f"unknown command {clip(unknown[0])!r}")
        with self._reporting():
            self._dispatch(command, words)
        return command != "quit"

    def finish(self) -> None:
        """Let a search with limits end by itself, and stop one without."""
        if self._endless:
            self._stop.set()
        if self._thinking:
            self._thinking.join()

    def _note(self, text: str) -> None:
        self._say(f"info string {text}")

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Tell the host of bad input, a damaged table or a refusing system, and go on."""
        try:
            yield
        except (MerelsError, OSError) as error:
            self._note(str(error))
        except MemoryError:
            self._note("not enough memory: lower Hash or Threads")

    def _dispatch(self, command: str, words: list[str]) -> None:
        if command == "uci":
            self._say(f"id name Merels {version('merels')}")
            self._say("id author The Merels contributors")
            for line in (*Options.describe(), "uciok"):
                self._say(line)
        elif command == "isready":
            with self._reporting():
                self._engine()
            self._say("readyok")
        elif command in ("stop", "quit"):
            self._stop.set()
            self.finish()
        elif command == "ucinewgame":
            self.finish()
            self._board = self._options.board()
            self._engine().clear()
        elif command == "setoption":
            self._set_option(words)
        elif command == "position":
            self._board = read_position(self._options, words, self._board)
        elif command == "go":
            self._go(words)

    def _set_option(self, words: list[str]) -> None:
        self._options.set(words)
        if words[1].lower() in ("hash", "threads"):
            self._searcher = None
        fresh = self._options.board()
        if (fresh.variant, fresh.rules) != (self._board.variant, self._board.rules):
            self._board = fresh

    def _engine(self) -> "Searcher":
        if self._searcher is None:
            from ..searcher import Searcher

            readiness.load()
            self._searcher = Searcher(self._options.spins["Hash"], self._options.spins["Threads"])
            self._searcher.clear()  # Touches the memory now, not on the first move's time.
            gc.freeze()  # A full collection of Numba's objects would stall a move.
        if self._options.use_tables:
            # The first look at a game's tables loads code and data.
            with self._reporting():
                tables = open_tables(self._board.ruleset)
                tables.resident()
                tables.probe(self._board.state)
        return self._searcher

    def _go(self, words: list[str]) -> None:
        """Start a search. Whatever goes wrong, the host gets its one `bestmove`."""
        self.finish()
        limits, among = read_go(self._board, words, self._note)
        if outcome := self._board.outcome():
            self._note(f"the game is over: {outcome.reason}")
            self._say("bestmove (none)")
            return
        board, engine = self._board, None
        with self._reporting():
            engine = self._engine()

        def answer() -> None:
            move = (among or board.legal_moves())[0]
            try:
                with self._reporting():
                    move = self._think(engine, board, limits, among) if engine else move
            finally:
                if "infinite" in words:
                    self._stop.wait()
                self._say(f"bestmove {move}")

        self._endless = "infinite" in words or limits == Limits()
        self._stop.clear()
        self._thinking = threading.Thread(target=answer, daemon=True)
        self._thinking.start()

    def _think(self, engine: "Searcher", board: Board, limits: Limits, among: list[Move]) -> Move:
        began, lines, resident = time.perf_counter(), self._options.spins["MultiPV"], None
        if self._options.use_tables:
            with self._reporting():
                resident = open_tables(board.ruleset).resident()
                if not among and lines == 1:
                    if not self._endless and (move := self._from_tables(board, limits)):
                        return move
                    among = sound_moves(board)
        if limits.seconds is not None:
            limits = replace(limits, seconds=began + limits.seconds - time.perf_counter())
        report = engine.search(
            board,
            limits,
            lines=lines,
            among=among,
            resident=resident,
            stop=self._stop,
            on_report=self._inform,
        )
        self._inform(report)
        return report.lines[0].moves[0]

    def _from_tables(self, board: Board, limits: Limits) -> Move | None:
        began = time.perf_counter()
        seconds = _TABLE_SECONDS if limits.seconds is None else limits.seconds * TABLE_SHARE
        seconds = min(seconds, _TABLE_SECONDS)
        judge = DrawRules(board.ruleset, began + seconds)
        verdict = judge.value(board)
        move = perfect_move(board, random.Random(0), began + seconds - time.perf_counter(), judge)
        if not (verdict and move):
            return None
        sign = RANK[verdict.value]
        line = Line((move,), sign * _SOLVED_SCORE, verdict.plies and sign * verdict.plies, 1)
        self._note(f"solved: {verdict.value}")
        self._inform(Report((line,), 1, time.perf_counter() - began))
        return move

    def _inform(self, report: Report) -> None:
        speed = round(report.nodes / report.seconds)
        for rank, line in enumerate(report.lines, 1):
            score = f"cp {line.score}"
            if line.mate is not None:
                score = f"mate {(line.mate + 1) // 2 if line.mate > 0 else line.mate // 2}"
            self._say(
                f"info depth {line.depth} multipv {rank} score {score} nodes {report.nodes}"
                f" nps {speed} time {round(1000 * report.seconds)}"
                f" pv {' '.join(map(str, line.moves))}"
            )


def converse(source: TextIO, sink: TextIO) -> None:
    """Speak UCI until `quit` or the end of the input."""
    lock = threading.Lock()

    def say(line: str) -> None:
        with lock:
            print(line, file=sink, flush=True)

    session = Session(say)
    while (line := source.readline(MAX_LINE + 1)) and session.handle(line):
        while len(line) > MAX_LINE and not line.endswith("\n"):
            line = source.readline(MAX_LINE + 1)
    session.finish()
