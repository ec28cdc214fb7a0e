"""The items of a drawing as SVG, in table coordinates, for a group that turns y upwards."""

import re
from dataclasses import replace
from functools import lru_cache
from zlib import crc32

import shapely
from shapely.geometry.base import BaseGeometry

from samurai_sim.drawing.colours import ALARM, GREY, PAPER, mixed
from samurai_sim.drawing.dice import LOOKS, PIP, PIPS, Laid
from samurai_sim.drawing.items import Item, Key, Mark, Shape
from samurai_sim.drawing.labels import Placed
from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.drawing.metrics import LINE
from samurai_sim.drawing.pictograms import Pictogram
from samurai_sim.drawing.polylines import stamped
from samurai_sim.drawing.roles import Look
from samurai_sim.geometry.tolerance import Point

PIXELS = 4 / 3
"""In a typographic point."""

_TILE = 12.0  # the side of a hatch's tile, in points, for a sign that is not repeated
_BASELINE = 0.35  # how far a line's baseline is below its middle, as a share of the text's size
# Each sign of a hatch, on a tile of side 1.
_STROKES = {
    "/": "M-.5 -.5L1.5 1.5M-.5 .5L.5 1.5M.5 -.5L1.5 .5",
    "\\": "M-.5 1.5L1.5 -.5M-.5 .5L.5 -.5M.5 1.5L1.5 .5",
    "|": "M.5 0V1",
    "-": "M0 .5H1",
    "o": "M.3 .5a.2 .2 0 1 0 .4 0a.2 .2 0 1 0 -.4 0",
    ".": "M.2 .25a.05 .05 0 1 0 .1 0a.05 .05 0 1 0 -.1 0M.7 .75a.05 .05 0 1 0 .1 0a.05 .05 0 1 0 -.1 0",
}
_STROKES |= {"x": _STROKES["/"] + _STROKES["\\"], "+": _STROKES["|"] + _STROKES["-"]}


_RUN = re.compile(r"\(([^(),]+)(,[^()]*)\)")
"""In WKT: a line or a ring, as its first point and the rest."""


def svg_path(geometry: BaseGeometry) -> str:
    """The `d` of a path. GEOS writes the numbers, several times faster than Python would."""
    runs = _RUN.findall(shapely.to_wkt(shapely.orient_polygons(geometry), rounding_precision=4))
    return "".join(f"M{first}{rest}" + "Z" * rest.endswith(f" {first}") for first, rest in runs).replace(", ", " ")


@lru_cache(2048)
def painted(item: Item, look: Look, point: float, prefix: str) -> Tag:
    """A shape or a mark, when a point is `point` UD long. The ids of its patterns start with `prefix`."""
    if isinstance(item, Mark) and item.text:
        return tag("g", "", *(letters(item.text, at, item.size, look.fill) for at in item.points))
    outline = svg_path(stamped(item, look.symbol) if isinstance(item, Mark) else item.geometry)
    if not look.hatch:
        return _path(outline, look)
    ids = {sign: f"{prefix}{crc32(f'{sign} {look.hatch} {look.stroke} {point}'.encode()):x}" for sign in look.hatch}
    patterns = (_pattern(name, sign, look, point) for sign, name in ids.items())
    hatches = (tag("path", d=outline, fill=f"url(#{name})") for name in ids.values())
    return tag("g", "", _path(outline, look), *patterns, *hatches)


@lru_cache(64)
def faded(look: Look) -> Look:
    """At half strength. A browser is slow to paint a group that has an opacity of its own."""
    return replace(look, opacity=look.opacity / 2, stroke=look.stroke and mixed(look.stroke, PAPER, 0.5))


def letters(text: str, at: Point, size: float, ink: str | None) -> Tag:
    """One or two characters, upright in a square."""
    shown = tag("text", "", text, y=_BASELINE * 20, font_size=20, font_weight="bold", text_anchor="middle", fill=ink)
    return upright(at, size / 20 * (1.1 if len(text) == 1 else 0.66), shown)


def upright(at: Point, scale: float, *children: Tag) -> Tag:
    """A group in which y runs down again, and a unit is `scale` UD."""
    return tag("g", "", *children, transform=f"matrix({scale:.6g} 0 0 {-scale:.6g} {at[0]:.4f} {at[1]:.4f})")


@lru_cache(512)
def label(placed: Placed, look: Look, point: float) -> Tag:
    left, bottom, right, top = placed.box
    across, up = (round(size / point - 0.8 - look.width, 1) for size in (right - left, top - bottom))
    box = tag("rect", x=-across / 2, y=-up / 2, width=across, height=up, rx=2, **_colours(look, 1.0))
    lines = placed.text.split("\n")
    rows = (
        tag("tspan", "", line, x=0, y=round(look.size * (LINE * (index - (len(lines) - 1) / 2) + _BASELINE), 1))
        for index, line in enumerate(lines)
    )
    face = {"font_weight": look.bold and "bold", "font_style": look.italic and "italic"}
    text = tag("text", "", *rows, font_size=round(look.size, 2), text_anchor="middle", fill=look.ink, **face)
    return upright(placed.centre, point, box, text)


def sample(key: Key, look: Look, prefix: str) -> Tag:
    """What stands beside a line of the legend."""
    if key.pictogram:
        return base(key.pictogram, "none", look.fill, framed=key.role == "emblem")
    if key.form == "mark":
        item: Item = Mark(key.role, ((0, 0),), min(look.size, 11))
    else:
        wide = shapely.box(-9.5, -5, 9.5, 5) if key.form == "area" else shapely.LineString([(-10, 0), (10, 0)])
        item = Shape(key.role, wide)
    return _icon("-10.5 -6 21 12", painted(item, look, 1.0, prefix))


@lru_cache(256)
def base(pictogram: Pictogram, fill: str, ink: str | None, framed: bool = True) -> Tag:
    """A square base with its emblem."""
    square = tag("path", d="M-.5 -.5h1v1h-1Z", fill=fill, stroke="#66666b") if framed else None
    text = letters(pictogram.text, pictogram.text_at, pictogram.text_size, ink) if pictogram.text else None
    emblem = None if pictogram.shape.is_empty else tag("path", d=svg_path(pictogram.shape), fill=ink)
    return _icon("-.53 -.53 1.06 1.06", square, emblem, text)


def _icon(view: str, *children: Tag | None) -> Tag:
    return tag("svg", "", tag("g", "", *children, transform="scale(1 -1)"), viewBox=view, aria_hidden="true")


def _path(outline: str, look: Look) -> Tag:
    dashes = " ".join(f"{dash * PIXELS:.3g}" for dash in look.dashes) or None
    return tag("path", d=outline, stroke_dasharray=dashes, **_colours(look, PIXELS))


def _colours(look: Look, per_point: float) -> dict[str, object]:
    stroked = look.stroke and look.width
    return {
        "fill": look.fill or "none",
        "fill_opacity": look.opacity if look.opacity < 1 else None,
        "stroke": look.stroke if stroked else None,
        "stroke_width": round(look.width * per_point, 2) if stroked else None,
    }


def _pattern(name: str, sign: str, look: Look, point: float) -> Tag:
    tile = _TILE * (1.5 if sign in ".x/\\" else 1) / look.hatch.count(sign)
    lines = tag("path", "hatch", d=_STROKES[sign], fill="none", stroke=look.stroke, stroke_width=round(0.7 / tile, 3))
    side = f"{tile * point:.5g}"
    return tag("pattern", "", lines, id=name, patternUnits="userSpaceOnUse", viewBox="0 0 1 1", width=side, height=side)


def dice(laid: Laid, words: str, side: float = 22) -> Tag:
    """Dice for a panel, whose `side` is in pixels."""
    parts = [
        tag("rect", x=x, y=y, width=across, height=down, rx=0.16, fill="none", stroke=GREY, stroke_width=0.04)
        for x, y, across, down in laid.trays
    ]
    for die, x, y in laid.dice:
        look = LOOKS[die.kind]
        face = tag("rect", width=1, height=1, rx=0.16, fill=look.fill, stroke=look.stroke, stroke_width=look.width)
        struck = tag("line", x2=1, y2=1, stroke=ALARM, stroke_width=0.07) if die.kind == "cancelled" else None
        pips = (tag("circle", cx=across, cy=down, r=PIP, fill=look.pips) for across, down in PIPS[die.face])
        bonus = tag("text", "", f"{die.bonus:+}", x=0.5, y=1.65, font_size=0.5, text_anchor="middle", fill=GREY)
        parts.append(tag("g", "", face, struck, *pips, bonus if die.bonus else None, transform=f"translate({x} {y})"))
    size = {"width": round((laid.width + 0.2) * side), "height": round(laid.height * side)}
    return tag(
        "svg",
        "dice",
        *parts,
        viewBox=f"-0.1 -0.05 {laid.width + 0.2} {laid.height}",
        role="img",
        aria_label=words,
        **size,
    )
