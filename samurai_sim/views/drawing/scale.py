"""A map's scale: a chequered bar of a round length."""

from itertools import pairwise

import numpy as np
import shapely

from samurai_sim.geometry.tolerance import shape_array
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.items import Bounds
from samurai_sim.views.drawing.room import meeting, obstacles
from samurai_sim.words.reasons import number, phrasing, printable, say

_GROUND = ("piece", "objective", "corridor", "shade", "run", "measure")


def draw_scale(drawing: Drawing, table: tuple[float, float], ratio: str | None = None) -> None:
    """Draw it last: it takes the place along the table's edge that has least in it, a corner if it can.

    A map that is printed to scale says its `ratio` too.
    """
    if not drawing.wants("scale_bar"):
        return
    on_table = drawing.view.intersection(shapely.box(0, 0, *table))
    bounds = (on_table if on_table.area > drawing.view.area / 4 else drawing.view).bounds
    rough = (bounds[2] - bounds[0]) / 6 * phrasing().per_ud
    power = 10 ** np.floor(np.log10(rough))
    steps = max(step for step in (1, 2, 4, 5) if step * power <= rough * 1.000001)
    span, thickness = steps * power / phrasing().per_ud, 3.5 * drawing.unit
    left, bottom, right, top = _emptiest(
        drawing, bounds, max(span, (66 if ratio else 34) * drawing.point), 22 * drawing.unit
    )
    if drawing.small and meeting(np.array([[left, bottom, right, top]]), obstacles(drawing)[0]).any():
        return  # on a map this full, it would hide a formation
    y = bottom if bottom + top < bounds[1] + bounds[3] else top - thickness
    edges = np.linspace(left + right - span, left + right + span, max(steps, 2) + 1) / 2
    cells = [shapely.box(start, y, end, y + thickness) for start, end in pairwise(edges)]
    drawing.shape("scale_bar", cells[::2])
    drawing.shape("scale_gap", cells[1::2])
    text = say("form.length", value=number(steps * power, 4)) + (f" ({printable(ratio)})" if ratio else "")
    drawing.label("scale_label", text, shapely.box(*shapely.total_bounds(cells)), topic="scale")


def _emptiest(drawing: Drawing, bounds: Bounds, width: float, height: float) -> Bounds:
    """Room of that size along the bottom or the top: off the formations above all, and off the terrain if it can be."""
    inset = 7 * drawing.unit
    across = np.linspace(bounds[0] + inset, bounds[2] - inset - width, 5)
    rows = bounds[1] + inset, bounds[3] - inset - height
    corners = [(x, y) for xs in (across[::4], across[1:4]) for y in rows for x in xs]
    boxes = np.array([shapely.box(x, y, x + width, y + height) for x, y in corners])[:, None]
    ground = shape_array(shape.geometry for shape in drawing.shapes(*_GROUND))
    crowding = 10 * shapely.intersects(boxes, shapely.box(*obstacles(drawing)[0].T)).sum(axis=1)
    return boxes[(crowding + shapely.intersects(boxes, ground).sum(axis=1)).argmin(), 0].bounds
