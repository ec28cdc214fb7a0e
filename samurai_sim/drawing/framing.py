"""Which part of the table a figure shows."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import shapely

from samurai_sim.drawing.items import Bounds
from samurai_sim.geometry.tolerance import Array
from samurai_sim.model.scenario import Scenario

_OUTWARD = np.array([-1, -1, 1, 1])  # the sign that moves each side of a box out


def frame_round(scenario: Scenario, shapes: Iterable[Any], margin: float = 1.5, *, tight: bool = False) -> Bounds:
    """A view of those shapes with room for labels. It cuts no formation, and stops just past the table's edge.

    A `tight` one is for a narrow column, where the bases must be as large as they can.
    """
    shapes = [shape for shape in shapes if shape is not None and not shape.is_empty] or [scenario.ground.surface]
    wanted = shapely.total_bounds(shapes)
    formations = shapely.bounds(scenario.ground.solids.shapes).reshape(-1, 4)
    margin *= (0.6 if tight else 1) * max(1.0, float((wanted[2:] - wanted[:2]).max()) / 16)
    outer = np.concatenate([np.minimum(wanted[:2], 0), np.maximum(wanted[2:], scenario.table)]) + margin / 4 * _OUTWARD

    size = wanted[2:] - wanted[:2] + 2 * margin
    size = np.minimum(np.maximum(size, (size[1] * (1.08 if tight else 1.15), size[0] * 0.55)), outer[2:] - outer[:2])
    low = ((wanted[:2] + wanted[2:] - size) / 2).clip(outer[:2], np.maximum(outer[:2], outer[2:] - size))
    return _cutting_none(np.concatenate([low, low + size]), wanted, formations, margin / 2)


def taking_in(scenario: Scenario, frame: Bounds, shapes: Sequence[Any]) -> Bounds:
    """The frame, grown if need be to hold those shapes too."""
    if not shapes or shapely.box(*frame).covers(shapes).all():
        return frame
    wanted = shapely.total_bounds(shapes) + 0.04 * (frame[2] - frame[0]) * _OUTWARD
    grown = np.maximum(wanted * _OUTWARD, np.array(frame) * _OUTWARD) * _OUTWARD
    return _cutting_none(grown, grown.copy(), shapely.bounds(scenario.ground.solids.shapes).reshape(-1, 4), 0)


def widened(frame: Bounds, width: float, height: float) -> Bounds:
    """The frame, grown about its middle to those proportions."""
    left, bottom, right, top = frame
    ratio = max((right - left) / width, (top - bottom) / height)
    across, up = (ratio * width - right + left) / 2, (ratio * height - top + bottom) / 2
    return left - across, bottom - up, right + across, top + up


def of_size(scenario: Scenario, frame: Bounds, width: float, height: float) -> Bounds:
    """The frame, grown to that size on whichever sides cut the fewest formations and stay most on the table."""
    size, shares = np.array([width, height]), np.linspace(0, 1, 9)
    spare = size - np.subtract(frame[2:], frame[:2])
    lows = [frame[:2] - spare * (across, up) for across in shares for up in shares]
    boxes = shapely.box(*np.transpose([(*low, *(low + size)) for low in lows]))
    shapes, middle = scenario.ground.solids.shapes[:, None], shapely.box(*frame).centroid
    cut = (shapely.intersects(boxes, shapes) & ~shapely.covers(boxes, shapes)).sum(axis=0)
    off_table = shapely.area(shapely.difference(boxes, scenario.ground.surface)) / size.prod()
    best = boxes[(cut + off_table + shapely.distance(shapely.centroid(boxes), middle) / size.max() / 4).argmin()]
    return best.bounds


def _cutting_none(frame: Array, wanted: Array, boxes: Array, spare: float) -> Bounds:
    """Draw the frame back from each box that it cuts or, if that would crowd what is wanted, take the box in."""
    keep = wanted + spare * _OUTWARD
    while True:
        met = boxes[((boxes[:, 2:] > frame[:2]) & (boxes[:, :2] < frame[2:])).all(axis=1)]
        cut = met[(met * _OUTWARD > frame * _OUTWARD).any(axis=1)]
        if not len(cut):
            left, bottom, right, top = frame.tolist()
            return left, bottom, right, top
        clear = np.roll(cut[0], 2) - 0.25 * _OUTWARD  # where each side of the frame would just miss it
        loss = np.where(clear * _OUTWARD >= keep * _OUTWARD, np.abs(frame - clear), np.inf)
        if np.isfinite(loss.min()):
            frame[loss.argmin()] = clear[loss.argmin()]
        else:
            keep = np.maximum(keep * _OUTWARD, cut[0] * _OUTWARD + 0.4) * _OUTWARD
            frame = np.maximum(frame * _OUTWARD, cut[0] * _OUTWARD + 0.4) * _OUTWARD
