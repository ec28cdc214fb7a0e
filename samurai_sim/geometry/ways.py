"""The shortest way for a point from one area to another, round obstacles."""

import numpy as np
import shapely
from shapely import LineString, STRtree
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.corners import Corners
from samurai_sim.geometry.frames import blocks, norm
from samurai_sim.geometry.paths import are_clear, corners_to_round, dijkstra, nearest_on
from samurai_sim.geometry.shapes import edges_of, lines_of, polygons_of, without_hairlines
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Point

# A path passes a corner by up to two tolerances, so this is what it takes to stand in its way.
_NEAR = 4 * TOLERANCE


def shortest_way(start: BaseGeometry, goal: BaseGeometry, obstacles: Array, size: Point) -> LineString | None:
    """The shortest path between two areas that touches no obstacle and stays in a rectangle, or None.

    As a slider does, it takes in only the obstacles that its best path so far runs into.
    """
    free = shapely.box(0, 0, *size).difference(shapely.union_all(shapely.buffer(obstacles, 2 * TOLERANCE, quad_segs=1)))
    areas = [without_hairlines(area.intersection(free)) for area in (start, goal)]
    way: LineString | None = shapely.shortest_line(areas[0], areas[1])
    # A way that has any length leaves one area, and enters the other, by its own outline.
    starts, goals = (edges_of(area.boundary.intersection(free)) for area in (start, goal))
    known = np.zeros(len(obstacles), dtype=bool)
    while way is not None and (met := shapely.intersects(obstacles, way) & ~known).any():
        known |= met
        way = _round(starts, goals, obstacles[known], size) if len(starts) and len(goals) else None
    return way


def _round(starts: Array, goals: Array, walls: Array, size: Point) -> LineString | None:
    """A taut path is one straight leg, or else a first leg, a chain of corners, and a last leg."""
    corners = corners_to_round(walls, np.zeros(2), np.array(size))
    exposed = _exposed(walls, np.concatenate([starts, goals]))
    corners = corners[np.unique(STRtree(exposed).query(shapely.points(corners.points), "dwithin", _NEAR)[0])]
    ways = [*_straight(starts, goals, walls), *(way.reverse() for way in _straight(goals, starts, walls))]
    ways += _by_corners(corners, starts, goals, walls)
    return min(ways, key=shapely.length, default=None)


def _exposed(walls: Array, ends: Array) -> Array:
    """The points of the walls' outlines, less those in dents that a shortest path between the `ends` never enters.

    A path that enters an empty dent has to leave by the same mouth, and is shorter straight across. So dents are
    filled, a triangle at a time. That leaves few of a ragged wall's corners, every pair of which has to be tried.
    """
    outlines = shapely.get_rings(shapely.orient_polygons(polygons_of(shapely.union_all(walls))))
    rings = [shapely.get_coordinates(outline) for outline in outlines]
    things = STRtree(np.concatenate([*(shapely.points(ring[1:]) for ring in rings), lines_of(ends)]))

    def is_empty_dent(a: Point, b: Point, c: Point) -> bool:
        turns_right = (b[0] - a[0]) * (c[1] - b[1]) < (b[1] - a[1]) * (c[0] - b[0])
        return turns_right and len(things.query(shapely.polygons([a, b, c]), "dwithin", _NEAR)) == 3  # its own points

    exposed: list[Point] = []
    for ring in rings:
        kept: list[Point] = []
        for point in ring.tolist():
            while len(kept) > 1 and is_empty_dent(kept[-2], kept[-1], point):
                kept.pop()
            kept.append(point)
        exposed += kept
    return np.asarray(shapely.points(exposed))


def _straight(starts: Array, goals: Array, walls: Array) -> list[LineString]:
    """The shortest clear leg from a corner of the first outline to the second, if there is one."""
    feet, lengths = _legs(starts[:, 0], goals, walls)
    best = lengths.argmin()
    return [LineString([starts[best, 0], feet[best]])] if np.isfinite(lengths[best]) else []


def _by_corners(corners: Corners, starts: Array, goals: Array, walls: Array) -> list[LineString]:
    """The shortest path that bends, if there is one. Node 0 is the whole start, and node `i + 1` is corner `i`."""
    points = corners.points
    if not len(points):
        return []
    (first_feet, first), (last_feet, last) = (_legs(points, outline, walls, corners) for outline in (starts, goals))
    pairs = np.concatenate([np.column_stack(batch) for batch in corners.bitangents()])
    pairs = pairs[are_clear(lines_of(points[pairs]), walls)]
    links = np.concatenate([np.column_stack([np.full(len(points), -1), np.arange(len(points))]), pairs]) + 1
    lengths = np.concatenate([first, norm(points[pairs[:, 0]] - points[pairs[:, 1]])])
    distance, parent = dijkstra(len(points) + 1, links, lengths)
    chain = [int((distance[1:] + last).argmin())]
    if not np.isfinite(distance[chain[0] + 1] + last[chain[0]]):
        return []
    while parent[chain[0] + 1] > 0:
        chain.insert(0, parent[chain[0] + 1] - 1)
    return [LineString([first_feet[chain[0]], *points[chain], last_feet[chain[-1]]])]


def _legs(points: Array, outline: Array, walls: Array, corners: Corners | None = None) -> tuple[Array, Array]:
    """From each point, the end and the length of the shortest clear leg to some segments; infinite if there is none.

    Where the points are `corners`, only the legs that rest on them are tried.
    """
    feet, lengths = np.empty((len(points), 2)), np.empty(len(points))
    for rows in blocks(len(points), len(outline)):
        ends = nearest_on(outline, points[rows, None])
        legs = np.stack(np.broadcast_arrays(points[rows, None], ends), axis=2)
        usable = np.ones(ends.shape[:2], dtype=bool) if corners is None else corners[rows, None].tangent(ends)
        usable[usable.copy()] = are_clear(lines_of(legs[usable]), walls)
        spans = np.where(usable, norm(ends - points[rows, None]), np.inf)
        feet[rows], lengths[rows] = ends[np.arange(len(ends)), spans.argmin(axis=1)], spans.min(axis=1)
    return feet, lengths
