"""The room that a map has left, and the best place in it for one more label. Lengths are on the table."""

from copy import copy
from functools import lru_cache

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.items import Bounds, Item, Label, Mark, Shape
from samurai_sim.drawing.roles import ROLES
from samurai_sim.geometry.frames import norm
from samurai_sim.geometry.shapes import parts_of
from samurai_sim.geometry.tolerance import Array, shape_array

_MOST_DOTS, _FINALISTS, _NEAR = 500, 20, 3
_PULL = 1.4  # the cost of each point between a label and its shape
# In points.
_GAPS = np.array([0.2, 3.5, 8, 14, 22, 34, 52, 80])
_TOUCHING, _LEADER_FROM, _POINTER = 3.0, 5.5, 13
_LEVEL_WITHIN = 60
_EDGE, _CLEARANCE, _DOT_STEP = 1.5, 1.0, 6.0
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


class LabelSpace:
    """A frame, and what is in it so far. A label takes the cheapest of a few hundred places, with costs in points."""

    def __init__(self, drawing: Drawing, frame: Bounds | None = None, point: float | None = None) -> None:
        """The frame and the scale are the drawing's own, unless it was zoomed or resized since."""
        frame, point = frame or drawing.frame, point or drawing.point
        self.drawing, self.point = drawing, point
        self.frame = np.array(frame) - _EDGE * point * _OUTWARD
        solids, self._owners = obstacles(drawing)
        self.solids = solids + _CLEARANCE * point * _OUTWARD
        pointed_at = [each.about.bounds for each in drawing.labels if each.role == "callout" and not each.about.area]
        self.taken = np.reshape(pointed_at, (-1, 4)) + _TOUCHING * point * _OUTWARD
        pieces = drawing.shapes("piece")
        self._pieces, self._piece_names = (
            shape_array(p.geometry for p in pieces),
            np.array([p.thing for p in pieces], object),
        )
        self._corridors = shape_array(corridor.geometry for corridor in drawing.shapes("corridor"))
        self._leaders: list[LineString] = []
        self._dots: list[tuple[BaseGeometry, Array]] | None = None

    def take(self, boxes: Array) -> None:
        self.taken = np.concatenate([self.taken, np.reshape(boxes, (-1, 4))])

    def free(self, boxes: Array) -> Array:
        """Whether each box is in the frame, and over nothing that it must not cover."""
        inside = (boxes * _OUTWARD <= self.frame * _OUTWARD + 1e-9).all(axis=1)
        return inside & ~meeting(boxes, np.concatenate([self.solids, self.taken])).any(axis=1)

    def best(self, label: Label, half: Array) -> tuple[Array, float] | None:
        """The box and the cost of the best free place by the label's shape, or else anywhere, if there is one."""
        target = np.array(label.about.bounds)
        gaps = (_GAPS + _POINTER * (label.role == "callout") + _CLEARANCE)[:, None, None] * self.point
        rings = (target[:2] + target[2:]) / 2 + _SIDES * ((target[2:] - target[:2]) / 2 + half + gaps)
        near, far = rings[:_NEAR].reshape(-1, 2), rings[_NEAR:].reshape(-1, 2)
        if _sits_within(label, half):
            near = np.concatenate([_grid(target, 11) if label.about.area else _along(label.about), near])
        elif 0 < label.about.area < 0.45 * np.prod(target[2:] - target[:2]):  # there is room within its bounds
            near = np.concatenate([near, _grid(target + np.tile(half, 2) * _OUTWARD, 12)])
        found = [self._cheapest(label, near, half)]
        if not found[0] or found[0][1] > _PULL * _GAPS[_NEAR] + 4:
            found.append(self._cheapest(label, far, half))
        best = min(filter(None, found), key=lambda each: each[1], default=None)
        return best or self._cheapest(label, _grid(self.frame, 56), half)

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
        start = end.clip(box[:2] + self.point, box[2:] - self.point)
        if norm(end - start) < 2 * self.point:  # a callout that lies on its own shape
            return None
        self._leaders.append(LineString([start, end]))
        return self._leaders[-1]

    def _cheapest(self, label: Label, spots: Array, half: Array) -> tuple[Array, float] | None:
        spots = spots.clip(self.frame[:2] + half, np.maximum(self.frame[:2] + half, self.frame[2:] - half))
        boxes = np.concatenate([spots - half, spots + half], axis=1)
        free = self.free(boxes)
        if not free.any():
            return None
        spots, boxes, about = spots[free], boxes[free], label.about
        target, within = np.array(about.bounds), _sits_within(label, half)
        cost = 0.16 * norm(spots - shapely.get_coordinates(about.centroid)[0]) / self.point
        cost += self._lines_under(boxes, about if within else None) + 12 * self._on_another_piece(label, spots)
        if within:
            # A copy, as Shapely would leave the scenario's own shape prepared, and two threads can crash on that.
            cost += 24 * ~shapely.contains_xy(copy(about) if about.area else about.buffer(self.point), *spots.T)
        # The true distance is dear, so it is asked only of the places that are best by the distance between boxes.
        apart = np.maximum(boxes[:, :2] - target[2:], target[:2] - boxes[:, 2:]) / self.point
        if about.area and not within and label.role != "callout":
            cost += self._askew(label, spots, half, target)
        few = np.argsort(cost + _PULL * norm(apart.clip(0)), kind="stable")[:_FINALISTS]
        boxes, outlines = boxes[few], shapely.box(*boxes[few].T)
        gap = shapely.distance(outlines, about) / self.point
        cost = cost[few] + (gap > _LEADER_FROM) * self._crossings(label, boxes, target)
        if label.role == "callout":
            cost += np.where(gap < _POINTER, 4 * (_POINTER - gap), gap - _POINTER)
        elif within:
            cost += _PULL * gap + 9 * ~shapely.contains(about, outlines) + 10 * self._nearer_another(label, boxes, gap)
        else:
            cost += _PULL * gap + np.where(gap > _TOUCHING, 34, 18) * self._nearer_another(label, boxes, gap)
        return boxes[cost.argmin()], float(cost.min())

    def _lines_under(self, boxes: Array, own: BaseGeometry | None) -> Array:
        """Lines are rows of dots, each of which costs a label that covers it. Its `own` outline costs nothing."""
        frame = tuple(self.frame.tolist())
        if self._dots is None:
            shapes = [item for item in self.drawing.unsorted if isinstance(item, Shape) and ROLES[item.role].avoided]
            self._dots = [(s.geometry, _dots(s, frame, _DOT_STEP * self.point / ROLES[s.role].avoided)) for s in shapes]
        self._dots += [(line, shapely.get_coordinates(line.segmentize(0.5 * self.point))) for line in self._leaders]
        self._leaders = []
        dots = np.concatenate([np.empty((0, 2)), *(dots for geometry, dots in self._dots if geometry is not own)])
        dots = dots[((dots > boxes[:, :2].min(axis=0)) & (dots < boxes[:, 2:].max(axis=0))).all(axis=1)]
        every = 1 + len(dots) // _MOST_DOTS
        return 6.0 * (every * meeting(boxes, np.tile(dots[::every], 2)).sum(axis=1)) ** 0.7

    def _on_another_piece(self, label: Label, spots: Array) -> Array:
        """How many pieces each spot is on that have nothing to do with the label, and so could be taken to bear it."""
        others = self._pieces[self._piece_names != label.thing]
        others = others[shapely.dwithin(others, label.about, _GAPS[-3] * self.point)]
        if label.role != "zone_label":
            others = others[~shapely.intersects(others, label.about)]
        if label.role == "faint_label":  # it says "outside corridor", and should be so itself
            others = np.concatenate([others, self._corridors.repeat(3)])
        return np.asarray(shapely.contains_xy(others[:, None], *spots.T).sum(axis=0))

    def _askew(self, label: Label, spots: Array, half: Array, target: Array) -> Array:
        """The cost of being level with its shape neither across nor up: worst where it is level with another's."""
        off = np.maximum(target[:2] - spots, spots - target[2:]).min(axis=1).clip(0) / self.point
        reach = half + _LEVEL_WITHIN * self.point
        arms = [np.concatenate([spots - arm, spots + arm], axis=1) for arm in np.diag(reach)]
        others = self.solids[(self._owners != label.thing) & (self._owners != "")]
        misleads = meeting(arms[0], others).any(axis=1) | meeting(arms[1], others).any(axis=1)
        return np.minimum(off, 8) * np.where(misleads, 4.0, 1.2)

    def _crossings(self, label: Label, boxes: Array, target: Array) -> Array:
        """What a leader from each box would cost, for the labels and the other bases that it would cross."""
        ends = ((boxes[:, :2] + boxes[:, 2:]) / 2).clip(target[:2], target[2:])
        starts = ends.clip(boxes[:, :2], boxes[:, 2:])
        along = (starts + np.linspace(0.1, 0.9, 6)[:, None, None] * (ends - starts)).reshape(-1, 2)
        others = np.concatenate([self.solids[self._owners != label.thing], self.taken])
        return 25.0 * meeting(np.tile(along, 2), others).any(axis=1).reshape(6, -1).sum(axis=0)

    def _nearer_another(self, label: Label, boxes: Array, gap: Array) -> Array:
        """Whether each box is so near to another formation that it could be taken for that one's."""
        around = boxes + ((gap + 3).clip(max=14) * self.point)[:, None] * _OUTWARD
        return np.asarray(meeting(around, self.solids[self._owners != label.thing]).any(axis=1))


def _sits_within(label: Label, half: Array) -> bool:
    """Whether it is of a kind that sits on its shape, and would not hide it."""
    left, bottom, right, top = label.about.bounds
    roomy = right - left > 1.5 * half[0] and top - bottom > 2 * half[1] and label.about.area > 10 * half.prod()
    return ROLES[label.role].within and bool(roomy or not label.about.area)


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


@lru_cache(512)
def _dots(shape: Shape, frame: Bounds, step: float) -> Array:
    """Points at even steps along what the frame shows of a shape's lines."""
    parts = parts_of(shape.geometry)
    edges = np.where(shapely.get_dimensions(parts) == 2, shapely.boundary(parts), parts)
    lines = parts_of(shapely.clip_by_rect(edges, *frame))
    lines = lines[shapely.length(lines) > 0]
    counts = np.ceil(shapely.length(lines) / step).astype(int)
    shares = (np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts) + 0.5) / counts.repeat(counts)
    return shapely.get_coordinates(shapely.line_interpolate_point(lines.repeat(counts), shares, normalized=True))


def _along(line: BaseGeometry) -> Array:
    ends = shapely.get_coordinates(line)[[0, -1]]
    return ends[0] + np.linspace(0, 1, 9)[:, None] * (ends[1] - ends[0])


def _grid(box: Array, count: int) -> Array:
    steps = (np.arange(count) + 0.5) / count
    shares = np.column_stack([np.tile(steps, count), steps.repeat(count)])
    return box[:2] + shares * (box[2:] - box[:2])
