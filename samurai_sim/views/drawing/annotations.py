"""What the designer adds to a map: dimension lines, callouts, and the distances of a set-up sheet."""

from collections.abc import Iterator

import numpy as np
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.frames import unit
from samurai_sim.geometry.tolerance import TOLERANCE, Point
from samurai_sim.model.diagram import FigureOptions, Place
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.shooting import Shot
from samurai_sim.views.drawing.drawing import Drawing
from samurai_sim.views.drawing.outlines import arrowhead
from samurai_sim.views.drawing.shots import distance_of
from samurai_sim.words.reasons import length, printable


def shape_of(scenario: Scenario, anchor: Place) -> BaseGeometry:
    return scenario.footprint(anchor) if isinstance(anchor, str) else shapely.Point(anchor)


def annotate(drawing: Drawing, scenario: Scenario, options: FigureOptions, shot: Shot | None = None) -> list[str]:
    """Draw what the options ask for, and return the words of whatever falls outside the frame."""
    unseen = []
    for ends in options.measure:
        line, text = measured(scenario, ends, shot)
        draw_measure(drawing, line, text)
        unseen += [] if drawing.shows(line.envelope) else [text]
    for callout in options.callouts:
        draw_callout(drawing, scenario, callout["text"], callout["at"])
        unseen += [] if drawing.shows(shape_of(scenario, callout["at"])) else [callout["text"]]
    if options.setup:
        draw_set_up(drawing, scenario)
    return unseen


def measured(scenario: Scenario, ends: tuple[Place, Place], shot: Shot | None = None) -> tuple[LineString, str]:
    """The line of a measure, and its words: the ruling's own distance from a shooter to an enemy, or else the gap."""
    names = [scenario[end].name for end in ends if isinstance(end, str)]
    if shot is not None and len(names) == 2 and shot.shooter in names:
        enemy = names[names[0] == shot.shooter]
        if enemy in shot:
            return _gap(shot.aim.front, scenario.footprint(enemy)), distance_of(shot, shot[enemy])
    line = _gap(*(shape_of(scenario, end) for end in ends))
    return line, length(line.length)


def draw_measure(drawing: Drawing, line: LineString, text: str, thing: str = "") -> None:
    """A dimension line, with a tick and an arrow at each end. Where there is no room for arrows, ticks are enough."""
    start, end = np.array(line.coords)
    if line.length > TOLERANCE:
        along = unit(end - start)
        across = 3.5 * drawing.unit * np.array([-along[1], along[0]])
        drawing.shape("measure", [line, *(LineString([tip - across, tip + across]) for tip in (start, end))], thing)
    if line.length > 14 * drawing.unit:
        heads = [arrowhead(start, end, 5.5 * drawing.unit), arrowhead(end, start, 5.5 * drawing.unit)]
        drawing.shape("measure", heads, thing, variant="head")
    seen = line.intersection(drawing.view) if line.length > TOLERANCE else shapely.Point(start)
    if not seen.is_empty:
        middle = seen.interpolate([0.3, 0.7], normalized=True) if seen.length else [seen, seen]
        about = shapely.MultiPoint(list(middle)).convex_hull
        drawing.label("measure_label", text, about, thing, topic=f"measure {line.wkt}")


def draw_callout(drawing: Drawing, scenario: Scenario, text: str, at: Place) -> None:
    words = "\n".join(map(printable, text.splitlines()))
    drawing.label("callout", words, shape_of(scenario, at), at if isinstance(at, str) else "", topic=f"callout {text}")


def draw_set_up(drawing: Drawing, scenario: Scenario) -> None:
    """How far each piece and each objective lies from the nearer edge of the table, across and along."""
    for thing in (*scenario.terrain, *(zone for zone in scenario.zones if not zone.side)):
        for line in _to_edges(thing.shape, scenario.table):
            draw_measure(drawing, line, length(line.length), thing.name)


def _to_edges(shape: BaseGeometry, table: Point) -> Iterator[LineString]:
    corners = shapely.get_coordinates(shape)
    for axis in (0, 1):
        low, high = corners[:, axis].min(), corners[:, axis].max()
        near, edge, gap = min((low, 0.0, low), (high, table[axis], table[axis] - high), key=lambda side: side[2])
        if gap > TOLERANCE:
            touching = np.unique(corners[np.abs(corners[:, axis] - near) <= TOLERANCE], axis=0)
            start = (
                touching.mean(axis=0) if shape.distance(shapely.Point(touching.mean(axis=0))) < 1e-6 else touching[0]
            )
            yield LineString([start, np.where(np.arange(2) == axis, edge, start)])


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
