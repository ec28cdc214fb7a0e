"""A line of sight: its words, its JSON, its drawing and its figure."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import shapely
from shapely import Polygon

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.table import draw_table
from samurai_sim.geometry.frames import norm
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.sight import Sight
from samurai_sim.views.registry import present, report
from samurai_sim.views.report import Record, Report, english, fields
from samurai_sim.words.reasons import say, sentence

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def _sight_report(view: Sight) -> Report:
    first, second = view.names
    return Report(
        sentence(say("sight.sees" if view.visible else "sight.hidden", first=first, second=second, why=view.why))
    )


def _sight_record(view: Sight) -> Record:
    line = view.line and shapely.get_coordinates(view.line).round(9).tolist()
    return fields(view, "names visible blocked_by") | {"line": line, "reason": english(view.why)}


def draw_sight(drawing: Drawing, view: Sight) -> None:
    draw_table(drawing, view.scenario)
    first, second = view.names
    if view.line:
        drawing.shape("sight", view.line, second)
    else:
        draw_blocked(drawing, view.scenario, second, view.scenario.body(first).centre, view.tested, view.blocked_by)


@lru_cache(64)
def ring_round(shape: Polygon, unit: float) -> Polygon:
    return shape.buffer(4.5 * unit, quad_segs=3)


def draw_blocked(
    drawing: Drawing, scenario: Scenario, name: str, eye: Any, tested: Any, blockers: Sequence[str]
) -> None:
    """What was tested, what is in its way, and a cross where it meets the first of those."""
    drawing.shape("no_sight", tested, name)
    shapes = [scenario.footprint(blocker) for blocker in blockers]
    for blocker, shape in zip(blockers, shapes, strict=True):
        drawing.shape(
            "blocker", ring_round(shape, drawing.unit / 2) if blocker in scenario.ground.row else shape, blocker
        )
    met = shapely.get_coordinates(shapely.intersection(shapes, tested))
    if len(met):
        drawing.mark("cross", met[norm(met - eye).argmin()], name)


def sight_picture(view: Sight, page: Page) -> Axes:
    scenario = view.scenario
    drawing = page.map(scenario, page.frame_round(scenario, map(scenario.footprint, (*view.names, *view.blocked_by))))
    draw_sight(drawing, view)
    return page.finish(report(view).title)


present(Sight, report=_sight_report, record=_sight_record, picture=sight_picture)
