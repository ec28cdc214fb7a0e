"""Geometry as runs of points, which is what anything that paints wants."""

from functools import cache
from typing import Any

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.frames import place, unit
from samurai_sim.geometry.shapes import parts_of, polygons_of
from samurai_sim.geometry.tolerance import Array
from samurai_sim.views.drawing.items import Mark


def runs(geometry: Any) -> tuple[Array, Array, int]:
    """Every point, the run that each is in, and how many runs are rings. Those come first, and holes turn backwards."""
    parts = parts_of(geometry)
    rings = shapely.get_rings(shapely.orient_polygons(polygons_of(parts)))
    lines = parts[shapely.get_dimensions(parts) == 1]
    points, run = shapely.get_coordinates(np.concatenate([rings, lines]), return_index=True)
    return points, run, len(rings)


def stamped(mark: Mark, name: str) -> BaseGeometry:
    """The areas that a mark covers, given the name of its look's symbol."""
    corners = shapely.get_coordinates(symbol(name)) * mark.size + np.array(mark.points)[:, None]
    return shapely.MultiPolygon(list(shapely.polygons(corners)))


@cache
def symbol(name: str) -> Polygon:
    """A mark's symbol, centred on the origin and 1 across."""
    if name == "cross":
        arm = [(-0.13, 0.13), (-0.13, 0.55), (0.13, 0.55)]
        return Polygon(np.concatenate([place(arm, (0, 0), bearing) for bearing in (45.0, 135.0, 225.0, 315.0)]))
    points, inner = {"dot": (12, 1.0), "diamond": (2, 1.0), "star": (5, 0.4), "burst": (8, 0.5)}[name]
    tips = place((0, 0.5), (0, 0), np.arange(2 * points) * 180 / points)
    return Polygon(tips * np.tile([1, inner], points)[:, None])


def arrowhead(tail: Any, tip: Any, length: float) -> Polygon:
    """A head that points from `tail` to `tip`."""
    back = length * unit(np.subtract(tail, tip, dtype=float))
    side = 0.36 * np.array([-back[1], back[0]])
    return Polygon([tip, tip + back + side, tip + back - side])
