"""Dead ground: its words, its JSON, its drawing and its figure."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

import shapely

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.framing import frame_round
from samurai_sim.drawing.table import draw_table
from samurai_sim.lab.dead_ground import DeadGround
from samurai_sim.views.registry import present
from samurai_sim.views.report import Record, Report, fields, percent
from samurai_sim.words.reasons import say

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page

_MOST_NAMED = 4


def share(value: float) -> str:
    return percent(Fraction(round(value, 9)))


def dead_title(dead: DeadGround) -> str:
    if len(dead.observers) > _MOST_NAMED:
        return say("dead.title_many", count=len(dead.observers))
    return say("dead.title", observers=dead.observers)


def dead_lines(dead: DeadGround) -> list[str]:
    found = say("dead.none") if dead.area.is_empty else say("dead.found", area=dead.area.area, share=share(dead.share))
    return [found, say("dead.method" if len(dead.observers) == 1 else "dead.method_many"), say("dead.caveat")]


def _report(dead: DeadGround) -> Report:
    unnamed = [say("dead.observers", observers=dead.observers)] if len(dead.observers) > _MOST_NAMED else []
    return Report(dead_title(dead), unnamed, dead_lines(dead))


def _record(dead: DeadGround) -> Record:
    return fields(dead, "observers share") | {"area": dead.area.__geo_interface__}


def draw_dead_ground(drawing: Drawing, dead: DeadGround) -> None:
    draw_shadow(drawing, dead.area, say("dead.legend"))
    for name in dead.observers:
        body = dead.scenario.body(name)
        drawing.shape(
            "priority", body.shape.buffer(3 * drawing.unit, join_style="mitre"), name, key=say("dead.observer")
        )
        drawing.mark("spot", body.centre, name, key=say("dead.legend_eye"))


def draw_shadow(drawing: Drawing, area: shapely.Geometry, key: str) -> None:
    drawing.shape("unseen", area, key=key)
    drawing.shape("shadow_edge", shapely.boundary(area))


def dead_ground_picture(dead: DeadGround, page: Page) -> Axes:
    drawing = page.map(dead.scenario, frame_round(dead.scenario, [dead.scenario.ground.surface]))
    draw_table(drawing, dead.scenario)
    draw_dead_ground(drawing, dead)
    return page.finish(dead_title(dead), dead_lines(dead))


present(DeadGround, report=_report, record=_record, picture=dead_ground_picture)
