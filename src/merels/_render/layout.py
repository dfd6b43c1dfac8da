"""Where a board's points and lines lie: the one layout of text, SVG, pixels and the page."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from typing_extensions import TypedDict

Lines = Sequence[Sequence[str]]
"""A board's lines, each as its points in order."""
Stones = Mapping[str, str]
"""What stands on each occupied point: "white", "black" or "marked"."""
Place = tuple[float, float]


class Layout:
    """A board on a square of 100 by 100, with White's side at the bottom unless it is `flipped`."""

    def __init__(self, lines: Lines, flipped: bool = False) -> None:
        points = sorted({point for line in lines for point in line})
        self.cells = {point: (ord(point[0]) - ord("a"), int(point[1]) - 1) for point in points}
        """Each point's file and rank, counted from (0, 0) at a1."""
        self.segments = [pair for line in lines for pair in pairwise(line)]
        """Each two neighbours."""
        self.files, self.ranks = (1 + max(axis) for axis in zip(*self.cells.values(), strict=True))
        gaps = max(self.files, self.ranks) - 1
        self.stone = min(16, 5.4 + 27 / gaps, 76 / gaps)
        """A stone's diameter. Small boards get larger stones, but not in proportion."""
        self.step = (90.5 - 1.3 * self.stone) / gaps
        """The distance between neighbouring files."""
        self._way = -1 if flipped else 1

    def at(self, file: int, rank: int) -> Place:
        """A cell's place, from the top left."""
        return (
            50 + (file - (self.files - 1) / 2) * self.step * self._way,
            50 - (rank - (self.ranks - 1) / 2) * self.step * self._way,
        )

    def place(self, point: str) -> Place:
        """A point's place, from the top left."""
        return self.at(*self.cells[point])


class PointView(TypedDict):
    """A point, with `y` growing upward from White's side."""

    name: str
    x: int
    y: int


class LayoutView(TypedDict):
    """All that the page needs to draw a board. Lengths are in hundredths of its width."""

    points: list[PointView]
    lines: list[list[str]]
    columns: list[float]
    """How far each file is from the left edge."""
    rows: list[float]
    """How far each rank is from the top edge."""
    stone: float
    step: float


def show_layout(lines: Lines) -> LayoutView:
    """The layout as the API shows it."""
    layout = Layout(lines)
    return {
        "points": [PointView(name=name, x=x, y=y) for name, (x, y) in layout.cells.items()],
        "lines": [list(line) for line in lines],
        "columns": [layout.at(file, 0)[0] for file in range(layout.files)],
        "rows": [layout.at(0, rank)[1] for rank in range(layout.ranks)],
        "stone": layout.stone,
        "step": layout.step,
    }
