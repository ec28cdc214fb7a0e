"""The figure of a table."""

from matplotlib.axes import Axes

from samurai_sim.files.examples import shown
from samurai_sim.model.scenario import Scenario
from samurai_sim.views.drawing.table import draw_problems, draw_table
from samurai_sim.views.figures.page import Page
from samurai_sim.views.reports.registry import report
from samurai_sim.words.reasons import printable, say

_MOST_PROBLEMS = 12


def picture(scenario: Scenario, page: Page) -> Axes:
    """A table with zones is a scenario's map, and is shown whole."""
    shapes = [scenario.footprint(thing.name) for thing in scenario]
    shapes += [scenario.ground.surface] if scenario.zones else []
    drawing = page.map(scenario, page.frame_round(scenario, shapes))
    problems = () if "warnings" in drawing.hide else scenario.problems
    draw_table(drawing, scenario)
    draw_problems(drawing, scenario, problems)
    lines = [report(problem).title for problem in problems[:_MOST_PROBLEMS]]
    if len(problems) > _MOST_PROBLEMS:
        lines.append(say("error.more", count=len(problems) - _MOST_PROBLEMS))
    return page.finish(printable(shown(scenario, scenario.title)), reasons=lines)
