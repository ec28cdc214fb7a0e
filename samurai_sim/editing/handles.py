"""The handles of the selection, and the outline that pulling one of them gives."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from samurai_sim.editing.pen_strokes import distinct, edge_lines, enclosed, tidy
from samurai_sim.geometry.frames import as_point, norm, place, unit
from samurai_sim.geometry.tolerance import Array, Point
from samurai_sim.model.formation import Formation
from samurai_sim.model.terrain import Terrain, Zone
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

Area = Terrain | Zone

_STALK = 3.0
"""How far the handle that turns stands off, in grabs."""
_LEAST_SIZE = 0.1
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
_WIDTH = -1
"""The index of the handle that sets a strip's width."""


@dataclass(frozen=True)
class Handle:
    """A spot to pull. `role` is "turn", "size" or "point", and `root` the foot of its stalk, if it has one."""

    role: str
    at: Point
    root: Point | None = None
    index: int = 0
    ring: int = 0


def turning_handle(thing: Formation | Area, reach: float) -> Handle:
    """It points the way that the thing faces."""
    bearing, stalk = (thing.facing, _STALK) if isinstance(thing, Formation) else (thing.turn, 1.5 * _STALK)
    return Handle("turn", as_point(place((0, stalk * reach), thing.at, bearing)), thing.at)


def handle_of_group(bounds: tuple[float, float, float, float], reach: float, depth: float) -> Handle:
    """It stands over the middle of several things, but no higher than the table, and turns them together."""
    left, right, top = bounds[0], bounds[2], min(bounds[3], depth - _STALK * reach)
    return Handle("turn", ((left + right) / 2, top + _STALK * reach), ((left + right) / 2, top))


def handles_of(thing: Formation | Area, reach: float) -> list[Handle]:
    if isinstance(thing, Formation):
        return [turning_handle(thing, reach)]
    return [turning_handle(thing, reach), *_size_handles(thing, reach), *_point_handles(thing, reach)]


def pulled(area: Area, handle: Handle, to: Point) -> dict[str, Any]:
    """The fields that change when a handle of size, or a point, is pulled there."""
    if handle.role == "point":
        rings = rings_of(area)
        rings[handle.ring][handle.index] = to
        return _redrawn(area, rings)
    if area.circle:
        return {"circle": {"at": area.at, "diameter": _size(2 * norm(np.subtract(to, area.at)))}}
    if area.rectangle:
        corner = _CORNERS[handle.index]
        fixed = place(-corner * area.rectangle["size"] / 2, area.at, area.turn)
        size = _size(place(to - fixed, (0, 0), -area.turn) * corner)
        return {"rectangle": {"at": place(corner * size / 2, fixed, area.turn).round(10), "size": size}}
    if area.strip and handle.index == _WIDTH:
        width = _size(2 * shapely.LineString(rings_of(area)[0]).distance(shapely.Point(to)))
        return {"strip": {"through": rings_of(area)[0], "width": width}, "turn": 0}
    return _scaled(area, float(norm(np.subtract(to, area.at)) / norm(np.subtract(handle.at, area.at))))


def with_point(area: Area, point: Point, reach: float) -> dict[str, Any] | None:
    """The fields once a point is added to the nearest edge, or None if no edge is within reach."""
    rings, pointer, found = rings_of(area), shapely.Point(point), []
    for number, ring in enumerate(rings):
        ends = ring if area.strip else [*ring, ring[0]]
        gaps = shapely.distance(edge_lines(ends), pointer)
        found.append((gaps.min(), number, int(gaps.argmin())))
    if not found or min(found)[0] > reach + (area.strip["width"] / 2 if area.strip else 0):
        return None
    _, number, index = min(found)
    rings[number].insert(index + 1, as_point(tidy(point)))
    return _redrawn(area, rings)


def without_point(area: Area, handle: Handle) -> dict[str, Any]:
    """The fields once a point is taken out. A hole goes with its third point."""
    rings, least = rings_of(area), 2 if area.strip else 3
    del rings[handle.ring][handle.index]
    if len(rings[0]) < least:
        raise ScenarioError(Reason("editor.last_points", least=least))
    return _redrawn(area, [ring for ring in rings if len(ring) >= least])


def rings_of(area: Area) -> list[list[Point]]:
    """A polygon's outline and holes, or a strip's course, as they lie on the table. Other shapes have none."""
    typed = [area.strip["through"]] if area.strip else [area.polygon, *area.holes] if area.polygon else []
    return [distinct(place(np.subtract(ring, area.at), area.at, area.turn).round(10)) for ring in typed]


def _redrawn(area: Area, rings: list[list[Point]]) -> dict[str, Any]:
    # The turn is about the centroid, which moves with any point, so it is worked into the points.
    if area.strip:
        return {"strip": {"through": rings[0], "width": area.strip["width"]}, "turn": 0}
    return {**enclosed(rings[0], rings[1:]), "turn": 0}


def _scaled(area: Area, factor: float) -> dict[str, Any]:
    factor = max(factor, _LEAST_SIZE / area.shape.area**0.5)
    return _redrawn(area, [distinct(tidy(np.subtract(ring, area.at) * factor + area.at)) for ring in rings_of(area)])


def _size(lengths: Any) -> Array:
    return np.maximum(np.round(lengths, 2), _LEAST_SIZE)


def _size_handles(area: Area, reach: float) -> Iterator[Handle]:
    if area.circle or area.rectangle:
        if area.circle:
            spots = np.array([(1, 0), (0, -1), (-1, 0)]) * area.circle["diameter"] / 2
        elif area.rectangle:
            spots = _CORNERS * area.rectangle["size"] / 2
        for index, spot in enumerate(place(spots, area.at, area.turn)):
            yield Handle("size", as_point(spot), index=index)
        return
    _, bottom, right, _ = area.shape.bounds
    corner = (right + 2 * reach, bottom - 2 * reach)
    yield Handle("size", corner, as_point(shapely.shortest_line(area.shape, shapely.Point(corner)).coords[0]))
    if area.strip:
        course = np.array(rings_of(area)[0])
        start, end = course[len(course) // 2 - 1 :][:2]
        middle = (start + end) / 2
        bank = place(unit(end - start) * area.strip["width"] / 2, middle, 90.0)
        yield Handle("size", as_point(bank), as_point(middle), _WIDTH)


def _point_handles(area: Area, reach: float) -> Iterator[Handle]:
    """Points that crowd the one before are left out, until a closer view parts them."""
    for number, ring in enumerate(rings_of(area)):
        last = None
        for index, point in enumerate(ring):
            if last is None or np.hypot(point[0] - last[0], point[1] - last[1]) >= reach:
                last = point
                yield Handle("point", point, index=index, ring=number)
