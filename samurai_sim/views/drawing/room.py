"""The room that a map has left, and the best place in it for one more label. Lengths are on the table."""

from functools import lru_cache

import numpy as np
import shapely
from shapely import LineString

from samurai_sim.geometry.frames import norm
from samurai_sim.geometry.tolerance import Array
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.items import Bounds, Item, Label, Mark, Shape
from samurai_sim.views.drawing.roles import ROLES

_MOST_DOTS, _FINALISTS = 600, 24
# In points.
_GAPS = np.array([1, 6, 13, 22, 34, 50, 72, 100])
_LEADER_FROM, _POINTER = 8.5, 13
_EDGE, _CLEARANCE = 1.5, 1.2
# Round a box: the middle of each side, then two points more on each, then the corners.
_SIDES = np.array(
    [
        *((1, 0), (-1, 0), (0, -1), (0, 1)),
        *((x, y) for a in (1, -1) for b in (0.5, -0.5) for x, y in ((a, b), (b, a))),
        *((1, 1), (-1, 1), (1, -1), (-1, -1)),
    ]
)
_OUTWARD = np.array([-1, -1, 1, 1])


def obstacles(drawing: Drawing) -> Array:
    """The bounds of everything that no label may cover."""
    solid = [_bounds(item) for item in drawing.items if ROLES[item.role].solid or item.role == "front"]
    return np.concatenate([np.empty((0, 4)), *solid])


class Room:
    """A frame, and what is in it so far. A label takes the cheapest of a few hundred places, with costs in points."""

    def __init__(self, drawing: Drawing, frame: Bounds, point: float) -> None:
        self.drawing, self.point = drawing, point
        self.frame = np.array(frame) - _EDGE * point * _OUTWARD
        self.solids = obstacles(drawing) + _CLEARANCE * point * _OUTWARD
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
        if ROLES[label.role].within:
            spots = np.concatenate([_grid(target, 9 if label.about.area else 1), spots])
        return self._cheapest(label, spots, half) or self._cheapest(label, _grid(self.frame, 40), half)

    def leader(self, label: Label, box: Array) -> LineString | None:
        """A line to the shape, for a label that stands away from it, off its corner, or nearer to something else."""
        outline, target = shapely.box(*box), np.array(label.about.bounds)
        gap = outline.distance(label.about) / self.point
        if label.role != "callout" and gap <= _LEADER_FROM:
            askew = (np.minimum(box[2:], target[2:]) < np.maximum(box[:2], target[:2])).all()
            if gap <= _LEADER_FROM / 2 or not (askew and label.about.area):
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
        target, within = np.array(about.bounds), ROLES[label.role].within and about.area > 0
        cost = 0.16 * norm(spots - shapely.get_coordinates(about.centroid)[0]) / self.point
        cost += self._lines_under(boxes) * (0.3 if label.role == "measure_label" else 1)
        if within:
            cost += 8 * ~shapely.contains_xy(about, *spots.T)
        # The true distance is dear, so it is asked only of the places that are best by the distance between boxes.
        rough = norm(np.maximum(boxes[:, :2] - target[2:], target[:2] - boxes[:, 2:]).clip(0)) / self.point
        few = np.argsort(cost + rough, kind="stable")[:_FINALISTS]
        outlines = shapely.box(*boxes[few].T)
        gap = shapely.distance(outlines, about) / self.point
        cost = cost[few] + gap + (gap > _LEADER_FROM) * self._crossings(boxes[few], target)
        if within:
            cost += 6 * ~shapely.contains(about, outlines)
        elif label.role == "callout":
            cost += 4 * (_POINTER - gap).clip(0)
        if not within and label.role != "callout":
            cost += 9 * (gap <= _LEADER_FROM) * self._beside_another(boxes[few], target)
        return boxes[few[cost.argmin()]], float(cost.min())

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
        return 6.0 * meeting(boxes, np.tile(self._dots[near], 2)).sum(axis=1)

    def _crossings(self, boxes: Array, target: Array) -> Array:
        """What a leader from each box would cost, for the labels and the other bases that it would cross."""
        ends = ((boxes[:, :2] + boxes[:, 2:]) / 2).clip(target[:2], target[2:])
        starts = ends.clip(boxes[:, :2], boxes[:, 2:])
        along = (starts + np.linspace(0.1, 0.9, 6)[:, None, None] * (ends - starts)).reshape(-1, 2)
        others = np.concatenate([self.solids[~meeting(target[None], self.solids)[0]], self.taken])
        return 25.0 * meeting(np.tile(along, 2), others).any(axis=1).reshape(6, -1).sum(axis=0)

    def _beside_another(self, boxes: Array, target: Array) -> Array:
        """Whether each box is so near to another formation that it could be taken for that one's."""
        others = self.solids[~meeting(target[None], self.solids)[0]]
        return meeting(boxes + 4 * self.point * _OUTWARD, others).any(axis=1)


def meeting(first: Array, second: Array) -> Array:
    """Whether each of some boxes overlaps each of some others."""
    across = (first[:, :1] < second[:, 2]) & (first[:, 2:3] > second[:, 0])
    return across & (first[:, 1:2] < second[:, 3]) & (first[:, 3:] > second[:, 1])


@lru_cache(2048)
def _bounds(item: Item) -> Array:
    if isinstance(item, Mark):
        return np.tile(item.points, 2) + item.size / 2 * _OUTWARD
    whole = np.array([item.geometry.bounds])
    fills_it = item.geometry.area > 0.7 * np.prod(whole[0, 2:] - whole[0, :2])
    return whole if fills_it else shapely.bounds(shapely.get_parts(item.geometry))


def _edges(shapes: list[shapely.Geometry]) -> Array:
    parts = shapely.get_parts(np.array(shapes, dtype=object))
    return np.where(shapely.get_dimensions(parts) == 2, shapely.boundary(parts), parts)


def _grid(box: Array, count: int) -> Array:
    steps = (np.arange(count) + 0.5) / count
    shares = np.column_stack([np.tile(steps, count), steps.repeat(count)])
    return box[:2] + shares * (box[2:] - box[:2])
