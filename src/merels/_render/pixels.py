"""A position as an array of pixels, for videos of an agent's play."""

import numpy as np
from numpy.typing import NDArray

from .layout import Layout, Lines, Stones

_SIZE = 256
_WOOD, _INK = (231, 192, 130), (77, 47, 20)
_STONES = {"white": (250, 245, 232), "black": (38, 35, 36), "marked": (160, 140, 116)}


def draw_pixels(lines: Lines, stones: Stones) -> NDArray[np.uint8]:
    """An RGB image of a board."""
    layout, scale = Layout(lines), _SIZE / 100
    radius = layout.stone / 2 * scale
    # As complex numbers, places and distances need no separate axes.
    places = {point: complex(*layout.place(point)) * scale for point in layout.cells}
    grid = np.arange(_SIZE) + 1j * np.arange(_SIZE)[:, None]
    image = np.full((_SIZE, _SIZE, 3), _WOOD, np.float32)

    def stroke(start: complex, end: complex, radius: float, colour: tuple[int, ...]) -> None:
        along = ((grid - start) / (end - start)).real.clip(0, 1) if end != start else 0
        cover = (radius + 0.5 - np.abs(grid - start - along * (end - start))).clip(0, 1)
        touched = cover > 0
        image[touched] += (colour - image[touched]) * cover[touched, None]

    for one, other in layout.segments:
        stroke(places[one], places[other], 1, _INK)
    for point, place in places.items():
        stroke(place, place, 3, _INK)
        if point in stones:
            stroke(place, place, radius + 1, _INK)
            stroke(place, place, radius, _STONES[stones[point]])
    return image.round().astype(np.uint8)
