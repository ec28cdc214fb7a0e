"""From what a hand drew to the outline of a piece or a zone. A slip of the pen is mended, and never refused."""

from collections.abc import Sequence
from itertools import groupby
from math import dist
from typing import Any

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.ops import substring

from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.shapes import lines_of, polygons_of
from samurai_sim.geometry.tolerance import Array, Point
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

FINE = 0.01
"""What is placed by hand is rounded to this many UD, so that a saved file stays readable."""

_MOST_POINTS = 120
_STRAY_SHARE = 0.1
"""A loop with less than this share of the largest one's area is an overshoot."""
_TAIL_SHARE = 0.25
"""An overshoot is looked for in this last share of a stroke."""
_NECK_SHARE = 0.06
"""Loops that meet at a point are joined by a neck, whose radius is this share of the largest one's breadth."""


def tidy(values: Any, step: float = FINE) -> Any:
    """Numbers rounded to a step, as one would type them."""
    return (np.round(np.divide(values, step)) * step).round(10) + 0.0


def distinct(points: Any) -> list[Point]:
    """The points, without those that repeat the one before."""
    return [point for point, _ in groupby(map(as_point, points))]


def smoothed(stroke: Sequence[Point], tremor: float) -> list[Point]:
    """A pen's stroke in few enough points to edit, none of them farther from it than need be."""
    points = distinct(stroke)
    while len(points) > 2:
        points = distinct(shapely.get_coordinates(LineString(points).simplify(tremor, preserve_topology=False)))
        if len(points) <= _MOST_POINTS:
            break
        tremor = 2 * max(tremor, FINE)
    return distinct(tidy(points))


def closed(stroke: Sequence[Point], reach: float) -> list[Point]:
    """A stroke round an area, less the spike that it leaves if it runs on past its start without crossing itself."""
    if not is_sound(stroke) or dist(stroke[0], stroke[-1]) <= reach:
        return list(stroke)
    line, start = LineString(stroke), shapely.Point(stroke[0])
    tail = substring(line, (1 - _TAIL_SHARE) * line.length, line.length)
    if not tail.dwithin(start, reach):
        return list(stroke)
    kept = substring(line, 0, line.length - tail.length + tail.project(start))
    return distinct(tidy(kept.coords))


def untangled(course: Sequence[Point]) -> list[Point]:
    """A river's course, less the loops where it crosses itself."""
    kept = list(course[:2])
    for point in course[2:]:
        leg = LineString([kept[-1], point])
        crossed = np.flatnonzero(shapely.intersects(edge_lines(kept)[:-1], leg))
        if len(crossed):
            crossing = shapely.get_coordinates(edge_lines(kept)[crossed[0]].intersection(leg))[0]
            kept[crossed[0] + 1 :] = [as_point(tidy(crossing))]
        kept.append(point)
    return distinct(kept)


def edge_lines(points: Sequence[Point]) -> Array:
    """The line from each point to the next."""
    return lines_of(np.stack([points[:-1], points[1:]], axis=1))


def is_sound(ring: Sequence[Point], holes: Sequence[Sequence[Point]] = ()) -> bool:
    return all(len(set(each)) > 2 for each in (ring, *holes)) and Polygon(ring, holes).is_valid


def enclosed(ring: Sequence[Point], holes: Sequence[Sequence[Point]] = ()) -> dict[str, Any]:
    """The `polygon` and `holes` of the one area that a ring goes round, however it crosses itself."""
    if is_sound(ring, holes):
        return {"polygon": ring, "holes": holes}
    area: Any = _filled(ring)
    for hole in holes:
        area = area.difference(_filled(hole))
    area = _largest(shapely.set_precision(area, FINE))
    outer, *inner = (distinct(tidy(each.coords[:-1])) for each in (area.exterior, *area.interiors))
    return {"polygon": outer, "holes": inner}


def _filled(ring: Sequence[Point]) -> Polygon:
    """All that a ring shuts in, less its stray loops."""
    if len(set(ring)) < 3:
        raise _nothing_enclosed()
    faces = shapely.polygonize(shapely.get_parts(shapely.node(LineString([*ring, ring[0]]))))
    loops = polygons_of(shapely.union_all(polygons_of(faces)))
    most = _largest(loops).area
    loops = loops[shapely.area(loops) >= _STRAY_SHARE * most]
    radius = max(_NECK_SHARE * most**0.5, 3 * FINE)
    necks = [
        shapely.shortest_line(first, second).buffer(radius, quad_segs=2)
        for index, first in enumerate(loops)
        for second in loops[:index]
        if first.dwithin(second, radius)
    ]
    return Polygon(_largest(shapely.union_all([*loops, *necks])).exterior)


def _largest(shapes: Any) -> Polygon:
    parts = polygons_of(shapes)
    if not len(parts):
        raise _nothing_enclosed()
    return parts[shapely.area(parts).argmax()]


def _nothing_enclosed() -> ScenarioError:
    return ScenarioError(Reason("editor.nothing_enclosed"))
