"""Each thing that a page can ask of the diagram editor. It is a method of `DiagramActions`, with the request's keys."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from samurai_sim.editing import diagrams
from samurai_sim.editing.editor import Editor
from samurai_sim.geometry.frames import as_point
from samurai_sim.geometry.tolerance import Point
from samurai_sim.model import readers
from samurai_sim.model.diagram import Diagram, Place
from samurai_sim.studio import downloads
from samurai_sim.studio.proof import Print, Proof
from samurai_sim.studio.requests import Outcome
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason, say

CLICKS = ("measure", "callouts", "moves", "frame")

_REACH = 5  # pixels
_ZOOM = 1.25


@dataclass
class Desk:
    """The diagram that one view is editing, by its identity. `placing` is what its next click on it is for."""

    identity: str
    proof: Proof | None = None
    placing: str | None = None
    first: tuple[Place, Point] | None = None
    """What the first of two clicks picked, and where it was."""


class DiagramActions:
    def __init__(self, editor: Editor, desk: Desk | None) -> None:
        self._editor, self._open = editor, desk

    def set_figure(self, key: str, value: str) -> None:
        self._put(diagrams.with_field(self._editor.scenario, self._block, key, value))

    def show_part(self, part: str, value: bool) -> None:
        self._put(diagrams.with_part(self._block, part, value))

    def show_map(self, kind: str, value: bool) -> None:
        self._put(diagrams.with_map(self._editor.scenario, self._block, kind, value))

    def set_edge(self, edge: str, value: str) -> None:
        self._put(diagrams.with_edge(self._editor.scenario, self._block, self._printed.frame, edge, value))

    def zoom_frame(self, way: int) -> None:
        """Closer for 1, wider for -1, and for 0 the frame that we would choose."""
        corners = np.reshape(self._block.frame or self._printed.frame, (2, 2))
        middle, way = corners.mean(axis=0), readers.whole(-1, 1)(way)
        left, bottom, right, top = (middle + (corners - middle) / _ZOOM**way).ravel().tolist()
        self._put(diagrams.with_frame(self._block, (left, bottom, right, top) if way else None))

    def set_item(self, key: str, number: int, field: str, value: Any) -> None:
        changes = {"legal": False if readers.flag(value) else None} if field == "refused" else {str(field): value}
        self._put(diagrams.with_item(self._block, key, number, changes))

    def remove_item(self, key: str, number: int) -> None:
        self._put(diagrams.with_item(self._block, key, number, None))

    def begin_placing(self, what: str) -> None:
        """Pressing its button again gives it up."""
        what = readers.choice(CLICKS)(what)
        self._desk.placing, self._desk.first = None if what == self._desk.placing else what, None

    def click_figure(self, at: Point) -> Outcome:
        desk, scenario, printed = self._desk, self._editor.scenario, self._printed
        point, (left, bottom, right, top) = printed.on_table(readers.point(at)), printed.frame
        if desk.placing is None:
            return Reason("diagrams.choose_first")
        if desk.placing != "frame" and not (left <= point[0] <= right and bottom <= point[1] <= top):
            return Reason("diagrams.on_the_map")
        place = point if desk.placing == "frame" else diagrams.place_at(scenario, point, _REACH * printed.pixel)
        if desk.placing == "moves" and desk.first is None and place not in scenario.ground.row:
            return Reason("diagrams.a_formation")
        if desk.placing != "callouts" and desk.first is None:
            desk.first = place, point
            return None
        placing, first = desk.placing, desk.first
        desk.placing = desk.first = None
        return self._place(placing, first or (place, point), place, point)

    def download_figure(self, form: str) -> Outcome:
        return {"download": downloads.diagram(self._editor.scenario, self._block, form)}

    def _place(self, placing: str, first: tuple[Place, Point], place: Place, point: Point) -> Outcome:
        block, scenario = self._block, self._editor.scenario
        if placing == "frame":
            (left, bottom), (right, top) = np.sort([first[1], point], axis=0).tolist()
            self._put(diagrams.with_frame(block, (left, bottom, right, top)))
        elif placing == "measure":
            self._put(diagrams.with_added(block, placing, (first[0], place)))
        elif placing == "callouts":
            self._put(diagrams.with_added(block, placing, {"text": say("diagrams.your_words"), "at": place}))
            return {"focus": ".ss-callouts > :last-child input"}
        else:
            mover = scenario.formation(str(first[0]))
            enemy = place in scenario.ground.row and scenario.formation(str(place)).side_key != mover.side_key
            way = {"contact": place} if enemy else {"move": as_point(np.round(point, 1))}
            self._put(diagrams.with_added(block, placing, {"formation": mover.name} | way))
        return None

    @property
    def _desk(self) -> Desk:
        if self._open is None or self._open.identity not in self._editor.figures:
            raise ScenarioError(Reason("diagrams.gone"))
        return self._open

    @property
    def _block(self) -> Diagram:
        return self._editor.figures[self._desk.identity]

    @property
    def _printed(self) -> Print:
        if not (self._desk.proof and self._desk.proof.printed):
            raise ScenarioError(Reason("diagrams.not_drawn"))
        return self._desk.proof.printed

    def _put(self, block: Diagram) -> None:
        self._editor.put_figure(self._desk.identity, block)
