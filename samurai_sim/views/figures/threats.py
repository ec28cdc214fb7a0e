"""The figure of a threat map."""

from matplotlib.axes import Axes

from samurai_sim.lab.threats import ThreatMap
from samurai_sim.views.drawing.framing import frame_round
from samurai_sim.views.drawing.threats import draw_threat
from samurai_sim.views.figures.page import Page
from samurai_sim.views.reports.registry import report
from samurai_sim.views.reports.threats import grid_lines
from samurai_sim.words.reasons import say


def picture(threat: ThreatMap, page: Page) -> Axes:
    scenario = threat.scenario
    draw_threat(page.map(scenario, frame_round(scenario, [scenario.ground.surface])), threat)
    return page.finish(report(threat).title, reasons=[*grid_lines(threat), say("figure.threat")])
