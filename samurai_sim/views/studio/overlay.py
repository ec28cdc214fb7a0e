"""What editing adds to the picture: the grid, the selection, its handles, a snap's guides, a sketch and the ruler."""

from collections.abc import Iterator
from math import ceil, floor

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from samurai_sim.geometry.tolerance import Point
from samurai_sim.views.drawing import metrics
from samurai_sim.views.drawing.items import Bounds
from samurai_sim.views.drawing.outlines import svg_path
from samurai_sim.views.editing.handles import Handle
from samurai_sim.views.editing.pointer import Pointer
from samurai_sim.views.editing.snapping import GRID
from samurai_sim.views.studio.markup import Tag, tag
from samurai_sim.views.studio.paint import DECIMALS, upright
from samurai_sim.views.studio.view import View
from samurai_sim.words.reasons import length, say

_LEAST_CELL = 9  # pixels
_TAG_SIZE = 12
_TURNING = "M3.2 -2.2A3.9 3.9 0 1 0 3.8 1M3.6 -4.8V-2H0.8"


def overlay(pointer: Pointer, view: View) -> Tag:
    grid = _grid(pointer.editor.scenario.table, view) if "grid" in pointer.snaps else None
    parts = tag("g", "", grid), _selection(pointer, view), tag("g", "", *_gesture(pointer, view))
    return tag("g", "", *parts, transform="scale(1 -1)")


def _selection(pointer: Pointer, view: View) -> Tag:
    name = pointer.editor.selected
    if name is None:
        return tag("g")
    ring = pointer.editor.scenario.footprint(name).buffer(2.5 * view.pixel, join_style="mitre")
    handles = (_handle(handle, view.pixel) for handle in pointer.handles(view.reach))
    return tag("g", "", _shape("outline", ring), *handles, data_follows=name)


def _handle(handle: Handle, pixel: float) -> Tag:
    stalk = _shape("outline", shapely.LineString([handle.root, handle.at])) if handle.root else None
    if handle.role == "turn":
        knob = [tag("circle", "handle", r=8), tag("path", "outline", d=_TURNING)]
    elif handle.role == "size":
        knob = [tag("rect", "handle", x=-4, y=-4, width=8, height=8)]
    else:
        knob = [tag("circle", "handle", r=3.5)]
    tip = tag("title", "", say(f"studio_handle.{handle.role}"))
    return tag("g", "", tip, stalk, upright(handle.at, pixel, *knob), data_handle=handle.role)


def _gesture(pointer: Pointer, view: View) -> Iterator[Tag]:
    told = []
    if (sketch := pointer.sketch) is not None:
        if sketch.area:
            left, bottom, right, top = sketch.bounds
            told += [say("studio.size", width=right - left, depth=top - bottom)] * (pointer.tool != "river")
        else:
            yield upright(shapely.get_coordinates(sketch)[0], view.pixel, tag("circle", "handle", r=4))
        yield _shape("sketch" if sketch.area else "sketch open", sketch)
    if pointer.snap:
        yield _shape("guide", shapely.GeometryCollection(list(pointer.snap.guides)))
        told.append(str(pointer.snap.why))
    if ruler := pointer.ruler:
        yield _shape("guide", shapely.LineString([ruler.start, ruler.end]))
        yield from (upright(end, view.pixel, tag("circle", "guide", r=3)) for end in (ruler.start, ruler.end))
        x, y = np.add(ruler.start, ruler.end) / 2
        yield _tag(length(ruler.length, [round(ruler.length, 2)]), (x, y + 16 * view.pixel), view)
    if told:  # at the foot of the view, where it hides nothing that is being lined up
        left, bottom, right, _ = view.frame
        yield _tag(" · ".join(told), ((left + right) / 2, bottom + 22 * view.pixel), view)


def _tag(words: str, at: Point, view: View) -> Tag:
    across = round(0.92 * metrics.width(words, _TAG_SIZE)) + 18
    box = tag("rect", x=-across / 2, y=-11, width=across, height=22, rx=5)
    return upright(at, view.pixel, tag("g", "tag", box, tag("text", "", words, y=4)))


def _shape(style: str, geometry: BaseGeometry) -> Tag:
    return tag("path", style, d=svg_path(geometry, DECIMALS))


def _grid(table: Point, view: View) -> Tag:
    """The grid that things snap to or, where that is too fine to see, every fourth line of it."""
    step = GRID
    while step < _LEAST_CELL * view.pixel:
        step *= 4
    left, bottom, right, top = _within(view.frame, table)
    lines = [f"M{n * step} {bottom}V{top}" for n in range(ceil(left / step), floor(right / step) + 1)]
    lines += [f"M{left} {n * step}H{right}" for n in range(ceil(bottom / step), floor(top / step) + 1)]
    return tag("path", "grid", d="".join(lines) if left < right and bottom < top else "")


def _within(frame: Bounds, table: Point) -> Bounds:
    return max(frame[0], 0), max(frame[1], 0), min(frame[2], table[0]), min(frame[3], table[1])
