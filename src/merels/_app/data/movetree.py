"""Merging games with their variations and comments, in the JSON form of game files.

A move is known by the moves that lead to it, so lines that begin alike are one line up to where
they part. Main lines are walked in loops, since one may be longer than Python lets calls nest.
"""

from dataclasses import dataclass, field
from typing import Any

from ..._records.endings import with_reason
from .kind import join_texts

Sheet = dict[str, Any]
_Line = list[dict[str, Any]]
_REMARKS = ("before", "nags", "comment", "clock")
_BLANK: Sheet = {"moves": []}


@dataclass(eq=False)
class _Node:
    remarks: dict[str, Any] = field(default_factory=dict)
    children: dict[str, "_Node"] = field(default_factory=dict)
    """By their moves, the main line's first."""


def main_line(sheet: Sheet) -> list[str]:
    """The moves that are in no variation."""
    return [turn["move"] for turn in sheet["moves"]]


def merge(mine: Sheet, theirs: Sheet = _BLANK, base: Sheet = _BLANK) -> Sheet:
    """All that two sheets changed since `base`, from which both came. In doubt, `mine` leads.

    A comment that both wrote keeps both texts, and a line that one deleted stays if the other added
    to it. Without a base nothing counts as deleted, so the result holds all that either holds.
    """
    root = _tree(mine)
    todo = [(root, _tree(theirs), _tree(base))]
    for own, other, old in todo:
        own.remarks = _merge_fields(own.remarks, other.remarks, old.remarks)
        led = list(own.children)[:1] != list(old.children)[:1]
        children = own.children | other.children if led else other.children | own.children
        for move, child in list(children.items()):
            before = old.children.get(move)
            if move in own.children and move in other.children:
                children[move] = own.children[move]
                todo.append((children[move], other.children[move], before or _Node()))
            elif not _has_grown(child, before):
                del children[move]
        own.children = children
    tags = _merge_fields(*(with_reason(one.get("tags", {}), None) for one in (mine, theirs, base)))
    merged = {**mine, "tags": tags, "comment": root.remarks.get("comment", "")}
    return ended_as(merged | {"moves": _line(list(root.children.items()))}, mine, theirs)


def ended_as(sheet: Sheet, *games: Sheet) -> Sheet:
    """With the result of a game that has the same main line. It says nothing of another line."""
    tags = with_reason(sheet["tags"], None)
    for game in games:
        if game.get("result", "*") != "*" and main_line(game) == main_line(sheet):
            how = game["tags"].items() - with_reason(game["tags"], None).items()
            return sheet | {"result": game["result"], "tags": tags | dict(sorted(how))}
    return sheet | {"result": "*", "tags": tags}


def as_played(game: Sheet, notes: Sheet) -> Sheet:
    """A game with notes, none of whose lines takes the place of its moves or adds to them."""
    merged, plies = merge(game, notes), len(game["moves"])
    line, beyond = merged["moves"][:plies], merged["moves"][plies:]
    if line and beyond:
        # A variation stands in the place of a move, so this one begins by repeating the last.
        line[-1].setdefault("variations", []).append([{"move": line[-1]["move"]}, *beyond])
    elif beyond:
        merged["comment"] = f"{merged['comment']} ({' '.join(main_line(merged))})".strip()
    return game | {"comment": merged["comment"], "moves": line}


def outline(sheet: Sheet) -> list[list[str]]:
    """The choices after each move of a sheet, in their order."""
    nodes = [_tree(sheet)]
    for node in nodes:
        nodes += node.children.values()
    return [list(node.children) for node in nodes]


def _tree(sheet: Sheet) -> _Node:
    root = _Node({"comment": sheet["comment"]} if sheet.get("comment") else {})
    lines = [(root, sheet["moves"])]
    for at, line in lines:
        for turn in line:
            lines += [(at, variation) for variation in turn.get("variations", ())]
            at = at.children.setdefault(turn["move"], _Node())
            remarks = {name: turn[name] for name in _REMARKS if name in turn}
            at.remarks = _merge_fields(at.remarks, remarks, {}) if at.remarks else remarks
    return root


def _line(choices: list[tuple[str, _Node]]) -> _Line:
    line: _Line = []
    while choices:
        (move, node), *others = choices
        variations = {"variations": [_line([other]) for other in others]} if others else {}
        line.append({"move": move, **node.remarks, **variations})
        choices = list(node.children.items())
    return line


def _merge_fields(own: dict[str, Any], other: dict[str, Any], old: dict[str, Any]) -> Sheet:
    merged = {}
    for name in own | other:
        mine: Any = own.get(name)
        theirs: Any = other.get(name)
        before = old.get(name)
        if mine in (before, theirs) or (mine is None and theirs != before):
            mine = theirs
        elif theirs not in (before, None) and isinstance(mine, str):
            mine = join_texts(mine, theirs)
        elif theirs not in (before, None):
            mine = sorted({*mine, *theirs}) if isinstance(mine, list) else max(mine, theirs)
        if mine is not None:
            merged[name] = mine
    return merged


def _has_grown(node: _Node, before: _Node | None) -> bool:
    """Whether a line holds a move or a remark that it did not hold before."""
    pairs = [(node, before)]
    for new, old in pairs:
        if old is None or any(old.remarks.get(name) != v for name, v in new.remarks.items()):
            return True
        pairs += [(child, old.children.get(move)) for move, child in new.children.items()]
    return False
