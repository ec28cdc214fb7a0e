"""What editing adds to the picture: axes, the grid, the selection and its handles, guides, a sketch and the ruler."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, floor, log10

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from samurai_sim.drawing import metrics
from samurai_sim.drawing.items import Bounds
from samurai_sim.drawing.markup import Tag, tag
from samurai_sim.drawing.svg_items import svg_path, upright
from samurai_sim.editing.gestures import Ruler
from samurai_sim.editing.handles import Handle
from samurai_sim.editing.pointer import Pointer
from samurai_sim.editing.snapping import GRID
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model.scenario import Scenario
from samurai_sim.studio.viewport import Viewport
from samurai_sim.words.reasons import language, length, number, phrasing, say

_LEAST_CELL = 9  # pixels
_TICKS_APART, _GUTTER = 55, 20  # pixels
_TAG_SIZE = 12
_TURNING = "M3.2 -2.2A3.9 3.9 0 1 0 3.8 1M3.6 -4.8V-2H0.8"


def overlay(pointer: Pointer, view: Viewport) -> Tag:
    scenario = pointer.editor.scenario
    grid = _grid(scenario.table, view) if "grid" in pointer.snaps else None
    handles = [_handle(handle, view.pixel) for handle in pointer.handles(view.reach)]
    return outlined(scenario, pointer.editor.all_selected, view, grid, handles, list(_gesture(pointer, view)))


def outlined(
    scenario: Scenario,
    names: Sequence[str],
    view: Viewport,
    grid: Tag | None = None,
    handles: Sequence[Tag] = (),
    gesture: Sequence[Tag] = (),
) -> Tag:
    """The axes, and a ring round each of those things."""
    ticks = _ticks(_within(view.frame, scenario.table), view.frame, view.pixel, phrasing().per_ud, language())
    rings = shapely.buffer([scenario.footprint(name) for name in names], 2.5 * view.pixel, join_style="mitre")
    ringed = (
        tag("g", "", _shape("outline", shapely.GeometryCollection(list(rings))), *handles, data_follows=names[0])
        if names
        else tag("g")
    )
    return tag("g", "", tag("g", "", ticks, grid), ringed, tag("g", "", *gesture), transform="scale(1 -1)")


def kept_clear(pointer: Pointer, view: Viewport) -> list[BaseGeometry]:
    """Where the handle that turns the selection stands, so that no label does."""
    turning = (handle for handle in pointer.handles(view.reach) if handle.role == "turn")
    return [shapely.Point(handle.at).buffer(10 * view.pixel, cap_style="square") for handle in turning]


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


def readout(pointer: Pointer) -> Tag:
    """What a gesture has to say while it lasts: the size of what is drawn, and what it has snapped to."""
    told = [str(pointer.snap.why)] if pointer.snap else []
    if pointer.tool in ("circle", "rectangle") and (sketch := pointer.sketch) is not None:
        left, bottom, right, top = sketch.bounds
        told.insert(0, say("studio.size", width=right - left, depth=top - bottom))
    return tag("div", "readout", " · ".join(told)) if told else tag("div")


def _gesture(pointer: Pointer, view: Viewport) -> Iterator[Tag]:
    if (sketch := pointer.sketch) is not None:
        yield _shape("sketch" if sketch.area else "sketch open", sketch)
        if not sketch.area:  # the first point, on which a polygon closes
            yield upright(shapely.get_coordinates(sketch)[0], view.pixel, tag("circle", "handle", r=4))
    if pointer.box is not None:
        yield _shape("sketch", pointer.box)
    if pointer.snap:
        yield _shape("guide", shapely.GeometryCollection(list(pointer.snap.guides)))
    yield from measured(pointer.ruler, view)


def measured(ruler: Ruler | None, view: Viewport) -> Iterator[Tag]:
    if ruler:
        yield _shape("guide", shapely.LineString([ruler.start, ruler.end]))
        yield from (upright(end, view.pixel, tag("circle", "guide", r=3)) for end in (ruler.start, ruler.end))
        x, y = np.add(ruler.start, ruler.end) / 2
        yield _tag(length(ruler.length), (x, y + 16 * view.pixel), view)


def _tag(words: str, at: Point, view: Viewport) -> Tag:
    across = round(metrics.width(words, _TAG_SIZE)) + 14
    box = tag("rect", x=-across / 2, y=-11, width=across, height=22, rx=5)
    return upright(at, view.pixel, tag("g", "tag", box, tag("text", "", words, y=4)))


def _shape(style: str, geometry: BaseGeometry) -> Tag:
    return tag("path", style, d=svg_path(geometry))


def _grid(table: Point, view: Viewport) -> Tag:
    """The grid that things snap to or, where that is too fine to see, every fourth line of it."""
    step = GRID
    while step < _LEAST_CELL * view.pixel:
        step *= 4
    left, bottom, right, top = _within(view.frame, table)
    lines = [f"M{n * step} {bottom}V{top}" for n in range(ceil(left / step), floor(right / step) + 1)]
    lines += [f"M{left} {n * step}H{right}" for n in range(ceil(bottom / step), floor(top / step) + 1)]
    return tag("path", "grid", d="".join(lines) if left < right and bottom < top else "")


@lru_cache(8)
def _ticks(seen: Bounds, frame: Bounds, pixel: float, per_ud: float, lang: str) -> Tag:
    """Round numbers along the table's left and bottom edges, or along the view's where those are out of sight."""
    rough = _TICKS_APART * pixel * per_ud
    step = next(n * 10.0 ** floor(log10(rough)) for n in (1, 2, 5, 10) if n * 10.0 ** floor(log10(rough)) >= rough)
    ticks = []
    for axis in (0, 1):
        inside = seen[1 - axis] - frame[1 - axis] < _GUTTER * pixel
        way = 1 if inside else -1
        stub = f"M0 0v{-4 * way}" if axis == 0 else f"M0 0h{4 * way}"
        place = {"y": 4 - 11 * way} if axis == 0 else {"x": 6 * way, "y": 4}
        anchor = "middle" if axis == 0 else "start" if inside else "end"
        for n in range(ceil(seen[axis] * per_ud / step), floor(seen[axis + 2] * per_ud / step + 1e-9) + 1):
            at = (n * step / per_ud, seen[1]) if axis == 0 else (seen[0], n * step / per_ud)
            words = tag("text", "", number(n * step, 4), text_anchor=anchor, **place)
            ticks.append(upright(at, pixel, tag("g", "tick" + " inside" * inside, tag("path", d=stub), words)))
    return tag("g", "", *ticks)


def _within(frame: Bounds, table: Point) -> Bounds:
    return max(frame[0], 0), max(frame[1], 0), min(frame[2], table[0]), min(frame[3], table[1])
