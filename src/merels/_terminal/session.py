"""One game from its first prompt to its result."""

import asyncio
import math
import unicodedata

from .._app.play.games import act, create_game, hint, open_game
from .._app.requests import Action, NewGame
from .._play import Game
from .._records.movetext import notation
from .._rules import PASS, MerelsError, Move
from .host import TerminalHost
from .screen import Screen
from .words import Words

_GLANCE_SECONDS = 0.01


class Session:
    """Asks for moves, answers for the computer, and tells what happened."""

    def __init__(self, host: TerminalHost, screen: Screen, words: Words) -> None:
        self._host, self._screen, self._words = host, screen, words
        self._id = ""
        self._begun = ""
        """A move that has closed a mill and waits for its removal."""

    @property
    def _game(self) -> Game:
        return self._host.games[self._id].game

    async def run(self, wish: NewGame) -> None:
        """Start a game, and play until it ends or the player leaves."""
        self._id, screen = (await create_game(self._host, wish))["id"], self._screen
        screen.say(self._words.variant(self._game.board.ruleset.variant))
        self._help()
        shown, told = -1, 0
        while True:
            game = self._game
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
                await asyncio.sleep(_GLANCE_SECONDS)
            elif (line := await self._ask()) == "quit":
                return
            elif line is not None:
                try:
                    await self._obey(line)
                except MerelsError as error:
                    screen.say(self._words.refusal(error))

    async def _act(self, action: Action) -> None:
        await act(self._host, self._id, action)

    async def _ask(self) -> str | None:
        """What the player typed, or None if the clock was first."""
        screen, asked = self._screen, self._game.seq
        screen.prompt(self._status())
        while True:
            line = await asyncio.to_thread(screen.read)
            game = (await open_game(self._host, self._id)).game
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

    async def _obey(self, line: str) -> None:
        game, screen = self._game, self._screen
        if game.paused:
            await self._act(Action("resume"))
        match line:
            case "":
                self._begun = ""
            case "help" | "?":
                self._help()
            case "moves":
                screen.say(" ".join(sorted(map(str, game.board.legal_moves()))))
            case "hint":
                move = (await hint(self._host, self._id))["move"]["notation"]
                screen.say(self._words("game.hintIs", move=move))
            case "undo":
                await self._act(Action("takeback"))
            case "pause" | "draw" | "resign":
                await self._act(Action(line))
            case _:
                await self._move(notation(line))

    async def _move(self, text: str) -> None:
        game = self._game
        if self._begun and len(text.removeprefix("x")) == 2:
            text = f"{self._begun}x{text.removeprefix('x')}"
        try:
            await self._act(Action("move", move=text, seq=game.seq))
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
            forced = board.frames[ply + 1].forced
            return words("game.said.forced" if forced else "game.said.pass", colour=colour)
        if not move.target:
            return words("game.said.clear", colour=colour, point=move.removals[0])
        key = "game.said.move" if move.origin else "game.said.place"
        said = words(key, colour=colour, origin=move.origin, target=move.target)
        if from_hand := before.other_hand - board.frames[ply + 1].position.mover_hand:
            said += " " + words("common.fromHand", count=from_hand)
        if not move.removals:
            return said
        kinds = {words(f"common.strike.{s.kind}") for s in rules.strikes(before, rules.ply(move))}
        captures = {"kinds": ", ".join(sorted(kinds)), "points": ", ".join(move.removals)}
        return f"{said} {words('game.said.capture', **captures)}"
