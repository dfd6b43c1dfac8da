"""Every picture of the rules pages shows what the rules library does."""

import json

import pytest

import merels
from tests.web.families import WEB

CHAPTERS = json.loads((WEB / "rules" / "diagrams.json").read_text("utf-8"))
DIAGRAMS = [
    pytest.param(variant, diagram, id=f"{variant}-{diagram['topic']}")
    for variant, chapters in CHAPTERS.items()
    for pictures in chapters.values()
    for diagram in pictures
]


@pytest.mark.parametrize(("variant", "diagram"), DIAGRAMS)
def test_a_diagram_agrees_with_the_rules(variant, diagram):
    board = merels.Board(variant, diagram["position"])
    rules, before = board.ruleset, board.state
    move = board.push(diagram["move"])
    strikes = rules.strikes(before, rules.ply(move))
    outcome = board.outcome()
    assert str(move) == diagram["move"]
    assert [list(strike.points) for strike in strikes] == diagram.get("strikes", [])
    assert (outcome and outcome._asdict()) == diagram.get("result")
    assert board.position() == diagram["after"]
    if "safe" in diagram:
        safe = before.other & ~rules.removable(before.other)
        assert list(rules.geometry.names(safe)) == diagram["safe"]


@pytest.mark.parametrize(("variant", "diagram"), DIAGRAMS)
def test_a_diagram_shows_its_topic(variant, diagram):
    board = merels.Board(variant, diagram["position"])
    rules, before = board.ruleset, board.state
    move = board.push(diagram["move"])
    origin, target, _ = ply = rules.ply(move)
    kinds = [strike.kind for strike in rules.strikes(before, ply)]
    reason = board.outcome() and board.outcome().reason
    slid = origin and rules.geometry.neighbours[origin] & target
    letters = dict.fromkeys(board.pieces("white"), "W") | dict.fromkeys(board.pieces("black"), "B")
    row = "".join((letters | {move.target: "M"}).get(file + move.target[1], ".") for file in "abcd")
    shown = {
        "place": before == rules.start and not origin,
        "setup": before == rules.start,
        "slide": slid and not before.mover_hand,
        "step": slid and not kinds,
        "early-slide": slid and before.mover_hand,
        "flying": origin and not slid,
        "mill": kinds == ["mill"] and move.removals,
        "diagonal": kinds == ["mill"] and diagram["strikes"] == [["a1", "b2", "c3"]],
        "protected": kinds == ["mill"] and diagram.get("safe"),
        "unprotected": ply.removed & rules.in_mills(before.other),
        "mark": move.removals and board.marked() == move.removals,
        "unmark": before.marked and not board.marked(),
        "spoke": not kinds and rules.geometry.neighbours[target] & before.mover,
        "first-mill": reason == "mill",
        "blockade": reason == "blockade",
        "full-board": reason == "full-board",
        "two-against-one": kinds == ["two-against-one"],
        "pincer": kinds == ["pincer"],
        "insertion": kinds == ["insertion"],
        "beside-two": row == "MBB." and not kinds,
        "full-line": row == "WMBB" and not kinds,
        "gap": row == "MW.B" and not kinds,
    }
    assert shown[diagram["topic"]]


def test_every_game_has_diagrams():
    assert list(CHAPTERS) == merels.variants()
