"""A shooter's front, corridor and muzzles, carried from its own frame to the table."""

from functools import cached_property
from typing import Any

import numpy as np
import shapely

from samurai_sim.geometry.frames import place
from samurai_sim.geometry.shapes import as_area, box_corners, lines_of
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Point, Solids, shape_array

# Far below the tolerance, and far above what floating point loses in turning a formation.
_SLIVER = TOLERANCE / 10_000


class Stance:
    """A shooter's lines as they lie on the table, in each of some poses. Each is made when it is first needed."""

    def __init__(
        self,
        at: Array,
        facing: Array | float,
        front: tuple[float, float],
        edges: tuple[float, float],
        lean: float,
        table: Point,
        muzzles: list[tuple[float, float, float]],
    ) -> None:
        self.at, self.facing = at, facing
        self._front, self._edges, self._table, self._muzzles = front, edges, table, muzzles
        self._lean, self._length = lean, sum(table)  # enough to leave it from anywhere

    @cached_property
    def fronts(self) -> Array:
        return lines_of(self._placed([(x, 0.0) for x in self._front]))

    @cached_property
    def corridors(self) -> Array:
        return self.widened(0.0, 0.0)

    def widened(self, sideways: float, back: float) -> Array:
        """The corridors, with their lines moved out and their start moved back by that much."""
        (left, right), spread = self._edges, self._lean * self._length
        corners = box_corners(left - sideways, -back + 0.0, right + sideways, self._length)
        corners[:, 0] += np.sign(corners[:, 0] - (left + right) / 2) * (corners[:, 1] > 0) * spread
        return np.asarray(shapely.polygons(self._placed(corners)))

    @cached_property
    def corridors_on_table(self) -> Array:
        cut = shapely.intersection(self.corridors, shapely.box(0, 0, *self._table))
        return shape_array(shape if isinstance(shape, shapely.Polygon) else as_area(shape) for shape in cut)

    @cached_property
    def muzzles(self) -> Array:
        """`(poses, armed bases)`."""
        ends = np.array([(left, y, right, y) for left, right, y in self._muzzles]).reshape(-1, 2)
        return lines_of(self._placed(ends).reshape(len(self.at), len(self._muzzles), 2, 2))

    @cached_property
    def front_edges(self) -> Solids:
        """The front edge as a solid with next to no depth, so that it can stand for a footprint."""
        left, right = self._front
        cores = self._boxes(left + TOLERANCE, -_SLIVER, right - TOLERANCE, 0)
        return Solids(self._boxes(left, -_SLIVER, right, 0), cores, self.at)

    def in_frame(self, points: Array) -> Array:
        """Points of the table `(poses, k, 2)` as the shooter has them: x to its right, and y ahead."""
        return place(points - self.at[:, None], (0, 0), -self._bearings)

    def inside(self, shapes: Array) -> Array:
        """The part of each footprint that is inside the corridor. One that has none is kept whole."""
        corridors = self.widened(_SLIVER, _SLIVER)
        parts, cut = shapes.copy(), ~shapely.covers(corridors, shapes)
        parts[cut] = shapely.intersection(np.broadcast_to(corridors, shapes.shape)[cut], shapes[cut])
        return np.where(shapely.is_empty(parts), shapes, parts)

    @property
    def _bearings(self) -> Any:
        return self.facing if isinstance(self.facing, float) else self.facing[:, None]

    def _placed(self, local: Any) -> Array:
        return place(local, self.at[:, None], self._bearings)

    def _boxes(self, left: float, back: float, right: float, front: float) -> Array:
        return np.asarray(shapely.polygons(self._placed(box_corners(left, back, right, front))))
