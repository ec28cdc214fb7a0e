"""Straight lines from an eye to other solids, past obstacles. Exact: nothing here samples.

The eye is one solid, or one for each of the others.
"""

from typing import Any

import numpy as np
import shapely
from shapely import LineString, Polygon

from samurai_sim.geometry.corners import Corners
from samurai_sim.geometry.frames import as_complex, as_xy, blocks, cross, dot, unit
from samurai_sim.geometry.obstacles import Obstacles
from samurai_sim.geometry.shapes import corner_rows, edges_of, hulls_of, lines_of, polygons_of
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Solids, shape_array, touch

# How far a trial line is held off the corners that it rests on. Slits under a few hairs wide count as shut.
_HAIR = 10 * TOLERANCE


def eye_for(eye: Solids, rows: Any) -> Solids:
    """The eye that looks at those of the others."""
    return eye if len(eye) == 1 else eye[rows]


def between_centres(eye: Solids, others: Solids) -> Array:
    ends = np.empty((len(others), 2, 2))
    ends[:, 0], ends[:, 1] = eye.centres, others.centres
    return lines_of(ends)


def between_outlines(eye: Solids, others: Solids) -> Array:
    return joint_hulls(eye.shapes, others.shapes)


def joint_hulls(eye: Array, others: Array) -> Array:
    """The convex hull of the eye with each of the others."""
    return hulls_of(np.concatenate(_corners_side_by_side(eye, others), axis=1))


def centre_lines(eye: Solids, others: Solids, obstacles: Obstacles) -> Array:
    """For each other solid, the line between the centres if it touches no obstacle, else None."""
    lines = between_centres(eye, others)
    lines[obstacles.touching(lines)[0]] = None
    return lines


def open_hull_lines(eye: Solids, others: Solids, obstacles: Obstacles) -> Array:
    """For each other solid, the line between the centres if no obstacle overlaps the pair's hull, else None."""
    lines = between_centres(eye, others)
    lines[obstacles.meeting(joint_hulls(eye.cores, others.cores))[0]] = None
    return lines


def any_lines(eye: Solids, others: Solids, obstacles: Obstacles) -> Array:
    """For each other solid, some line from the eye that touches no obstacle, or None if there is none.

    The centre line and the two sides of the pair's hull settle most pairs, a whole array at a time.
    """
    lines = centre_lines(eye, others, obstacles)
    (rest,) = shapely.is_missing(lines).nonzero()
    if len(rest):
        lines[rest], undecided = _by_hull_sides(eye_for(eye, rest), others[rest], obstacles[rest])
        for row in rest[undecided]:
            lines[row] = _resting_on_corners(eye_for(eye, [row]).shapes[0], others.shapes[row], obstacles[[row]])
    return lines


def _corners_side_by_side(eye: Array, others: Array) -> tuple[Array, Array]:
    return corner_rows(eye).repeat(len(others) // len(eye), axis=0), corner_rows(others)


def _by_hull_sides(eye: Solids, others: Solids, obstacles: Obstacles) -> tuple[Array, Array]:
    """A side of each pair's hull that is clear, if any; and whether the pair is still undecided."""
    sides, proper = _hull_sides(*map(as_complex, _corners_side_by_side(eye.shapes, others.shapes)))
    line, obstacle = obstacles.touching(sides.ravel())
    touched = np.zeros((2, *obstacles.blocking.shape), dtype=bool)
    touched.reshape(2 * len(others), -1)[line, obstacle] = True
    left_shut, right_shut = touched[0].any(axis=1), touched[1].any(axis=1)
    lines, undecided = np.where(left_shut, sides[1], sides[0]), left_shut & right_shut
    lines[undecided] = None

    # An obstacle that reaches both sides cuts every line, unless it gets there along or round the back of a solid.
    row, obstacle = (touched[0] & touched[1] & proper[:, None]).nonzero()
    hulls, near = obstacles.hulls(row, obstacle), eye.shapes if len(eye) == 1 else eye.shapes[row]
    undecided[row[~shapely.dwithin(hulls, near, _HAIR) & ~shapely.dwithin(hulls, others.shapes[row], _HAIR)]] = False
    return lines, undecided


def _hull_sides(near: Array, far: Array) -> tuple[Array, Array]:
    """The two outermost lines `(2, n)` from a near corner to a far one, and whether they bound the hull."""
    each, count = np.arange(len(near)), far.shape[1]
    everything = np.concatenate([near, far], axis=1)[:, None, None]
    spill = np.empty((2, len(near), near.shape[1], count))  # how far any corner lies to the left, or to the right
    for rows in blocks(len(near), near.shape[1] * count * everything.shape[3]):
        start = near[rows, :, None, None]
        leftward = ((everything[rows] - start) * (far[rows, None, :, None] - start).conj()).imag
        spill[0, rows], spill[1, rows] = leftward.max(axis=3), -leftward.min(axis=3)
    least = spill.reshape(2, len(near), -1)
    i, j = np.divmod(least.argmin(axis=2), count)
    ends = np.empty((2, len(near), 2), dtype=complex)
    ends[..., 0], ends[..., 1] = near[each, i], far[each, j]
    return lines_of(as_xy(ends)), least.min(axis=2).max(axis=0) < TOLERANCE / 1000


def _resting_on_corners(eye: Polygon, other: Polygon, obstacles: Obstacles) -> LineString | None:
    """Any clear line can be slid and turned until it rests on two corners, so try just those."""
    pair = shape_array([eye, other])
    hull = hulls_of(shapely.get_coordinates(pair)[None])
    in_the_way = obstacles.shapes(*obstacles.touching(hull))
    gaps = shapely.get_parts(shapely.difference(hull, shapely.union_all(in_the_way)))
    if not (touch(gaps, eye) & touch(gaps, other)).any():
        return None

    # A part's convex hull hides exactly what the part hides, from solids that stand clear of that hull.
    parts = polygons_of(shapely.intersection(in_the_way, hull))
    hulls = shapely.convex_hull(parts)
    corners = Corners.of(np.concatenate([pair, np.where(touch(hulls, eye) | touch(hulls, other), parts, hulls)]))
    blockers = shapely.geometrycollections(in_the_way)
    for first, second in corners.bitangents():
        lines = lines_of(_crossings(*_held_off(corners[first], corners[second]), eye, other))
        clear = ~touch(blockers, lines)
        if clear.any():
            return lines[clear.argmax()]
    return None


def _held_off(first: Corners, second: Corners) -> tuple[Array, Array]:
    """Lines through pairs of corners, moved a hair out of obstacles and into the two solids."""
    left = unit(second.points - first.points)[:, ::-1] * (-1, 1)

    def moved(corners: Corners) -> Array:
        inward = np.sign(dot(left, corners.back + corners.forth))
        return corners.points + left * (_HAIR * np.where(corners.owner < 2, inward, -inward))[:, None]

    start = moved(first)
    return start, unit(moved(second) - start)


def _crossings(start: Array, heading: Array, eye: Polygon, other: Polygon) -> Array:
    """The stretches `(n, 2, 2)` of endless lines that lead from the eye's outline straight to the other's."""
    own = edges_of(eye)
    offsets = np.concatenate([own, edges_of(other)]) - start[:, None, None]
    left, along = cross(heading[:, None, None], offsets), dot(heading[:, None, None], offsets)
    with np.errstate(divide="ignore", invalid="ignore"):
        at = along[..., 0] + (along[..., 1] - along[..., 0]) * left[..., 0] / (left[..., 0] - left[..., 1])
    at[(left[..., 0] > 0) == (left[..., 1] > 0)] = np.inf
    order = at.argsort(axis=1)
    at, is_own = np.take_along_axis(at, order, axis=1), order < len(own)
    line, step = np.nonzero((is_own[:, :-1] != is_own[:, 1:]) & np.isfinite(at[:, 1:]))
    ends = np.where(is_own[line, step, None], step[:, None] + (0, 1), step[:, None] + (1, 0))
    return start[line, None] + heading[line, None] * at[line[:, None], ends][..., None]
