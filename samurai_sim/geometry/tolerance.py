"""The one tolerance, and the arrays of shapes that it is applied to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import shapely
from numpy.typing import NDArray

Array = NDArray[Any]
Point = tuple[float, float]

TOLERANCE = 1e-6
"""Lengths closer than this are equal, and shapes within it touch."""


def touch(first: Any, second: Any) -> Any:
    """Whether shapes, or arrays of them, come within the tolerance of each other."""
    return shapely.dwithin(first, second, TOLERANCE)


def at_most(length: Any, limit: Any) -> Any:
    return length <= limit + TOLERANCE


def shape_array(shapes: Iterable[Any]) -> Array:
    return np.fromiter(shapes, dtype=object)


@dataclass(slots=True)  # not frozen, which would double the cost of the many slices that are taken
class Solids:
    """Polygons with their centres and their cores.

    A core is the polygon drawn in by the tolerance. A solid overlaps whatever its core meets, so every
    test of overlap is a plain `intersects`, and a solid that is flush with something does not overlap it.
    """

    shapes: Array
    cores: Array
    centres: Array

    def __len__(self) -> int:
        return len(self.shapes)

    def __getitem__(self, rows: Any) -> Self:
        return type(self)(self.shapes[rows], self.cores[rows], self.centres[rows])
