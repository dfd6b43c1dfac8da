"""One game from its first prompt to its result."""

import math
import unicodedata

from .._app.data.games import StoredGame
from .._app.host import Moment
from .._app.play.actions import Groundwork, apply
from .._app.play.computer import accepts_draw, reply, suggest, think
from .._app.requests import Action
from .._play import Seat
from .._records.movetext import notation
from .._rules import PASS, MerelsError, Move
from .screen import Screen
from .words import Words

PLAYER = Seat("keyboard")


class Session:
    """Asks for moves, answers for the computer, and tells what happened."""

    def __init__(self, stored: StoredGame, screen: Screen, words: Words, movetime: float) -> None:
        self._stored, self._screen, self._words, self._movetime = stored, screen, words, movetime
        self._game = game = stored.game
        self._variant = game.board.ruleset.variant
        self._begun = ""
        """A move that has closed a mill and waits for its removal."""

    def run(self) -> None:
        """Play until the game ends or the player leaves."""
        game, screen = self._game, self._screen
        screen.say(self._words.variant(self._variant))
        self._help()
        shown, told = -1, 0
        while True:
            if game.seq != shown:
                for ply in range(told, len(game.moves)):
                    screen.say(self._narration(ply))
                shown, told, self._begun = game.seq, len(game.moves), ""
                if not game.level_to_move:
                    screen.show(game.board)
            if game.result:
                screen.say(self._words.ending(game.result, game.board))
                return
            if game.level_to_move:
                move = think(self._stored, self._movetime, wait=self._stored.seed is not None)
                reply(game, move)(self._stored, screen.now())
            elif (line := self._ask()) == "quit":
                return
            elif line is not None:
                try:
                    self._obey(line)
                except MerelsError as error:
                    screen.say(self._words.refusal(error))

    def _act(self, action: Action) -> None:
        game, moment = self._game, Moment(self._screen.now(), set())
        agrees = action.type == "draw" and accepts_draw(game)
        known = Groundwork(draws_at=game.seq if agrees else None)
        apply(self._stored, str(PLAYER.visitor), action, moment, known)

    def _ask(self) -> str | None:
        """What the player typed, or None if the clock was first."""
        game, screen = self._game, self._screen
        asked = game.seq
        screen.prompt(self._status())
        while True:
            line = screen.read()
            game.advance(screen.now())
            text = None if line is None else unicodedata.normalize("NFKC", line).strip().lower()
            if text != "quit" and (game.result or game.seq != asked):
                screen.say("")
                return None
            if text is not None:
                return text
            screen.update(self._status())

    def _status(self) -> str:
        game, words = self._game, self._words
        if game.paused:
            return words("terminal.paused")
        turn = words("game.turn", colour=words.colour(game.turn))
        if not game.clock:
            return turn
        seconds = math.ceil(game.clock.left(self._screen.now()) / 1000)
        return f"{turn} · {words('terminal.left', seconds=seconds)}"

    def _obey(self, line: str) -> None:
        game, screen = self._game, self._screen
        if game.paused:
            self._act(Action("resume"))
        match line:
            case "":
                self._begun = ""
            case "help" | "?":
                self._help()
            case "moves":
                screen.say(" ".join(sorted(map(str, game.board.legal_moves()))))
            case "hint":
                screen.say(self._words("game.hintIs", move=suggest(self._stored, self._movetime)))
            case "undo":
                self._act(Action("takeback"))
            case "pause" | "draw" | "resign":
                self._act(Action(line))
            case _:
                self._move(notation(line))

    def _move(self, text: str) -> None:
        game = self._game
        if self._begun and len(text.removeprefix("x")) == 2:
            text = f"{self._begun}x{text.removeprefix('x')}"
        try:
            self._act(Action("move", move=text, seq=game.seq))
        except MerelsError as error:
            if error.code not in ("removal-missing", "removal-count"):
                raise
            begun = Move.parse(text)
            points = {
                point
                for move in game.board.legal_moves()
                if move.step == begun.step and set(begun.removals) < set(move.removals)
                for point in set(move.removals) - set(begun.removals)
            }
            if not points or len(set(begun.removals)) < len(begun.removals):
                raise
            self._begun = text
            self._screen.say(self._words("terminal.remove", points=" ".join(sorted(points))))

    def _help(self) -> None:
        moves = self._game.board.legal_moves()
        self._screen.say(self._words("terminal.help", example=moves[len(moves) // 2]))

    def _narration(self, ply: int) -> str:
        board, words = self._game.board, self._words
        rules, before, move = board.ruleset, board.frames[ply].position, board.moves[ply]
        colour = words.colour(before.turn)
        if move == PASS:
            return words("game.said.pass", colour=colour)
        key = "game.said.move" if move.origin else "game.said.place"
        said = words(key, colour=colour, origin=move.origin, target=move.target)
        if not move.removals:
            return said
        kinds = {words(f"common.strike.{s.kind}") for s in rules.strikes(before, rules.ply(move))}
        captures = {"kinds": ", ".join(sorted(kinds)), "points": ", ".join(move.removals)}
        return f"{said} {words('game.said.capture', **captures)}"
