"""Geometry as runs of points, which is what anything that paints wants."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from samurai_sim.drawing.items import Mark
from samurai_sim.geometry.frames import place, unit
from samurai_sim.geometry.tolerance import Array, shape_array


def runs(geometries: Sequence[BaseGeometry]) -> tuple[Array, Array, Array, Array]:
    """Every point of some geometries, with whether it starts a run, whether it closes a ring, and whose it is.

    Holes turn the other way from their polygons. Many geometries take hardly longer than one.
    """
    parts, owner = shape_array(geometries), np.arange(len(geometries))
    while (shapely.get_type_id(parts) >= shapely.GeometryType.MULTIPOINT).any():
        parts, index = shapely.get_parts(parts, return_index=True)
        owner = owner[index]
    areas, lines = shapely.area(parts) > 0, shapely.get_dimensions(parts) == 1
    rings, index = shapely.get_rings(shapely.orient_polygons(parts[areas]), return_index=True)
    owner = np.concatenate([owner[areas][index], owner[lines]])
    order = np.argsort(owner, kind="stable")
    points, run = shapely.get_coordinates(np.concatenate([rings, parts[lines]])[order], return_index=True)
    closes = (np.diff(run, append=-1) != 0) & (order[run] < len(rings))
    return points, np.diff(run, prepend=-1) != 0, closes, owner[order][run]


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
