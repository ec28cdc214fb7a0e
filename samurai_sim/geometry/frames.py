"""Local frames: x to the right, y straight ahead, turned by a compass bearing."""

from typing import Any

import numpy as np

from samurai_sim.geometry.tolerance import Array, Point


def place(local: Any, origin: Any, bearing: Any) -> Array:
    """Carry points `(..., 2)` from a frame to the plane. The origin and the bearing broadcast against them."""
    local, angle = np.asarray(local, dtype=float), np.radians(bearing)
    # Rounding makes right angles exact, so that what is typed flush is flush.
    sin, cos = np.round(np.sin(angle), 15), np.round(np.cos(angle), 15)
    x, y = local[..., 0], local[..., 1]
    return np.stack([x * cos + y * sin, y * cos - x * sin], axis=-1) + origin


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


def blocks(rows: int, row_size: int, budget: int = 100_000) -> list[slice]:
    """Slices that cut a `rows` by `row_size` computation into pieces of bounded memory."""
    step = max(1, budget // max(1, row_size))
    return [slice(start, start + step) for start in range(0, rows, step)]
