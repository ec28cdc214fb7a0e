"""Local frames: x to the right, y straight ahead, turned by a compass bearing."""

from math import cos, radians, sin
from typing import Any

import numpy as np

from samurai_sim.geometry.tolerance import Array, Point


def place(local: Any, origin: Any, bearing: Any) -> Array:
    """Carry points `(..., 2)` from a frame to the plane. The origin and the bearing broadcast against them."""
    # Rounding makes right angles exact, so that what is typed flush is flush.
    if isinstance(bearing, float):
        turn = complex(round(cos(radians(bearing)), 15), -round(sin(radians(bearing)), 15))
    else:
        turn = np.exp(-1j * np.radians(bearing)).round(15)
    return as_xy(as_complex(local) * turn) + origin


def as_complex(points: Any) -> Array:
    """Points `(..., 2)` as complex numbers, which turn and take cross products in one step."""
    return np.ascontiguousarray(points, dtype=float).view(complex)[..., 0]


def as_xy(points: Any) -> Array:
    return np.asarray(points)[..., None].view(float)


def as_point(xy: Any) -> Point:
    return float(xy[0]), float(xy[1])


def cross(first: Array, second: Array) -> Array:
    """Positive where `second` points to the left of `first`."""
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def dot(first: Array, second: Array) -> Array:
    return first[..., 0] * second[..., 0] + first[..., 1] * second[..., 1]


def norm(vectors: Array) -> Array:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def unit(vectors: Array) -> Array:
    """Vectors of length one. A zero vector stays zero."""
    return vectors / np.maximum(norm(vectors), np.finfo(float).tiny)[..., None]


def blocks(rows: int, row_size: int, budget: int = 20_000) -> list[slice]:
    """Slices that cut a `rows` by `row_size` computation into pieces of bounded memory."""
    step = max(1, budget // max(1, row_size))
    return [slice(start, start + step) for start in range(0, rows, step)]
