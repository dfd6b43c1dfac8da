"""The search minds the rules that it must remember from ply to ply."""

import pytest

from merels import Board
from tests.engine.test_search import EXHAUSTIVE, search
from tests.games import random_boards


@pytest.mark.parametrize(("limit", "mate"), [(0, 3), (3, 3), (2, None)])
def test_a_win_must_come_within_the_ending_limit(limit, mate):
    board = Board("nine", "W:Wa1,b2,d2,f6:Ba7,c5,d7:H0,0", {"ending-limit": limit, "flying": "no"})
    (line,) = search(board, 6, style=EXHAUSTIVE).lines
    assert line.mate == mate
    assert mate or line.score == 0


def test_the_plies_already_played_count_toward_the_ending_limit():
    board = Board("nine", "W:Wa1,b2,d2,f6:Ba7,c5,d7:H0,0", {"ending-limit": 4, "flying": "no"})
    for move in ("a1-a4", "c5-c4"):
        board.push(move)
    assert search(board, 6, style=EXHAUSTIVE).lines[0].score == 0


@pytest.mark.parametrize("variant", ["chengsan", "chamgonu"])
def test_lines_keep_off_marked_points_until_they_are_freed(variant):
    boards = [board.copy() for board in random_boards(variant, games=4) if board.marked()]
    assert boards
    for board in boards:
        for move in search(board, 6).lines[0].moves:
            board.push(move)


def test_a_marked_point_stops_a_threat():
    def mate(position):
        return search(Board("chengsan", position), 2, style=EXHAUSTIVE).lines[0].mate

    assert mate("W:Wa1,d1,b6:Bd2:H1,2") == 1
    assert mate("W:Wa1,d1,b6:Bd2:H1,2:Xg1") is None


def shortest_end(rules, position, depth):
    """Plies to a forced end within the depth, as the search gives them: above 0 for a win."""
    ends = []
    for ply in rules.plies(position) if depth else ():
        after = rules.play(position, ply)
        if outcome := rules.outcome(after):
            ends.append(1 if outcome.winner else None)
        else:
            reply = shortest_end(rules, after, depth - 1)
            ends.append(reply and (1 - reply if reply < 0 else -1 - reply))
    if wins := [end for end in ends if end and end > 0]:
        return min(wins)
    return min(ends) if ends and all(ends) else None


@pytest.mark.parametrize(
    ("variant", "rules"),
    [
        ("six", {"mill-counts": "once", "placing-mill": "from-hand"}),
        ("six", {"blocked": "passes", "first-slide": "second"}),
        ("Zhi Qi", {}),
        ("Da San Qi", {}),
    ],
    ids=str,
)
def test_the_search_sees_the_ends_that_the_regional_rules_give(variant, rules):
    ends = 0
    for board in random_boards(variant, rules | {"repetition": 0}, games=2, longest=80):
        if not board.outcome():
            line, played = search(board, 3, style=EXHAUSTIVE).lines[0], board.copy()
            for move in line.moves:
                played.push(move)
            if len(board.legal_moves()) < 12:
                end = shortest_end(board.ruleset, board.state, 3)
                assert (line.mate if abs(line.mate or 4) < 4 else None) == end, board
                ends += end is not None
    assert ends
