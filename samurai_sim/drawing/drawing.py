"""A drawing: the shapes, marks and labels of one map, for a given frame and scale."""

from collections.abc import Collection, Hashable, Iterable
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from samurai_sim.drawing.items import Bounds, Item, Key, Label, Mark, Shape
from samurai_sim.drawing.metrics import LEAST_SIZE
from samurai_sim.drawing.palette import HEAD, Palette
from samurai_sim.drawing.polylines import arrowhead
from samurai_sim.drawing.roles import DEPTH, LABELS, ROLES, Look
from samurai_sim.geometry.shapes import parts_of
from samurai_sim.words.reasons import language, say

TEXT_SIZE = 9.0
_SMALL = 7.8
_FIRST_KEYS = ("bases", "emblem", "empty_place", "front", "piece", "zone", "objective")


class Drawing:
    """What a map shows of the `frame`, when a typographic point is `point` UD long.

    Lines and marks grow with `text_size`. What is outside the frame, or has a role that `hide` names, is left out.
    A drawing that is one of several with one legend is `shared`, and keeps its keys general.
    """

    def __init__(
        self,
        palette: Palette,
        frame: Bounds,
        point: float,
        *,
        text_size: float = TEXT_SIZE,
        hide: Collection[str] = (),
        shared: bool = False,
    ) -> None:
        self.palette, self.frame, self.point, self.text_size = palette, frame, point, text_size
        self.hide, self.shared = frozenset(hide), shared
        self.view = shapely.box(*frame)
        shapely.prepare(self.view)
        self.measured: Collection[frozenset[object]] = ()
        """The pairs of places that will get a dimension line, and so need their distance said nowhere else."""
        self.labels: list[Label] = []
        self.unsorted: list[Item] = []
        """The shapes and marks, as they were drawn."""
        self._hidden = _roles_hidden_by(self.hide)

    @property
    def items(self) -> list[Item]:
        """The shapes and marks, in the order in which they are painted."""
        return sorted(self.unsorted, key=lambda item: DEPTH[item.role])

    @property
    def legend(self) -> list[Key]:
        return legend_of([self])

    @property
    def unit(self) -> float:
        """The length on the table of one point of a look, which shrinks and grows with the text."""
        return self.point * self.text_size / TEXT_SIZE

    @property
    def small(self) -> bool:
        """Whether it is for a narrow column, where patterns must be finer."""
        return self.text_size < _SMALL

    def shapes(self, *roles: str) -> list[Shape]:
        return [item for item in self.unsorted if item.role in roles and isinstance(item, Shape)]

    def look(self, item: Item | Key | Label) -> Look:
        """How something is painted here, in true points."""
        return _look(self.palette, item.role, getattr(item, "variant", None), self.text_size / TEXT_SIZE)

    def shows(self, geometry: Any) -> bool:
        met = shapely.intersects(self.view, geometry)
        return bool(met.any() if isinstance(met, np.ndarray) else met)

    def wants(self, role: str) -> bool:
        return role not in self._hidden

    def add(self, items: Iterable[Item]) -> None:
        """Items that are ready made, and known to be in view."""
        self.unsorted += [item for item in items if item.role not in self._hidden]

    def shape(
        self, role: str, geometry: Any, thing: str = "", *, key: str | None = None, variant: Hashable = None
    ) -> None:
        """Areas or lines, or a list of them. The `key` is their words in the legend: by default, the role's."""
        if role in self._hidden or not self.shows(geometry):
            return
        if not isinstance(geometry, BaseGeometry):
            geometry = shapely.GeometryCollection(list(parts_of(geometry)))
        form = "area" if shapely.get_dimensions(geometry) == 2 else "line"
        self.unsorted.append(Shape(role, geometry, thing, variant, _keys(key, form, role, variant)))

    def mark(
        self, role: str, points: Any, thing: str = "", *, key: str | None = None, size: float | None = None
    ) -> None:
        """The role's symbol on a point, or on each of several. A `size` is in UD."""
        points = np.reshape(points, (-1, 2))
        if role not in self._hidden and self.shows(shapely.points(points)):
            size = size or ROLES[role].look.size * self.unit
            self.unsorted.append(
                Mark(role, tuple(map(tuple, points.tolist())), size, thing, None, _keys(key, "mark", role))
            )

    def arrow(self, role: str, points: Any, thing: str = "", *, key: str | None = None) -> None:
        """A line through some points, with a head at the last."""
        line = shapely.LineString(points)
        if role in self._hidden or line.length < self.point or not self.shows(line):
            return
        head = min(9 * self.unit, max(line.length, 5 * self.unit))
        neck = line.interpolate(max(0.0, line.length - head)).coords[0]
        shaft = substring(line, 0, max(line.length - head / 2, line.length / 4))
        self.unsorted.append(Shape(role, shaft, thing, None, _keys(key, "arrow", role)))
        self.unsorted.append(Shape(role, arrowhead(neck, line.coords[-1], head), thing, HEAD))

    def label(
        self, role: str, text: str, about: BaseGeometry, thing: str = "", *, short: str | None = None, topic: str = ""
    ) -> None:
        """Words about a shape. They are given their place later, with all the others."""
        if not text or role in self._hidden:
            return
        if not self.view.contains(about):
            about = about.intersection(self.view)
        if not about.is_empty:
            self.labels.append(Label(role, text, about, thing, short, topic))


def legend_of(drawings: Iterable[Drawing]) -> list[Key]:
    """Each key once: the armies, the ground, and then the rest as it was drawn."""
    keys: dict[str, Key] = {}
    for key in (key for drawing in drawings for item in drawing.unsorted for key in item.keys):
        keys.setdefault(key.text, key)
    return sorted(keys.values(), key=lambda key: (*_FIRST_KEYS, key.role).index(key.role))


def _keys(text: str | None, form: Any, role: str, variant: Hashable = None) -> tuple[Key, ...]:
    if text is None and ROLES[role].key:
        text = _usual_key(role, language())
    return (Key(text, form, role, variant),) if text else ()


@cache
def _usual_key(role: str, lang: str) -> str:
    return say(ROLES[role].key)


@lru_cache(64)
def _roles_hidden_by(words: frozenset[str]) -> frozenset[str]:
    """The table itself always stays, and the scale is hidden by its own word alone."""
    return frozenset(
        name
        for name, role in ROLES.items()
        if role.hidden_by in words
        or (role.layer in words and name != "table" and (role.layer, role.hidden_by) != (LABELS, "scale"))
    )


@lru_cache(1024)
def _look(palette: Palette, role: str, variant: Hashable, factor: float) -> Look:
    look = palette.look(role, variant)
    if factor * TEXT_SIZE < _SMALL and role in ("priority_label", "allowed_label"):  # its box sets it off enough
        look = replace(look, bold=False)
    dashes = tuple(dash * factor for dash in look.dashes)
    hatch = look.hatch + "".join(dict.fromkeys(look.hatch)) * (factor * TEXT_SIZE < _SMALL)
    return replace(
        look, hatch=hatch, width=look.width * factor, dashes=dashes, size=max(LEAST_SIZE, look.size * factor)
    )
