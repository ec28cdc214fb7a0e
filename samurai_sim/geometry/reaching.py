"""Everywhere that a slider can get to within a given length of path."""

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.frames import blocks, cross, dot, norm, unit
from samurai_sim.geometry.paths import Roadmap, Slider
from samurai_sim.geometry.shapes import as_area, edges_of, polygons_of
from samurai_sim.geometry.tolerance import Array

_ARC_ERROR = 0.001  # how far a chord may fall short of its arc
_OVERLAP = 0.01  # radians by which neighbouring fans overlap, so that their union has no cracks
_PAST = 1e-9  # radians either side of a corner, to see both it and what lies behind it
_MANY_POINTS = 1000
_WALL_ERROR = _ARC_ERROR / 4  # how far a plainer wall may lie from the true one
_CUT_CORNERS = 2 * _WALL_ERROR  # the length that a path saves in a full turn round plainer walls


def within_reach(slider: Slider, start: Array, length: float) -> BaseGeometry:
    """The union of what the start sees, and of what each corner adds with the length that is left there."""
    walls = slider.walls(slider.near(shapely.Point(start), length))
    free = shapely.box(*slider.low, *slider.high).difference(shapely.union_all(walls))
    if shapely.get_num_coordinates(free) <= _MANY_POINTS:
        return _fans(slider, start, length, free, walls)
    # Each corner's fan looks at every edge, so a finely drawn curve is first rid of the corners that barely turn.
    around = shapely.box(*start - length - 1, *start + length + 1)
    free = as_area(free.intersection(around))
    plain = _plainer(free, start)
    walls = polygons_of(around.buffer(1, join_style="mitre").difference(plain))
    return _fans(slider, start, length, plain, walls, _CUT_CORNERS).intersection(free)


def _plainer(free: BaseGeometry, start: Array) -> BaseGeometry:
    """Nearly the same ground, with every gap still open or shut as it was, and with the start still on it."""
    underfoot = free.intersection(shapely.box(*start - 10 * _WALL_ERROR, *start + 10 * _WALL_ERROR))
    return as_area(free.simplify(_WALL_ERROR, preserve_topology=True).union(underfoot))


def _fans(
    slider: Slider, start: Array, length: float, free: BaseGeometry, walls: Array, margin: float = 0.0
) -> BaseGeometry:
    """The fan of the start and those of the corners, which are shorter by `margin`."""
    edges = edges_of(free)
    roadmap = Roadmap(slider.low, slider.high, start, length)
    roadmap.add(walls)
    left = length - margin - roadmap.distance
    fans = [_fan(start, length, 0.0, 2 * np.pi, edges)]
    for node in np.flatnonzero(left[1:] > 0) + 1:
        point, corner = roadmap.points[node], roadmap.corners[node - 1]
        # A path bends towards the wall that it rounds, from straight on to along that wall.
        onward = unit(point - roadmap.points[roadmap.parent[node]])
        wall = max(corner.back, corner.forth, key=lambda edge: float(dot(edge, onward)))
        bend = float(np.arctan2(cross(onward, wall), dot(onward, wall)))
        first = float(np.arctan2(onward[1], onward[0])) + min(bend, 0.0) - _OVERLAP
        fans.append(_fan(point, left[node], first, abs(bend) + 2 * _OVERLAP, edges))
    return shapely.union_all(polygons_of(shapely.make_valid(fans)))


def _fan(centre: Array, radius: float, first: float, width: float, edges: Array) -> Polygon:
    """What a point sees within a radius, over `width` radians anticlockwise from the angle `first`."""
    start, step = edges[:, 0] - centre, edges[:, 1] - edges[:, 0]
    # Cut each edge to the circle. The outline can change course only at the ends that are left.
    squared = np.maximum(dot(step, step), np.finfo(float).tiny)
    middle = -dot(start, step) / squared
    half = np.sqrt(np.maximum(middle**2 - (dot(start, start) - radius**2) / squared, 0))
    cuts = np.stack([middle - half, middle + half], axis=1).clip(0, 1)
    near = cuts[:, 0] < cuts[:, 1]
    start, step = start[near], step[near]
    ends = start[:, None] + step[:, None] * cuts[near, :, None]
    turns = (np.arctan2(ends[..., 1], ends[..., 0]).ravel() - first) % (2 * np.pi)

    chords = int(width * np.sqrt(radius / (8 * _ARC_ERROR))) + 3
    turns = np.unique(np.concatenate([np.linspace(0, width, chords), turns - _PAST, turns + _PAST]).round(12))
    angles = first + turns[(turns >= 0) & (turns <= width + _PAST)]
    rays = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    lengths = np.empty(len(rays))
    for rows in blocks(len(rays), len(start)):
        with np.errstate(divide="ignore", invalid="ignore"):
            slant = cross(rays[rows, None], step)
            along_ray, along_edge = cross(start, step) / slant, cross(start, rays[rows, None]) / slant
        hit = (along_ray >= 0) & (np.abs(along_edge - 0.5) <= 0.5 + 1e-13 / norm(step))
        lengths[rows] = np.where(hit, along_ray, radius).min(axis=1, initial=radius)
    outline = centre + rays * lengths[:, None]
    return Polygon(outline[:-1] if width >= 2 * np.pi else np.concatenate([centre[None], outline]))
