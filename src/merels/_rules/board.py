"""`Board`: a game with its history, which adds the draws that a position cannot see."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from .._render.text import draw_text
from .errors import IllegalMoveError, MerelsError, clip
from .families import find_ruleset
from .move import NO_PLY, PASS, Move, Ply
from .position import (
    OPPONENT,
    Colour,
    Position,
    find_point,
    format_position,
    parse_position,
    stones,
)
from .refusal import diagnose, refuse
from .ruleset import Outcome


class Frame(NamedTuple):
    """One position of a game, the move that led to it, and the plies since the last progress."""

    position: Position
    move: Move | None
    quiet: int
    timed_out: bool = False
    """Whether the move was a pass that the clock made, and not one that the rules forced."""

    @property
    def forced(self) -> bool:
        """Whether the move was a pass that the rules forced."""
        return self.move == PASS and not self.timed_out


class Board:
    """A game of one variant, from its start or from a given position.

    >>> board = Board("nine")
    >>> board.push("d2")
    Move.parse('d2')
    >>> board.position()
    'B:Wd2:B:H8,9'
    """

    def __init__(
        self,
        variant: str = "nine",
        position: str | None = None,
        rules: Mapping[str, object] | None = None,
    ) -> None:
        self.ruleset = find_ruleset(variant, rules)
        start = self.ruleset.start
        if position is not None:
            start = parse_position(self.ruleset.variant, position)
            self.ruleset.check(start)
        self.frames = [Frame(start, None, 0)]
        self._judged: tuple[Outcome | None, dict[Move, Ply]] | None = None

    @property
    def variant(self) -> str:
        """The name of the game."""
        return self.ruleset.variant.name

    @property
    def rules(self) -> dict[str, str]:
        """Every rule key of the game, with its value, and the definition of a user's own game."""
        return {**self.ruleset.values, **self.ruleset.variant.defining}

    @property
    def turn(self) -> Colour:
        """The side to move."""
        return self.state.turn

    @property
    def start(self) -> str:
        """The position before the first move."""
        return format_position(self.ruleset.variant, self.frames[0].position)

    @property
    def moves(self) -> list[Move]:
        """The moves played so far."""
        return [frame.move for frame in self.frames if frame.move is not None]

    @property
    def quiet_plies(self) -> int:
        """How many plies in a row have placed and captured nothing."""
        return self.frames[-1].quiet

    @property
    def points(self) -> tuple[str, ...]:
        """The names of the board's points, sorted."""
        return self.ruleset.geometry.points

    @property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        """The board's lines, each as its points in order.

        >>> Board("three").lines[0]
        ('a1', 'b1', 'c1')
        """
        return self.ruleset.geometry.lines

    def key(self) -> Hashable:
        """Equal for two boards with the same rules and position, however they got there.

        It includes barred slides and used mills, but not the past that the draws look at.

        >>> Board("three").key() == Board("three", "W:W:B:H3,3").key()
        True
        """
        return self.variant, tuple(self.rules.values()), tuple(self.state)

    def piece_at(self, point: str) -> Colour | None:
        """The colour of the piece on a point, or None if it is empty or marked.

        >>> Board("liuziqi").piece_at("a1")
        'white'
        """
        bit = find_point(self.ruleset.variant, str(point).strip().lower())
        return next((colour for colour in OPPONENT if self.state.points(colour) & bit), None)

    def position(self) -> str:
        """The position string."""
        return format_position(self.ruleset.variant, self.state)

    def pieces(self, colour: Colour) -> tuple[str, ...]:
        """The points on which a colour stands."""
        return self.ruleset.geometry.names(self.state.points(_checked(colour)))

    def marked(self) -> tuple[str, ...]:
        """The points that taken pieces block, under `placing-mill=marks`. Nobody owns them.

        >>> Board("chengsan", "B:Wa1,d1,g1:Bd2:H6,7:Xb2").marked()
        ('b2',)
        """
        return self.ruleset.geometry.names(self.state.marked)

    def hand(self, colour: Colour) -> int:
        """How many pieces a colour has yet to place."""
        return self.state.hand(_checked(colour))

    def legal_moves(self) -> list[Move]:
        """The moves that the side to move may choose from. None once the game is over."""
        return list(self._judge()[1])

    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        return self._judge()[0]

    def is_game_over(self) -> bool:
        """Whether the game has an outcome."""
        return self.outcome() is not None

    def is_legal(self, move: Move | str) -> bool:
        """Whether `push` would take a move.

        >>> Board("nine").is_legal("d2"), Board("nine").is_legal("d4")
        (True, False)
        """
        try:
            self.parse_move(move)
        except IllegalMoveError:
            return False
        return True

    def parse_move(self, move: Move | str) -> Move:
        """The legal move that a `Move` or its notation stands for, automatic captures filled in."""
        outcome, legal = self._judge()
        if isinstance(move, Move):
            if move in legal:
                return move
            move = str(move)
        elif not isinstance(move, str):
            message = f"a move is a Move or its notation, not {clip(repr(move))}"
            raise IllegalMoveError("move-syntax", message, move=clip(move))
        wanted = Move.parse(move)
        if outcome:
            raise refuse(wanted, "game-over")
        if wanted in legal or (wanted == PASS and self.ruleset.timeout_passes):
            return wanted
        if not self.ruleset.chooses_removals and not wanted.removals:
            for candidate in legal:
                if candidate.step == wanted:
                    return candidate
        raise diagnose(self.ruleset, self.state, wanted, list(legal))

    def push(self, move: Move | str) -> Move:
        """Play a move and return it in full. An illegal one raises `IllegalMoveError`."""
        move = self.parse_move(move)
        legal, before = self._judge()[1], self.frames[-1]
        after = self.ruleset.play(before.position, legal.get(move, NO_PLY))
        quiet = 0 if move.removals or _progress(before.position, after) else before.quiet + 1
        self.frames.append(Frame(after, move, quiet, move not in legal))
        self._judged = None
        return move

    def peek(self) -> Move:
        """The last move. Before the first, this raises `IndexError`."""
        move = self.frames[-1].move
        if move is None:
            raise IndexError("there is no move to take back")
        return move

    def pop(self) -> Move:
        """Take back the last move and return it."""
        move = self.peek()
        self.frames.pop()
        self._judged = None
        return move

    def svg(
        self,
        *,
        arrows: Iterable[tuple[str, str, str]] = (),
        badges: Iterable[tuple[str, str, str]] = (),
        last_move: bool = True,
        flipped: bool = False,
        size: int = 400,
    ) -> str:
        """The position as an SVG picture, `size` pixels high.

        An arrow is (origin, target, tone), and a ring if both points are one. A badge is (point,
        text, tone). The tones are "good", "bad", "even" and "info".
        """
        from .._render.svg import TONES, draw_picture  # Late, as the site starts without it.

        variant, arrows, badges = self.ruleset.variant, list(arrows), list(badges)
        for *points, tone in (*arrows, *((point, tone) for point, _, tone in badges)):
            for point in points:
                find_point(variant, point)
            if tone not in TONES:
                message = f"a tone is one of {', '.join(TONES)}, not {clip(tone)!r}"
                raise MerelsError("bad-option", message)
        return draw_picture(
            self.lines,
            stones(variant, self.state),
            {colour: self.hand(colour) for colour in OPPONENT},
            title=f"{variant.title}: {self.position()}",
            last=self.frames[-1].move if last_move else None,
            arrows=arrows,
            badges=badges,
            flipped=flipped,
            size=size,
        )

    def _repr_svg_(self) -> str:
        return self.svg()

    def copy(self) -> "Board":
        """An independent board with the same history."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), frames=self.frames[:])
        return twin

    __copy__ = copy

    def __getstate__(self) -> tuple[Any, ...]:
        return self.variant, self.start, self.rules, [str(move) for move in self.moves]

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        variant, start, rules, moves = state
        Board.__init__(self, variant, start, rules)
        for move in moves:
            self.push(move)

    def __repr__(self) -> str:
        changed = self.ruleset.changed
        rules = f", rules={changed!r}" if changed else ""
        return f"Board({self.variant!r}, {self.position()!r}{rules})"

    def __str__(self) -> str:
        return draw_text(self.lines, stones(self.ruleset.variant, self.state))

    @property
    def state(self) -> Position:
        """The position as sets of points."""
        return self.frames[-1].position

    def repeatable(self) -> list[Position]:
        """The positions since the last placement or capture that count toward a repetition.

        One reached by a timeout does not: two idle players would draw before the clock's own rule
        for passes could apply.
        """
        recent = self.frames[-1 - self.frames[-1].quiet :]
        return [frame.position for frame in recent if not frame.timed_out]

    def ending_plies_left(self) -> int | None:
        """How many plies without a removal would bring `ending-limit`'s draw, if it is counting."""
        if not self.ruleset.counts_down(self.state):
            return None
        pieces = (sum(map(frame.position.left, OPPONENT)) for frame in reversed(self.frames))
        _, unchanged = next(groupby(pieces))
        return self.ruleset.ending_limit + 1 - len(list(unchanged))

    def safe_plies(self) -> int | None:
        """The longest win that neither limit of plies can cut short, or None if both are off."""
        rules = self.ruleset
        limits = [rules.quiet_limit - self.quiet_plies] * bool(rules.quiet_limit)
        if rules.ending_limit:
            left = self.ending_plies_left()
            limits.append(rules.ending_limit if left is None else left)
        return min(limits, default=None)

    def _judge(self) -> tuple[Outcome | None, dict[Move, Ply]]:
        if self._judged is None:
            rules, position = self.ruleset, self.state
            plies = rules.plies(position)
            outcome = self._drawn() if plies else rules.outcome(position)
            named = zip(map(rules.move, plies), plies, strict=True)
            self._judged = outcome, {} if outcome else dict(named)
        return self._judged

    def _drawn(self) -> Outcome | None:
        rules = self.ruleset
        position, _, quiet, timed_out = self.frames[-1]
        if rules.repetition and quiet >= 2 and not timed_out:
            alike = [
                earlier.key for earlier in self.repeatable() if earlier.mover == position.mover
            ]
            if alike.count(position.key) >= rules.repetition:
                return Outcome(None, "repetition")
        if 0 < rules.quiet_limit <= quiet:
            return Outcome(None, "quiet-limit")
        if self.ending_plies_left() == 0:
            return Outcome(None, "ending-limit")
        return None


def played(board: Board, *moves: Move | str) -> Board:
    """A copy of a board with more moves made."""
    after = board.copy()
    for move in moves:
        after.push(move)
    return after


def _progress(before: Position, after: Position) -> bool:
    """Whether a piece has left a hand, or the turn was one of those between the two phases."""
    in_hand = before.mover_hand + before.other_hand
    return bool(before.due) or after.mover_hand + after.other_hand < in_hand


def _checked(colour: Colour) -> Colour:
    if colour not in OPPONENT:
        raise MerelsError("bad-option", f"a colour is 'white' or 'black', not {clip(colour)!r}")
    return colour
