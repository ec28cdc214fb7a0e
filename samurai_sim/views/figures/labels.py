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

_MOST_DOTS = 600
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
        layers = [self.beside, self] if self.beside else [self]
        room = _Room(ax.viewLim.p0, ax.bbox.size / per_point / ax.viewLim.size, ax.viewLim.size)
        room.solids = room.boxes([bounds for layer in layers for bounds in layer.solids])
        room.taken = room.boxes([label.box for layer in layers[:-1] for label in layer.labels if label.box is not None])
        room.avoid([line for layer in layers for line in layer.lines])
        leaders = []
        for label in sorted(self.labels, key=lambda label: label.rank):
            (target,) = room.boxes(label.about.bounds)
            label.text.set_visible(bool((target[2:] > 0).all() and (target[:2] < room.size).all()))
            label.box = None
            if label.text.get_visible():
                half = np.array(label.text.get_window_extent(renderer).size) / per_point / 2 + _PAD
                spot = room.take(label, target, half)
                label.text.set_position(tuple(room.on_table(spot)))
                label.box = room.on_table(np.array([spot - half, spot + half])).ravel()
                if (leader := room.leader(label, target, spot, half)) is not None:
                    leaders.append(leader)
        self.leaders.set_segments(leaders)


class _Room:
    """The axes in points, and what is in them so far."""

    def __init__(self, origin: Array, scale: Array, extent: Array) -> None:
        self.origin, self.scale, self.size = origin, scale, extent * scale
        self.solids = self.taken = np.empty((0, 4))
        self.dots = np.empty((0, 2))

    def in_points(self, points: Array) -> Array:
        return (points - self.origin) * self.scale

    def on_table(self, points: Array) -> Array:
        return self.origin + points / self.scale

    def boxes(self, bounds: Any) -> Array:
        return self.in_points(np.reshape(bounds, (-1, 2))).reshape(-1, 4)

    def avoid(self, lines: list[BaseGeometry]) -> None:
        """Note lines as rows of dots, each of which costs a label that covers it."""
        dots = self.in_points(shapely.get_coordinates(shapely.segmentize(lines or None, 8 / self.scale[0])))
        dots = dots[((dots > 0) & (dots < self.size)).all(axis=1)]
        self.dots = np.concatenate([self.dots, dots[:: 1 + len(dots) // _MOST_DOTS]])

    def take(self, label: Label, target: Array, half: Array) -> Array:
        """The middle of the best spot by the label's shape or, if all of those clash, of the best anywhere."""
        spots = _around(target, half)
        if label.within:
            spots = np.concatenate([_grid(target.clip(0, np.tile(self.size, 2)), 9), spots])
        spot, clashes = self._cheapest(label, spots, half)
        if clashes:
            spot, _ = self._cheapest(label, np.concatenate([spots, _grid(np.array([0, 0, *self.size]), 30)]), half)
        self.taken = np.concatenate([self.taken, [[*spot - half, *spot + half]]])
        return spot

    def leader(self, label: Label, target: Array, spot: Array, half: Array) -> Array | None:
        """A line to the shape, for a label that stands away from it or off its corner."""
        low, high = self.on_table(spot - half), self.on_table(spot + half)
        box = shapely.box(*low, *high)
        askew = (np.abs(spot - (target[:2] + target[2:]) / 2) > (target[2:] - target[:2] + half) / 2).all()
        if box.distance(label.about) * self.scale[0] <= _LEADER_FROM / (2 if askew else 1):
            return None
        end = shapely.get_coordinates(shapely.shortest_line(box.centroid, label.about))[1]
        leader = np.array([end.clip(low + 1 / self.scale, high - 1 / self.scale), end])
        self.avoid([shapely.LineString(leader)])
        return leader

    def _cheapest(self, label: Label, spots: Array, half: Array) -> tuple[Array, bool]:
        """The best spot, and whether even that one covers something that it must not. Costs are in points."""
        spots = spots.clip(half + _EDGE, np.maximum(half + _EDGE, self.size - half - _EDGE))
        low, high = spots - half, spots + half
        boxes = shapely.box(*self.on_table(low).T, *self.on_table(high).T)
        middle = self.in_points(shapely.get_coordinates(label.about.centroid)[0])
        cost = shapely.distance(boxes, label.about) * self.scale[0] + 0.16 * norm(spots - middle)
        if label.within:
            cost += 8 * ~shapely.contains_xy(label.about, *self.on_table(spots).T)
            cost += 6 * ~shapely.contains(label.about, boxes)
        x, y = self.dots[((self.dots > low.min(axis=0)) & (self.dots < high.max(axis=0))).all(axis=1)].T
        cost += 7 * ((np.abs(x - spots[:, :1]) < half[0]) & (np.abs(y - spots[:, 1:]) < half[1])).sum(axis=1)
        clash = 100 * _covered(low, high, self.taken) + _covered(low, high, self.solids)
        best = (cost + 1000 * (clash > 0) + clash).argmin()
        return spots[best], bool(clash[best])


def _around(target: Array, half: Array) -> Array:
    middle, extent = (target[:2] + target[2:]) / 2, (target[2:] - target[:2]) / 2
    return (middle + _SIDES * (extent + half + _GAPS[:, None, None])).reshape(-1, 2)


def _grid(box: Array, count: int) -> Array:
    x, y = np.meshgrid(np.linspace(box[0], box[2], count), np.linspace(box[1], box[3], count))
    return np.column_stack([x.ravel(), y.ravel()])


def _covered(low: Array, high: Array, boxes: Array) -> Array:
    across = np.minimum(high[:, :1], boxes[:, 2]) - np.maximum(low[:, :1], boxes[:, 0])
    up = np.minimum(high[:, 1:], boxes[:, 3]) - np.maximum(low[:, 1:], boxes[:, 1])
    return (across.clip(0) * up.clip(0)).sum(axis=1)
