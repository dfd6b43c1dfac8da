"""The move that the tables choose."""

import random
from contextlib import suppress

import pytest

from merels import Board, IllegalMoveError, tables
from merels._engine.drawrules import DrawRules
from merels._engine.perfect import perfect_move, sound_moves
from merels._rules import find_ruleset, format_position
from merels._tables import open_tables
from tests.tables.helpers import samples

pytestmark = pytest.mark.usefixtures("solved")


def choose(board, seed=1):
    return perfect_move(board, random.Random(seed), 60)


def boards(variant, value, each=3, rules=None):
    """Seeded boards with that value for the side to move."""
    known = open_tables(find_ruleset(variant, rules))
    for position in samples(known.plan, each, max_stones=9 if variant == "nine" else 12):
        board = Board(variant, format_position(known.plan.variant, position), rules)
        if board.legal_moves() and known.probe(position).value == value:
            yield board


@pytest.mark.parametrize("value", ["win", "draw", "loss"])
@pytest.mark.parametrize("variant", ["nine", "liuziqi", "six"])
def test_it_keeps_the_value_by_the_shortest_win_or_the_longest_defence(variant, value):
    tried = list(boards(variant, value))[::3]
    assert tried
    for board in tried:
        assert tables.moves(board)[choose(board)] == tables.verdict(board)


def test_it_wins_in_the_promised_plies_against_the_longest_defence():
    board = max(boards("liuziqi", "win", 10), key=lambda board: tables.verdict(board).plies)
    winner, plies = board.turn, tables.verdict(board).plies
    while not board.outcome():
        board.push(choose(board))
    assert (board.outcome().winner, len(board.moves)) == (winner, plies)


def _come_back(board, move):
    """A board on which the position after a move has already stood twice, and this one is back."""
    for reply in _after(board, move).legal_moves():
        back = [f"{move.target}-{move.origin}", f"{reply.target}-{reply.origin}"]
        game = Board(board.variant, _after(board, move).position())
        with suppress(IllegalMoveError):
            for step in [reply, *back, move, reply, *back]:
                game.push(step)
            if game.position() == board.position():
                return game
    return None


def test_it_steps_round_a_repetition_that_would_spoil_a_win():
    won = 0
    for start in boards("liuziqi", "win", 40):
        wins = [move for move in tables.moves(start).items() if move[1].value == "win"]
        if len(wins) < 2 or wins[0][1] == wins[1][1] or not wins[1][0].removals:
            continue
        if board := _come_back(start, wins[0][0]):
            assert _after(board, wins[0][0]).outcome() == (None, "repetition")
            while not board.outcome():
                board.push(choose(board))
            assert board.outcome().winner == start.turn
            won += 1
    assert won


def test_a_lost_game_is_drawn_by_the_quiet_limit_if_it_can_be():
    for board in boards("liuziqi", "loss", 10, {"quiet-limit": 1}):
        if any(not move.removals for move in board.legal_moves()):
            board.push(choose(board))
            assert board.outcome() == (None, "quiet-limit")


def _forces_a_win(board, winner):
    """Whether the winner can win, or capture into a won position, by the full rules."""
    if outcome := board.outcome():
        return outcome.winner == winner
    if (tables.verdict(board).value == "win") != (board.turn == winner):
        return False
    if tables.verdict(board).value == "draw":
        return False
    if board.moves and board.moves[-1].removals:
        return DrawRules(board.ruleset).value(board).value != "draw"
    return (any if board.turn == winner else all)(
        _forces_a_win(_after(board, move), winner) for move in board.legal_moves()
    )


def _after(board, move):
    twin = board.copy()
    twin.push(move)
    return twin


def test_it_takes_a_longer_win_when_the_quiet_limit_would_cut_the_shortest():
    detours = 0
    for board in boards("liuziqi", "win", 30, {"quiet-limit": 3}):
        if _forces_a_win(board, board.turn):
            move = choose(board)
            assert _forces_a_win(_after(board, move), board.turn)
            detours += tables.moves(board)[move] != tables.verdict(board)
    assert detours


def test_its_drawing_moves_leave_more_hidden_losses_than_others_do():
    def danger(board, move):
        after = _after(board, move)
        plausible = [
            verdict.value == "loss"
            for reply, verdict in tables.moves(after).items()
            if not any(answer.removals for answer in _after(after, reply).legal_moves())
        ]
        return sum(plausible) / max(len(plausible), 1)

    chosen = usual = most = 0
    for board in boards("liuziqi", "draw", 150):
        equal = tables.probe(board).best
        replies = [reply for move in equal for reply in _after(board, move).legal_moves()]
        if any(move.removals for move in equal + replies):
            continue  # Avoiding a trade may outweigh a trap.
        dangers = [danger(board, move) for move in equal]
        chosen += danger(board, choose(board))
        usual, most = usual + sum(dangers) / len(dangers), most + max(dangers)
    assert chosen - usual > 0.75 * (most - usual) > 0


def test_beyond_the_tables_it_plays_a_known_win_and_else_only_rules_out_known_losses():
    assert choose(Board("nine")) is None
    assert sound_moves(Board("nine")) == Board("nine").legal_moves()
    rng, seen = random.Random(1), set()
    points = list(find_ruleset("nine").geometry.points)
    for _ in range(500):
        rng.shuffle(points)
        board = Board("nine", f"W:W{','.join(points[:6])}:B{','.join(points[6:10])}:H0,0")
        known = {move: verdict.value for move, verdict in tables.moves(board).items() if verdict}
        if "win" in known.values():
            assert known[choose(board)] == "win"
        else:
            assert set(sound_moves(board)) == {
                move for move in board.legal_moves() if known.get(move) != "loss"
            }
        seen.update(known.values())
    assert {"win", "draw"} <= seen
