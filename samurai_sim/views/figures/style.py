"""Colours, lines and pictograms. Whatever a colour says, lightness, a pattern or a word says too."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import shapely
from matplotlib.path import Path
from shapely import LineString, Point, Polygon

from samurai_sim.geometry.shapes import parts_of, polygons_of
from samurai_sim.model.formation import Formation
from samurai_sim.model.rules import Rules
from samurai_sim.words.spelling import squash

Style = dict[str, Any]

INK, GREY, PAPER, WHITE = "#1d1d1f", "#66666b", "#fcfaf4", "#ffffff"
GOLD, ALARM, PATH = "#ffc61a", "#b8006b", "#14508c"
TEXT_SIZE = 9.0

TABLE: Style = {"facecolor": PAPER, "edgecolor": GREY, "linewidth": 1.0, "zorder": 0.1}
CORRIDOR: Style = {"facecolor": (1.0, 0.82, 0.2, 0.2), "edgecolor": "none", "zorder": 1.5}
CORRIDOR_LINE: Style = {"edgecolor": "#8a6500", "linewidth": 1.1, "zorder": 1.6}
VIRTUAL_BASE: Style = {
    "facecolor": (1, 1, 1, 0.8),
    "edgecolor": INK,
    "linewidth": 0.9,
    "linestyle": (0, (2, 1.5)),
    "zorder": 1.7,
}
RANGE_DASHES = ((0, (5, 2, 1, 2)), (0, (8, 3)), (0, (1, 1.5)), (0, (5, 2, 1, 2, 1, 2)))
SIGHT: Style = {"edgecolor": INK, "linewidth": 0.8, "zorder": 3.5}
NO_SIGHT: Style = {"edgecolor": ALARM, "linewidth": 1.5, "linestyle": (0, (1, 1.6)), "zorder": 3.5}
BLOCKER: Style = {"edgecolor": ALARM, "linewidth": 2.0, "zorder": 3.3}
PRIORITY_RING: Style = {"edgecolor": INK, "linewidth": 2.8, "zorder": 3.6}
ALLOWED_RING: Style = {"edgecolor": INK, "linewidth": 1.4, "linestyle": (0, (3, 1.6)), "zorder": 3.6}
ERROR: Style = {"facecolor": (1, 1, 1, 0.55), "edgecolor": ALARM, "linewidth": 2.2, "hatch": "///", "zorder": 3.4}
WARNING: Style = {"edgecolor": "#a85c00", "linewidth": 1.6, "linestyle": (0, (2, 2)), "zorder": 1.8}
GHOST: Style = {
    "facecolor": (1, 1, 1, 0.55),
    "edgecolor": INK,
    "linewidth": 1.0,
    "linestyle": (0, (3, 2)),
    "zorder": 2.5,
}

COVER_HATCH = {"none": None, "light": "..", "heavy": "xx"}
_KIND_COLOURS = {
    "field": ("#efe6b4", "#a89a4e"),
    "river": ("#cfe5f2", "#6b9dbd"),
    "forest": ("#cde0bb", "#6f9460"),
    "hamlet": ("#ecd6bd", "#ab8560"),
    "fort": ("#d6d3d9", "#8a8592"),
    "escarpment": ("#d9cbc0", "#998577"),
}
_OTHER_KIND = ("#ded9ec", "#8f86b0")

# A dark and a light of each hue, and the names of sides that ask for it.
_HUES = {
    "blue bleu bleus": ("#17508f", "#a9d3f2"),
    "red rouge rouges": ("#a92f1b", "#f6b4a2"),
    "green vert verts": ("#146145", "#a5dfc3"),
    "purple violet violets": ("#5e3585", "#d9c2ee"),
    "yellow jaune jaunes orange": ("#7a5200", "#f7dd85"),
    "black noir noirs white blanc blancs grey gris": ("#333333", "#e8e8e8"),
}


@dataclass(frozen=True)
class Livery:
    """A side's name as first typed, the colour of its bases, and of what is drawn on them."""

    name: str
    fill: str
    ink: str


def liveries(formations: Iterable[Formation]) -> dict[str, Livery]:
    """Sides take light and dark in turn, so that two are told apart in greyscale."""
    names = {formation.side_key: formation.side for formation in reversed(list(formations))}
    asked = {key: next((hue for hue in _HUES if squash(key) in hue.split()), None) for key in names}
    spare = [hue for hue in _HUES if hue not in asked.values()] or list(_HUES)
    # Red is dark even when it is alone, so that adding or removing the other side does not repaint it.
    first_dark = bool(names) and asked[min(names)] == "red rouge rouges"
    found = {}
    for index, key in enumerate(sorted(names)):
        dark, light = _HUES[asked[key] or spare[index % len(spare)]]
        found[key] = Livery(names[key], dark, WHITE) if (index + first_dark) % 2 else Livery(names[key], light, INK)
    return found


def piece_style(kind: str, cover: str) -> Style:
    face, edge = _KIND_COLOURS.get(kind, _OTHER_KIND)
    return {"facecolor": face, "edgecolor": edge, "linewidth": 1.0, "hatch": COVER_HATCH[cover], "zorder": 1}


def _stroke(width: float, *points: tuple[float, float]) -> Any:
    return LineString(points).buffer(width / 2, quad_segs=2)


def _arc(width: float, radius: float, centre_y: float, start: float, stop: float) -> Any:
    angles = np.radians(np.linspace(start, stop, 14))
    return _stroke(width, *zip(radius * np.cos(angles), centre_y + radius * np.sin(angles), strict=True))


def _star(points: int, outer: float, inner: float) -> Any:
    angles, radii = np.arange(2 * points) * np.pi / points, np.tile([outer, inner], points)
    return Polygon(np.column_stack([radii * np.sin(angles), radii * np.cos(angles)]))


# Each is drawn on a base of side 1 that faces up: a ball, a bow, a spear, a sword and a horseshoe.
_GLYPHS: dict[str, Callable[[], list[Any]]] = {
    "teppo": lambda: [Point(0, 0).buffer(0.21, quad_segs=5)],
    "yumi": lambda: [
        _arc(0.09, 0.33, -0.17, 25, 155),
        _stroke(0.035, (-0.3, -0.04), (0.3, -0.04)),
        _stroke(0.06, (0, -0.25), (0, 0.31)),
    ],
    "yari": lambda: [_stroke(0.07, (0, -0.33), (0, 0.1)), Polygon([(0, 0.38), (0.12, 0.1), (0, 0.01), (-0.12, 0.1)])],
    "katana": lambda: [
        _stroke(0.08, (-0.27, -0.27), (0.06, 0.0), (0.28, 0.29)),
        _stroke(0.07, (-0.22, -0.03), (-0.02, -0.27)),
    ],
    "cavalry": lambda: [_arc(0.13, 0.26, 0.0, -50, 230)],
    "unarmed": lambda: [_stroke(0.1, (-0.2, 0), (0.2, 0))],
    "own_0": lambda: [_star(2, 0.32, 0.26)],
    "own_1": lambda: [_star(5, 0.34, 0.15)],
    "own_2": lambda: [shapely.box(-0.24, -0.24, 0.24, 0.24).difference(shapely.box(-0.13, -0.13, 0.13, 0.13))],
    "own_3": lambda: [_stroke(0.11, (-0.22, -0.22), (0.22, 0.22)), _stroke(0.11, (-0.22, 0.22), (0.22, -0.22))],
    "own_4": lambda: [Polygon([(0, 0.3), (0.28, -0.22), (-0.28, -0.22)])],
}
_ARMS = ("yari", "katana", "cavalry")


def arm_of(troop: str, rules: Rules) -> tuple[str, str]:
    """What a base is called in the legend, and the name of its pictogram."""
    if weapon := rules.troops[troop].weapon:
        own = [name for name in rules.weapons if name not in ("teppo", "yumi")]
        return weapon, f"own_{own.index(weapon) % 5}" if weapon in own else weapon
    arm = next((arm for arm in _ARMS if arm in troop), "unarmed")
    return arm, arm


@cache
def glyph(name: str) -> Path:
    return path_of(shapely.union_all(_GLYPHS[name]()))


def path_of(shape: Any) -> Path:
    """A Matplotlib path for any geometry or array of them: polygons with their holes, and lines."""
    parts = parts_of(shape)
    rings = shapely.get_rings(shapely.orient_polygons(polygons_of(parts)))
    points, line = shapely.get_coordinates(
        np.concatenate([rings, parts[shapely.get_dimensions(parts) == 1]]), return_index=True
    )
    codes = np.full(len(points), Path.LINETO)
    codes[(np.diff(line, append=-1) != 0) & (line < len(rings))] = Path.CLOSEPOLY
    codes[np.diff(line, prepend=-1) != 0] = Path.MOVETO
    return Path(points, codes)
