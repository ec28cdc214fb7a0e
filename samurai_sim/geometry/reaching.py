"""Everywhere that a slider can get to within a given length of path."""

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.frames import blocks, cross, dot, norm, unit
from samurai_sim.geometry.paths import Roadmap, Slider
from samurai_sim.geometry.shapes import edges_of, polygons_of
from samurai_sim.geometry.tolerance import Array

_ARC_ERROR = 0.001  # how far a chord may fall short of its arc
_OVERLAP = 0.01  # radians by which neighbouring fans overlap, so that their union has no cracks
_PAST = 1e-9  # radians either side of a corner, to see both it and what lies behind it


def within_reach(slider: Slider, start: Array, length: float) -> BaseGeometry:
    """The union of what the start sees, and of what each corner adds with the length that is left there."""
    walls = slider.walls(slider.near(shapely.Point(start), length))
    edges = edges_of(shapely.box(*slider.low, *slider.high).difference(shapely.union_all(walls)))
    roadmap = Roadmap(slider, start)
    roadmap.add(walls)
    fans = [_fan(start, length, 0.0, 2 * np.pi, edges)]
    for node in np.flatnonzero(roadmap.distance[1:] < length) + 1:
        point, corner = roadmap.points[node], roadmap.corners[node - 1]
        # A path bends towards the wall that it rounds, from straight on to along that wall.
        onward = unit(point - roadmap.points[roadmap.parent[node]])
        wall = max(corner.back, corner.forth, key=lambda edge: float(dot(edge, onward)))
        bend = float(np.arctan2(cross(onward, wall), dot(onward, wall)))
        first = float(np.arctan2(onward[1], onward[0])) + min(bend, 0.0) - _OVERLAP
        fans.append(_fan(point, length - roadmap.distance[node], first, abs(bend) + 2 * _OVERLAP, edges))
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
