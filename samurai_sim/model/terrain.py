"""A piece of terrain, as the designer writes it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, Self

import numpy as np
import shapely
from shapely import Polygon

from samurai_sim.geometry import shapes
from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import limits, readers
from samurai_sim.model.readers import each, optional, point, size
from samurai_sim.model.rules import read_cover
from samurai_sim.model.values import Named, Value, reads, record
from samurai_sim.words import spelling
from samurai_sim.words.errors import Fault, ScenarioError
from samurai_sim.words.reasons import Reason

SHAPES = ("circle", "rectangle", "polygon", "strip")

Ring = tuple[Point, ...]


def _read_ring(given: Any) -> Ring:
    points = [corner for corner, _ in groupby(each(point, "outline_points")(given))]
    if len(points) > 1 and points[0] == points[-1]:
        points.pop()
    if len(points) < 3:
        raise ScenarioError(Reason("error.few_points", count=len(points), least=3))
    return tuple(points)


def _read_course(given: Any) -> Ring:
    points = tuple(corner for corner, _ in groupby(each(point, "strip_points")(given)))
    if len(points) < 2:
        raise ScenarioError(Reason("error.few_points", count=len(points), least=2))
    course = shapely.LineString(points)
    if not course.is_simple:  # a tangle takes seconds to widen
        legs = shapes.lines_of(shapes.edges_of(course))
        limits.hold("strip_crossings", shapely.STRtree(legs).query(legs, "crosses").shape[1] // 2)
    return points


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Terrain(Value):
    """A piece: one of `circle`, `rectangle`, `polygon` and `strip`, or in Python any Shapely polygon as `shape`.

    `cover` and `blocks_sight` are None where the piece follows its kind.

    >>> wood = ss.Terrain(name="Wood", kind="forêt", rectangle={"at": (18, 8), "size": (6, 4)}, turn=90)
    >>> wood.kind, wood.shape.bounds
    ('forest', (16.0, 5.0, 20.0, 11.0))
    """

    name: str = reads(readers.name)
    kind: str = reads(readers.word("kind"))
    cover: str | None = reads(optional(read_cover), None)
    blocks_sight: bool | None = reads(optional(readers.flag), None)
    circle: Named[Any] | None = reads(optional(record(at=point, diameter=size)), None)
    rectangle: Named[Any] | None = reads(optional(record(at=point, size=readers.extent)), None)
    polygon: Ring | None = reads(optional(_read_ring), None)
    holes: tuple[Ring, ...] = reads(each(_read_ring, "pieces"), ())
    strip: Named[Any] | None = reads(optional(record(through=_read_course, width=size)), None)
    turn: float = reads(readers.angle, 0.0)

    @cached_property
    def shape(self) -> Polygon:
        """The piece as it lies on the table."""
        return shapes.turned(self._unturned, self.turn)

    @property
    def at(self) -> Point:
        """The centroid."""
        if centred := self.circle or self.rectangle:
            return centred["at"]
        return as_point(self._unturned.centroid.coords[0])

    @cached_property
    def breadth(self) -> float:
        """The longer side of the bounding box: a quick lower bound on `span`."""
        left, bottom, right, top = self.shape.bounds
        return max(right - left, top - bottom)

    @cached_property
    def span(self) -> float:
        """The distance between the two farthest points."""
        return shapes.span(self.shape)

    def holds_circle(self, diameter: float) -> bool:
        known = vars(self).setdefault("_circles", {})
        if diameter not in known:
            known[diameter] = shapes.holds_circle(self._unturned, diameter)
        return known[diameter]

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """As for any value, but a new shape replaces the old one, and `at` moves the centroid."""
        changes = {spelling.fold(key): value for key, value in changes.items()}
        if any(changes.get(key) is not None for key in ("shape", *SHAPES)):
            replaced = {"holes": ()} | ({"turn": 0.0} if "shape" in changes else {})
            changes = {**dict.fromkeys(SHAPES), **replaced, **changes}
        to = changes.pop("at", None)
        piece = super().changed(changes) if changes else self
        return piece if to is None else piece._moved(readers.argument("at", point, to))

    def _moved(self, to: Point) -> Self:
        offset = np.subtract(to, self.at)

        def shifted(points: Ring) -> Any:
            return (points + offset).round(10)  # so that a saved file says 4.3, not 4.300000000000001

        if self.circle or self.rectangle:
            key = "circle" if self.circle else "rectangle"
            return super().changed({key: {**getattr(self, key), "at": to}})
        if self.strip:
            return super().changed({"strip": {**self.strip, "through": shifted(self.strip["through"])}})
        return super().changed({"polygon": shifted(self.polygon or ()), "holes": map(shifted, self.holes)})

    @cached_property
    def _unturned(self) -> Polygon:
        if self.circle:
            return shapes.circle(self.circle["at"], self.circle["diameter"])
        if self.rectangle:
            return shapes.rectangle(self.rectangle["at"], self.rectangle["size"])
        if self.strip:
            return shapes.strip(self.strip["through"], self.strip["width"])
        return Polygon(self.polygon, self.holes)

    def _fill(self, given: Any, checks: Mapping[str, Any], base: Mapping[str, Any] | None = None) -> None:
        if isinstance(given, Mapping) and "shape" in given:
            shape, given = given["shape"], {key: value for key, value in given.items() if key != "shape"}
            if not isinstance(shape, Polygon):
                raise ScenarioError(Fault(readers.wrong("shape", shape).faults[0].why, ("shape",)))
            if given.get("polygon") is not None or given.get("holes"):
                raise ScenarioError(Reason("error.one_shape", count=2, options=SHAPES))
            rings = [shapely.get_coordinates(ring) for ring in (shape.exterior, *shape.interiors)]
            given |= {"polygon": rings[0], "holes": rings[1:]}
        super()._fill(given, checks, base)

    def _compared(self) -> tuple[Any, ...]:
        """An outline is the same whichever way round, and from whichever corner, it was typed."""
        outline = self._unturned.normalize().wkb if self.polygon else None
        return tuple({**self.fields(), "polygon": outline, "holes": None}.values())

    def _related(self) -> set[str]:
        return {*SHAPES, "holes"}

    def _validate(self) -> None:
        stated = [key for key in SHAPES if getattr(self, key) is not None]
        if len(stated) != 1:
            raise ScenarioError(Reason("error.one_shape", count=len(stated), options=SHAPES))
        if self.holes and not self.polygon:
            raise ScenarioError(Fault(Reason("error.holes_alone"), ("holes",)))
        limits.hold("outline_points", sum(map(len, (self.polygon or (), *self.holes))))
        if self.polygon and not Polygon(self.polygon).is_valid:
            raise ScenarioError(Fault(Reason("error.crossing", at=_flaw(Polygon(self.polygon))), ("polygon",)))
        if self.holes and not self._unturned.is_valid:
            raise ScenarioError(Fault(Reason("error.bad_hole", at=_flaw(self._unturned)), ("holes",)))
        if not isinstance(self._unturned, Polygon) or self._unturned.area < limits.SMALLEST**2 / 2:
            raise ScenarioError(Fault(Reason("error.no_area"), (stated[0],)))


def _flaw(shape: Polygon) -> Point:
    """Where Shapely says that a polygon goes wrong."""
    found = re.search(r"\[(\S+) (\S+)\]", shapely.is_valid_reason(shape) or "")
    return (float(found[1]), float(found[2])) if found else as_point(shape.exterior.coords[0])
