"""The room that a map has left, and the best place in it for one more label. Lengths are on the table."""

from functools import lru_cache

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.frames import norm
from samurai_sim.geometry.tolerance import Array
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.items import Bounds, Item, Label, Mark, Shape
from samurai_sim.views.drawing.roles import ROLES

_MOST_DOTS, _FINALISTS = 600, 24
# In points.
_GAPS = np.array([0.2, 3.5, 8, 14, 22, 34, 52, 80])
_TOUCHING, _LEADER_FROM, _POINTER = 3.0, 7.5, 13
_EDGE, _CLEARANCE = 1.5, 1.0
# Round a box: along each side from its middle outward, then the corners.
_SIDES = np.array(
    [
        *((1, 0), (-1, 0), (0, -1), (0, 1)),
        *((x, y) for b in (0.3, -0.3, 0.62, -0.62) for a in (1, -1) for x, y in ((a, b), (b, a))),
        *((1, 1), (-1, 1), (1, -1), (-1, -1)),
    ]
)
_OUTWARD = np.array([-1, -1, 1, 1])


def obstacles(drawing: Drawing) -> tuple[Array, Array]:
    """The bounds of everything that no label may cover, and the name of the thing that each belongs to."""
    solid = [item for item in drawing.unsorted if ROLES[item.role].solid]
    bounds = [_bounds(item) for item in solid]
    owners = np.array([item.thing for item in solid], dtype=object).repeat([len(each) for each in bounds])
    return np.concatenate([np.empty((0, 4)), *bounds]), owners


class Room:
    """A frame, and what is in it so far. A label takes the cheapest of a few hundred places, with costs in points."""

    def __init__(self, drawing: Drawing, frame: Bounds, point: float) -> None:
        self.drawing, self.point = drawing, point
        self.frame = np.array(frame) - _EDGE * point * _OUTWARD
        solids, self._owners = obstacles(drawing)
        self.solids = solids + _CLEARANCE * point * _OUTWARD
        self.taken = np.empty((0, 4))
        self._leaders: list[LineString] = []
        self._dots: Array | None = None

    def take(self, boxes: Array) -> None:
        self.taken = np.concatenate([self.taken, np.reshape(boxes, (-1, 4))])

    def free(self, boxes: Array) -> Array:
        """Whether each box is in the frame, and over nothing that it must not cover."""
        inside = (boxes * _OUTWARD <= self.frame * _OUTWARD + 1e-9).all(axis=1)
        return inside & ~meeting(boxes, np.concatenate([self.solids, self.taken])).any(axis=1)

    def best(self, label: Label, half: Array) -> tuple[Array, float] | None:
        """The box and the cost of the best free place by the label's shape, or else anywhere, if there is one."""
        target = np.array(label.about.bounds)
        gaps = (_GAPS + _POINTER * (label.role == "callout"))[:, None, None] * self.point
        reach = (target[2:] - target[:2]) / 2 + half + gaps + _CLEARANCE * self.point
        spots = ((target[:2] + target[2:]) / 2 + _SIDES * reach).reshape(-1, 2)
        if 0 < label.about.area < 0.45 * np.prod(target[2:] - target[:2]):  # there is room within its bounds
            spots = np.concatenate([spots, _grid(target + np.tile(half, 2) * _OUTWARD, 12)])
        if ROLES[label.role].within:
            spots = np.concatenate([_grid(target, 11) if label.about.area else _along(label.about), spots])
        return self._cheapest(label, spots, half) or self._cheapest(label, _grid(self.frame, 40), half)

    def leader(self, label: Label, box: Array) -> LineString | None:
        """A line to the shape, for a label that stands away from it, off its corner, or as near to something else."""
        outline, target = shapely.box(*box), label.about.bounds
        gap = outline.distance(label.about) / self.point
        if label.role != "callout" and gap <= _LEADER_FROM:
            if gap <= _TOUCHING or not label.about.area:
                return None
            askew = all(min(box[axis + 2], target[axis + 2]) < max(box[axis], target[axis]) for axis in (0, 1))
            if not (askew or ROLES[label.role].within or self._nearer_another(label, box[None], np.array([gap]))[0]):
                return None
        end = shapely.get_coordinates(shapely.shortest_line(outline.centroid, label.about))[1]
        self._leaders.append(LineString([end.clip(box[:2] + self.point, box[2:] - self.point), end]))
        return self._leaders[-1]

    def _cheapest(self, label: Label, spots: Array, half: Array) -> tuple[Array, float] | None:
        spots = spots.clip(self.frame[:2] + half, np.maximum(self.frame[:2] + half, self.frame[2:] - half))
        boxes = np.concatenate([spots - half, spots + half], axis=1)
        free = self.free(boxes)
        if not free.any():
            return None
        spots, boxes, about = spots[free], boxes[free], label.about
        target, within = np.array(about.bounds), ROLES[label.role].within
        cost = 0.16 * norm(spots - shapely.get_coordinates(about.centroid)[0]) / self.point + self._lines_under(boxes)
        if within and about.area:
            cost += 14 * ~shapely.contains_xy(about, *spots.T)
        elif within:
            cost += 20 * (shapely.distance(about, shapely.points(spots)) > self.point)
        # The true distance is dear, so it is asked only of the places that are best by the distance between boxes.
        rough = norm(np.maximum(boxes[:, :2] - target[2:], target[:2] - boxes[:, 2:]).clip(0)) / self.point
        few = np.argsort(cost + rough, kind="stable")[:_FINALISTS]
        boxes, outlines = boxes[few], shapely.box(*boxes[few].T)
        gap = shapely.distance(outlines, about) / self.point
        cost = cost[few] + gap + (gap > _LEADER_FROM) * self._crossings(label, boxes, target)
        if label.role == "callout":
            cost += 4 * (_POINTER - gap).clip(0) - _POINTER
        elif within:
            cost += 6 * ~shapely.contains(about, outlines)
        else:
            cost += 14 * self._nearer_another(label, boxes, gap)
        return boxes[cost.argmin()], float(cost.min())

    def _lines_under(self, boxes: Array) -> Array:
        """Lines are rows of dots, each of which costs a label that covers it."""
        if self._dots is None:
            lines = [i.geometry for i in self.drawing.items if ROLES[i.role].avoided and isinstance(i, Shape)]
            dots = shapely.get_coordinates(
                shapely.segmentize(shapely.clip_by_rect(_edges(lines), *self.frame), 6 * self.point)
            )
            self._dots = dots[:: 1 + len(dots) // _MOST_DOTS]
        if self._leaders:
            leaders = shapely.get_coordinates(shapely.segmentize(self._leaders, 1.5 * self.point))
            self._dots, self._leaders = np.concatenate([self._dots, leaders]), []
        near = ((self._dots > boxes[:, :2].min(axis=0)) & (self._dots < boxes[:, 2:].max(axis=0))).all(axis=1)
        return 6.0 * meeting(boxes, np.tile(self._dots[near], 2)).sum(axis=1) ** 0.7

    def _crossings(self, label: Label, boxes: Array, target: Array) -> Array:
        """What a leader from each box would cost, for the labels and the other bases that it would cross."""
        ends = ((boxes[:, :2] + boxes[:, 2:]) / 2).clip(target[:2], target[2:])
        starts = ends.clip(boxes[:, :2], boxes[:, 2:])
        along = (starts + np.linspace(0.1, 0.9, 6)[:, None, None] * (ends - starts)).reshape(-1, 2)
        others = np.concatenate([self.solids[self._owners != label.thing], self.taken])
        return 25.0 * meeting(np.tile(along, 2), others).any(axis=1).reshape(6, -1).sum(axis=0)

    def _nearer_another(self, label: Label, boxes: Array, gap: Array) -> Array:
        """Whether each box is so near to another formation that it could be taken for that one's."""
        around = boxes + (gap.clip(2, 9) * self.point)[:, None] * _OUTWARD
        return np.asarray(meeting(around, self.solids[self._owners != label.thing]).any(axis=1))


def meeting(first: Array, second: Array) -> Array:
    """Whether each of some boxes overlaps each of some others."""
    across = (first[:, :1] < second[:, 2]) & (first[:, 2:3] > second[:, 0])
    return across & (first[:, 1:2] < second[:, 3]) & (first[:, 3:] > second[:, 1])


@lru_cache(2048)
def _bounds(item: Item) -> Array:
    """Boxes that cover an item. One that is long and aslant gets many, so that labels can come close to it."""
    if isinstance(item, Mark):
        return np.tile(item.points, 2) + item.size / 2 * _OUTWARD
    left, bottom, right, top = item.geometry.bounds
    across, up = right - left, top - bottom
    if min(across, up) < max(across, up) / 5 or item.geometry.area > 0.55 * across * up:
        return np.array([[left, bottom, right, top]])
    if not isinstance(item.geometry, Polygon):
        return shapely.bounds(shapely.get_parts(item.geometry))
    edge = shapely.get_coordinates(shapely.segmentize(item.geometry, max(across, up) / 6))
    return np.concatenate([np.minimum(edge[:-1], edge[1:]), np.maximum(edge[:-1], edge[1:])], axis=1)


def _edges(shapes: list[BaseGeometry]) -> Array:
    parts = shapely.get_parts(np.array(shapes, dtype=object))
    return np.where(shapely.get_dimensions(parts) == 2, shapely.boundary(parts), parts)


def _along(line: BaseGeometry) -> Array:
    ends = shapely.get_coordinates(line)[[0, -1]]
    return ends[0] + np.linspace(0, 1, 9)[:, None] * (ends[1] - ends[0])


def _grid(box: Array, count: int) -> Array:
    steps = (np.arange(count) + 0.5) / count
    shares = np.column_stack([np.tile(steps, count), steps.repeat(count)])
    return box[:2] + shares * (box[2:] - box[:2])
