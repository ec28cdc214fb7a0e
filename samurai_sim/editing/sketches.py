"""Drawing a new piece or zone: a circle, a rectangle, a polygon, a freehand outline or a river."""

from collections.abc import Collection, Sequence
from math import dist
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from samurai_sim.editing import pen_strokes
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.gestures import Gesture
from samurai_sim.geometry import shapes
from samurai_sim.geometry.tolerance import Point
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

_PEN_TREMOR = 0.25
"""How far a smoothed stroke may stray from the pen, as a share of the reach."""


class Sketch(Gesture):
    """An outline in the making. `points` are settled, `tip` is under the pointer, and `held` is the button."""

    def __init__(self, editor: Editor, kind: str | None, pressed: Point, reach: float, snaps: Collection[str]) -> None:
        super().__init__(editor, pressed, reach)
        self.kind, self.held = kind, True
        self.tip = self._snapped(pressed, snaps)
        self.points = [self.tip]
        self.taken_back: list[Point] = []
        self.least = editor.scenario.rules.min_terrain_diameter or 1.0

    def press(self, point: Point, reach: float, snaps: Collection[str]) -> None:
        """A further press, in an outline that takes several."""

    def trace(self, stroke: Sequence[Point]) -> None:
        """The whole stroke since the press."""

    def take_back(self) -> bool:
        """Remove the last point, and say whether any is left."""
        self.taken_back += self.points[-1:]
        del self.points[0 if self.held else -1 :]
        return bool(self.points)

    def release(self) -> bool:
        """Let go of the button, and say whether that completes the outline."""
        return True

    def shape(self) -> BaseGeometry | None:
        """What to show of it."""
        course = pen_strokes.distinct([*self.points, self.tip])
        return shapely.LineString(course) if len(course) > 1 else shapely.Point(course[0])

    def finish(self) -> Reason | None:
        self.editor.add_outline(self.kind, **self._fields())
        return None

    def _fields(self) -> dict[str, Any]:
        raise NotImplementedError

    def _follow(self, point: Point, snaps: Collection[str]) -> None:
        self.tip = self._snapped(point, snaps)


class Circle(Sketch):
    """Dragged from its centre. A click makes one of a legal size."""

    def shape(self) -> BaseGeometry:
        return shapes.circle(*self._fields()["circle"].values())

    def _fields(self) -> dict[str, Any]:
        diameter = round(2 * dist(self.points[0], self.tip), 2)
        return {"circle": {"at": self.points[0], "diameter": diameter or self.least + 1}}


class Rectangle(Sketch):
    """Dragged from corner to corner. A click makes one of a legal size."""

    def shape(self) -> BaseGeometry:
        return shapes.rectangle(*self._fields()["rectangle"].values())

    def _fields(self) -> dict[str, Any]:
        corners = np.array([self.points[0], self.tip])
        size = np.ptp(corners, axis=0).round(10)
        size = np.where(size < pen_strokes.FINE, self.least + 1, size)
        return {"rectangle": {"at": corners.mean(axis=0).round(10), "size": size}}


class _Course(Sketch):
    """A run of points, each clicked, or all in one stroke of the pen."""

    takes_clicks = takes_strokes = True
    _clicks = False
    _complete = False

    def press(self, point: Point, reach: float, snaps: Collection[str]) -> None:
        self.held, self.reach, self.taken_back = True, reach, []
        self.tip = self._snapped(point, snaps)
        self._complete = self._ends_at(point)

    def trace(self, stroke: Sequence[Point]) -> None:
        if self._is_stroke() and any(dist(point, self.pressed) > self.reach for point in stroke):
            self.points, self.tip, self.moved = [self.points[0], *stroke], stroke[-1], True

    def release(self) -> bool:
        self.held = False
        if self._is_stroke() and any(dist(point, self.pressed) > self.reach for point in self.points):
            return True
        self.points = self.points if self._clicks else self.points[:1]
        self._clicks = True
        if not self._complete and dist(self.tip, self.points[-1]) > self.reach:
            self.points.append(self.tip)
        return self._complete or not self.takes_clicks

    def _is_stroke(self) -> bool:
        return self.takes_strokes and not self._clicks

    def _ends_at(self, point: Point) -> bool:
        return False

    def _follow(self, point: Point, snaps: Collection[str]) -> None:
        if self._is_stroke():
            self.points.append(point)
            self.tip, self.snap = point, None
        else:
            super()._follow(point, snaps)

    def _course(self) -> list[Point]:
        return pen_strokes.smoothed(self.points, _PEN_TREMOR * self.reach) if self._is_stroke() else self.points


class Polygon(_Course):
    """Clicked corner by corner, and ended on its first."""

    takes_strokes = False

    def finish(self) -> Reason | None:
        super().finish()
        return None if pen_strokes.is_sound(self._course()) else Reason("editor.mended")

    def _ends_at(self, point: Point) -> bool:
        return len(self.points) > 2 and dist(point, self.points[0]) <= self.reach

    def _fields(self) -> dict[str, Any]:
        return pen_strokes.enclosed(self._course())


class Freehand(Polygon):
    takes_clicks, takes_strokes = False, True

    def _course(self) -> list[Point]:
        return pen_strokes.closed(super()._course(), self.reach)


class River(_Course):
    """A strip along its course, as wide as the least piece."""

    def shape(self) -> BaseGeometry | None:
        course = super().shape()
        return course.simplify(_PEN_TREMOR * self.reach).buffer(self.least / 2) if course else None

    def _fields(self) -> dict[str, Any]:
        if len(course := pen_strokes.untangled(self._course())) < 2:
            raise ScenarioError(Reason("editor.no_course"))
        return {"strip": {"through": course, "width": self.least}}


SKETCHES: dict[str, type[Sketch]] = {
    "circle": Circle,
    "rectangle": Rectangle,
    "polygon": Polygon,
    "freehand": Freehand,
    "river": River,
}
