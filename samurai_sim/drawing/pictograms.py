"""What is drawn on a base. Every troop of a set of rules has an emblem of its own."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count

import numpy as np
import shapely
from shapely import LineString, Point, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from samurai_sim.model.rules import Rules
from samurai_sim.words.spelling import squash


def _stroke(width: float, *points: tuple[float, float]) -> BaseGeometry:
    return LineString(points).buffer(width / 2, quad_segs=3)


def _curve(radius: float, x: float, y: float, start: float, stop: float) -> list[tuple[float, float]]:
    angles = np.radians(np.linspace(start, stop, int(abs(stop - start) / 10) + 2))
    return list(zip(x + radius * np.cos(angles), y + radius * np.sin(angles), strict=True))


def _disc(x: float, y: float, radius: float) -> BaseGeometry:
    return Point(x, y).buffer(radius, quad_segs=9)


def _star(points: int, outer: float, inner: float) -> BaseGeometry:
    angles, radii = np.arange(2 * points) * np.pi / points, np.tile([outer, inner], points)
    return Polygon(np.column_stack([radii * np.sin(angles), radii * np.cos(angles)]))


def _hollow(shape: BaseGeometry, width: float) -> BaseGeometry:
    return shape.difference(shape.buffer(-width, join_style="mitre"))


# Each is drawn on a base of side 1, centred on the origin, that faces up. At 8 cm such a base is 3 or 4 mm wide,
# so they differ in their whole outline and not in a detail.
_SYMBOLS: dict[str, Callable[[], list[BaseGeometry]]] = {
    "teppo": lambda: [_disc(0, 0, 0.21)],
    "yumi": lambda: [
        _stroke(0.09, *_curve(0.33, 0, -0.17, 25, 155)),
        _stroke(0.045, (-0.3, -0.04), (0.3, -0.04)),
        _stroke(0.07, (0, -0.25), (0, 0.31)),
    ],
    "yari": lambda: [_stroke(0.08, (0, -0.33), (0, 0.1)), Polygon([(0, 0.38), (0.13, 0.1), (0, 0.01), (-0.13, 0.1)])],
    "katana": lambda: [
        _stroke(0.08, (-0.24, -0.24), (0.06, 0.0), (0.28, 0.29)),
        _stroke(0.07, (-0.2, -0.01), (0.0, -0.25)),
    ],
    "cavalry": lambda: [_stroke(0.13, *_curve(0.26, 0, 0, -50, 230))],
    "naginata": lambda: [
        _stroke(0.07, (0.22, -0.33), (-0.03, 0.02)),
        Polygon([(0.03, 0.02), (-0.05, 0.15), (-0.08, 0.27), (-0.04, 0.42), *_curve(0.3, 0.07, 0.19, 135, 228)]),
    ],
    "banner": lambda: [
        _stroke(0.075, (-0.16, -0.33), (-0.16, 0.33)),
        Polygon([(-0.16, 0.33), (0.3, 0.33), (0.18, 0.16), (0.3, -0.01), (-0.16, -0.01)]),
    ],
    # A commander's war fan, with its sun.
    "general": lambda: [
        Polygon([(0, -0.2), *_curve(0.5, 0, -0.2, 42, 138)]).difference(_disc(0, 0.11, 0.095)),
        _stroke(0.08, (0, -0.3), (0, -0.15)),
    ],
    "cannon": lambda: [
        _stroke(0.19, (-0.22, 0.0), (0.42, 0.24))
        .intersection(_disc(-0.22, 0, 0.6))
        .difference(_disc(-0.03, -0.13, 0.23)),
        _hollow(_disc(-0.03, -0.13, 0.185), 0.085),
    ],
    "foot": lambda: [_stroke(0.1, (-0.2, 0), (0.2, 0))],
}
# For the designer's own weapons. Their names are too long to be taken for characters.
_SPARES: dict[str, Callable[[], list[BaseGeometry]]] = {
    "diamond": lambda: [_star(2, 0.32, 0.26)],
    "star": lambda: [_star(5, 0.34, 0.15)],
    "square": lambda: [_hollow(shapely.box(-0.22, -0.22, 0.22, 0.22), 0.11)],
    "cross": lambda: [_stroke(0.11, (-0.2, -0.2), (0.2, 0.2)), _stroke(0.11, (-0.2, 0.2), (0.2, -0.2))],
    "triangle": lambda: [Polygon([(0, 0.3), (0.28, -0.2), (-0.28, -0.2)])],
}
_SHAPES = _SYMBOLS | _SPARES
# Words in the name of a troop or a weapon that say which symbol it wants.
_HINTS = {
    "naginata": ("naginata",),
    "yari": ("yari",),
    "katana": ("katana",),
    "banner": ("banner", "banniere", "standardbearer", "etendard", "drapeau", "nobori"),
    "general": ("general", "taisho", "daimyo"),
    "cannon": ("cannon", "canon", "ozutsu"),
    "cavalry": ("cavalry",),
}
_GRADES = 6
_WEDGE, _LETTERS = 0.24, (0.62, 0.76)  # of a base's shorter side; for one character and for two


@dataclass(frozen=True)
class Pictogram:
    """An emblem fitted to a base that is centred on the origin and faces up."""

    shape: BaseGeometry
    """The area to fill with ink. It is empty for plain characters."""
    text: str
    """Characters to draw too, if any: as outlines, centred on `text_at`, in a square of side `text_size`."""
    text_at: tuple[float, float]
    text_size: float


@dataclass(frozen=True)
class Emblem:
    """A symbol, with a horseshoe behind it if it is `mounted`. The `grade` parts troops that share the rest."""

    symbol: str
    mounted: bool = False
    grade: int = 0

    def on_base(self, width: float = 1.0, depth: float = 1.0) -> Pictogram:
        """The emblem on a base of that size. The defaults suit a legend."""
        return _fitted(self, width, depth)


def emblems(rules: Rules) -> dict[str, Emblem]:
    """The emblem of each troop, by its name. No two are alike.

    They follow from the rules and not from the table, and earlier troops choose first. So a troop looks the same in
    every figure of a book, even where a scenario adds troops of its own.
    """
    own_weapons = tuple(name for name in rules.weapons if name not in _SYMBOLS)
    troops = tuple((name, troop.symbol, troop.weapon, troop.mounted) for name, troop in rules.troops.items())
    return dict(_shared_out(troops, own_weapons))


@lru_cache(32)
def _shared_out(
    troops: tuple[tuple[str, str | None, str | None, bool], ...], own_weapons: tuple[str, ...]
) -> dict[str, Emblem]:
    taken: dict[Emblem, str] = {}
    for name, stated, weapon, mounted in troops:
        symbol = stated or _symbol_for(name, weapon, mounted, own_weapons)
        choices = _choices(symbol, mounted, samurai=squash(name).startswith("samurai"))
        taken[next(emblem for emblem in choices if emblem not in taken)] = name
    return {name: emblem for emblem, name in taken.items()}


def _symbol_for(troop: str, weapon: str | None, mounted: bool, own_weapons: tuple[str, ...]) -> str:
    if weapon is None:
        return _hinted(troop) or ("cavalry" if mounted else "foot")
    if weapon in _SYMBOLS:
        return weapon
    return _hinted(weapon) or list(_SPARES)[own_weapons.index(weapon) % len(_SPARES)]


def _hinted(name: str) -> str | None:
    return next((symbol for symbol, words in _HINTS.items() if any(word in squash(name) for word in words)), None)


def _choices(symbol: str, mounted: bool, samurai: bool) -> Iterator[Emblem]:
    """The emblems that a troop would like, best first. When the grades run out, it gets a number."""
    for grade in (1, *range(_GRADES)) if samurai else range(_GRADES):
        yield Emblem(symbol, mounted and symbol != "cavalry", grade)
    yield from (Emblem(str(number), mounted) for number in count(1))


@lru_cache(512)
def _fitted(emblem: Emblem, width: float, depth: float) -> Pictogram:
    side = min(width, depth)
    size, ahead = side * (0.82 if emblem.grade > 1 else 1.0), 0.0
    parts = _grade_marks(emblem.grade, width / 2, depth / 2, side)
    if emblem.mounted:
        size *= min(1.0, 0.62 * depth / side)
        ahead = 0.3 * size
        parts.append(_placed("cavalry", 0.7 * size, -0.4 * size))
    if emblem.symbol in _SHAPES:
        parts.append(_placed(emblem.symbol, size, ahead))
    text = "" if emblem.symbol in _SHAPES else emblem.symbol
    return Pictogram(shapely.union_all([Polygon(), *parts]), text, (0.0, ahead), _LETTERS[len(text) > 1] * size)


def _placed(symbol: str, size: float, ahead: float) -> BaseGeometry:
    return affinity.affine_transform(_shape(symbol), (size, 0, 0, size, 0, ahead))


@cache
def _shape(symbol: str) -> BaseGeometry:
    return shapely.union_all(_SHAPES[symbol]())


def _grade_marks(grade: int, right: float, front: float, side: float) -> list[BaseGeometry]:
    """A wedge in one rear corner, a border, four dots, a stripe down each flank, or a band along the rear."""
    wedge, inset = _WEDGE * side, 0.15 * side
    x, y = right - inset, front - inset
    marks: list[list[BaseGeometry]] = [
        [],
        [Polygon(np.add([(0, 0), (0, wedge), (-wedge, 0)], (right - 0.08 * side, 0.08 * side - front)))],
        [_hollow(shapely.box(-x, -y, x, y).buffer(0.07 * side, join_style="mitre"), 0.06 * side)],
        [_disc(across, along, 0.08 * side) for across in (-x, x) for along in (-y, y)],
        [_stroke(0.08 * side, (across, -y), (across, y)) for across in (-x - 0.02 * side, x + 0.02 * side)],
        [_stroke(0.09 * side, (-x, -y - 0.02 * side), (x, -y - 0.02 * side))],
    ]
    return marks[grade]
