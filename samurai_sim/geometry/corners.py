"""Convex corners, and the lines that rest on two of them.

Both a clear line of sight and a shortest path can be pulled taut until they rest on corners, so these
few lines are the only ones that either search has to try.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import shapely

from samurai_sim.geometry.frames import blocks, cross, unit
from samurai_sim.geometry.tolerance import TOLERANCE, Array

# A point this near an edge's own line counts as on it. Paths start up to two tolerances off a wall.
_ON_THE_LINE = 4 * TOLERANCE


@dataclass(frozen=True)
class Corners:
    """Convex corners, each with the unit vectors along its two edges and the index of its polygon."""

    points: Array
    back: Array
    forth: Array
    owner: Array

    @classmethod
    def of(cls, polygons: Array) -> Self:
        rings, polygon = shapely.get_rings(shapely.orient_polygons(polygons), return_index=True)
        points, ring = shapely.get_coordinates(rings, return_index=True)
        steps = points[1:] - points[:-1]
        real = (ring[1:] == ring[:-1]) & steps.any(axis=1)
        points, ring, forth = points[:-1][real], ring[:-1][real], unit(steps[real])
        index = np.arange(len(ring))
        previous = np.where(ring == ring[index - 1], index - 1, np.searchsorted(ring, ring, side="right") - 1)
        back = -forth[previous]
        return cls(points, back, forth, polygon[ring])[cross(forth, back) > 1e-12]

    def __len__(self) -> int:
        return len(self.points)

    def __getitem__(self, rows: Any) -> Self:
        return type(self)(self.points[rows], self.back[rows], self.forth[rows], self.owner[rows])

    def tangent(self, towards: Array) -> Array:
        """Whether the line from each corner to a point leaves both of the corner's edges on one side."""
        direction = towards - self.points
        first, second = cross(self.back, direction), cross(self.forth, direction)
        return (np.minimum(first, second) > -_ON_THE_LINE) | (np.maximum(first, second) < _ON_THE_LINE)

    def bitangents(self) -> Iterator[tuple[Array, Array]]:
        """The pairs of corners whose line is tangent at both, in batches of bounded memory."""
        for rows in blocks(len(self), len(self)):
            first, second = np.nonzero(self[rows, None].tangent(self.points[rows.start :]))
            first, second = first + rows.start, second + rows.start
            keep = (first < second) & self[second].tangent(self.points[first])
            yield first[keep], second[keep]
