"""The outline of a piece or a zone, as the designer writes it."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, ClassVar, Self

import attrs
import numpy as np
import shapely
from attrs import field
from shapely import Polygon

from samurai_sim.geometry import shapes
from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import limits, readers
from samurai_sim.model.readers import each, optional, point, size
from samurai_sim.model.values import Checks, Fields, Named, Value, read_once, record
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


def _read_shape(given: Any) -> Polygon | None:
    if not isinstance(given, Polygon | None):
        raise readers.wrong("shape", given)
    return given


@attrs.frozen(kw_only=True, field_transformer=read_once, slots=False, eq=False, repr=False)
class Outlined(Value):
    """One of `circle`, `rectangle`, `polygon` and `strip`, or in Python any Shapely polygon as `shape`."""

    _internal: ClassVar[tuple[str, ...]] = ("breadth", "span")

    circle: Named[Any] | None = field(converter=optional(record(at=point, diameter=size)), default=None)
    rectangle: Named[Any] | None = field(converter=optional(record(at=point, size=readers.extent)), default=None)
    polygon: Ring | None = field(converter=optional(_read_ring), default=None)
    holes: tuple[Ring, ...] = field(converter=each(_read_ring, "pieces"), default=())
    strip: Named[Any] | None = field(converter=optional(record(through=_read_course, width=size)), default=None)
    turn: float = field(converter=readers.angle, default=0.0)
    # An argument only: it is kept as `polygon` and `holes`.
    _shape: Polygon | None = field(converter=_read_shape, default=None, alias="shape")

    def __attrs_post_init__(self) -> None:
        _ = self._unturned  # it has just been built to be checked: keep it before `_outline` forgets it

    @cached_property
    def shape(self) -> Polygon:
        """The outline as it lies on the table."""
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
        return _outline(self.circle, self.rectangle, self.polygon, self.strip, self.holes)

    def _compared(self) -> tuple[Any, ...]:
        """An outline is the same whichever way round, and from whichever corner, it was typed."""
        outline = self._unturned.normalize().wkb if self.polygon else None
        return tuple({**self.fields(), "polygon": outline, "holes": None}.values())

    @classmethod
    def _gather(cls, given: Any, checks: Checks, old: Self | None) -> Fields:
        if isinstance(given, Mapping) and "shape" in given:
            given = dict(given)
            if (shape := readers.argument("shape", _read_shape, given.pop("shape"))) is not None:
                if given.get("polygon") is not None or given.get("holes"):
                    raise ScenarioError(Reason("error.one_shape", count=2, options=SHAPES))
                rings = [shapely.get_coordinates(ring) for ring in (shape.exterior, *shape.interiors)]
                given |= {"polygon": rings[0], "holes": rings[1:]}
        return super()._gather(given, checks, old)

    @classmethod
    def _related(cls) -> set[str]:
        return {*SHAPES, "holes"}

    @classmethod
    def _validate(cls, fields: Fields) -> None:
        stated, polygon, holes = [key for key in SHAPES if fields[key] is not None], fields["polygon"], fields["holes"]
        if len(stated) != 1:
            raise ScenarioError(Reason("error.one_shape", count=len(stated), options=SHAPES))
        if holes and not polygon:
            raise ScenarioError(Fault(Reason("error.holes_alone"), ("holes",)))
        limits.hold("outline_points", sum(map(len, (polygon or (), *holes))))
        outline = _outline(*(fields[key] for key in SHAPES), holes)
        if polygon and not (edge := Polygon(outline.exterior)).is_valid:
            raise ScenarioError(Fault(Reason("error.crossing", at=_flaw(edge)), ("polygon",)))
        if holes and not outline.is_valid:
            raise ScenarioError(Fault(Reason("error.bad_hole", at=_flaw(outline)), ("holes",)))
        if not isinstance(outline, Polygon) or outline.area < limits.SMALLEST**2 / 2:
            raise ScenarioError(Fault(Reason("error.no_area"), (stated[0],)))


@lru_cache(maxsize=32)  # it is built to be checked, and then wanted again
def _outline(
    circle: Named[Any] | None,
    rectangle: Named[Any] | None,
    polygon: Ring | None,
    strip: Named[Any] | None,
    holes: tuple[Ring, ...],
) -> Polygon:
    if circle:
        return shapes.circle(circle["at"], circle["diameter"])
    if rectangle:
        return shapes.rectangle(rectangle["at"], rectangle["size"])
    if strip:
        return shapes.strip(strip["through"], strip["width"])
    return Polygon(polygon, holes)


def _flaw(shape: Polygon) -> Point:
    """Where Shapely says that a polygon goes wrong."""
    found = re.search(r"\[(\S+) (\S+)\]", shapely.is_valid_reason(shape) or "")
    return (float(found[1]), float(found[2])) if found else as_point(shape.exterior.coords[0])
