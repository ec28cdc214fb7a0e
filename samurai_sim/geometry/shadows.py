"""The ground that polygons hide from a point. Exact: nothing here samples."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.frames import as_complex, as_xy
from samurai_sim.geometry.tolerance import Array

_QUARTER = np.pi / 2
_FAR_SIDE = np.linspace(0, 1, 5)[1:-1]


def shadows(eye: Array, polygons: Array, reach: float) -> Iterator[BaseGeometry]:
    """For each polygon in turn, an area with every point, out to `reach`, that lies behind it and is not in it.

    A line from the eye that meets a polygon and ends outside it has left by an edge that faces away. So each run
    of such edges is swept outward, and the polygon is taken out of its own shadow.
    """
    if not len(polygons):
        return
    swept, owners = _swept_runs(eye, polygons, reach)
    # A shadow cannot fall on the polygon that casts it unless that polygon is concave.
    concave = shapely.area(shapely.convex_hull(polygons)) - shapely.area(polygons) > 1e-12
    for index, polygon in enumerate(polygons):
        # United first: a ragged polygon has a run for every few points, and to take it out of each is quadratic.
        shadow = shapely.union_all(swept[owners == index])
        yield shadow.difference(polygon) if concave[index] else shadow


def _swept_runs(eye: Array, polygons: Array, reach: float) -> tuple[Array, Array]:
    """The area behind each run of edges that face away from the eye, and the index of that run's polygon."""
    rings, polygon = shapely.get_rings(shapely.orient_polygons(polygons), return_index=True)
    coordinates, ring = shapely.get_coordinates(rings, return_index=True)
    rays = as_complex(coordinates - eye)
    # Far enough that the chords which close a shadow pass beyond both the reach and the polygon.
    far = 2 * max(reach, float(np.abs(rays).max()))
    outlines, owners = [], []
    for first, last, angle in _far_runs(rays, ring):
        start, end = (ray * (far / abs(ray)) for ray in (rays[first], rays[last]))
        closing = np.array([end, *(end * np.exp(-1j * angle * _FAR_SIDE)), start])
        outlines.append(np.concatenate([coordinates[first : last + 1], as_xy(closing) + eye]))
        owners.append(polygon[ring[first]])
    index = np.repeat(np.arange(len(outlines)), list(map(len, outlines)))
    swept = np.asarray(shapely.polygons(shapely.linearrings(np.concatenate(outlines), indices=index)))
    # Rounding can fold a run whose edge points almost straight at the eye.
    folded = ~shapely.is_valid(swept)
    swept[folded] = shapely.make_valid(swept[folded], method="structure", keep_collapsed=False)
    return swept, np.array(owners)


def _far_runs(rays: Array, ring: Array) -> list[tuple[int, int, float]]:
    """The runs of edges that face away from the eye: first point, last point, and the angle that they span.

    A run is cut at each quarter turn, so that one which winds round the eye does not sweep over itself.
    """
    angles = np.angle(rays[1:] * rays[:-1].conj())
    away = (ring[1:] == ring[:-1]) & (angles > 1e-12)
    spanned = np.concatenate([[0], np.cumsum(angles * away)])
    (starts,), (stops,) = (np.nonzero(np.diff(away.astype(int), prepend=0, append=0) == step) for step in (1, -1))
    runs = []
    for first, stop in zip(starts.tolist(), stops.tolist(), strict=True):
        while first < stop:
            last = min(stop, int(np.searchsorted(spanned, spanned[first] + _QUARTER)))
            runs.append((first, last, float(spanned[last] - spanned[first])))
            first = last
    return runs
