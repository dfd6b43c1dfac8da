"""No help for a player in the position of their running online game."""

from collections.abc import Sequence
from functools import partial

from ..._play import Game
from ..._rules import Board
from ..host import PlayHost
from ..refusals import refuse

_COMMON_PLIES = 3
"""Up to mirror images, most games have their first few positions in common."""


def refuse_running_game(game: Game, visitor: str) -> None:
    """Refuse if this is a running online game of the visitor's."""
    if game.online and not game.result and game.colours(visitor):
        raise refuse("fair-play")


async def refuse_running_position(host: PlayHost, *boards: Board, common: int = 0) -> None:
    """Refuse if a board shows a running online game of the visitor's, or is a ply off one.

    Mirror images count, and so does the same position with the colours exchanged. A tournament
    may bar every position. A game that may last for days is not held against the `common` first.
    """
    if await host.store.analysis_is_barred():
        raise refuse("analysis-closed")
    for stored in await host.store.unfinished_games(online=True):
        game = stored.game
        begun = game.moves or not (stored.awaits_appointment or stored.by_link)
        lasting = game.runs_unattended or stored.by_link or (stored.event and stored.event.league)
        shows = partial(_shows, game, boards[common:] if lasting else boards)
        if begun and game.status == "playing" and game.known and await host.compute(shows):
            raise refuse("fair-play")


async def refuse_running_line(host: PlayHost, boards: Sequence[Board]) -> None:
    """The same for each board of a line. A slow game that has hardly begun closes no review."""
    usual = boards[0].state == boards[0].ruleset.start
    await refuse_running_position(host, *boards, common=min(_COMMON_PLIES * usual, len(boards) - 1))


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
