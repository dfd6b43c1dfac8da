"""Sanmill's position strings, which are read wherever ours are."""

import re
from typing import NamedTuple

_RINGS = "d5 e5 e4 e3 d3 c3 c4 c5 d6 f6 f4 f2 d2 b2 b4 b6 d7 g7 g4 g1 d1 a1 a4 a7"
POINTS = _RINGS.split()
"""The order in a position string: inner ring first, each clockwise from the top."""
POSITION = r"((?:[*O@X]{8}/){2}[*O@X]{8}) +([wb]) +(\w +[\w?])((?: +-?[0-9]{1,20}){4,16})"


class Translated(NamedTuple):
    """A position in our notation. If `removing`, the side to move has a piece yet to remove."""

    position: str
    removing: bool = False


def translate(position: str) -> Translated:
    """A Sanmill position string in our notation. Any other text is left alone."""
    found = re.match(POSITION, position.strip(), re.I)
    if not found:
        return Translated(position)
    phase, action = found[3].lower().split()
    cells = list(zip(POINTS, found[1].upper().replace("/", ""), strict=True))
    white, black, marked = (",".join(p for p, cell in cells if cell == sign) for sign in "O@X")
    _, white_hand, _, black_hand = found[4].split()[:4]
    ours = f"{found[2]}:W{white}:B{black}:H{white_hand},{black_hand}"
    # The marks outlast the last placement while its mill has a piece yet to take.
    if marked and (int(white_hand) or int(black_hand)):
        ours += f":X{marked}"
    # A game that a removal ended ("o" for over) still shows that removal as its action.
    return Translated(ours, action == "r" and phase != "o")
