"""The pointer: presses, moves and releases in, edits out."""

from collections.abc import Sequence
from math import dist

import shapely
from shapely.geometry.base import BaseGeometry

from samurai_sim.editing import groups, handles
from samurai_sim.editing.editor import Editor
from samurai_sim.editing.gestures import Boxing, Gesture, Measuring, Moving, Pulling, Ruler, Turning
from samurai_sim.editing.handles import Handle
from samurai_sim.editing.sketches import SKETCHES, Sketch
from samurai_sim.editing.snapping import SNAPS, Snap
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import readers
from samurai_sim.model.formation import Formation
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.shooting import shooters
from samurai_sim.words.reasons import Reason

TOOLS = ("select", "ruler", "formation", *SKETCHES)

_PICK = 0.4
"""How near a thing a press must be to pick it, as a share of the reach for a handle."""


class Pointer:
    """Turns what a hand does into edits. `reach` is how near, in UD, counts as on a handle or at a snap.

    A piece or a zone moves only once a click has selected it, so that a drag that misses a formation does no harm.
    """

    def __init__(self, editor: Editor) -> None:
        self.editor = editor
        self.tool = "select"
        self.kind: str | None = None
        """The kind of terrain that is drawn, or None for a zone."""
        self.snaps = set(SNAPS) - {"grid"}
        self.ruler: Ruler | None = None
        self.note: Reason | None = None
        """What the last gesture has to tell."""
        self._gesture: Gesture | None = None
        self._clicked: str | None = None

    @property
    def busy(self) -> bool:
        return self._gesture is not None

    @property
    def snap(self) -> Snap | None:
        return self._gesture.snap if self._gesture else None

    @property
    def sketch(self) -> BaseGeometry | None:
        """The outline that is being drawn."""
        return self._gesture.shape() if isinstance(self._gesture, Sketch) else None

    @property
    def box(self) -> BaseGeometry | None:
        """The one that is being drawn round things, to select them."""
        return self._gesture.box if isinstance(self._gesture, Boxing) else None

    def use(self, tool: str, kind: str | None = None) -> None:
        """Take up a tool. One that draws makes terrain of that kind, or a zone."""
        tool = readers.choice(TOOLS)(tool)
        kind = readers.optional(readers.choice(self.editor.scenario.rules.terrain, "kind"))(kind)
        if tool == self.tool and isinstance(self._gesture, Sketch):  # the outline goes on, as another kind
            self._gesture.kind = kind
        else:
            self.cancel()
        self.tool, self.kind = tool, kind

    def take_back(self) -> bool:
        """Remove the last point of the outline that is being drawn. Says whether one was being drawn."""
        if not isinstance(sketch := self._gesture, Sketch):
            return False
        if not sketch.take_back():
            self._gesture = None
        return True

    def put_back(self) -> bool:
        """Give the outline the point that was last taken back. Says whether one is being drawn."""
        if isinstance(sketch := self._gesture, Sketch) and sketch.taken_back:
            sketch.points.append(sketch.taken_back.pop())
        return isinstance(sketch, Sketch)

    def handles(self, reach: float) -> list[Handle]:
        names, scenario = self.editor.all_selected, self.editor.scenario
        if not names or self.tool != "select":
            return []
        if names[1:]:
            return [handles.handle_of_group(groups.outline(scenario, names).bounds, reach, scenario.table[1])]
        return handles.handles_of(scenario[names[0]], reach)

    def handle_at(self, point: Point, reach: float) -> Handle | None:
        nearest = min(self.handles(reach), key=lambda handle: dist(handle.at, point), default=None)
        return nearest if nearest and dist(nearest.at, point) <= reach else None

    def thing_at(self, point: Point, reach: float) -> str | None:
        """What a press there picks. A selected zone or piece comes before all else but formations."""
        scenario, selected = self.editor.scenario, self.editor.selected
        name = thing_at(scenario, point, _PICK * reach)
        on_selected = selected and scenario.footprint(selected).dwithin(shapely.Point(point), _PICK * reach)
        return selected if on_selected and name not in scenario.ground.row else name

    def press(self, point: Point, reach: float, free: bool = False, name: str | None = None) -> str | None:
        """Begin a gesture, on `name` or else on what is there. Returns the thing that a drag would move, if any."""
        point, reach, self.note = readers.point(point), readers.length(reach), None
        if isinstance(self._gesture, Sketch) and not self._gesture.held:
            self._gesture.press(point, reach, self._snaps(free))
            return None
        self.finish()  # its release may have been lost
        self.ruler = None
        self._gesture = self._begun(point, reach, free, name)
        return self._gesture.name if isinstance(self._gesture, Moving) else None

    def press_to_add(self, point: Point, reach: float) -> None:
        """Begin a click that adds a thing to the selection or takes it out, or else a box."""
        point, reach = readers.point(point), readers.length(reach)
        self.finish()
        self._clicked, self._gesture = (
            thing_at(self.editor.scenario, point, _PICK * reach),
            Boxing(self.editor, point, reach),
        )

    def move(self, point: Point, free: bool = False) -> None:
        if gesture := self._current():
            gesture.move(readers.point(point), self._snaps(free))
            if isinstance(gesture, Measuring):
                self.ruler = gesture.ruler

    def trace(self, points: Sequence[Point]) -> None:
        """Give the whole stroke since the press, where some of its moves were not passed on."""
        if isinstance(self._gesture, Sketch):
            self._gesture.trace([readers.point(point) for point in readers.listed(points, "table_points")])

    def release(self, point: Point | None = None, free: bool = False) -> None:
        if point is not None:
            self.move(point, free)
        gesture = self._current()
        if gesture is None or (isinstance(gesture, Sketch) and not gesture.release()):
            return
        self.finish()
        if isinstance(gesture, Boxing):
            if self._clicked and not gesture.moved:
                self.editor.toggle(self._clicked)
        elif self.tool == "select" and not gesture.moved and not isinstance(gesture, Turning | Pulling | Sketch):
            self._click(self._clicked)

    def double_click(self, point: Point, reach: float) -> None:
        """End an outline, make a formation the shooter, or add or remove a point of the selected outline."""
        point, reach, editor = readers.point(point), readers.length(reach), self.editor
        was_drawing = isinstance(self._gesture, Sketch)
        self.finish()
        if was_drawing or self.tool != "select":
            return
        handle, name = self.handle_at(point, reach), self.thing_at(point, reach)
        if handle is None and name in editor.scenario.ground.row:
            editor.choose_shooter(name)
        elif editor.selected and not isinstance(area := editor.scenario[editor.selected], Formation):
            if handle and handle.role == "point":
                editor.change(**handles.without_point(area, handle))
            elif not handle and (fields := handles.with_point(area, point, reach)):
                editor.change(**fields)

    def finish(self) -> None:
        """End the gesture where it is."""
        gesture, self._gesture = self._current(), None
        if gesture:
            self.note = gesture.finish()
        if isinstance(gesture, Sketch):
            self.tool = "select"

    def cancel(self) -> None:
        """Drop the gesture, and put back what it moved."""
        self.editor.revert()
        self._gesture = self.ruler = None

    def _current(self) -> Gesture | None:
        """The open gesture. An undo, or any other edit from elsewhere, ends a drag."""
        if self._gesture and self._gesture.is_stale():
            self._gesture = None
        return self._gesture

    def _begun(self, point: Point, reach: float, free: bool, name: str | None) -> Gesture | None:
        editor, snaps = self.editor, self._snaps(free)
        if self.tool == "formation":
            editor.add_formation(point)
            self.tool = "select"
            return None
        if self.tool == "ruler":
            return Measuring(editor, point, reach, snaps)
        if self.tool != "select":
            return SKETCHES[self.tool](editor, self.kind, point, reach, snaps)
        if name is None and (handle := self.handle_at(point, reach)):
            return Turning(editor, point, reach) if handle.role == "turn" else Pulling(editor, point, reach, handle)
        name = self._clicked = self.thing_at(point, reach) if name is None else editor.scenario[name].name
        if name in editor.all_selected and editor.selected is None:
            return Moving(editor, point, reach, name)
        if name is None or (name != editor.selected and name not in editor.scenario.ground.row):
            return Gesture(editor, point, reach)
        if name not in editor.scenario.ground.row:  # a click still reaches what lies under the selection
            self._clicked = thing_at(editor.scenario, point, _PICK * reach)
        editor.select(name)
        return Moving(editor, point, reach)

    def _click(self, name: str | None) -> None:
        """Select. An enemy's reason is then read, so only an armed friend takes over as the shooter."""
        editor, scenario = self.editor, self.editor.scenario
        editor.select(name)
        if (
            name in shooters(scenario)
            and scenario.formation(name).side_key == scenario.formation(editor.shooter or name).side_key
        ):
            editor.choose_shooter(name)

    def _snaps(self, free: bool) -> set[str]:
        return set() if free else set(self.snaps)


def thing_at(scenario: Scenario, point: Point, reach: float, *, zones: bool = True) -> str | None:
    """The nearest formation within `reach` or, failing that, the smallest piece, or the smallest zone.

    A zone's outline comes before a piece's inside, or an objective in a wood could never be picked.
    """
    pointer, marked = shapely.Point(point), scenario.zones if zones else ()
    layers = (
        {formation.name: scenario.footprint(formation.name) for formation in scenario.formations},
        {zone.name: zone.shape.boundary for zone in marked},
        {piece.name: piece.shape for piece in scenario.terrain},
        {zone.name: zone.shape for zone in marked},
    )
    for layer in layers:
        shapes = list(layer.values())
        found = zip(shapely.distance(shapes, pointer), shapely.area(shapes), layer, strict=True)
        if near := [each for each in found if each[0] <= reach]:
            return min(near)[2]
    return None
