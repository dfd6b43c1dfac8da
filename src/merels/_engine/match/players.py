"""Players of a match: a level in this process, and a program that speaks UCI."""

import queue
import random
import re
import subprocess
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

from ..._rules import Board, IllegalMoveError, MerelsError, Move, clip
from ..levels import choose_move
from .dialects import Dialect

_PATIENCE_TO_START = 120.0
_PATIENCE_TO_MOVE = 10.0
_GRACE = 0.005


def referee(name: str, board: Board, answer: Move | str) -> Move:
    """The move that a player's answer stands for, if it is among the legal ones."""
    try:
        if (move := board.parse_move(answer)) in board.legal_moves():
            return move
        cause = "a player who can move cannot pass"
    except IllegalMoveError as error:
        cause = str(error)
    message = f"{name} played the illegal move {clip(answer)!r} in {board.position()}: {cause}"
    raise MerelsError("illegal-answer", message)


class Player:
    """A level, or "random" for any legal move.

    `hard` and `perfect` play by the clock, unless `repeatable` has them count nodes instead.
    """

    def __init__(self, name: str, movetime: float, *, repeatable: bool = False) -> None:
        self.name, self.movetime = name, movetime
        self._timed = name in ("hard", "perfect") and not repeatable

    def begin(self, board: Board) -> None:
        """Get ready for a new game."""

    def move(self, board: Board, seed: int) -> Move:
        """Choose a legal move."""
        if self.name == "random":
            return random.Random(seed).choice(board.legal_moves())
        return choose_move(board, self.name, self.movetime, None if self._timed else seed)

    def close(self) -> None:
        """Let go of what the player holds."""


class Engine(Player):
    """A program. Whatever it does wrong ends the match with an error, and is never a forfeit."""

    def __init__(
        self,
        name: str,
        movetime: float,
        command: Sequence[str],
        dialect: Dialect,
        options: Mapping[str, str],
    ) -> None:
        super().__init__(name, movetime)
        self._dialect, self._options = dialect, options
        self._milliseconds = max(1, round(1000 * movetime))
        self.nodes = 0
        """The sum of the last node counts that it reported for each search."""
        self._greeted = False
        self._heard: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
            errors="replace",
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def begin(self, board: Board) -> None:
        if not self._greeted:
            options = self._dialect.options(board, self._milliseconds) | dict(self._options)
            offered = "".join(self._ask("uci", "uciok", _PATIENCE_TO_MOVE)).lower()
            for name, value in options.items():
                if f"option name {name.lower()} type" in offered:
                    self._tell(f"setoption name {name} value {value}")
                elif (name, value) != ("Variant", "nine"):
                    raise MerelsError("bad-option", f"{self.name} has no option {clip(name)!r}")
            self._greeted = True
        self._tell("ucinewgame")
        self._ask("isready", "readyok", _PATIENCE_TO_START)

    def move(self, board: Board, seed: int) -> Move:
        past = [word for move in board.moves for word in self._dialect.words(move)]
        said: list[str] = []
        while not said or not self._dialect.turn_is_over(board, "".join(said)):
            moves = " ".join(past + said)
            self._tell(f"position startpos moves {moves}" if moves else "position startpos")
            go = self._dialect.go(self._milliseconds)
            answer = "".join(self._think(go))
            self.nodes += int(["0", *re.findall(r"\bnodes (\d+)", answer)][-1])
            said.append(["(nothing)", *re.findall(r"\bbestmove +(\S+)", answer)][-1])
        return referee(self.name, board, "".join(said))

    def close(self) -> None:
        with suppress(OSError, subprocess.TimeoutExpired):
            assert self._process.stdin
            with self._process.stdin as pipe:
                pipe.write("quit\n")
            self._process.wait(1)
        self._process.kill()
        self._process.wait()

    def _think(self, go: str) -> list[str]:
        """Start a search, and stop it if it runs over its time."""
        bell = threading.Timer(self.movetime + _GRACE, self._tell, ["stop"])
        bell.start()
        try:
            lines = self._ask(go, "bestmove", self.movetime + _PATIENCE_TO_MOVE)
        finally:
            bell.cancel()
            bell.join()
        # A stop that came late must not reach the next search.
        self._ask("isready", "readyok", _PATIENCE_TO_MOVE)
        return lines

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._heard.put(line)
        self._heard.put(None)

    def _tell(self, line: str) -> None:
        # The pipe may be broken or closed. The next answer that fails to come says so.
        with suppress(OSError, ValueError):
            print(line, file=self._process.stdin, flush=True)

    def _ask(self, question: str, last_word: str, patience: float) -> list[str]:
        self._tell(question)
        deadline, lines = time.monotonic() + patience, [""]
        while last_word not in lines[-1].split():
            try:
                line = self._heard.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                line = None
            if line is None:
                last = f"; it last said {clip(lines[-1].strip(), 200)!r}" if lines[-1] else ""
                raise MerelsError("no-answer", f"{self.name} did not answer {question!r}{last}")
            lines.append(line)
        return lines
