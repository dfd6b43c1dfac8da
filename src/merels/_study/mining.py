"""Finding puzzles in played games, and proving them with the tables."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from .._engine.levels import best_move
from .._rules import Board, Move, played
from .motifs import find_motifs
from .oracle import Oracle
from .puzzles import HARDEST, Goal, Puzzle, id_of, shape_of
from .review import boards_of

_PLAYERS = ("easy", "medium", "level1", "level2", "level3", "level4")
_SOLVERS = ("level1", "level2", "level3", "level4", "level5", "level6")
_LONGEST_GAME = 90
_LONGEST_FINISH = 9
_LONGEST_DEFENCE = 5
_LEAST_CHOICE = 4
_SHELVES = 20
"""No theme takes more than this part of a collection at one difficulty."""


def self_play(variant: str, seed: int) -> Iterator[Board]:
    """Games without end between the weaker levels, who make the mistakes that people make."""
    rng = random.Random(seed)
    while True:
        board, levels = Board(variant), rng.choices(_PLAYERS, k=2)
        while not board.outcome() and (ply := len(board.moves)) < _LONGEST_GAME:
            if ply < 2:
                board.push(rng.choice(board.legal_moves()))
            else:
                board.push(best_move(board, levels[ply % 2], 5, rng.getrandbits(32)))
        yield board


def only_move(oracle: Oracle, board: Board, goal: Goal) -> Move | None:
    """The move that reaches a goal, if the tables prove that no other does."""
    values = oracle.exact_moves(board)
    if not values or len(values) < len(board.legal_moves()):
        return None
    (move, best), *others = values.items()
    if best.value != ("draw" if goal == "draw" else "win"):
        return None
    if goal == "finish":
        rivals = [v for _, v in others if v.value == "win" and v.plies in (None, best.plies)]
        return None if rivals or best.plies is None else move
    return None if any(value.value == best.value for _, value in others) else move


def is_proven(oracle: Oracle, variant: str, puzzle: Puzzle) -> bool:
    """Whether each move asked for is the only one, and every other move of the line is best."""
    board, solution = Board(variant, puzzle.position), puzzle.solution.split()
    start = oracle.exact(board)
    if start is None or start.plies != puzzle.plies:
        return False
    for ply, text in enumerate(solution + puzzle.sequel.split()):
        move = board.parse_move(text)
        before, after = oracle.exact(board), oracle.exact_move(board, move)
        if not before or not after or before.value != after.value:
            return False
        if before.plies is not None and before.plies != after.plies:
            return False
        if ply < len(solution) and ply % 2 == 0 and only_move(oracle, board, puzzle.goal) != move:
            return False
        board.push(move)
    return True


def mine(oracle: Oracle, games: Iterable[Board], wanted: int) -> Iterator[Puzzle]:
    """Puzzles spread over themes and difficulties. No two ask about the same position."""
    tried: set[tuple[int, ...]] = set()
    asked: set[tuple[int, ...]] = set()
    shelves: Counter[tuple[str, int]] = Counter()
    for game in games:
        for reached in boards_of(game):
            board = Board(game.variant, reached.position())
            if len(board.legal_moves()) < _LEAST_CHOICE or (shape := shape_of(board)) in tried:
                continue
            tried.add(shape)
            puzzle = _compose(oracle, board)
            if not puzzle or shelves[puzzle.theme, puzzle.difficulty] * _SHELVES >= wanted:
                continue
            questions = [shape_of(step) for step, _ in _questions(board, puzzle.solution.split())]
            fresh = len(set(questions) - asked) == len(questions)
            if fresh and is_proven(oracle, game.variant, puzzle):
                asked.update(questions)
                shelves[puzzle.theme, puzzle.difficulty] += 1
                yield puzzle
                if shelves.total() == wanted:
                    return


def _compose(oracle: Oracle, board: Board) -> Puzzle | None:
    exact = oracle.exact(board)
    if exact is None or exact.value == "loss" or (exact.limited and exact.plies):
        return None
    goal: Goal = "draw" if exact.value == "draw" else "win"
    if exact.plies and exact.plies <= _LONGEST_FINISH:
        goal = "finish"
    if not (first := only_move(oracle, board, goal)):
        return None
    if goal == "draw":
        theme, line = "defence", _defence(oracle, board, first)
        length = len(line)
    else:
        line = [first, *oracle.line(played(board, first))]
        motif = next(find_motifs(board, line), None)
        if not motif or motif.kind == "squeeze" or motif.payoff >= _LONGEST_FINISH:
            return None
        theme = motif.strikes[0] if motif.kind == "capture" else motif.kind
        line = line if goal == "finish" else line[: motif.payoff + 1]
        length = 1
        while length < len(line) and only_move(oracle, played(board, *line[: length + 1]), goal):
            length += 2
        # The last move may be shown instead of asked: a mill often has several good removals.
        if length < len(line) - 2:
            return None
    if board.ruleset.flies(board.state) and not board.hand(board.turn):
        theme = "flying"
    if not (difficulty := _difficulty(board, line[:length])):
        return None
    solution, sequel = (" ".join(map(str, part)) for part in (line[:length], line[length:]))
    position = board.position()
    return Puzzle(id_of(board), theme, difficulty, goal, position, solution, sequel, exact.plies)


def _defence(oracle: Oracle, board: Board, first: Move) -> list[Move]:
    """The saving move, and more of them for as long as the opponent can leave only one."""
    line = [first]
    while len(line) < _LONGEST_DEFENCE:
        now = played(board, *line)
        tests = (
            (reply, only_move(oracle, played(now, reply), "draw"))
            for reply, value in oracle.exact_moves(now).items()
            if value.value == "draw" and len(played(now, reply).legal_moves()) > 1
        )
        if not (test := next(([reply, answer] for reply, answer in tests if answer), None)):
            break
        line += test
    return line


def _questions(board: Board, solution: Sequence[Move | str]) -> Iterator[tuple[Board, Move]]:
    for ply in range(0, len(solution), 2):
        asked = played(board, *solution[:ply])
        yield asked, asked.parse_move(solution[ply])


def _difficulty(board: Board, solution: Sequence[Move]) -> int | None:
    """Grows with the levels that fail and with the length. None if every level fails."""
    questions = list(_questions(board, solution))
    failures = sum(
        any(best_move(step, level, 5, seed=1) != move for step, move in questions)
        for level in _SOLVERS
    )
    if failures == len(_SOLVERS):
        return None
    quiet = not solution[0].removals
    return min(HARDEST, 1 + (failures + len(questions) - 1 + quiet) * 2 // 3)
