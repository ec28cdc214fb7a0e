"""What the threat map and the firing map share: their grid, and ground that is shaded by a number."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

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
_BANDS = (0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.5)


class Shade(NamedTuple):
    text: str
    area: BaseGeometry
    depth: float = 0.0
    """From 0 for the palest to 1 for the darkest."""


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


def spread(shades: Sequence[Shade]) -> list[Shade]:
    """Those shades, evenly from the palest to the darkest."""
    return [each._replace(depth=(index + 1) / (len(shades) + 0.6)) for index, each in enumerate(shades)]


def on_the_fixed_scale(hits: Array) -> Iterator[tuple[Array, float]]:
    """The cells of each band of mean hits, with its depth. A band has the same shade on any table."""
    bands = np.digitize(to_tenths(hits), _BANDS, right=True)
    for band in np.unique(bands[hits > 0]).tolist():
        yield (bands == band) & (hits > 0), (band + 1) / (len(_BANDS) + 1)


def draw_shades(drawing: Drawing, shades: Sequence[Shade], role: str = "shade") -> None:
    """Each area with its words. Where there is room, they are said in place too."""
    roomy = []
    for text, area, depth in shades:
        drawing.shape(role, area, key=text, variant=depth)
        parts = shapely.get_parts(area)
        for part in parts[shapely.area(parts) > (24 * drawing.point) ** 2]:
            if part.buffer(-7 * drawing.point, quad_segs=1).area > (12 * drawing.point) ** 2:
                roomy.append((text, part))
    roomy.sort(key=lambda each: -each[1].area)
    for index, (text, part) in enumerate(roomy[:_MOST_LABELS] if drawing.wants(role) else ()):
        drawing.label("area_label", text, part, topic=f"{role} {index}")
