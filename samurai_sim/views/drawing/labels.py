"""Giving a drawing's labels their places: clear of each other and of the bases, and shorter where room is scarce."""

import re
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
from samurai_sim.views.drawing.palette import HEAD
from samurai_sim.views.drawing.roles import DEPTH, Look
from samurai_sim.views.drawing.room import Room, meeting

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
# Costs of a place, in points: of one that is poor, of each step to a terser plan, and of having none.
_STRAINED, _LOSS, _NOWHERE = 36, 5, 1e6
_POOR = 44
_PASSES, _HOPELESS = 5, 8

Wording = Sequence[tuple[Label, str]]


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
    cramped: bool = False
    """Whether any label is shortened, or sits poorly."""
    absent: frozenset[tuple[str, str]] = frozenset()
    """The thing and the topic of each label that is not shown, even one that can be done without."""


def place(drawing: Drawing, measure: Measure = metrics.width, *, terse: bool = False) -> Lettering:
    """Place every label afresh, with the fullest words that sit well.

    For print, where the `notes` are shown, labels may be `terse`, down to mere numbers, and more pains are taken.
    """
    plans = {tuple(_worded(drawing, plan, measure)): plan for plan in reversed(range(len(_PLANS) if terse else 3))}
    tried = []
    for wording, plan in sorted(plans.items(), key=lambda each: each[1]):
        halves = _halves(drawing, wording, drawing.point, measure)
        if plan < max(plans.values()) and 4 * halves.prod(axis=1).sum() > _CROWDED * drawing.view.area:
            continue
        lettering, strain = _best_of(_PASSES if terse else 1, drawing, wording, halves, measure if terse else None)
        tried.append(
            (
                strain + _LOSS * plan,
                replace(lettering, notes=tuple(_notes(wording)), plan=plan, cramped=lettering.cramped or plan > 0),
            )
        )
        if strain <= _STRAINED:
            break
    return min(tried, key=lambda each: each[0])[1]


def _best_of(
    passes: int, drawing: Drawing, wording: Wording, halves: Array, measure: Measure | None
) -> tuple[Lettering, float]:
    """The least strained of some passes. In each, the labels that have fared worst so far choose earlier."""
    grievance, tried = np.zeros(len(wording)), []
    for _ in range(passes):
        order = np.argsort(-grievance, kind="stable")
        room = Room(drawing, drawing.frame, drawing.point)
        lettering, costs = _placed(room, [wording[index] for index in order], halves[order], measure)
        tried.append((lettering, float(np.sqrt(np.mean(costs**2))) if len(costs) else 0.0))
        if not (costs > _STRAINED).any() or len(lettering.left_out) > _HOPELESS:
            break
        grievance[order] += np.where(costs > _STRAINED, np.minimum(costs, 200), 0)
    return min(tried, key=lambda each: each[1])


def refit(drawing: Drawing, lettering: Lettering, frame: Bounds, point: float, measure: Measure) -> Lettering:
    """The same words, placed for a map that was zoomed or resized after it was drawn."""
    view = shapely.box(*frame)
    wording = [(each.label, each.text) for each in lettering.placed if view.intersects(each.label.about)]
    return _placed(Room(drawing, frame, point), wording, _halves(drawing, wording, point, measure))[0]


def mend(drawing: Drawing, before: Lettering, measure: Measure = metrics.width) -> Lettering:
    """For a step of a drag: labels keep their places beside their shapes, and only those that clash move.

    One that had no place stays out until the labels are placed afresh.
    """
    known = {(each.label.thing, each.label.topic): each for each in before.placed}
    wording = [
        each for each in _worded(drawing, before.plan, measure) if (each[0].thing, each[0].topic) not in before.absent
    ]
    olds = [known.get((label.thing, label.topic)) for label, _ in wording]
    halves, room = _halves(drawing, wording, drawing.point, measure), Room(drawing, drawing.frame, drawing.point)
    centres = np.reshape([_followed(old, label) for old, (label, _) in zip(olds, wording, strict=True)], (-1, 2))
    boxes = np.concatenate([centres - halves, centres + halves], axis=1)
    stays = room.free(boxes)
    stays &= ~(np.tril(meeting(boxes, boxes), -1) & stays).any(axis=1)
    room.take(boxes[stays])
    kept = [_kept(room, olds[index], *wording[index], boxes[index]) for index in np.flatnonzero(stays).tolist()]
    moved, _ = _placed(room, [wording[index] for index in np.flatnonzero(~stays).tolist()], halves[~stays])
    return replace(moved, placed=(*kept, *moved.placed), plan=before.plan, absent=before.absent | moved.absent)


def _kept(room: Room, old: Placed | None, label: Label, text: str, box: Array) -> Placed:
    if old and old.label.about is label.about and (old.label.role, old.text) == (label.role, text):
        return old
    return _joined(room, label, text, box) if not old or old.leader else Placed(label, text, tuple(box.tolist()))


def _followed(old: Placed | None, label: Label) -> tuple[float, float]:
    """Where a label is if it has moved with its shape. A new one is nowhere."""
    if old is None:
        return np.nan, np.nan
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


@lru_cache(1024)
def _wrapped(text: str, room: float, size: float, bold: bool, measure: Measure) -> str:
    """A line that is too long breaks at its dot, if it has one."""
    lines = (line if measure(line, size, bold) <= room else line.replace(" · ", "\n") for line in text.split("\n"))
    return metrics.wrapped("\n".join(lines), room, size, bold, measure)


def _notes(wording: Wording) -> Iterator[str]:
    for label, text in wording:
        if re.sub(r"[\s·]", "", text) != re.sub(r"[\s·]", "", label.text):
            name, *rest = label.text.split("\n")
            whole = f"{name} ({', '.join(rest)})" if rest else name
            yield f"{text}.\xa0{whole}" if text.isdigit() and text != name else whole


def _halves(drawing: Drawing, wording: Wording, point: float, measure: Measure) -> Array:
    """Half the size of each label's box, with a little air round it."""
    return np.reshape([_half(text, drawing.look(label), measure) for label, text in wording], (-1, 2)) * point


@lru_cache(1024)
def _half(text: str, look: Look, measure: Measure) -> tuple[float, float]:
    (width, height), (across, up) = metrics.extent(text, look.size, look.bold, measure), pads(text, look)
    air = look.width / 2 + 0.3
    return width / 2 + across * look.size + air, height / 2 + up * look.size + air


def pads(text: str, look: Look) -> tuple[float, float]:
    """Between a text and the sides of its box, and its top: shares of the text's size. A bare number needs least."""
    return (0.38, 0.22) if look.stroke else (0.1, 0.0) if text.isdigit() else (0.22, 0.22)


def _placed(room: Room, wording: Wording, halves: Array, measure: Measure | None = None) -> tuple[Lettering, Array]:
    """Those labels, each in the best place that is left, and the cost of each place.

    With a `measure`, one that sits poorly is tried in narrower lines too.
    """
    placed, left_out, costs = [], [], []
    for (label, text), half in zip(wording, halves, strict=True):
        hopeless = measure and len(left_out) > _HOPELESS
        box, cost = (None if hopeless else room.best(label, half)) or (None, _NOWHERE)
        if measure and not hopeless and cost > _STRAINED / 2 and (narrow := _narrower(text)):
            other = room.best(label, _halves(room.drawing, [(label, narrow)], room.point, measure)[0])
            if other and other[1] + 3 * _LOSS < cost:
                (box, cost), text = other, narrow
        if label.role in _OPTIONAL and cost > 1.5 * _STRAINED:
            cost = 1.5 * _STRAINED
        elif box is None:
            left_out.append(label)
        else:
            room.take(box)
            placed.append(_joined(room, label, text, box))
        costs.append(cost)
    shown = {each.label for each in placed}
    absent = frozenset((label.thing, label.topic) for label, _ in wording if label not in shown)
    return Lettering(tuple(placed), tuple(left_out), cramped=max(costs, default=0) > _POOR, absent=absent), np.array(
        costs
    )


def _narrower(text: str) -> str | None:
    """The text with its longest line broken in the middle, unless that line is the name, or holds numbers."""
    lines = text.split("\n")
    longest = max(lines, key=len)
    spaces = [index for index, character in enumerate(longest) if character == " "]
    if longest is lines[0] or not spaces or any(map(str.isdigit, longest)):
        return None
    cut = min(spaces, key=lambda index: abs(2 * index - len(longest)))
    return text.replace(longest, f"{longest[:cut]}\n{longest[cut + 1 :]}")


def _joined(room: Room, label: Label, text: str, box: Array) -> Placed:
    line, leader = room.leader(label, box), []
    if line is not None:
        leader.append(Shape("pointer" if label.role == "callout" else "leader", line, label.thing))
        if label.role == "callout":
            tail, tip = line.coords
            leader.append(Shape("pointer", arrowhead(tail, tip, 5 * room.point), label.thing, HEAD))
    left, bottom, right, top = box.tolist()
    return Placed(label, text, (left, bottom, right, top), tuple(leader))
