"""A game as PettingZoo's agent-environment cycle.

A whole turn would need 15,000 actions on the large boards, and more with several removals. So a
removal that has to be chosen is an action of its own, which the same agent takes next.
"""

import random
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils import wrappers  # type: ignore[import-untyped]

from .._engine.levels import check_level
from .._engine.match.bots import Bot, Choose, load_bot, names_a_bot
from .._engine.match.players import Player
from .._play import MAX_PLIES
from .._render.pixels import draw_pixels
from .._render.text import draw_text
from .._rules import (
    OPPONENT,
    PASS,
    Board,
    Colour,
    IllegalMoveError,
    MerelsError,
    Move,
    Position,
    clip,
    stones,
)

_AGENTS: dict[Colour, str] = {"white": "player_0", "black": "player_1"}
_COLOURS = {agent: colour for colour, agent in _AGENTS.items()}
_RENDER_MODES = ["human", "ansi", "rgb_array"]
Observation = dict[str, NDArray[np.int8]]


def _player(opponent: Choose | str, movetime: float) -> Player:
    if callable(opponent):
        return Bot(getattr(opponent, "__name__", "the opponent"), opponent)
    if names_a_bot(str(opponent)):
        return load_bot(str(opponent))
    if opponent != "random":
        check_level(opponent)
    return Player(opponent, movetime, repeatable=True)


class MorrisEnv(AECEnv):  # type: ignore[misc]
    """The environment without wrappers. An illegal action raises `IllegalMoveError`.

    With an `opponent`, which is a level or a function from a board to a move, there is one agent.
    It plays `colour`, and the opponent's reply is part of its step.
    """

    metadata = {  # noqa: RUF012
        "name": "merels_v0",
        "render_modes": _RENDER_MODES,
        "is_parallelizable": False,
        "render_fps": 2,
    }

    def __init__(
        self,
        variant: str = "nine",
        position: str | None = None,
        rules: Mapping[str, object] | None = None,
        render_mode: str | None = None,
        *,
        opponent: Choose | str | None = None,
        colour: Colour = "white",
        movetime: float = 0.1,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            message = f"render_mode is one of {', '.join(_RENDER_MODES)}, or None"
            raise MerelsError("bad-option", message)
        if colour not in _AGENTS:
            raise MerelsError("bad-option", f"colour is 'white' or 'black', not {clip(colour)!r}")
        self._opponent = None if opponent is None else _player(opponent, movetime)
        self._colour, self._random = colour, random.Random()
        self.render_mode = render_mode
        self._start = Board(variant, position, rules)
        if self._start.outcome():
            raise MerelsError("dead-position", "the game is already over in this position")
        self.points = self._start.ruleset.geometry.points
        self.possible_agents = [_AGENTS[colour]] if self._opponent else list(_AGENTS.values())
        points, pieces = len(self.points), self._start.ruleset.variant.pieces
        self._actions = points * (points + 2)
        self._marks = self._start.ruleset.marks
        highest = np.array([1] * 2 * points + [pieces] * 3 + [1] * points * self._marks, np.int8)
        self.action_spaces = {
            agent: spaces.Discrete(self._actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highest, dtype=np.int8),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    @property
    def board(self) -> Board:
        """A copy of the game, up to the last whole turn."""
        return self._board.copy()

    def actions(self, move: Move | str) -> list[int]:
        """The actions that make up a legal move of `board`."""
        return self._encode(self._board.parse_move(move))

    def _encode(self, move: Move) -> list[int]:
        if move == PASS:
            raise IllegalMoveError("no-pass", "an agent cannot pass: a forced pass is made for it")
        count, index = len(self.points), self.points.index
        source = count * (1 + index(move.origin)) if move.origin else 0
        step = [source + index(move.target)] if move.target else []
        chosen = move.removals if self._board.ruleset.chooses_removals else ()
        return [*step, *(count * (count + 1) + index(point) for point in chosen)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start again. `seed` decides the choices of a level, which are the only chance."""
        if seed is not None:
            self._random.seed(int(seed))
        self._board = self._start.copy()
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._begin_turn()

    def _begin_turn(self) -> None:
        """Let the opponent move if it is to, and see whether the game goes on."""
        board = self._board
        self._taken: list[int] = []
        self._left: dict[Move, list[int]] = {}
        """The moves that this turn can still become, with the actions that each still needs."""
        while legal := board.legal_moves():
            if legal == [PASS]:
                board.push(PASS)
            elif self._opponent and board.turn != self._colour:
                board.push(self._opponent.move(board, self._random.getrandbits(32)))
            else:
                break
        self.agent_selection = _AGENTS[self._colour if self._opponent else board.turn]
        self._left = {move: self._encode(move) for move in board.legal_moves()}
        self._judge()

    def _open_actions(self) -> set[int]:
        if self._taken:
            return {action for needed in self._left.values() for action in needed}
        return {needed[0] for needed in self._left.values()}

    def _shown(self) -> tuple[Position, int]:
        """The position with the part of the turn made so far, and the removals that are due."""
        if not self._taken:
            return self._board.state, int(any(move.target is None for move in self._left))
        rules, count = self._board.ruleset, len(self.points)
        move, needed = next(iter(self._left.items()))
        removed = sum(1 << action % count for action in self._taken[1:])
        return rules.play(self._board.state, rules.ply(move)._replace(removed=removed)), len(needed)

    def observe(self, agent: str) -> Observation:
        """Own points, enemy points, both hands and the removals due, with the action mask.

        Where the rules mark pieces, the marked points follow.
        """
        position, due = self._shown()
        sides = _COLOURS[agent], OPPONENT[_COLOURS[agent]]
        points = [
            position.points(side) >> at & 1 for side in sides for at in range(len(self.points))
        ]
        mask = np.zeros(self._actions, np.int8)
        if agent == _AGENTS[self._board.turn]:
            mask[list(self._open_actions())] = 1
        marked = [position.marked >> at & 1 for at in range(len(self.points) * self._marks)]
        observation = np.array([*points, *map(position.hand, sides), due, *marked], np.int8)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if not self.action_space(agent).contains(action) or int(action) not in self._open_actions():
            raise IllegalMoveError("bad-action", f"action {clip(action)} is not in the action mask")
        action = int(action)
        self._taken.append(action)
        self._left = {
            move: [other for other in needed if other != action]
            for move, needed in self._left.items()
            if action in needed
        }
        move, needed = next(iter(self._left.items()))
        if not needed:
            self._board.push(move)
            self._begin_turn()
        if self.render_mode == "human":
            self.render()

    def _judge(self) -> None:
        if outcome := self._board.outcome():
            if outcome.winner:
                winner = _AGENTS[outcome.winner]
                self.rewards = {agent: 1.0 if agent == winner else -1.0 for agent in self.agents}
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {agent: {"reason": outcome.reason} for agent in self.agents}
            self._accumulate_rewards()
        elif len(self._board.frames) > MAX_PLIES:
            self.truncations = dict.fromkeys(self.agents, True)

    def render(self) -> NDArray[np.uint8] | str | None:
        """The board as text ("ansi"), printed ("human") or as pixels ("rgb_array")."""
        position = self._shown()[0]
        drawn = self._board.lines, stones(self._board.ruleset.variant, position)
        if self.render_mode == "rgb_array":
            return draw_pixels(*drawn)
        hands = f"in hand: W {position.hand('white')}, B {position.hand('black')}"
        text = f"{draw_text(*drawn)}\n{hands}\n"
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def env(
    variant: str = "nine",
    position: str | None = None,
    rules: Mapping[str, object] | None = None,
    render_mode: str | None = None,
    *,
    opponent: Choose | str | None = None,
    colour: Colour = "white",
    movetime: float = 0.1,
) -> Any:
    """The environment in PettingZoo's usual wrappers: an illegal action loses the game."""
    game = MorrisEnv(
        variant, position, rules, render_mode, opponent=opponent, colour=colour, movetime=movetime
    )
    strict = wrappers.TerminateIllegalWrapper(game, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(strict))
