"""No help for a player in the position of their running online game."""

from collections.abc import Sequence
from functools import partial

from ..._play import Game
from ..._rules import Board
from ..host import PlayHost
from ..refusals import refuse


def refuse_running_game(game: Game, visitor: str) -> None:
    """Refuse if this is a running online game of the visitor's."""
    if game.online and not game.result and game.colours(visitor):
        raise refuse("fair-play")


async def refuse_running_position(host: PlayHost, *boards: Board) -> None:
    """Refuse if a board shows a running online game of the visitor's, or is a ply off one.

    Mirror images count, and so does the same position with the colours exchanged. A tournament
    may bar every position.
    """
    if await host.store.analysis_is_barred():
        raise refuse("analysis-closed")
    unfinished = await host.store.unfinished_games(online=True)
    games = [
        one.game
        for one in unfinished
        if one.game.moves or not (one.awaits_appointment or one.by_link)
    ]
    running = [game for game in games if game.status == "playing" and game.known]
    for game in running:
        if await host.compute(partial(_shows, game, boards)):
            raise refuse("fair-play")


def _shows(game: Game, boards: Sequence[Board]) -> bool:
    rules, position = game.board.ruleset, game.board.state
    geometry = rules.geometry
    near = [frame.position for frame in game.board.frames[-2:]]
    near += [rules.play(position, ply) for ply in rules.plies(position)]
    images = {
        (geometry.mirror(p.mover, way), geometry.mirror(p.other, way), p.mover_hand, p.other_hand)
        for p in near
        for way in geometry.symmetries
    }
    return any(b.ruleset.geometry is geometry and b.state.pieces in images for b in boards)
