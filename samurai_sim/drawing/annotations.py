"""What is added to a map: dimension lines, callouts, the distances of a set-up sheet, and the scale bar."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from samurai_sim.drawing import metrics
from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.items import Bounds, Label, Shape
from samurai_sim.drawing.label_space import meeting, obstacles
from samurai_sim.drawing.palette import HEAD
from samurai_sim.drawing.polylines import arrowhead
from samurai_sim.drawing.roles import ROLES
from samurai_sim.geometry.frames import unit
from samurai_sim.geometry.tolerance import TOLERANCE, Array, Point, shape_array
from samurai_sim.model.diagram import FigureOptions, Place
from samurai_sim.model.scenario import Scenario
from samurai_sim.model.terrain import Terrain, Zone
from samurai_sim.words.reasons import length, number, phrasing, printable, say

Gauge = Callable[[Sequence[str]], tuple[BaseGeometry, BaseGeometry, str] | None]
"""For two names between which a ruling has its own distance: the shapes that it runs between, and its words."""

_OFFSETS = np.array([0.0, *(side * step for step in range(8, 120, 4) for side in (1, -1))])  # points
_KEPT_CLEAR = ("measure", "sight", "no_sight", "corridor_line", "path", "refused_path")

_TAPE = {"UD": 0.1, "mm": 5.0, "cm": 0.5, "m": 0.01, "in": 0.25, "ft": 0.05}
_GROUND = ("piece", "objective", "corridor", "shade", "run", "measure")


def shape_of(scenario: Scenario, anchor: Place) -> BaseGeometry:
    return scenario.footprint(anchor) if isinstance(anchor, str) else shapely.Point(anchor)


def annotate(drawing: Drawing, scenario: Scenario, options: FigureOptions, gauge: Gauge | None = None) -> list[str]:
    """Draw what the options ask for, and return the words of whatever falls outside the frame."""
    unseen = []
    for ends in options.measure:
        line, text = measured(scenario, ends, gauge)
        draw_measure(drawing, line, text)
        unseen += [] if drawing.shows(line.envelope) else [text]
    for callout in options.callouts:
        draw_callout(drawing, scenario, callout["text"], callout["at"])
        unseen += [] if drawing.shows(shape_of(scenario, callout["at"])) else [callout["text"]]
    if options.setup:
        draw_set_up(drawing, scenario)
    return unseen


def measured(scenario: Scenario, ends: tuple[Place, Place], gauge: Gauge | None = None) -> tuple[LineString, str]:
    """The line of a measure, and its words: what the gauge says, or else the gap."""
    names = [scenario[end].name for end in ends if isinstance(end, str)]
    if gauge and len(names) == 2 and (ruled := gauge(names)):
        return _gap(*ruled[:2]), ruled[2]
    line = _gap(*(shape_of(scenario, end) for end in ends))
    return line, length(line.length)


def draw_measure(
    drawing: Drawing, line: LineString, text: str, thing: str = "", off: BaseGeometry | None = None
) -> None:
    """A dimension line, with an arrow at each end if there is room. It stands aside from what is in its way.

    Its words keep `off` that ground, where they would be taken for something else's.
    """
    ends = np.array(line.coords)
    if line.length <= TOLERANCE:
        drawing.label("measure_label", text, shapely.Point(ends[0]), thing, topic=f"measure {line.wkt}")
        return
    across = unit(ends[1] - ends[0])[::-1] * (-1, 1)
    offset = _best_offset(drawing, ends, across, text)
    start, end = ends + offset * across
    tick = np.copysign(3.5 * drawing.unit, offset) * across
    line = LineString([start, end])
    drawing.shape("measure", line, thing)
    drawing.shape(
        "extension", [LineString([foot - tick * (not offset), foot + offset * across + tick]) for foot in ends], thing
    )
    if line.length > 14 * drawing.unit:
        heads = [arrowhead(start, end, 5.5 * drawing.unit), arrowhead(end, start, 5.5 * drawing.unit)]
        drawing.shape("measure", heads, thing, variant=HEAD)
    if isinstance(seen := line.intersection(drawing.view), LineString) and seen.length:
        if off and not (free := seen.difference(off)).is_empty:
            seen = max(shapely.get_parts(free), key=shapely.length)
        middle = substring(seen, 0.25, 0.75, normalized=True)
        drawing.label("measure_label", text, middle, thing, topic=f"measure {line.wkt}")


def _best_offset(drawing: Drawing, ends: Array, across: Array, text: str) -> float:
    """How far aside a dimension line is clear of bases, and its words of other lines. Costs are in points."""
    offsets = _OFFSETS * drawing.point
    lines = shapely.linestrings(ends + offsets[:, None, None] * across)
    look = drawing.look(Label("measure_label", text, lines[0]))
    half = (np.array(metrics.extent(text, look.size, look.bold)) / 2 + 3) * drawing.point
    middles = ends.mean(axis=0) + offsets[:, None] * across
    words = shapely.box(*(middles - half).T, *(middles + half).T)
    shapes = [item for item in drawing.items if isinstance(item, Shape)]
    bases = shapely.union_all(
        [item.geometry.convex_hull for item in shapes if ROLES[item.role].solid or item.role == "objective"]
    )
    others = shapely.union_all([item.geometry for item in shapes if item.role in _KEPT_CLEAR and not item.variant])
    cost = 0.3 * np.abs(_OFFSETS) + 4 * (_OFFSETS != 0) + 40 * shapely.intersects(words, others)
    cost += 2 * (shapely.length(shapely.intersection(lines, bases)) / drawing.point - 12).clip(0)
    cost += 60 * ~shapely.contains(drawing.view, words) * drawing.view.contains(words[0])
    cost += 60 * ~shapely.contains(drawing.view, lines) * drawing.view.contains(lines[0])
    return float(offsets[cost.argmin()])


def draw_callout(drawing: Drawing, scenario: Scenario, text: str, at: Place) -> None:
    words = "\n".join(map(printable, text.splitlines()))
    drawing.label("callout", words, shape_of(scenario, at), at if isinstance(at, str) else "", topic=f"callout {text}")


def draw_set_up(drawing: Drawing, scenario: Scenario) -> None:
    """Each piece's size and angle, how far it and each zone lie from the nearer edges, and each camp's depth."""
    pieces = shapely.union_all(scenario.ground.pieces)
    for name in (*(piece.name for piece in scenario.terrain), *(zone.name for zone in scenario.zones)):
        for line in _to_edges(scenario.footprint(name), scenario.table):
            draw_measure(drawing, line, length(by_tape(line.length)), name, pieces)
    for zone in scenario.zones:
        if zone.side and (depth := _depth(zone.shape.intersection(scenario.ground.surface))):
            draw_measure(drawing, depth, length(by_tape(depth.length)), zone.name)
    sized: list[Terrain | Zone] = [*scenario.terrain, *(zone for zone in scenario.zones if not zone.side)]
    for area in sized:
        role = "piece_label" if isinstance(area, Terrain) else "zone_label"
        names = [each.text for each in drawing.labels if (each.role, each.thing) == (role, area.name)]
        drawing.labels = [each for each in drawing.labels if (each.role, each.thing) != (role, area.name)]
        drawing.label(role, "\n".join([*names, *_size_and_angle(area)]), area.shape, area.name)


def by_tape(value: float) -> float:
    """A length in UD, to the nearest mark that a tape in the units in force has."""
    step = _TAPE[phrasing().unit] / phrasing().per_ud
    return round(value / step) * step


def _size_and_angle(area: Terrain | Zone) -> list[str]:
    """An irregular one is measured by the smallest rectangle round it. Its width is the side nearer to level."""
    if area.circle:
        return [say("set_up.diameter", value=by_tape(area.circle["diameter"]))]
    if area.strip:  # it may bend, so it has no one angle
        course = LineString(area.strip["through"]).length
        return [say("set_up.strip", width=by_tape(area.strip["width"]), length=by_tape(course))]
    if area.rectangle:
        (width, depth), turn = area.rectangle["size"], (area.turn + 90) % 180 - 90
    else:
        sides = np.diff(shapely.get_coordinates(area.shape.oriented_envelope)[:3], axis=0)
        turns = (90 - np.degrees(np.arctan2(sides[:, 1], sides[:, 0]))) % 180 - 90
        level = int(np.abs(turns).argmin())
        (width, depth), turn = np.hypot(*sides[[level, 1 - level]].T).tolist(), float(turns[level])
    size = say("set_up.size", width=by_tape(width), depth=by_tape(depth))
    way = "set_up.clockwise" if turn > 0 else "set_up.anticlockwise"
    return [size, *[say(way, degrees=abs(round(turn)))] * bool(round(turn))]


def _to_edges(shape: BaseGeometry, table: Point) -> Iterator[LineString]:
    """From a shape's outermost point to the nearer edge, across and then along, unless it reaches that edge."""
    corners = shapely.get_coordinates(shape)
    for axis in (0, 1):
        low, high = corners[:, axis].min(), corners[:, axis].max()
        near, edge, gap = min((low, 0.0, low), (high, table[axis], table[axis] - high), key=lambda side: side[2])
        if gap > TOLERANCE:
            outermost = np.unique(corners[np.abs(corners[:, axis] - near) <= TOLERANCE], axis=0)
            middle = outermost.mean(axis=0)
            start = middle if shape.dwithin(shapely.Point(middle), TOLERANCE) else outermost[0]
            yield LineString([start, np.where(np.arange(2) == axis, edge, start)])


def _depth(zone: BaseGeometry) -> LineString | None:
    """Across a zone's shorter way, near one end. Only an upright rectangle has a depth to give."""
    if zone.is_empty or zone.area < 0.999 * zone.envelope.area:
        return None
    left, bottom, right, top = zone.bounds
    x, y = 0.12 * left + 0.88 * right, 0.12 * bottom + 0.88 * top
    return LineString([(x, bottom), (x, top)] if top - bottom <= right - left else [(left, y), (right, y)])


def _gap(first: BaseGeometry, second: BaseGeometry) -> LineString:
    """The shortest line between two shapes. Between parallel edges, it is near one end of what they share.

    There it is clear of their corners, and of a line of sight between their centres.
    """
    line = shapely.shortest_line(first, second)
    start, end = np.array(line.coords)
    moved = shapely.transform(second, lambda points: points + start - end)
    shared = shapely.get_coordinates(first.intersection(moved.buffer(1e-7, join_style="mitre")))
    if line.length <= TOLERANCE or not len(shared):
        return line
    low, high = np.array(min(shared.round(5).tolist())), np.array(max(shared.round(5).tolist()))
    aside = low + (high - low) / 6
    on_both = max(first.distance(shapely.Point(aside)), moved.distance(shapely.Point(aside))) < 1e-4
    return LineString([aside, aside + end - start]) if on_both else line


def draw_scale(drawing: Drawing, table: tuple[float, float], ratio: str | None = None) -> None:
    """Draw it last: it takes the place along the table's edge that has least in it, a corner if it can.

    A map that is printed to scale says its `ratio` too.
    """
    if not drawing.wants("scale_bar"):
        return
    on_table = drawing.view.intersection(shapely.box(0, 0, *table))
    bounds = (on_table if on_table.area > drawing.view.area / 4 else drawing.view).bounds
    rough = (bounds[2] - bounds[0]) / 6 * phrasing().per_ud
    power = 10 ** np.floor(np.log10(rough))
    steps = max(step for step in (1, 2, 4, 5) if step * power <= rough * 1.000001)
    span, thickness = steps * power / phrasing().per_ud, 3.5 * drawing.unit
    left, bottom, right, top = _emptiest(
        drawing, bounds, max(span, (66 if ratio else 34) * drawing.point), 22 * drawing.unit
    )
    if drawing.small and meeting(np.array([[left, bottom, right, top]]), obstacles(drawing)[0]).any():
        return  # on a map this full, it would hide a formation
    y = bottom if bottom + top < bounds[1] + bounds[3] else top - thickness
    edges = np.linspace(left + right - span, left + right + span, max(steps, 2) + 1) / 2
    cells = [shapely.box(start, y, end, y + thickness) for start, end in pairwise(edges)]
    drawing.shape("scale_bar", cells[::2])
    drawing.shape("scale_gap", cells[1::2])
    text = say("form.length", value=number(steps * power, 4)) + (f" ({printable(ratio)})" if ratio else "")
    drawing.label("scale_label", text, shapely.box(*shapely.total_bounds(cells)), topic="scale")


def _emptiest(drawing: Drawing, bounds: Bounds, width: float, height: float) -> Bounds:
    """Room of that size along the bottom or the top: off the formations above all, and off the terrain if it can be."""
    inset = 7 * drawing.unit
    across = np.linspace(bounds[0] + inset, bounds[2] - inset - width, 5)
    rows = bounds[1] + inset, bounds[3] - inset - height
    corners = [(x, y) for xs in (across[::4], across[1:4]) for y in rows for x in xs]
    boxes = np.array([shapely.box(x, y, x + width, y + height) for x, y in corners])[:, None]
    ground = shape_array(shape.geometry for shape in drawing.shapes(*_GROUND))
    crowding = 10 * shapely.intersects(boxes, shapely.box(*obstacles(drawing)[0].T)).sum(axis=1)
    return boxes[(crowding + shapely.intersects(boxes, ground).sum(axis=1)).argmin(), 0].bounds
