"""Compare our legal moves, positions and results with Sanmill's over random games."""

import argparse
import random
import subprocess
from collections import Counter

from merels import Board
from merels._records.foreign import SANMILL_RULES
from merels._rules import PASS, PRESETS, Move, sanmill

_LONGEST = 200
_TWELVE = {"PiecesCount": 12, "HasDiagonalLines": True}
_ANY_PIECE = {"MayRemoveFromMillsAlways": True}
_MARKS = {"MillFormationActionInPlacingPhase": 4, "MayFly": False}
_GONU = _TWELVE | _MARKS | _ANY_PIECE
_SECOND = {"IsDefenderMoveFirst": True}
_OURS = {preset.name: (preset.variant, preset.rules) for preset in PRESETS} | {
    "chengsan": ("chengsan", {}),
    "chamgonu": ("chamgonu", SANMILL_RULES["chamgonu"]),
    "blocked=passes": ("twelve", {"blocked": "passes", "full-board": "loss"}),
    "flying-pieces=4": ("nine", {"flying-pieces": "4"}),
}
_THEIRS = {
    "chengsan": _MARKS,
    "chamgonu": _GONU,
    "russian": _ANY_PIECE | {"OneTimeUseMill": True},
    "dooz": _TWELVE | _ANY_PIECE | {"MillFormationActionInPlacingPhase": 1, "BoardFullAction": 3},
    "zhiqi": _GONU | {"BoardFullAction": 1},
    "dasanqi": _GONU | _SECOND | {"MayRemoveMultiple": True},
    "nerenchi": _TWELVE | _ANY_PIECE | _SECOND,
    "blocked=passes": _TWELVE | {"MayFly": False, "StalemateAction": 1},
    "flying-pieces=4": {"FlyPieceCount": 4},
}
"""The settings of each set in Sanmill's app, and of the two keys that no set uses."""
_NO_DRAWS = {"NMoveRule": 200, "EndgameNMoveRule": 200, "ThreefoldRepetitionRule": False}


class Sanmill:
    """Sanmill's `tgf` program, with these settings."""

    def __init__(self, path: str, settings: dict[str, int]) -> None:
        self._process = subprocess.Popen(
            [path, "mill", "uci"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        for name, value in settings.items():
            self._send(f"setoption name {name} value {str(value).lower()}")

    def _send(self, line: str) -> None:
        print(line, file=self._process.stdin, flush=True)

    def ask(self, played: list[str], question: str) -> list[str]:
        """The words of the answer to `moves` or `fen`, after these steps and removals."""
        self._send(f"position startpos moves {' '.join(played)}\n{question}")
        answers = (line.split() for line in self._process.stdout or ())
        return next(words[1:] for words in answers if words[:1] == [question])

    def play(self, board: Board, move: Move, played: list[str]) -> str | None:
        """Add a turn to `played`, and say what Sanmill does otherwise on its way, if anything.

        It takes a removal as a move of its own, and makes a forced pass without a word.
        """
        ways = [_words(legal) for legal in board.legal_moves()]
        for done, word in enumerate(words := _words(move)):
            if done:
                alike = (way for way in ways if set(words[:done]) < set(way))
                ours = {rest for way in alike for rest in set(way) - set(words[:done])}
            else:
                ours = {way[0] for way in ways}
            if odd := ours ^ set(self.ask(played, "moves")):
                return f"only one of us allows {' '.join(sorted(odd))}"
            played.append(word)
        return None

    def check(self, board: Board, played: list[str]) -> str | None:
        """How Sanmill's position differs from the board's, if it does."""
        fen = self.ask(played, "fen")
        over, theirs = fen[2] == "o", sanmill.translate(" ".join(fen)).position
        if over != board.is_game_over():
            return f"the game is over for only one of us, in {' '.join(fen)}"
        # Once the game is over, Sanmill may leave the turn with the winner.
        same = Board(board.variant, theirs, board.rules).position()[over:]
        return None if same == board.position().removesuffix(":R")[over:] else f"it has {theirs}"


def _words(move: Move) -> list[str]:
    return str(move).replace("x", " x").split()


def _is_new_mill_on_used_points(board: Board) -> bool:
    """Sanmill remembers the points of a side's mills, and not which of them made a mill."""
    rules, before = board.ruleset, board.frames[-2].position
    lines = enumerate(rules.geometry.lines)
    used = {point for number, line in lines if before.mover_spent >> number & 1 for point in line}
    mills = rules.strikes(before, rules.ply(board.peek()))
    return bool(mills) and all(used.issuperset(mill.points) for mill in mills)


def compare(path: str, name: str, games: int) -> None:
    """Play the games, each up to its first difference. Every fourth shuns mills, to fill up."""
    variant, rules = _OURS[name]
    peer, rng = Sanmill(path, _THEIRS[name] | _NO_DRAWS), random.Random(1)
    seen: Counter[str] = Counter()
    for game in range(games):
        board = Board(variant, rules={**rules, "repetition": "0", "quiet-limit": "200"})
        played, fault = list[str](), None
        while not fault and len(board.moves) < _LONGEST and (moves := board.legal_moves()):
            ruleset, shuns = board.ruleset, game % 4 == 0 and board.hand("black") > 0
            taking = {move for move in moves if ruleset.takes(board.state, ruleset.ply(move))}
            liked = [move for move in moves if (move in taking) != shuns]
            move = rng.choice(liked if liked and (shuns or rng.random() < 0.5) else moves)
            fault = None if move == PASS else peer.play(board, move, played)
            board.push(move)
            seen["plies"] += 1
            seen["passes" if move == PASS else "lone removals"] += move.target is None
            if board.legal_moves() != [PASS]:
                fault = fault or peer.check(board, played)
        if fault and _is_new_mill_on_used_points(board):
            seen["games in which Sanmill takes a new mill for a used one"] += 1
        elif fault and len(move.removals) > 1 and peer.ask(played, "fen")[2] == "o":
            seen["games that Sanmill ends before a second removal"] += 1
        elif fault:
            seen["games that differ otherwise"] += 1
            print(f"{name}: after {' '.join(played)}, {fault}: {board.position()}")
    print(f"{name}: {games} games,", ", ".join(f"{count:,} {what}" for what, count in seen.items()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sanmill", help="the path of tgf")
    parser.add_argument("sets", nargs="*", help=f"some of {', '.join(_THEIRS)}")
    parser.add_argument("--games", type=int, default=200)
    arguments = parser.parse_args()
    for each in arguments.sets or _THEIRS:
        compare(arguments.sanmill, each, arguments.games)
