"""Minkowski sums. Grow an obstacle by a sliding shape, and the shape becomes a point.

The sliding shape is given as convex `parts`, `(k, m, 2)`, measured from the point that stands for it.
"""

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.frames import norm
from samurai_sim.geometry.shapes import edges_of, hulls_of
from samurai_sim.geometry.tolerance import TOLERANCE, Array

_NOISE = TOLERANCE / 1000


def grown(obstacle: Polygon, parts: Array) -> BaseGeometry:
    """Every position at which the sliding shape meets the obstacle."""
    if obstacle.convex_hull.area - obstacle.area < TOLERANCE**2:  # convex
        return _merged(swept(shapely.get_coordinates(obstacle)[None], -parts))
    inside = shapely.transform(obstacle, lambda points: points - parts[0].mean(axis=0))
    return _merged(np.append(swept(edges_of(obstacle), -parts), [inside]))


def grown_outline(obstacle: Polygon, parts: Array) -> BaseGeometry:
    """Every position at which the sliding shape lies across the obstacle's outline."""
    return _merged(swept(edges_of(obstacle), -parts))


def outline_escape(obstacle: Polygon, parts: Array, position: Array) -> Array:
    """The shortest slide after which the shape no longer lies across the obstacle's outline."""
    edges = edges_of(obstacle)
    here, radius = shapely.Point(position), float(norm(parts).max())
    distances = shapely.distance(shapely.linestrings(edges), here)
    within = radius
    while True:  # only edges within a slide's length can matter to it, and a long outline has many others
        near = distances <= within + radius
        band = _merged(swept(edges[near], -parts))
        slide = shapely.get_coordinates(shapely.shortest_line(here, band.boundary))[1] - position
        if norm(slide) <= within or near.all():
            return slide
        within *= 2


def swept(runs: Array, parts: Array) -> Array:
    """The ground that each part covers over each convex run of points `(n, p, 2)`, such as a segment."""
    sums = runs[:, None, :, None] + parts[None, :, None]
    return hulls_of(sums.reshape(len(runs) * len(parts), runs.shape[1] * parts.shape[1], 2))


def _merged(shapes: Array) -> BaseGeometry:
    # A union leaves corners that are not corners, whose edges are too short to have a direction.
    return shapes[0] if len(shapes) == 1 else shapely.simplify(shapely.union_all(shapes), _NOISE)
