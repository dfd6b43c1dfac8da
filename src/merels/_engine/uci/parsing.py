"""The arguments of `position`, `go` and `setoption`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from ..._rules import KEYS, Board, IllegalMoveError, MerelsError, Move, clip, find_variant, variants
from ..settings import MAX_DEPTH, Limits

_SPINS = {"Threads": (1, 1, 256), "Hash": (16, 1, 4096), "MultiPV": (1, 1, 256)}
"""Default, least and most."""
_GO_NUMBERS = ("movetime", "depth", "nodes", "wtime", "btime", "winc", "binc", "movestogo", "mate")
_MOVES_TO_COME = 25
_OVERHEAD_MS = 20
_FALLBACK_MS = 500
"""For a `go` whose only limits could not be read."""
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,18}")
_MOVE_LIKE = re.compile(r"[a-zA-Z][0-9].*")
"""Skipping such a word as unknown would set up another game than the host means."""


def bad_line(cause: str) -> MerelsError:
    """The error for a line that cannot be obeyed."""
    return MerelsError("bad-uci", cause)


def _number(name: str, text: str, least: int, most: int) -> int:
    if not (_WHOLE_NUMBER.fullmatch(text) and least <= int(text) <= most):
        raise bad_line(f"{name} takes a whole number from {least} to {most}, not {clip(text)!r}")
    return int(text)


@dataclass
class Options:
    """What `setoption` has set. A rule key waits unused while the variant does not take it."""

    variant: str = "nine"
    use_tables: bool = True
    spins: dict[str, int] = field(default_factory=lambda: {k: v[0] for k, v in _SPINS.items()})
    rules: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def describe() -> list[str]:
        """The `option` lines."""
        names = " ".join(f"var {name}" for name in variants())
        lines = [f"Variant type combo default nine {names}", "UseTables type check default true"]
        lines += ["{} type spin default {} min {} max {}".format(k, *v) for k, v in _SPINS.items()]
        for name, key in KEYS.items():
            if key.kind == "choice":
                values = " ".join(f"var {value}" for value in ("default", *key.values))
                lines.append(f"{name} type combo default default {values}")
            elif key.kind == "number":
                lines.append(f"{name} type spin default {key.default} min 0 max {key.most}")
            else:
                lines.append(f"{name} type string default {key.default}")
        return [f"option name {line}" for line in lines]

    def set(self, words: list[str]) -> None:
        """Apply the arguments of one `setoption`."""
        if len(words) < 4 or words[0] != "name" or words[2] != "value":
            raise bad_line("write setoption name NAME value VALUE")
        name, value = words[1].lower(), " ".join(words[3:]).lower()
        spin = next((spin for spin in _SPINS if spin.lower() == name), None)
        if spin:
            self.spins[spin] = _number(spin, value, *_SPINS[spin][1:])
        elif name == "variant":
            self.variant = find_variant(value).name
        elif name == "usetables":
            if value not in ("true", "false"):
                raise bad_line(f"UseTables takes true or false, not {clip(value)!r}")
            self.use_tables = value == "true"
        elif name not in KEYS:
            raise bad_line(f"unknown option {clip(words[1])!r}")
        elif value == "default":
            self.rules.pop(name, None)
        elif spelled := KEYS[name].read(value):
            self.rules[name] = spelled
        else:
            raise bad_line(f"{name} takes {KEYS[name].expectation()}, not {clip(value)!r}")

    def board(self, position: str | None = None) -> Board:
        """A new game under these options."""
        keys = find_variant(self.variant).keys
        return Board(self.variant, position, {k: v for k, v in self.rules.items() if k in keys})


def read_position(options: Options, words: list[str], known: Board) -> Board:
    """The game that a `position` line describes.

    A host sends the whole game before each move. If it goes on from `known`, a game under the same
    options, only the new moves are played: a long game's replay would eat into a short clock.
    """
    end = words.index("moves") if "moves" in words else len(words)
    if "fen" in words[:end]:
        board = options.board(" ".join(words[words.index("fen") + 1 : end]))
    elif "startpos" in words[:end]:
        if stray := [word for word in words[:end] if _MOVE_LIKE.fullmatch(word)]:
            raise bad_line(f"write moves before {clip(stray[0])}")
        board = options.board()
    else:
        raise bad_line("write position startpos|fen POSITION [moves …]")
    moves, played = words[end + 1 :], [str(move) for move in known.moves]
    if board.start == known.start and moves[: len(played)] == played:
        board, moves = known.copy(), moves[len(played) :]
    for move in moves:
        board.push(move)
    return board


def read_go(
    board: Board, words: list[str], note: Callable[[str], None]
) -> tuple[Limits, list[Move]]:
    """The limits of a `go` line, and the moves that it keeps the search to.

    The host waits for a move, so nothing is refused: `note` hears what is skipped.
    """
    given: dict[str, int] = {}
    among: list[Move] = []
    skipped: list[str] = []
    keyword, rest = "", words[::-1]
    while rest:
        word = rest.pop()
        if word in _GO_NUMBERS and rest and _WHOLE_NUMBER.fullmatch(rest[-1]):
            keyword, given[word] = word, int(rest.pop())
        elif word in ("searchmoves", "infinite"):
            keyword = word
        elif keyword == "searchmoves" and (move := _legal(board, word)):
            among.append(move)
        else:
            skipped.append(word)
    if skipped:
        note(f"go skips {clip(' '.join(skipped))!r}")
    budgets = [given["movetime"]] if "movetime" in given else []
    side = board.turn[0]
    if f"{side}time" in given:
        left = given[f"{side}time"] - _OVERHEAD_MS
        moves = given["movestogo"] if given.get("movestogo", 0) > 0 else _MOVES_TO_COME
        budgets.append(min(left // moves + given.get(f"{side}inc", 0) * 3 // 4, left * 4 // 5))
    limited = budgets or "infinite" in words or given.keys() & {"depth", "nodes", "mate"}
    if not limited and (skipped or given):
        note(f"go has no limit for {board.turn}, so it takes {_FALLBACK_MS} ms")
        budgets.append(_FALLBACK_MS)
    depth = min(given.get("depth", MAX_DEPTH), 2 * given.get("mate", MAX_DEPTH))
    seconds = max(min(budgets), 0) / 1000 if budgets else None
    nodes = max(given["nodes"], 1) if "nodes" in given else None
    return Limits(seconds, max(depth, 1), nodes), list(dict.fromkeys(among))


def _legal(board: Board, word: str) -> Move | None:
    try:
        move = board.parse_move(word)
    except IllegalMoveError:
        return None
    return move if move in board.legal_moves() else None
