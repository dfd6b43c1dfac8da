"""`Game`: what players may do besides moving, and what time does to them.

Every field holds an immutable value, so `copy.copy` gives an independent game. A method that
refuses has changed nothing. Call `advance` before any action, so that a late one finds the flag
down.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .._rules import (
    DEFINITION,
    OPPONENT,
    PASS,
    VARIANTS,
    Board,
    Colour,
    MerelsError,
    Move,
    Outcome,
    variants,
)
from .clock import Clock
from .passes import both_idle, next_pass_loses, online_verdict
from .refusals import refuse

MAX_PLIES = 2000
"""Ends a game whose draw rules are turned off, so that no stored game grows without bound."""

OfferKind = Literal["draw", "takeback", "rematch"]
Pause = Literal["player", "away", "server", "passes"]


class Seat(NamedTuple):
    """A visitor or a level of the computer. A visitor who erased their data leaves it blank."""

    visitor: str | None = None
    nickname: str = ""
    level: str | None = None
    rating: int | None = None
    rating_change: int | None = None
    hidden: bool = False
    """The visitor has taken the game off their list."""
    bot: bool = False
    """The visitor is a program."""


class Offer(NamedTuple):
    """Something that needs the opponent's consent."""

    kind: OfferKind
    by: Colour


class Declined(NamedTuple):
    """An offer that came to nothing."""

    kind: OfferKind
    by: Colour
    withdrawn: bool


@dataclass
class Game:
    """One game, local or online. It can be listed without replaying its moves."""

    variant: str
    rules: Mapping[str, str]
    start: str
    position: str
    turn: Colour
    online: bool
    seats: Mapping[Colour, Seat]
    clock: Clock | None = None
    moves: tuple[str, ...] = ()
    seq: int = 0
    started: bool = False
    """Whether the clock may run. Online, only a slow one runs before both have turned up."""
    awaited: tuple[Colour, ...] = ()
    """The players who were shut out of the server, and for whose return the clock waits."""
    paused: Pause | None = None
    result: Outcome | None = None
    offer: Offer | None = None
    offer_id: int = 0
    """Counts the offers, so that an answer can say which one it is for."""
    offered: tuple[Offer, ...] = ()
    """The draws and take-backs offered since the last ply, none of which may be offered again."""
    declined: Declined | None = None
    rematch: str | None = None
    _board: Board | None = field(default=None, compare=False, repr=False)

    @classmethod
    def begin(
        cls, board: Board, seats: Mapping[Colour, Seat], clock: Clock | None, online: bool, now: int
    ) -> "Game":
        """A new game from a board without moves."""
        if board.outcome():
            raise refuse("dead-position")
        start = board.position()
        game = cls(board.variant, board.rules, start, start, board.turn, online, seats, clock)
        if board.legal_moves() == [PASS]:
            game._push(PASS, now)
        if not online or game.runs_unattended:
            game.start_clock(now)
        return game

    @property
    def known(self) -> bool:
        """False for a user's own game that is stored without its definition, and has no file."""
        return self.variant in VARIANTS or DEFINITION in self.rules or self.variant in variants()

    @property
    def board(self) -> Board:
        """The game on a board, which copies of this game share: copy it before you push or pop."""
        return self._board or self.replay()

    def replay(self, earlier: "Game | None" = None) -> Board:
        """Set up `board`, going on from an earlier state of the same game where that helps."""
        if earlier and self.moves[: len(earlier.moves)] == earlier.moves:
            board, done = earlier.board.copy(), len(earlier.moves)
        else:
            board, done = Board(self.variant, self.start, self.rules), 0
        for move in self.moves[done:]:
            board.push(move)
        self._board = board
        return board

    @property
    def status(self) -> Literal["waiting", "playing", "paused", "over"]:
        """Where the game stands."""
        if self.result:
            return "over"
        if len(self.seats) < 2:
            return "waiting"
        return "paused" if self.paused else "playing"

    @property
    def computer(self) -> Colour | None:
        """The computer's colour, if it plays here."""
        return next((colour for colour, seat in self.seats.items() if seat.level), None)

    @property
    def level_to_move(self) -> str | None:
        """The computer's level, if the game waits for its move."""
        return self.seats[self.turn].level if self.status == "playing" else None

    @property
    def deadline(self) -> int | None:
        """When `advance` next has something to do. The computer never runs out of time."""
        return self.clock.deadline() if self.clock and not self.level_to_move else None

    @property
    def ticking(self) -> bool:
        """Whether a clock runs."""
        return self.clock is not None and self.clock.since is not None

    @property
    def runs_unattended(self) -> bool:
        """Whether it is a slow game that has both its players."""
        return self.clock is not None and self.clock.slow and len(self.seats) == 2

    @property
    def last_chance(self) -> list[Colour]:
        """The colours whose next timeout would lose as a third pass in a row."""
        if not (self.online and self.status == "playing" and self._timeout_passes):
            return []
        order = self.turn, OPPONENT[self.turn]
        return [c for wait, c in enumerate(order) if next_pass_loses(self._timeouts, wait)]

    def colours(self, visitor: str | None) -> list[Colour]:
        """The colours that a visitor plays."""
        seats = self.seats
        return [c for c in OPPONENT if visitor and c in seats and seats[c].visitor == visitor]

    def seat(self, colour: Colour, seat: Seat) -> None:
        """Fill a seat, or change what is known of its holder."""
        self.seats = {**self.seats, colour: seat}

    def start_clock(self, now: int) -> None:
        """Let the clock run from now on, whenever the game is being played."""
        self.started = True
        self._wind(now)

    def wait_for(self, colours: Iterable[Colour], now: int) -> None:
        """Stop the clock until these players are back, or with none let it go on."""
        self.awaited = tuple(sorted(colours))
        self._wind(now)

    def advance(self, now: int) -> None:
        """Apply every timeout that has fallen due, each at its own moment."""
        while (due := self.deadline) is not None and due <= now:
            if not self._timeout_passes:
                self._end(Outcome(OPPONENT[self.turn], "timeout"), due)
                continue
            timeouts, waiting = [*self._timeouts, True], OPPONENT[self.turn]
            self._push(PASS, due)
            if self.result:
                return
            if self.online and (verdict := online_verdict(timeouts, waiting)):
                self._end(verdict, due)
            elif both_idle(timeouts):
                self.pause("passes", due)

    def move(self, colours: list[Colour], notation: str, seq: int, now: int) -> None:
        """Play a move that the holder of these colours chose when the game stood at `seq`."""
        if seq == self.seq - 1 and self._was_last(notation):
            raise refuse("doubled-move")
        self._require_unfinished()
        if seq != self.seq:
            raise refuse("stale-move")
        if self.paused == "player":
            raise refuse("paused")
        if self.turn not in colours:
            raise refuse("not-your-turn")
        move = self.board.parse_move(notation)
        if move == PASS:
            raise refuse("pass-by-clock")
        self.paused = None
        self.awaited = tuple(colour for colour in self.awaited if colour != self.turn)
        self._push(move, now)

    def resign(self, colour: Colour, now: int) -> None:
        """Give the game up."""
        self._require_unfinished()
        self._end(Outcome(OPPONENT[colour], "resignation"), now)

    def claim(self, colour: Colour, now: int) -> None:
        """Win a game that the opponent has left."""
        self._require_unfinished()
        self._end(Outcome(colour, "desertion"), now)

    def adjudicate(self, result: Outcome, now: int) -> None:
        """End the game with this result, or put it in the place of the one that it has."""
        self._end(result, now)

    def abort(self, now: int) -> None:
        """Call the game off before both sides have moved."""
        if self.result:
            raise refuse("finished")
        if len(self.moves) >= 2:
            raise refuse("too-late-to-abort")
        self._end(Outcome(None, "aborted"), now)

    def draw(self, colour: Colour, now: int) -> None:
        """Offer or accept a draw."""
        self._require_unfinished()
        if self._agreed("draw", colour):
            self._end(Outcome(None, "agreement"), now)

    def plies_to_take_back(self, colour: Colour) -> int | None:
        """A colour's last ply and any reply, or 0 where only a result is to be undone."""
        if self.online and self.status != "playing":
            return None
        if self.result and len(self.moves) < MAX_PLIES and not self.board.outcome():
            return 0
        plies, frames = 2 if colour == self.turn else 1, self.board.frames
        while plies <= len(self.moves) and frames[-plies].forced:
            plies += 2
        return plies if plies <= len(self.moves) else None

    def take_back(self, colour: Colour, now: int) -> None:
        """Undo `plies_to_take_back`. Online, ask for that or grant it."""
        if self.online:
            self._require_unfinished()
        asker = OPPONENT[colour] if self.offer == ("takeback", OPPONENT[colour]) else colour
        undone = self.plies_to_take_back(asker)
        if undone is None:
            raise refuse("nothing-to-take-back")
        if self._agreed("takeback", colour):
            board, plies = self.board.copy(), len(self.moves) - undone
            for _ in range(undone):
                board.pop()
            if self.clock and (undone or not self.clock.left(now)):
                self.clock = self.clock.rewind(plies)
            self.paused = "player" if self.paused == "player" else None
            self.rematch = None
            self._show(board, self.moves[:plies], now)

    def play_again(self, colour: Colour, now: int) -> "Game | None":
        """Offer or accept a rematch. Once it is agreed, this gives the new game."""
        if not self.result or len(self.seats) < 2:
            raise refuse("not-started" if self.result else "not-finished")
        if not self._agreed("rematch", colour):
            return None
        seats = {
            OPPONENT[c]: Seat(s.visitor, s.nickname, s.level, bot=s.bot)
            for c, s in self.seats.items()
        }
        board = Board(self.variant, self.start, self.rules)
        return Game.begin(board, seats, self.clock and self.clock.reset(), self.online, now)

    def decline(self, colour: Colour) -> None:
        """Decline the opponent's offer, or withdraw one's own."""
        if not self.offer:
            raise refuse("no-offer")
        kind, by = self.offer
        self.offer, self.declined = None, Declined(kind, by, withdrawn=by == colour)

    def pause(self, reason: Pause | None, now: int) -> None:
        """Stop a local game for a reason, or with None let it go on."""
        if self.online:
            raise refuse("local-only")
        self._require_unfinished()
        self.paused = reason
        self._wind(now)

    @property
    def _timeout_passes(self) -> bool:
        passes = self.variant in VARIANTS and VARIANTS[self.variant].timeout == "passes"
        return passes and self.clock is not None and self.clock.per_move

    @property
    def _timeouts(self) -> list[bool]:
        return [frame.timed_out for frame in self.board.frames[1:]]

    def _require_unfinished(self) -> None:
        if self.status in ("over", "waiting"):
            raise refuse("finished" if self.result else "not-started")

    def _was_last(self, notation: str) -> bool:
        try:
            move = Move.parse(notation)
        except MerelsError:
            return False
        if not self.moves or move == PASS:
            return False
        last = next((f.move for f in reversed(self.board.frames) if not f.forced), None)
        return last is not None and move in (last, last.step)

    def _agreed(self, kind: OfferKind, colour: Colour) -> bool:
        """Whether this settles the matter. If not, it now stands as an offer."""
        if not self.online or self.offer == (kind, OPPONENT[colour]):
            self.offer = None
            return True
        offer = Offer(kind, colour)
        if offer == self.offer or (offer in self.offered and kind != "rematch"):
            raise refuse("offer-repeated")
        self.offer, self.declined, self.offer_id = offer, None, self.offer_id + 1
        if kind != "rematch":
            self.offered = (*self.offered, offer)
        return False

    def _push(self, move: Move, now: int) -> None:
        board, played = self.board.copy(), [move]
        board.push(move)
        # Nobody is asked for a pass that the rules force, so no clock can run out on it.
        while board.legal_moves() == [PASS]:
            played.append(board.push(PASS))
        # One offers a draw and then moves, so that offer stands until the opponent has replied.
        if self.offer != ("draw", self.turn):
            self.offer = None
        for _ in played:
            self.clock = self.clock and self.clock.press(now)
        self.started |= len(self.moves) >= 1
        self._show(board, (*self.moves, *map(str, played)), now)

    def _show(self, board: Board, moves: tuple[str, ...], now: int) -> None:
        self._board, self.moves = board, moves
        self.position, self.turn = board.position(), board.turn
        self.seq += 1
        self.offered, self.declined, self.result = (), None, None
        if result := board.outcome():
            self._end(result, now)
        elif len(moves) >= MAX_PLIES:
            self._end(Outcome(None, "move-limit"), now)
        self._wind(now)

    def _end(self, result: Outcome, now: int) -> None:
        self.result, self.offer, self.declined, self.paused = result, None, None, None
        self.awaited = ()
        self._wind(now)

    def _wind(self, now: int) -> None:
        running = self.started and self.status == "playing" and not self.awaited
        self.clock = self.clock and self.clock.run(running, now)
