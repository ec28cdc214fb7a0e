"""A map's scale: a chequered bar of a round length."""

from itertools import pairwise

import numpy as np
import shapely

from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.room import obstacles
from samurai_sim.words.reasons import number, phrasing, say


def draw_scale(drawing: Drawing, table: tuple[float, float]) -> None:
    """Draw it last: it takes the place along the table's edge that has least in it, a corner if it can."""
    if not drawing.wants("scale_bar"):
        return
    on_table = drawing.view.intersection(shapely.box(0, 0, *table))
    left, bottom, right, top = (on_table if on_table.area > drawing.view.area / 4 else drawing.view).bounds
    point, rough = drawing.point, (right - left) / 6 * phrasing().per_ud
    power = 10 ** np.floor(np.log10(rough))
    steps = max(step for step in (1, 2, 4, 5) if step * power <= rough * 1.000001)
    span, inset = steps * power / phrasing().per_ud, 7 * drawing.unit
    width, height = max(span, 34 * point), 22 * drawing.unit
    across = np.linspace(left + inset, right - inset - width, 5)[[0, 4, 1, 3, 2]]
    places = np.array([(x, y) for x in across for y in (bottom + inset, top - inset - height)])[
        [0, 2, 1, 3, *range(4, 10)]
    ]
    boxes = shapely.box(*places.T, *(places + np.array([width, height])).T)[:, None]
    ground = [
        item.geometry for item in drawing.items if item.role in ("piece", "objective", "corridor", "shade", "run")
    ]  # type: ignore[union-attr]
    crowding = 10 * shapely.intersects(boxes, shapely.box(*obstacles(drawing)[0].T)).sum(axis=1)
    x, y = places[(crowding + shapely.intersects(boxes, np.array(ground, dtype=object)).sum(axis=1)).argmin()]
    x, y = x + (width - span) / 2, y if y < (bottom + top) / 2 else y + height - 3.5 * drawing.unit
    edges = np.linspace(x, x + span, max(steps, 2) + 1)
    cells = [shapely.box(start, y, end, y + 3.5 * drawing.unit) for start, end in pairwise(edges)]
    drawing.shape("scale_bar", cells[::2])
    drawing.shape("scale_gap", cells[1::2])
    text = say("form.length", value=number(steps * power, 4))
    drawing.label("scale_label", text, shapely.box(*shapely.total_bounds(cells)), topic="scale")
