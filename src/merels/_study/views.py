"""Values and reviews as plain data, for the page and the terminal."""

from collections.abc import Iterable
from typing import NotRequired

from typing_extensions import TypedDict

from .._engine.drawrules import Rule
from .._rules import OPPONENT, Board, Colour, Move
from .._tables.format.scores import Value
from .phases import Phase
from .puzzles import Goal, Puzzle
from .reasons import Reason, Stance, explain_win
from .review import Mistake, Review
from .summary import MistakesView, Topic, faults_of, sum_up, topic_of
from .values import Exact, Worth, winning_moves


class WorthView(TypedDict):
    """A value for the side to move. `moves` counts the winner's moves to the end.

    `rule` names what draws a position that would be won in a game without a past.
    """

    exact: bool
    value: Value
    edge: float
    moves: int | None
    limited: bool
    rule: NotRequired[Rule]


class ReasonView(TypedDict):
    """What a move allows, misses or finds. `line` runs from the position before it to `move`.

    `moves` tells which move of its side that is, and `taken` how many pieces it captures. `point`
    names the sentence that says so, which gives the `quoted` moves.
    """

    stance: Stance
    kind: str
    move: str
    moves: int
    strike: str | None
    strikes: list[str]
    points: list[str]
    line: list[str]
    quoted: list[str]
    taken: int
    point: str | None


class MistakeView(TypedDict):
    """A move that is worth less than another, with its two lines and its reason."""

    ply: int
    colour: Colour
    move: str
    exact: bool
    before: WorthView
    after: WorthView
    refutation: list[str]
    better: list[str]
    reason: ReasonView
    wording: str
    keepers: tuple[int, int] | None
    shown: tuple[int, int]
    phase: Phase
    topic: Topic


class ReviewView(TypedDict):
    """The value of each position of a game, its mistakes in order, and each side's summary."""

    values: list[WorthView]
    mistakes: list[MistakeView]
    players: dict[Colour, MistakesView]


class PuzzleView(TypedDict):
    """A puzzle with its solution. A win whose distance is unknown is `limited`."""

    id: str
    theme: str
    difficulty: int
    goal: Goal
    position: str
    solution: str
    sequel: str
    plies: int | None
    limited: bool
    reason: ReasonView | None


def show_worth(worth: Worth) -> WorthView:
    """A value."""
    shown: WorthView = {
        "exact": isinstance(worth, Exact),
        "value": worth.value,
        "edge": round(worth.edge, 3),
        "moves": None if worth.plies is None else winning_moves(worth.plies),
        "limited": isinstance(worth, Exact) and worth.limited,
    }
    if isinstance(worth, Exact) and worth.rule:
        shown["rule"] = worth.rule
    return shown


def show_line(moves: Iterable[Move]) -> list[str]:
    """Moves in their notation."""
    return [str(move) for move in moves]


def _show_reason(reason: Reason) -> ReasonView:
    return {
        "stance": reason.stance,
        "kind": reason.kind,
        "move": str(reason.move),
        "moves": reason.moves,
        "strike": next(iter(reason.strikes), None),
        "strikes": list(reason.strikes),
        "points": list(reason.points),
        "line": show_line(reason.line),
        "quoted": show_line(reason.quoted),
        "taken": len(reason.move.removals),
        "point": reason.point,
    }


def show_mistake(mistake: Mistake) -> MistakeView:
    """A mistake with its two lines and its reason."""
    return {
        "ply": mistake.ply,
        "colour": mistake.colour,
        "move": str(mistake.move),
        "exact": mistake.exact,
        "before": show_worth(mistake.before),
        "after": show_worth(mistake.after),
        "refutation": show_line(mistake.refutation),
        "better": show_line(mistake.better),
        "reason": _show_reason(mistake.reason),
        "wording": mistake.wording,
        "keepers": mistake.keepers,
        "shown": mistake.shown,
        "phase": mistake.phase,
        "topic": topic_of(mistake.reason),
    }


def show_review(review: Review) -> ReviewView:
    """A whole review."""
    return {
        "values": [show_worth(value) for value in review.values],
        "mistakes": [show_mistake(mistake) for mistake in review.mistakes],
        "players": {colour: sum_up([faults_of(review, colour)]) for colour in OPPONENT},
    }


def show_puzzle(variant: str, puzzle: Puzzle) -> PuzzleView:
    """A puzzle, with the point of its line if that wins."""
    line = [Move.parse(move) for move in f"{puzzle.solution} {puzzle.sequel}".split()]
    wins = puzzle.goal != "draw"
    reason = explain_win(Board(variant, puzzle.position), line) if wins else None
    return {
        "id": puzzle.id,
        "theme": puzzle.theme,
        "difficulty": puzzle.difficulty,
        "goal": puzzle.goal,
        "position": puzzle.position,
        "solution": puzzle.solution,
        "sequel": puzzle.sequel,
        "plies": puzzle.plies,
        "limited": wins and puzzle.plies is None,
        "reason": reason and _show_reason(reason),
    }
