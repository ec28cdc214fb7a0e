"""Making, taking apart and measuring polygons."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from shapely import LineString, MultiPolygon, Polygon

from samurai_sim.geometry.frames import as_complex, as_xy, blocks, norm, place
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Point, at_most

QUARTER_SEGMENTS = 16
_WELD = TOLERANCE / 100
_UNIT_CIRCLE = place((1, 0), (0, 0), -np.linspace(0, 360, 4 * QUARTER_SEGMENTS, endpoint=False))


def circle(centre: Point, diameter: float) -> Polygon:
    """The regular 64-gon with its corners on the circle, one of them due east."""
    return Polygon(_UNIT_CIRCLE * (diameter / 2) + centre)


def rectangle(centre: Point, size: Point) -> Polygon:
    (x, y), (width, height) = centre, size
    return Polygon(box_corners(x - width / 2, y - height / 2, x + width / 2, y + height / 2))


def strip(through: Sequence[Point], width: float) -> Polygon:
    """One piece that holds its whole course, and has a hole only where the course loops round one.

    Where a short leg bends near a flat end, Shapely's buffer cancels part of itself: it falls apart, or has
    pinholes. Its outline is kept wherever it is sound, so that a saved table keeps its rulings.
    """
    course, radius = LineString(through), width / 2
    band = course.buffer(radius, quad_segs=QUARTER_SEGMENTS, cap_style="flat")
    if isinstance(band, Polygon):
        band = _without_pinholes(band, course, radius)
        if band.is_valid and course.difference(band).length < TOLERANCE:
            return band
    return _without_pinholes(_leg_by_leg(course, radius), course, radius)


def box_corners(left: float, bottom: float, right: float, top: float) -> Array:
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)], dtype=float)


def turned(shape: Polygon, degrees: float) -> Polygon:
    """Turn a polygon clockwise about its centroid."""
    if not degrees:
        return shape
    centre = shapely.get_coordinates(shape.centroid)[0]
    return shapely.set_coordinates(shape, place(shapely.get_coordinates(shape) - centre, centre, degrees))


def parts_of(shapes: Any) -> Array:
    """The single points, lines and polygons in any geometry or array of them."""
    parts = np.array(shapes, dtype=object, ndmin=1)
    while (shapely.get_type_id(parts) >= shapely.GeometryType.MULTIPOINT).any():
        parts = shapely.get_parts(parts)
    return parts


def polygons_of(shapes: Any) -> Array:
    """The polygons in any geometry or array of them, without stray lines and points."""
    parts = parts_of(shapes)
    return parts[shapely.area(parts) > 0]


def as_area(shapes: Any) -> Polygon | MultiPolygon:
    """One Polygon where that is enough, an empty one included, else a MultiPolygon."""
    parts = list(polygons_of(shapes))
    return MultiPolygon(parts) if len(parts) > 1 else next(iter(parts), Polygon())


def without_hairlines(shapes: Any) -> Polygon | MultiPolygon:
    """As `as_area`, less the parts that are only a few tolerances wide, which rounding leaves."""
    parts = polygons_of(shapes)
    return as_area(parts[shapely.area(parts) > 4 * TOLERANCE * shapely.length(parts)])


def edges_of(shape: Any) -> Array:
    """The segments `(n, 2, 2)` of a geometry's outlines or lines."""
    parts = parts_of(shape)
    lines = np.concatenate([shapely.get_rings(parts), parts[shapely.get_dimensions(parts) == 1]])
    points, line = shapely.get_coordinates(lines, return_index=True)
    return np.stack([points[:-1], points[1:]], axis=1)[line[:-1] == line[1:]]


def lines_of(points: Any) -> Array:
    """A line through each row of points `(..., m, 2)`."""
    return np.asarray(shapely.linestrings(points))


def hulls_of(points: Array) -> Array:
    """The convex hull of each row of points `(n, m, 2)`."""
    return shapely.convex_hull(lines_of(points))  # lines are far cheaper to make than multipoints


def corner_rows(shapes: Array) -> Array:
    """The corners `(n, m, 2)` of polygons without holes. Shorter rows repeat their last corner."""
    if len(shapes) == 1:
        return shapely.get_coordinates(shapes)[None, :-1]
    counts = shapely.get_num_coordinates(shapes)
    steps = np.minimum(np.arange(counts.max(initial=2) - 1), counts[:, None] - 2)
    return shapely.get_coordinates(shapes)[(counts.cumsum() - counts)[:, None] + steps]


def span(shape: Polygon) -> float:
    """The distance between a polygon's two farthest points."""
    points = shapely.get_coordinates(shape.convex_hull)
    return max(float(norm(points[rows, None] - points).max()) for rows in blocks(len(points), len(points)))


def holds_circle(shape: Any, diameter: float) -> bool:
    """Whether a circle of that diameter fits inside.

    A negative buffer would answer too, but takes quadratic memory on a jagged outline. This search is
    refined only while it is undecided. Its last step bounds the error, on a near miss, to 0.05% of the diameter.
    """
    for precision in diameter / np.array([16, 128, 1024, 4096]):
        radius = shapely.maximum_inscribed_circle(shape, max(precision, shape.length / 1e6, TOLERANCE)).length
        if at_most(diameter / 2, radius):
            return True
        if radius + precision < diameter / 2:
            break
    return False


def _leg_by_leg(course: LineString, radius: float) -> Polygon:
    """A rectangle for each leg and a fan for each bend, welded so that rounding opens no crack between them."""
    legs = shapely.buffer(lines_of(edges_of(course)), radius, cap_style="flat")
    parts = shapely.buffer(np.concatenate([legs, _bends(course, radius)]), _WELD, join_style="mitre")
    return max(polygons_of(shapely.union_all(parts).simplify(10 * _WELD)), key=shapely.area, default=Polygon())


def _bends(course: LineString, radius: float) -> Array:
    """The fan that fills the outside of each bend."""
    points = as_complex(shapely.get_coordinates(course))
    headings = np.exp(1j * np.angle(np.diff(points)))
    fans = []
    for corner, heading, turn in zip(points[1:-1], headings, np.angle(headings[1:] / headings[:-1]), strict=False):
        outward = heading * (-1j if turn > 0 else 1j) * radius
        steps = np.linspace(0, turn, 2 + int(abs(turn) / (np.pi / 2) * QUARTER_SEGMENTS))
        fans.append(hulls_of(as_xy(np.append(corner + outward * np.exp(1j * steps), corner))))
    return np.array(fans, dtype=object)


def _without_pinholes(band: Polygon, course: LineString, radius: float) -> Polygon:
    """A true hole has ground that is farther from the course than the band reaches."""
    if not band.interiors:
        return band
    near = course.buffer(radius, quad_segs=QUARTER_SEGMENTS)
    loops = shapely.multipolygons([Polygon(ring) for ring in near.interiors]) if near.interiors else Polygon()
    beyond = Polygon(band.exterior).difference(near.buffer(radius / 100)).union(loops)
    return Polygon(band.exterior, [ring for ring in band.interiors if Polygon(ring).intersection(beyond).area > 0])
