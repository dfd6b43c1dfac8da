"""Reads the coach's English as a player would, and holds every word against the position."""

import re

from tests.study.referee import OTHER, Spot

_MOVE = r"(?:pass|[a-g]\d(?:[-x][a-g]\d)*)"
_STRIKE = "(?:a mill|two against one|a pincer|an insertion)"
_BLANKS = dict.fromkeys(("mover", "other", "side", "victim"), "White|Black") | {
    "move": _MOVE,
    "line": f"{_MOVE}(?: {_MOVE})*",
    "points": r"[a-g]\d(?:, [a-g]\d)*",
    "strike": f"{_STRIKE}(?: and {_STRIKE})?",
    "pieces": "1 piece|[2-4] pieces",
    "moves": r"\d+",
}
CLAIMS = {
    "<mover> walks into <strike>": "allows capture",
    "It lets <other> work toward <strike>": "allows capture",
    "It allows a double threat": "allows fork",
    "It allows a double mill": "allows double-mill",
    "<mover> can be left without a safe move": "allows zugzwang",
    "It allows a blockade": "allows blockade",
    "It allows the winning mill": "allows first-mill",
    "<mover> can be hemmed in": "allows squeeze",
    "It allows a draw": "allows draw",
    "<mover> misses (?:a line that leads to )?<strike>": "misses capture",
    "<mover> misses a better capture": "misses capture",
    "<mover> misses a double threat": "misses fork",
    "<mover> misses a double mill": "misses double-mill",
    "<mover> misses a way to leave <other> without a safe move": "misses zugzwang",
    "<mover> misses a blockade": "misses blockade",
    "<mover> misses the winning mill": "misses first-mill",
    "<mover> misses a way to hem <other> in": "misses squeeze",
}
_AFTER = "(?:After|From the puzzle's start, after) <line>(?P<instead> instead)?, "
_FAR = "In the line that begins <line>, "
POINTS = {
    "<move> takes <pieces> at once": "capture",
    "<move> closes one mill by opening another": "double-mill",
    _AFTER + "<side> takes <pieces> with <move>": "capture",
    _AFTER + "<side> closes one mill by opening another with <move>": "double-mill",
    _AFTER + "<side> threatens to capture by landing on any of <points>": "fork",
    _AFTER + "every move by <victim> lets <side> capture": "zugzwang",
    _AFTER + "<victim> cannot move, and loses": "blockade",
    _AFTER + "<side> has a mill, and wins": "first-mill",
    _AFTER + "<victim> can move only from <points>": "squeeze",
    _AFTER + "(?P<rule>the game is drawn by repetition|the limit on quiet moves draws the game)": (
        "draw"
    ),
    _FAR + "the last of <moves> moves by <side> takes <pieces> that way": "capture",
    _FAR + "<side> leaves <victim> unable to move in <moves> moves": "blockade",
    _FAR + "<side> makes it in <moves> moves": "first-mill",
    _FAR + "<victim> is down to one or two choices after <moves> moves by <side>": "squeeze",
}
WHOLES = {
    "After <line>, <other> wins by force": "lost",
    "After <line>, the engine expects <other> to win": "lost?",
    "It gives away a forced win over <other>, which began with <move>": "won",
    "It seems to let <other> off. The engine prefers <move>": "won?",
    "The right mill, but the wrong piece: it was better to take <points>, with <move>": "removal",
    "<mover> ran out of time and lost the turn. <move> was better": "timeout",
    "After <line>, <other> can force a draw by repetition": "allows repetition",
    "After <line>, <other> can hold out until the limit on moves draws the game": "allows limit",
    "With <move>, <mover> could have forced a draw by repetition": "misses repetition",
    "With <move>, <mover> could have held out until the limit on moves draws the game": (
        "misses limit"
    ),
    "No single move clearly lost the game, but this is the likeliest turning point."
    " The engine would have tried <move>": "turning",
}


def _read(forms, text):
    for form, meaning in forms.items():
        pattern = re.sub(r"(?<!P)<(\w+)>", lambda m: f"(?P<{m[1]}>{_BLANKS[m[1]]})", form)
        if found := re.fullmatch(pattern + r"\.", text):
            return meaning, found.groupdict()
    return None, {}


def check_mistake(sentence, board, mistake):
    """`board` is the position on screen, and `mistake` the view with its arrows and lines."""
    spot = Spot.read(board.variant, board.position())
    worse, better = [mistake["move"], *mistake["refutation"]], mistake["better"]
    whole, words = _read(WHOLES, sentence)
    if not whole:
        claim, point = sentence.split(". ")
        meaning, words = _read(CLAIMS, claim + ".")
        assert meaning, "unknown words"
    assert words.get("mover", spot.turn) == spot.turn != words.get("other")
    if whole:
        _check_whole(whole, words, spot, mistake)
        return
    stance, kind = meaning.split()
    allows = stance == "allows"
    assert not allows or " instead," not in point
    assert allows or not point.startswith("After") or " instead," in point
    shown = worse[: mistake["shown"][0]] if allows else better[: mistake["shown"][1]]
    side = OTHER[spot.turn] if allows else spot.turn
    found, line = check_point(point, board, shown, side)
    assert found == kind
    if "strike" in words:
        strikes = spot.after(*line[:-1]).turns()[line[-1]].strikes
        assert set(words["strike"].split(" and ")) == strikes
        assert (len(line) > 2) == bool(re.search("work toward|leads to", claim))
    assert "better capture" not in claim or "x" in mistake["move"]
    if not allows and "better capture" not in claim:
        assert not _is_one(kind, spot, mistake["move"]), "the played move does the same"


def _is_one(kind, spot, move):
    turn, end = spot.turns()[move], spot.after(move)
    if kind == "fork":
        return len(end.passed().capturing_points()) > 1
    if kind == "zugzwang":
        return end.turns() and all(end.after(reply).capturing_points() for reply in end.turns())
    return kind == "capture" and turn.taken


def _check_whole(whole, words, spot, mistake):
    if whole.startswith(("lost", "won")):
        assert mistake["exact"] == (not whole.endswith("?"))
    if whole.startswith("lost"):
        assert words["line"].split() == [mistake["move"], *mistake["refutation"][:1]]
        assert mistake["after"]["value"] == "loss"
        spot.after(*words["line"].split())
        return
    if whole.startswith(("allows", "misses")):
        stance, rule = whole.split()
        assert mistake["after" if stance == "allows" else "before"]["rule"].endswith(rule)
        if stance == "allows":
            assert words["line"] == mistake["move"] and mistake["before"]["value"] == "win"
            return
    assert words["move"] == mistake["better"][0] != mistake["move"]
    turn = spot.turns()[words["move"]]
    if whole == "removal":
        assert spot.turns()[mistake["move"]][:2] == turn[:2]
        assert set(words["points"].split(", ")) == turn.taken
    elif whole == "turning":
        assert not mistake["exact"]
    elif whole.startswith("misses"):
        assert mistake["after"]["value"] == "loss"
    elif whole == "timeout":
        assert mistake["move"] == "pass"
    else:
        assert mistake["before"]["value"] == "win" != mistake["after"]["value"]


def check_point(sentence, board, shown, side):
    """Follow a sentence from the position. Its moves must begin the line that is shown by it."""
    kind, words = _read(POINTS, sentence)
    assert kind, "unknown words"
    assert words.get("side", side) == side != words.get("victim")
    line = f"{words.get('line', '')} {words.get('move', '')}".split()
    assert line == shown[: len(line)]
    start = Spot.read(board.variant, board.position())
    if "moves" in words:
        line = shown[: 2 * int(words["moves"]) - (start.turn == side)]
    assert len(shown) == len(line) + 2 * (kind in ("fork", "zugzwang"))
    before, end = start.after(*line[:-1]), start.after(*line)
    if kind == "draw":
        _check_draw(words["rule"], board, line)
        return kind, line
    assert before.turn == side
    turn, replies = before.turns()[line[-1]], end.turns()
    points = set(words.get("points", "").split(", "))
    if kind == "capture":
        assert len(turn.taken) == int(words["pieces"][0])
    elif kind == "double-mill":
        assert turn.taken and turn.origin in before.milled(before.own)
    elif kind == "fork":
        assert points == end.passed().capturing_points() and len(points) > 1
    elif kind == "zugzwang":
        assert replies and all(end.after(reply).capturing_points() for reply in replies)
    elif kind == "blockade":
        assert not replies and not end.beaten
    elif kind == "first-mill":
        assert end.variant == "three" and end.beaten
    else:
        assert 0 < len(replies) <= 2
        assert "moves" in words or points == {reply.origin for reply in replies.values()}
    return kind, line


def _check_draw(rule, board, line):
    moves, spots = [*map(str, board.moves), *line], [Spot.read(board.variant, board.start)]
    for move in moves:
        spots.append(spots[-1].after(move))
    if "repetition" in rule:
        assert spots.count(spots[-1]) >= int(board.rules["repetition"]) > 0
    else:
        limit = int(board.rules["quiet-limit"])
        assert 0 < limit <= len(moves)
        assert all(re.fullmatch("pass|..-..", move) for move in moves[-limit:])
