"""Giving a drawing's labels their places: clear of each other and of the bases, and shorter where room is scarce."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import shapely

from samurai_sim.geometry.tolerance import Array
from samurai_sim.views.drawing import metrics
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.items import Bounds, Label, Shape
from samurai_sim.views.drawing.metrics import Measure
from samurai_sim.views.drawing.outlines import arrowhead
from samurai_sim.views.drawing.roles import DEPTH
from samurai_sim.views.drawing.room import Room, meeting

PAD = 0.25
"""Between a text and the edge of its box, as a share of its size."""

_WIDEST = 23  # times the text's size
_FULL, _SHORT, _NUMBER = range(3)
_MINOR = ("faint_label", "piece_label", "zone_label", "label")
_NEVER_NUMBERED = ("scale_label", "measure_label", "area_label", "range_label")
_OPTIONAL = ("area_label", "range_label")  # the legend says the same
# Ever terser plans: how faint labels, minor ones and the rest are worded.
_PLANS = (
    (_FULL, _FULL, _FULL),
    (_SHORT, _FULL, _FULL),
    (_SHORT, _SHORT, _SHORT),
    (_NUMBER, _NUMBER, _SHORT),
    (_NUMBER, _NUMBER, _NUMBER),
)
_CROWDED = 0.3  # the share of the frame that labels may cover
_STRAINED = 32  # the mean cost of their places, in points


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
    left_out: tuple[Label, ...] = ()
    """Those for which there was no room."""
    notes: tuple[str, ...] = ()
    """What the shortened labels leave unsaid, for a caption."""
    plan: int = 0


def place(drawing: Drawing, measure: Measure = metrics.width, *, terse: bool = False) -> Lettering:
    """Place every label afresh. If the `notes` will be shown, labels may be `terse`, down to mere numbers."""
    plans = range(len(_PLANS) if terse else 3)
    wordings = {tuple(_worded(drawing, plan, measure)): plan for plan in reversed(plans)}
    fallback = None
    for wording, plan in sorted(wordings.items(), key=lambda each: each[1]):
        halves = _halves(drawing, wording, drawing.point, measure)
        last = plan == max(wordings.values())
        if not last and 4 * halves.prod(axis=1).sum() > _CROWDED * drawing.view.area:
            continue
        lettering, strain = _placed(Room(drawing, drawing.frame, drawing.point), wording, halves)
        lettering = replace(lettering, notes=tuple(_notes(wording)), plan=plan)
        if not lettering.left_out and strain <= _STRAINED:
            return lettering
        if fallback is None or len(lettering.left_out) < len(fallback.left_out):
            fallback = lettering
    assert fallback
    return fallback


def refit(drawing: Drawing, lettering: Lettering, frame: Bounds, point: float, measure: Measure) -> Lettering:
    """The same words, placed for a map that was zoomed or resized after it was drawn."""
    view = shapely.box(*frame)
    wording = [(each.label, each.text) for each in lettering.placed if view.intersects(each.label.about)]
    return _placed(Room(drawing, frame, point), wording, _halves(drawing, wording, point, measure))[0]


def mend(drawing: Drawing, before: Lettering, measure: Measure = metrics.width) -> Lettering:
    """For a step of a drag: labels keep their places beside their shapes, and only those that clash move."""
    wording = list(_worded(drawing, before.plan, measure))
    halves, room = _halves(drawing, wording, drawing.point, measure), Room(drawing, drawing.frame, drawing.point)
    known = {(each.label.thing, each.label.topic): each for each in before.placed}
    olds = [known.get((label.thing, label.topic)) for label, _ in wording]
    centres = [
        _followed(old, label) if old else (np.nan, np.nan) for old, (label, _) in zip(olds, wording, strict=True)
    ]
    boxes = np.tile(np.reshape(centres, (-1, 2)), 2) + np.concatenate([-halves, halves], axis=1)
    kept = room.free(boxes)
    kept &= ~(np.tril(meeting(boxes, boxes), -1) & kept).any(axis=1)
    room.take(boxes[kept])
    placed = [
        old if old and old.label.about is label.about and (old.label.role, old.text) == (label.role, text)
        else _joined(room, label, text, box)
        for old, (label, text), box, stays in zip(olds, wording, boxes, kept.tolist(), strict=True)
        if stays
    ]  # fmt: skip
    moved, _ = _placed(room, [each for each, stays in zip(wording, kept, strict=True) if not stays], halves[~kept])
    return Lettering((*placed, *moved.placed), moved.left_out, (), before.plan)


def _followed(old: Placed, label: Label) -> tuple[float, float]:
    if old.label.about is label.about:
        return old.centre
    then, now = old.label.about.bounds, label.about.bounds
    x, y = (old.centre[axis] + (now[axis] + now[axis + 2] - then[axis] - then[axis + 2]) / 2 for axis in (0, 1))
    return x, y


def _worded(drawing: Drawing, plan: int, measure: Measure) -> Iterator[tuple[Label, str]]:
    """Each label with its lines under a plan, in the order in which they choose their places."""
    faint, minor, major = _PLANS[plan]
    across, count = (drawing.frame[2] - drawing.frame[0]) / drawing.point, 0
    for label in sorted(drawing.labels, key=lambda label: DEPTH[label.role]):
        level = faint if label.role == "faint_label" else minor if label.role in _MINOR else major
        if level == _NUMBER and label.role not in _NEVER_NUMBERED:
            count += 1
            yield label, str(count)
            continue
        look = drawing.look(label)
        room = min(
            _WIDEST * look.size, max(9 * look.size, across * (0.3 if plan > 1 or label.role == "callout" else 0.42))
        )
        yield label, _wrapped(label.short or label.text if level else label.text, room, look.size, look.bold, measure)


_wrapped = lru_cache(1024)(metrics.wrapped)
_extent = lru_cache(1024)(metrics.extent)


def _notes(wording: Sequence[tuple[Label, str]]) -> Iterator[str]:
    for label, text in wording:
        if "".join(text.split()) != "".join(label.text.split()):
            name, *rest = label.text.split("\n")
            whole = f"{name} ({', '.join(rest)})" if rest else name
            yield f"{text}.\xa0{whole}" if text.isdigit() and text != name else whole


def _halves(drawing: Drawing, wording: Sequence[tuple[Label, str]], point: float, measure: Measure) -> Array:
    """Half the size of each label's box, with a little air round it."""
    looks = [drawing.look(label) for label, _ in wording]
    sizes = [_extent(text, look.size, look.bold, measure) for (_, text), look in zip(wording, looks, strict=True)]
    pads = np.array([PAD * look.size + look.width / 2 + 0.4 for look in looks])
    return (np.reshape(sizes, (-1, 2)) / 2 + pads[:, None]) * point


def _placed(room: Room, wording: Sequence[tuple[Label, str]], halves: Array) -> tuple[Lettering, float]:
    """Those labels, each in the best place that is left, and the mean cost of those places."""
    placed, left_out, costs = [], [], []
    for (label, text), half in zip(wording, halves, strict=True):
        found = room.best(label, half)
        if label.role in _OPTIONAL and (found is None or found[1] > 2 * _STRAINED):
            continue
        if found is None:
            left_out.append(label)
            continue
        room.take(found[0])
        placed.append(_joined(room, label, text, found[0]))
        costs.append(found[1])
    return Lettering(tuple(placed), tuple(left_out)), sum(costs) / max(1, len(costs))


def _joined(room: Room, label: Label, text: str, box: Array) -> Placed:
    line, leader = room.leader(label, box), []
    if line is not None:
        leader.append(Shape("pointer" if label.role == "callout" else "leader", line, label.thing))
        if label.role == "callout" and line.length:
            tail, tip = line.coords
            leader.append(Shape("pointer", arrowhead(tail, tip, 5 * room.point), label.thing, "head"))
    left, bottom, right, top = box.tolist()
    return Placed(label, text, (left, bottom, right, top), tuple(leader))
