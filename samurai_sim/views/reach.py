"""A formation's reach: its words, its JSON, its drawing and its figure."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from samurai_sim.drawing.drawing import Drawing
from samurai_sim.drawing.table import draw_table
from samurai_sim.rulings.movement import Reach, reach
from samurai_sim.views.move import pace_note
from samurai_sim.views.registry import present, report_lines
from samurai_sim.views.report import Record, Report, english, fields, ruling_line
from samurai_sim.words.reasons import say

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from samurai_sim.figures.page import Page


def _reach_report(reach: Reach) -> Report:
    title = say("move.title_reach", name=reach.formation, order=reach.order)
    return Report(title, [ruling_line(reach.why)], pace_note(reach.scenario, reach.formation))


def _reach_record(reach: Reach) -> Record:
    return fields(reach, "formation order allowance") | {
        "area": reach.area.__geo_interface__,
        "reason": english(reach.why),
    }


def draw_reaches(drawing: Drawing, reaches: Sequence[Reach]) -> None:
    """Where one formation can go under each order. The table is the caller's to draw."""
    for each in reaches:
        role = {"standard": "walk", "run": "run"}.get(each.order, "other_reach")
        key = say("legend.reach", order=each.order, allowance=each.allowance)
        drawing.shape(role, each.area, each.formation, key=key)
    first = reaches[0]
    drawing.mark("spot", first.scenario[first.formation].at, first.formation, key=say("legend.at"))


def walk_and_run(own: Reach) -> list[Reach]:
    """A walk's reach and a run's together, and that of the order asked for if it is another."""
    orders = dict.fromkeys(["standard", "run", own.order])
    return [own if order == own.order else reach(own.scenario, own.formation, order=order) for order in orders]


def reach_picture(own: Reach, page: Page) -> Axes:
    scenario, name, reaches = own.scenario, own.formation, walk_and_run(own)
    shapes = [scenario.footprint(name), *(each.area for each in reaches)]
    drawing = page.map(scenario, page.frame_round(scenario, shapes, margin=1))
    draw_table(drawing, scenario)
    draw_reaches(drawing, reaches)
    reasons = dict.fromkeys([*(ruling_line(each.why) for each in reaches if each.area.is_empty), report_lines(own)[-1]])
    return page.finish(say("figure.reach_title", name=name), [say("figure.reach")], reasons=list(reasons))


present(Reach, report=_reach_report, record=_reach_record, picture=reach_picture)
