"""A position as a standalone SVG picture, in the look of the page."""

import math
from collections.abc import Iterable, Iterator, Mapping
from html import escape

from .layout import Layout, Lines, Stones

TONES = {"good": "#17714f", "bad": "#cf2a1b", "even": "#5d6470", "info": "#1f66c1"}
_INK, _GOLD = "#4d2f14", "#ffd34d"
_TRAY = 12
"""The width of the strip for unused pieces. The board is 100 wide."""

# Pictures in one notebook share their ids, which is harmless as long as these never vary.
_DEFINITIONS = """<defs>
<linearGradient id="merels-wood" x2=".6" y2="1"><stop stop-color="#f1d29d"/>
<stop offset="1" stop-color="#dbab67"/></linearGradient>
<filter id="merels-grain" x="0" y="0" width="1" height="1" color-interpolation-filters="sRGB">
<feTurbulence type="fractalNoise" baseFrequency="1.3 .03" numOctaves="3" seed="4"/>
<feColorMatrix values="0 0 0 0 .45 0 0 0 0 .24 0 0 0 0 .06 .45 0 0 0 -.17"/>
<feComposite in2="SourceAlpha" operator="in"/></filter>
<radialGradient id="merels-white" cx=".38" cy=".3" r=".78"><stop stop-color="#fffffc"/>
<stop offset=".62" stop-color="#f6eedd"/><stop offset="1" stop-color="#cdbd9f"/></radialGradient>
<radialGradient id="merels-black" cx=".38" cy=".3" r=".78"><stop stop-color="#686465"/>
<stop offset=".62" stop-color="#2b2829"/><stop offset="1" stop-color="#100e0f"/></radialGradient>
<radialGradient id="merels-shadow"><stop offset=".7" stop-color="#2d1804" stop-opacity=".55"/>
<stop offset="1" stop-color="#2d1804" stop-opacity="0"/></radialGradient>
</defs>"""
_EDGES = {"white": ("#9c855f", "#d6c7a8"), "black": ("#0b0909", "#555051")}


def _element(name: str, text: str = "", **attributes: str | float) -> str:
    spelled = " ".join(
        f'{key.replace("_", "-")}="{value if isinstance(value, str) else round(value, 2)}"'
        for key, value in attributes.items()
    )
    return f"<{name} {spelled}>{text}</{name}>" if text else f"<{name} {spelled}/>"


def _label(text: str, x: float, y: float, size: float, fill: str) -> str:
    printable = "".join(letter for letter in text if letter.isprintable())
    return _element("text", escape(printable), x=x, y=y + 0.35 * size, font_size=size, fill=fill)


def _stone(colour: str, x: float, y: float, radius: float) -> str:
    edge, groove = _EDGES[colour]
    rings = (
        (radius * 0.1, radius * 0.2, 1.2, {"fill": "url(#merels-shadow)"}),
        (0, radius * 0.09, 1, {"fill": edge}),
        (0, 0, 1, {"fill": f"url(#merels-{colour})", "stroke": edge}),
        (0, 0, 0.66, {"fill": "none", "stroke": groove}),
        (0, 0, 0.4, {"fill": "none", "stroke": groove}),
    )
    return "".join(
        _element("circle", cx=x + dx, cy=y + dy, r=radius * share, stroke_width=radius / 32, **look)
        for dx, dy, share, look in rings
    )


class _Canvas(Layout):
    """The things that are drawn on a board's points."""

    def __init__(self, lines: Lines, flipped: bool) -> None:
        super().__init__(lines, flipped)
        self.lines, self.radius = lines, self.stone / 2

    def disc(self, point: str, radius: float, **look: str | float) -> str:
        x, y = self.place(point)
        return _element("circle", "", cx=x, cy=y, r=radius, **look)

    def board(self) -> Iterator[str]:
        yield _element("rect", y=1, width=100, height=100, rx=2.6, fill="#a9763a")
        yield _element("rect", width=100, height=100, rx=2.6, fill="url(#merels-wood)")
        yield '<rect width="100" height="100" rx="2.6" fill="#dbab67" filter="url(#merels-grain)"/>'
        path = "".join(
            "M" + "L".join("{:.2f} {:.2f}".format(*self.place(point)) for point in line)
            for line in self.lines
        )
        for colour, shift in (("#fbe6bb", "translate(.16 .28)"), (_INK, "translate(0)")):
            yield _element(
                "path", d=path, fill="none", stroke=colour, stroke_width=0.62, transform=shift
            )
        for point in self.cells:
            yield self.disc(point, 0.6 + self.radius / 5.5, fill=_INK)
        for file in range(self.files):
            yield _label(chr(ord("a") + file), self.at(file, 0)[0], 97, 2.8, _INK)
        for rank in range(self.ranks):
            yield _label(str(rank + 1), 2.8, self.at(0, rank)[1], 2.8, _INK)

    def trace(
        self, origin: str | None, target: str | None, removals: Iterable[str]
    ) -> Iterator[str]:
        if origin:
            yield self.disc(origin, self.radius * 0.62, fill=_GOLD, opacity=0.75)
        if target:
            yield self.disc(target, self.radius * 1.27, fill=_GOLD, opacity=0.9)
        for point in removals:
            look = {"fill": "none", "stroke": TONES["bad"], "stroke_dasharray": "1.4 1"}
            yield self.disc(point, self.radius * 0.8, stroke_width=0.6, **look)

    def marked(self, point: str) -> str:
        (x, y), arm = self.place(point), self.radius * 0.38
        cross = f"M{x - arm:.2f} {y - arm:.2f}l{2 * arm:.2f} {2 * arm:.2f}"
        cross += f"m0 {-2 * arm:.2f}l{-2 * arm:.2f} {2 * arm:.2f}"
        disc = self.disc(point, self.radius * 0.86, fill="#a08c74", stroke=_INK, stroke_width=0.2)
        return disc + _element("path", d=cross, stroke=_INK, stroke_width=self.radius / 5)

    def arrow(self, origin: str, target: str, tone: str) -> str:
        if origin == target:
            ring = {"fill": "none", "stroke": TONES[tone]}
            return self.disc(target, self.radius * 1.16, stroke_width=0.9, **ring)
        (x, y), (far_x, far_y) = self.place(origin), self.place(target)
        tip = math.hypot(far_x - x, far_y - y)
        tail, head, shaft, wing = (share * self.radius for share in (0.6, 0.9, 0.18, 0.55))
        half = [(tail, shaft), (tip - head, shaft), (tip - head, wing)]
        corners = [*half, (tip, 0), *((along, -across) for along, across in reversed(half))]
        angle = math.degrees(math.atan2(far_y - y, far_x - x))
        return _element(
            "polygon",
            points=" ".join(f"{along:.2f},{across:.2f}" for along, across in corners),
            fill=TONES[tone],
            stroke="#fff",
            stroke_width=0.25,
            transform=f"translate({x:.2f} {y:.2f}) rotate({angle:.1f})",
        )

    def badge(self, point: str, text: str, tone: str) -> str:
        x, y = self.place(point)
        width = max(5, 2.2 + 1.8 * len(text))
        look = {"fill": TONES[tone], "stroke": "#fff"}
        plate = _element(
            "rect",
            x=x - width / 2,
            y=y - 2.5,
            width=width,
            height=5,
            rx=2.5,
            stroke_width=0.3,
            **look,
        )
        return plate + _label(text, x, y, 3, "#fff")


def _tray(hands: Mapping[str, int], flipped: bool) -> Iterator[str]:
    """Each side's unused pieces with their number."""
    middle = -_TRAY / 2 - 0.5
    yield _element("rect", x=-_TRAY, width=_TRAY - 1, height=101, rx=2.6, fill="#b98a4e")
    for colour, hand in hands.items():
        edge, inward = (100, -1) if (colour == "white") != flipped else (1, 1)
        yield _label(str(hand), middle, edge + 5 * inward, 4.6, "#2d1804")
        rows = [edge + (13 + 2.8 * index) * inward for index in range(hand)]
        yield from (_stone(colour, middle, y, 3.6) for y in sorted(rows))


def draw_picture(
    lines: Lines,
    stones: Stones,
    hands: Mapping[str, int],
    *,
    title: str,
    last: tuple[str | None, str | None, Iterable[str]] | None,
    arrows: Iterable[tuple[str, str, str]],
    badges: Iterable[tuple[str, str, str]],
    flipped: bool,
    size: int,
) -> str:
    """The picture that `Board.svg` describes. Unused pieces stand to the left."""
    canvas = _Canvas(lines, flipped)
    left = _TRAY if any(hands.values()) else 0
    parts = [f"<title>{escape(title)}</title>", _DEFINITIONS, *canvas.board()]
    parts += _tray(hands, flipped) if left else ()
    parts += canvas.trace(*last) if last else ()
    for point, kind in stones.items():
        x, y = canvas.place(point)
        parts.append(
            canvas.marked(point) if kind == "marked" else _stone(kind, x, y, canvas.radius)
        )
    parts += (canvas.arrow(*arrow) for arrow in arrows)
    parts += (canvas.badge(*badge) for badge in badges)
    return _element(
        "svg",
        "\n".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{-left} 0 {100 + left} 101",
        width=round(size * (100 + left) / 101),
        height=int(size),
        role="img",
        font_family="Inter, system-ui, sans-serif",
        font_weight=600,
        text_anchor="middle",
        stroke_linecap="round",
    )
