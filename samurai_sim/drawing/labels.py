"""Giving a drawing's labels their places: clear of each other and of the bases, and briefer where room is scarce."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from samurai_sim.drawing import label_text, metrics
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.items import Bounds, Label, Shape
from samurai_sim.drawing.label_space import LabelSpace, meeting
from samurai_sim.drawing.label_text import Lines
from samurai_sim.drawing.metrics import Measure
from samurai_sim.drawing.palette import HEAD
from samurai_sim.drawing.polylines import arrowhead
from samurai_sim.geometry.tolerance import Array

_OPTIONAL = ("area_label", "range_label")  # the legend says the same
_CROWDED = 0.3  # the share of the frame that labels may cover
_PASSES, _HOPELESS = 5, 8
# Costs, in points. Those of a place run from fair to strained to poor, and then to having none.
_FAIR, _STRAINED, _POOR, _NOT_WORTH_IT, _NOWHERE = 18, 36, 44, 54, 1e6
_NARROWER, _OF_BREVITY = 15, (0, 4, 12, 28, 44, 90)


@dataclass(frozen=True)
class Placed:
    """A label as it is shown: its lines are centred in the box, and `leader` is what joins that to its shape."""

    label: Label
    text: str
    box: Bounds
    leader: tuple[Shape, ...] = ()

    @property
    def centre(self) -> tuple[float, float]:
        return (self.box[0] + self.box[2]) / 2, (self.box[1] + self.box[3]) / 2


@dataclass(frozen=True)
class Lettering:
    placed: tuple[Placed, ...]
    unplaced: tuple[Label, ...] = ()
    costs: tuple[float, ...] = ()
    """Of each label's place, in the order in which they chose."""
    brevity: int = 0
    notes: tuple[str, ...] = ()
    """What the shortened labels leave unsaid, for a caption."""

    @property
    def left_out(self) -> tuple[Label, ...]:
        """The labels that had no room, less those that can be done without."""
        return tuple(label for label in self.unplaced if label.role not in _OPTIONAL)

    @property
    def strain(self) -> float:
        """A mean of the costs that the worst weigh most in."""
        return float(np.sqrt(np.mean(np.square(self.costs or 0.0))))

    @property
    def cramped(self) -> bool:
        return self.brevity > 0 or max(self.costs, default=0) > _POOR


def place(drawing: Drawing, measure: Measure = metrics.width, *, terse: bool = False) -> Lettering:
    """Place every label afresh, in full if there is room.

    For print, more pains are taken, and labels may be `terse` wherever that makes them sit better, down to numbers.
    """
    brevities = range(len(label_text.BREVITIES) if terse else label_text.WITHOUT_NUMBERS)
    choices = {tuple(label_text.lines_of(drawing, brevity, measure)): brevity for brevity in reversed(brevities)}
    tried = []
    for shown, brevity in sorted(choices.items(), key=lambda each: each[1]):
        covered = sum(4 * across * up for _, _, (across, up) in shown) * drawing.point**2
        if covered > _CROWDED * drawing.view.area and brevity < max(choices.values()):
            continue
        found = _best_pass(drawing, shown, measure) if terse else _placed(LabelSpace(drawing), shown)
        tried.append(replace(found, brevity=brevity, notes=tuple(label_text.notes_on(shown))))
        if found.strain <= _STRAINED or not (terse or found.left_out):
            break
    return min(tried, key=lambda each: each.strain + _OF_BREVITY[each.brevity])


def refit(drawing: Drawing, lettering: Lettering, frame: Bounds, point: float, measure: Measure) -> Lettering:
    """The same words, placed for a map that was zoomed or resized after it was drawn."""
    seen = (each for each in lettering.placed if shapely.box(*frame).intersects(each.label.about))
    return _placed(
        LabelSpace(drawing, frame, point), [label_text.lines_as(drawing, p.label, p.text, measure) for p in seen]
    )


def mend(drawing: Drawing, before: Lettering, measure: Measure = metrics.width) -> Lettering:
    """For a step of a drag: labels keep their places beside their shapes, and only those that clash move.

    One that had no place stays out until the labels are placed afresh.
    """
    known, absent = {each.label.key: each for each in before.placed}, {label.key for label in before.unplaced}
    shown = [each for each in label_text.lines_of(drawing, before.brevity, measure) if each.label.key not in absent]
    centres = np.reshape([_followed(known.get(label.key), label) for label, _, _ in shown], (-1, 2))
    halves, room = np.reshape([each.half for each in shown], (-1, 2)) * drawing.point, LabelSpace(drawing)
    boxes = np.concatenate([centres - halves, centres + halves], axis=1)
    stays = room.free(boxes)
    stays &= ~(np.tril(meeting(boxes, boxes), -1) & stays).any(axis=1)
    room.take(boxes[stays])
    kept = [_kept(room, known[shown[i].label.key], shown[i], boxes[i]) for i in np.flatnonzero(stays).tolist()]
    moved = _placed(room, [shown[i] for i in np.flatnonzero(~stays).tolist()])
    return Lettering((*kept, *moved.placed), (*before.unplaced, *moved.unplaced), brevity=before.brevity)


def _kept(room: LabelSpace, old: Placed, new: Lines, box: Array) -> Placed:
    if old.label.about is new.label.about and (old.label.role, old.text) == (new.label.role, new.text):
        return old
    return _joined(room, new, box) if old.leader else Placed(new.label, new.text, tuple(box.tolist()))


def _followed(old: Placed | None, label: Label) -> tuple[float, float]:
    """Where a label is if it has moved with its shape. A new one is nowhere."""
    if old is None:
        return np.nan, np.nan
    if old.label.about is label.about:
        return old.centre
    then, now = old.label.about.bounds, label.about.bounds
    x, y = (old.centre[axis] + (now[axis] + now[axis + 2] - then[axis] - then[axis + 2]) / 2 for axis in (0, 1))
    return x, y


def _best_pass(drawing: Drawing, shown: Sequence[Lines], measure: Measure) -> Lettering:
    """The least strained of a few passes. In each, the labels that have fared worst so far choose earlier."""
    grievance, tried = np.zeros(len(shown)), []
    for _ in range(_PASSES):
        order = np.argsort(-grievance, kind="stable")
        tried.append(_placed(LabelSpace(drawing), [shown[index] for index in order], measure))
        costs = np.array(tried[-1].costs)
        if not (costs > _STRAINED).any() or len(tried[-1].left_out) > _HOPELESS:
            break
        grievance[order] += np.where(costs > _STRAINED, np.minimum(costs, 200), 0)
    return min(tried, key=lambda each: each.strain)


def _placed(room: LabelSpace, shown: Sequence[Lines], measure: Measure | None = None) -> Lettering:
    """Each in the best place that is left. With a `measure`, narrower lines are tried, and a lost cause is given up."""
    placed: list[Placed] = []
    unplaced: list[Label] = []
    costs: list[float] = []
    for each in shown:
        hopeless = measure is not None and costs.count(_NOWHERE) > _HOPELESS
        each, box, cost = (each, None, _NOWHERE) if hopeless else _best_place(room, each, measure)
        if each.label.role in _OPTIONAL and cost > _NOT_WORTH_IT:
            box, cost = None, _NOT_WORTH_IT
        costs.append(cost)
        if box is None:
            unplaced.append(each.label)
        else:
            room.take(box)
            placed.append(_joined(room, each, box))
    return Lettering(tuple(placed), tuple(unplaced), tuple(costs))


def _best_place(room: LabelSpace, usual: Lines, measure: Measure | None) -> tuple[Lines, Array | None, float]:
    box, cost = room.best(usual.label, np.multiply(usual.half, room.point)) or (None, _NOWHERE)
    if measure and cost > _FAIR and (text := label_text.narrower(usual.text)):
        narrow = _best_place(room, label_text.lines_as(room.drawing, usual.label, text, measure), None)
        if narrow[2] + _NARROWER < cost:
            return narrow
    return usual, box, cost


def _joined(room: LabelSpace, shown: Lines, box: Array) -> Placed:
    label, leader = shown.label, []
    if (line := room.leader(label, box)) is not None:
        leader.append(Shape("pointer" if label.role == "callout" else "leader", line, label.thing))
        if label.role == "callout":
            tail, tip = line.coords
            leader.append(Shape("pointer", arrowhead(tail, tip, 5 * room.point), label.thing, HEAD))
    return Placed(label, shown.text, tuple(box.tolist()), tuple(leader))
