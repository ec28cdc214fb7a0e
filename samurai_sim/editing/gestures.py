"""What happens between a press and its release: moving, turning, pulling a handle, measuring."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from math import atan2, degrees, dist

import numpy as np
import shapely

from samurai_sim.editing import groups, handles, placing
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.handles import Handle
from samurai_sim.editing.pen_strokes import tidy
from samurai_sim.editing.snapping import GRID_DEGREES, Snap, Snapper, snapped_bearing, snapped_point
from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model.formation import Formation
from samurai_sim.model.terrain import Terrain, Zone
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason

_TREMOR = 0.3
"""How far a click may slip, as a share of the reach."""


@dataclass(frozen=True)
class Ruler:
    start: Point
    end: Point

    @property
    def length(self) -> float:
        return dist(self.start, self.end)


class Gesture:
    """A press that changes nothing. It is a click until it has `moved`."""

    def __init__(self, editor: Editor, pressed: Point, reach: float) -> None:
        self.editor, self.pressed, self.reach = editor, pressed, reach
        self.moved = False
        self.snap: Snap | None = None

    def move(self, point: Point, snaps: Collection[str]) -> None:
        self.moved = self.moved or dist(point, self.pressed) > _TREMOR * self.reach
        if self.moved:
            self._follow(point, snaps)

    def finish(self) -> Reason | None:
        """Make it a step of the history, and give anything that the user should be told."""
        self.editor.commit()
        return None

    def is_stale(self) -> bool:
        """Whether something else has edited the table under it."""
        return False

    def _follow(self, point: Point, snaps: Collection[str]) -> None:
        """Answer a move that is more than a tremor."""

    def _snapped(self, point: Point, snaps: Collection[str], but: str | None = None) -> Point:
        point, self.snap = snapped_point(self.editor.scenario, point, self.reach, snaps, self.editor.shooter, but)
        return point


class Measuring(Gesture):
    def __init__(self, editor: Editor, pressed: Point, reach: float, snaps: Collection[str]) -> None:
        super().__init__(editor, pressed, reach)
        self.start = self._snapped(pressed, snaps)
        self.ruler: Ruler | None = None

    def _follow(self, point: Point, snaps: Collection[str]) -> None:
        self.ruler = Ruler(self.start, self._snapped(point, snaps))


class Boxing(Gesture):
    """A box that adds to the selection: the formations that it touches, and the pieces and zones that it holds."""

    box: shapely.Polygon | None = None

    def _follow(self, point: Point, snaps: Collection[str]) -> None:
        self.box = shapely.box(*self.pressed, *point)

    def finish(self) -> Reason | None:
        if box := self.box:
            scenario = self.editor.scenario
            touched = [each.name for each in scenario.formations if box.intersects(scenario.footprint(each.name))]
            areas: list[Terrain | Zone] = [*scenario.terrain, *scenario.zones]
            held = [each.name for each in areas if box.covers(each.shape)]
            self.editor.select_all([*self.editor.all_selected, *touched, *held])
        return None


class _Dragging(Gesture):
    """A drag of the selection. Each step starts again from the table as it was, so that no error adds up."""

    def __init__(self, editor: Editor, pressed: Point, reach: float, held: str | None = None) -> None:
        super().__init__(editor, pressed, reach)
        self.names, self.start = editor.group(), editor.scenario
        self.name = held or self.names[0]
        self._shown = self.start

    def move(self, point: Point, snaps: Collection[str]) -> None:
        with suppress(ScenarioError):  # a shape that cannot be stays as it last could
            super().move(point, snaps)
        self._shown = self.editor.scenario

    def is_stale(self) -> bool:
        return self.editor.scenario is not self._shown


class Moving(_Dragging):
    """The thing that is held snaps to all that stays still, and the others keep their places beside it."""

    @cached_property
    def _snapper(self) -> Snapper:
        others, shooter = set(self.names) - {self.name}, self.editor.shooter
        rest = self.start.remove(*others) if others else self.start
        return Snapper(rest, self.name, None if shooter in others else shooter, self.editor.order)

    def _follow(self, point: Point, snaps: Collection[str]) -> None:
        at, self.snap = self._snapper.place(np.subtract(point, self.pressed), self.reach, snaps)
        if self.names[1:]:
            self.editor.scenario = groups.shifted(self.start, self.names, np.subtract(at, self.start[self.name].at))
        else:
            self.editor.scenario = placing.moved(self.start, self.name, at)


class Turning(_Dragging):
    def _follow(self, point: Point, snaps: Collection[str]) -> None:
        centre = groups.centre(self.start, self.names)
        turn = degrees(atan2(*np.subtract(point, centre)) - atan2(*np.subtract(self.pressed, centre)))
        if self.names[1:]:
            degrees_turned = float(tidy(turn, GRID_DEGREES if "grid" in snaps else 1))
            self.editor.scenario = groups.turned(self.start, self.names, degrees_turned)
            return
        now = placing.bearing_of(self.start[self.name])
        bearing, self.snap = snapped_bearing(self.start, self.name, now, turn, snaps)
        self.editor.scenario = placing.turned(self.start, self.name, bearing)


class Pulling(_Dragging):
    def __init__(self, editor: Editor, pressed: Point, reach: float, handle: Handle) -> None:
        super().__init__(editor, pressed, reach)
        self.handle = handle

    def _follow(self, point: Point, snaps: Collection[str]) -> None:
        to = self._snapped(as_point(np.subtract(point, self.pressed) + self.handle.at), snaps, but=self.name)
        if not isinstance(area := self.start[self.name], Formation):
            self.editor.scenario = self.start.change(self.name, **handles.pulled(area, self.handle, to))
