"""Labels that keep clear of each other and of what they describe."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.text import Text
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.frames import norm
from samurai_sim.geometry.tolerance import Array
from samurai_sim.views.figures.style import GREY

# In points.
_PAD = 3.2
_GAPS = np.array([2, 8, 16, 28, 44, 66, 95])
_LEADER_FROM = 9.5
_EDGE = 3
# Round a box: the middle of each side, then two points more on each, then the corners.
_SIDES = np.array(
    [
        *((1, 0), (-1, 0), (0, -1), (0, 1)),
        *((x, y) for a in (1, -1) for b in (0.5, -0.5) for x, y in ((a, b), (b, a))),
        *((1, 1), (-1, 1), (1, -1), (-1, -1)),
    ]
)


@dataclass
class Label:
    """A text about a shape. One that is `within` sits on its shape if it can, as a piece's name does."""

    text: Text
    about: BaseGeometry
    within: bool
    rank: int
    box: Array | None = None


class Labels(Artist):
    """Places its labels just before they are drawn, so they stay clear at any size or zoom of the axes.

    Each label in turn takes the cheapest of a few hundred spots: near its shape, and over nothing that matters.
    """

    def __init__(self, ax: Axes, beside: "Labels | None" = None) -> None:
        super().__init__()
        self.ax, self.beside = ax, beside
        self.labels: list[Label] = []
        self.solids: list[Any] = []
        """Bounds that no label should cover."""
        self.lines: list[BaseGeometry] = []
        """Lines that labels would rather not cover."""
        self.leaders = LineCollection([], colors=GREY, linewidths=0.8, zorder=4.5)
        self.set_zorder(-1)
        self.set_in_layout(False)
        self._placed_for: Any = None

    def draw(self, renderer: Any) -> None:
        self.place(renderer)

    def place(self, renderer: Any) -> None:
        ax: Any = self.ax  # Matplotlib types its boxes' arrays as tuples
        per_point = ax.figure.dpi / 72
        view = (np.round(ax.bbox.size / per_point).tolist(), ax.viewLim.bounds, len(self.labels))
        if view == self._placed_for:
            return
        self._placed_for = view
        origin, scale = ax.viewLim.p0, ax.bbox.size / per_point / ax.viewLim.size
        size = ax.viewLim.size * scale

        def in_points(bounds: Any) -> Array:
            return (np.reshape(bounds, (-1, 4)) - np.tile(origin, 2)) * np.tile(scale, 2)

        layers = [self.beside, self] if self.beside else [self]
        solids = in_points([bounds for layer in layers for bounds in layer.solids])
        taken = in_points([label.box for label in self.beside.labels if label.box is not None] if self.beside else [])
        lines = shapely.segmentize([line for layer in layers for line in layer.lines] or None, 8 / scale[0])
        dots = (shapely.get_coordinates(lines) - origin) * scale
        dots = dots[((dots > 0) & (dots < size)).all(axis=1)]
        dots = dots[:: 1 + len(dots) // 600]
        leaders = []
        for label in sorted(self.labels, key=lambda label: label.rank):
            (target,) = in_points(label.about.bounds)
            label.text.set_visible(bool((target[2:] > 0).all() and (target[:2] < size).all()))
            label.box = None
            if not label.text.get_visible():
                continue
            half = np.array(label.text.get_window_extent(renderer).size) / per_point / 2 + _PAD
            spots = _around(target, half) if not label.within else _grid(target.clip(0, np.tile(size, 2)), 9, half)
            best, crowded = _cheapest(label, spots, half, size, taken, solids, dots, origin, scale)
            if crowded:
                spots = np.concatenate([spots, _grid(np.array([0, 0, *size]), 30)])
                best, _ = _cheapest(label, spots, half, size, taken, solids, dots, origin, scale)
            taken = np.concatenate([taken, [[*best - half, *best + half]]])
            label.text.set_position(tuple(origin + best / scale))
            label.box = np.concatenate([origin + (best - half) / scale, origin + (best + half) / scale])
            box = shapely.box(*label.box)
            askew = (np.abs(best - (target[:2] + target[2:]) / 2) > (target[2:] - target[:2]) / 2 + half / 2).all()
            if box.distance(label.about) * scale[0] > (_LEADER_FROM / 2 if askew else _LEADER_FROM):
                end = shapely.get_coordinates(shapely.shortest_line(box.centroid, label.about))[1]
                leaders.append([end.clip(label.box[:2] + 1 / scale, label.box[2:] - 1 / scale), end])
                dots = np.concatenate([dots, (np.linspace(leaders[-1][0], end, 6) - origin) * scale])
        self.leaders.set_segments(leaders)


def _around(target: Array, half: Array) -> Array:
    middle, extent = (target[:2] + target[2:]) / 2, (target[2:] - target[:2]) / 2
    return (middle + _SIDES * (extent + half + _GAPS[:, None, None])).reshape(-1, 2)


def _grid(box: Array, count: int, around: Array | None = None) -> Array:
    x, y = np.meshgrid(np.linspace(box[0], box[2], count), np.linspace(box[1], box[3], count))
    spots = np.column_stack([x.ravel(), y.ravel()])
    return spots if around is None else np.concatenate([spots, _around(box, around)])


def _cheapest(
    label: Label,
    spots: Array,
    half: Array,
    size: Array,
    taken: Array,
    solids: Array,
    dots: Array,
    origin: Array,
    scale: Array,
) -> tuple[Array, bool]:
    """The best spot, and whether even that one covers something that it must not."""
    spots = spots.clip(half + _EDGE, np.maximum(half + _EDGE, size - half - _EDGE))
    low, high = spots - half, spots + half
    boxes = shapely.box(*(origin + low / scale).T, *(origin + high / scale).T)
    cost = shapely.distance(boxes, label.about) * scale[0]
    middle = (shapely.get_coordinates(label.about.centroid)[0] - origin) * scale
    cost += 0.16 * norm(spots - middle)
    if label.within:
        cost += 8 * ~shapely.contains_xy(label.about, *(origin + spots / scale).T) + 6 * ~shapely.contains(
            label.about, boxes
        )
    near = dots[((dots > low.min(axis=0)) & (dots < high.max(axis=0))).all(axis=1)]
    cost += 7 * ((np.abs(near[:, 0] - spots[:, :1]) < half[0]) & (np.abs(near[:, 1] - spots[:, 1:]) < half[1])).sum(
        axis=1
    )
    clash = 100 * _covered(low, high, taken) + _covered(low, high, solids)
    best = (cost + 1000 * (clash > 0) + clash).argmin()
    return spots[best], bool(clash[best])


def _covered(low: Array, high: Array, boxes: Array) -> Array:
    across = np.minimum(high[:, :1], boxes[:, 2]) - np.maximum(low[:, :1], boxes[:, 0])
    up = np.minimum(high[:, 1:], boxes[:, 3]) - np.maximum(low[:, 1:], boxes[:, 1])
    return (across.clip(0) * up.clip(0)).sum(axis=1)
