"""A position as plain text."""

from .layout import Layout, Lines, Stones

_ACROSS, _DOWN = 4, 2
_SIGNS = {"white": "W", "black": "B", "marked": "X", None: "."}


def draw_text(lines: Lines, stones: Stones) -> str:
    """The board with its lines and coordinates. W and B are pieces, and X is a marked one."""
    layout = Layout(lines)
    places, files, ranks = layout.cells, layout.files, layout.ranks
    cells = [[" "] * (_ACROSS * (files - 1) + 1) for _ in range(_DOWN * (ranks - 1) + 1)]
    for one, other in layout.segments:
        (x0, y0), (x1, y1) = places[one], places[other]
        slant = "/" if (x1 - x0) * (y1 - y0) > 0 else "\\"
        stroke = "-" if y0 == y1 else "|" if x0 == x1 else slant
        steps = abs(y1 - y0) * _DOWN or abs(x1 - x0) * _ACROSS
        for step in range(steps):
            row = y0 * _DOWN + (y1 - y0) * _DOWN * step // steps
            cells[row][x0 * _ACROSS + (x1 - x0) * _ACROSS * step // steps] = stroke
    for name, (x, y) in places.items():
        cells[y * _DOWN][x * _ACROSS] = _SIGNS[stones.get(name)]
    rows = [
        f"{' ' if y % _DOWN else y // _DOWN + 1}  {''.join(row)}".rstrip()
        for y, row in enumerate(cells)
    ]
    letters = "".join(chr(ord("a") + x).ljust(_ACROSS) for x in range(files))
    return "\n".join([*reversed(rows), f"   {letters}".rstrip()])
