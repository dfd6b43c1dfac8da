"""Sets of rule keys that players know by a name."""

from collections.abc import Mapping
from typing import NamedTuple


class Preset(NamedTuple):
    """Named rules of a variant, with a position and a move that show what they change."""

    name: str
    variant: str
    rules: Mapping[str, str]
    position: str
    move: str
    official: bool = False
    """Whether a federation plays so. Such rules are offered first, and their games are rated."""
    titles: tuple[str, ...] = ()
    """What other programs call these rules. Each may stand where a variant's name does."""


PRESETS = (
    Preset(
        "liuzichong",
        "liuziqi",
        {"captures": "two-against-one", "lone-piece": "carries"},
        "W:Wb1:Ba2,a4,c2,c4,d4:H0,0",
        "b1-b2xa2xc2",
    ),
    Preset(
        "paoqi",
        "liuziqi",
        {"captures": "two-against-one"},
        "W:Wa1,c2,d1:Ba4,b2,c4,d4:H0,0",
        "a1-a2",
    ),
    Preset(
        "erdaer",
        "liuziqi",
        {"captures": "two-against-one,two-against-two"},
        "W:Wa2,b1,d1:Ba4,c2,c4,d2:H0,0",
        "b1-b2xc2xd2",
    ),
    Preset(
        "federation",
        "morabaraba",
        {"reform-mill": "no", "ending-limit": "10"},
        "W:Wa1,b2,d1,f2,g1:Ba7,b6,c4,e5,g7:H0,0",
        "d1-d2xc4",
        official=True,
    ),
    Preset(
        "russian",
        "nine",
        {"mill-counts": "once", "remove-from-mills": "yes"},
        "W:Wa1,a4,d7,g1:Bb2,d2,e5,f2,f6:H0,0",
        "d7-a7xd2",
        titles=("Russian Mill", "One-time Mill"),
    ),
    Preset(
        "dooz",
        "morabaraba",
        {"placing-mill": "from-hand", "full-board": "mover-removes", "remove-from-mills": "yes"},
        "W:Wa1,a4:Bc3,e3:H10,10",
        "a7",
        titles=("Dooz",),
    ),
    Preset(
        "nerenchi",
        "morabaraba",
        {"first-slide": "second", "remove-from-mills": "yes", "full-board": "loss"},
        "B:Wa4,b2,c4,d1,d6,e3,f4,g7:Ba1,b4,b6,c3,d2,e5,f2,g4:H0,1",
        "d7",
        titles=("Nerenchi",),
    ),
    Preset(
        "zhiqi",
        "chamgonu",
        {"full-board": "both-remove"},
        "W:Wa7,b4,b6,c3,c4,d3,d7,e4,e5,f2,g1,g4:Ba1,a4,b2,c5,d1,d2,d5,d6,e3,f4,f6,g7:H0,0",
        "xf4",
        titles=("Zhi Qi", "直棋"),
    ),
    Preset(
        "dasanqi",
        "chamgonu",
        {"first-slide": "second", "removals": "per-mill", "full-board": "loss"},
        "W:Wa4,a7,d1,g1:Bb4,d6,e3,f4:H8,8",
        "a1xd6xf4",
        titles=("Da San Qi", "打三棋"),
    ),
)
