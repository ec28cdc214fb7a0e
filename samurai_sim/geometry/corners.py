"""Convex corners, and the lines that rest on two of them.

Both a clear line of sight and a shortest path can be pulled taut until they rest on corners, so these
few lines are the only ones that either search has to try.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import shapely

from samurai_sim.geometry.frames import as_complex, blocks, cross, unit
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

    def __add__(self, other: Self) -> Self:
        return type(self)(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))

    def tangent(self, towards: Array) -> Array:
        """Whether the line from each corner to a point leaves both of the corner's edges on one side."""
        direction = as_complex(towards) - as_complex(self.points)
        first, second = ((direction * as_complex(edge).conj()).imag for edge in (self.back, self.forth))
        return (np.minimum(first, second) > -_ON_THE_LINE) | (np.maximum(first, second) < _ON_THE_LINE)

    def bitangents(self, since: int = 0) -> Iterator[tuple[Array, Array]]:
        """The pairs of corners whose line is tangent at both, in batches of bounded memory.

        Pairs that lie wholly before the corner `since` are left out.
        """
        later = self[since:]
        for rows in blocks(len(later), len(self)):
            second, first = later[rows, None].tangent(self.points[: since + rows.stop]).nonzero()
            second = second + since + rows.start
            keep = (first < second) & self[first].tangent(self.points[second])
            yield first[keep], second[keep]
