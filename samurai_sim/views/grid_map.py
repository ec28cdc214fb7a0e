"""What the threat map and the firing map share: their grid, and ground that is shaded by a number."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.geometry.tolerance import Array
from samurai_sim.lab.grids import GridMap
from samurai_sim.views.report import Record, fields
from samurai_sim.words.reasons import say

MOST_SHADES = 6

_MOST_LABELS = 12


def widening(grid: GridMap) -> list[str]:
    return [say("grid.widened", spacing=grid.spacing)] if grid.widened else []


def grid_record(grid: GridMap, layers: str) -> Record:
    """The grid, and those of its arrays. JSON has no NaN, so that becomes null."""
    arrays = {name: getattr(grid, name).round(9) for name in ("x", "y", *layers.split())}
    lists = {name: np.where(np.isnan(array), np.array(None), array).tolist() for name, array in arrays.items()}
    return fields(grid, "spacing widened") | lists


def to_tenths(hits: Array) -> Array:
    """Mean hits as a key gives them. The least is 0.1, so that shaded ground never reads as safe."""
    return np.maximum(hits.round(1), 0.1)


def draw_shades(drawing: Drawing, areas: Sequence[tuple[str, BaseGeometry]]) -> None:
    """Each area with its words, from the palest to the darkest. Where there is room, they are said in place too."""
    roomy = []
    for index, (text, area) in enumerate(areas):
        drawing.shape("shade", area, key=text, variant=(index + 1) / (len(areas) + 0.6))
        parts = shapely.get_parts(area)
        for part in parts[shapely.area(parts) > (24 * drawing.point) ** 2]:
            if part.buffer(-7 * drawing.point, quad_segs=1).area > (12 * drawing.point) ** 2:
                roomy.append((text, part))
    roomy.sort(key=lambda each: -each[1].area)
    for index, (text, part) in enumerate(roomy[:_MOST_LABELS] if drawing.wants("shade") else ()):
        drawing.label("area_label", text, part, topic=f"shade {index}")
