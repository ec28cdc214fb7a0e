"""The figure of a firing map."""

from matplotlib.axes import Axes

from samurai_sim.lab.firing import FiringMap
from samurai_sim.views.drawing.firing import draw_fire
from samurai_sim.views.drawing.framing import frame_round
from samurai_sim.views.drawing.table import draw_table, name_of
from samurai_sim.views.figures.page import Page
from samurai_sim.views.reports.firing import firing_method, firing_title, firing_verdict


def picture(found: FiringMap, page: Page) -> Axes:
    scenario = found.scenario
    drawing = page.map(scenario, frame_round(scenario, [scenario.ground.surface]))
    draw_table(drawing, scenario, unnamed={found.shooter})
    draw_fire(drawing, found)
    drawing.label(
        "main_label", name_of(drawing, scenario[found.shooter]), scenario.footprint(found.shooter), found.shooter
    )
    return page.finish(firing_title(found), [firing_verdict(found)], reasons=firing_method(found))
