"""The figures of a move, a reach and a melee."""

from matplotlib.axes import Axes

from samurai_sim.rulings.melee import Melee
from samurai_sim.rulings.movement import Move, Reach, reach
from samurai_sim.views.drawing.moves import action, draw_melee, draw_move, draw_reaches
from samurai_sim.views.drawing.table import draw_table
from samurai_sim.views.figures.page import Page
from samurai_sim.views.reports.moves import move_title
from samurai_sim.views.reports.phrases import ruling_line
from samurai_sim.views.reports.registry import report
from samurai_sim.words.reasons import say


def picture(move: Move, page: Page) -> Axes:
    draw_move(page.map(move.scenario or move.before, page.frame_round(move.before, action(move))), move)
    return page.finish(move_title(move), reasons=_lines(move))


def reach_picture(own: Reach, page: Page) -> Axes:
    """A walk's reach and a run's together, and that of the order asked for if it is another."""
    scenario, name = own.scenario, own.formation
    orders = dict.fromkeys(["standard", "run", own.order])
    reaches = [own if order == own.order else reach(scenario, name, order=order) for order in orders]
    shapes = [scenario.footprint(name), *(each.area for each in reaches)]
    drawing = page.map(scenario, page.frame_round(scenario, shapes, margin=1))
    draw_table(drawing, scenario)
    draw_reaches(drawing, reaches)
    reasons = dict.fromkeys([*(ruling_line(each.why) for each in reaches if each.area.is_empty), _lines(own)[-1]])
    return page.finish(say("figure.reach_title", name=name), [say("figure.reach")], reasons=list(reasons))


def melee_picture(fight: Melee, page: Page) -> Axes:
    scenario = fight.scenario
    draw_melee(page.map(scenario, page.frame_round(scenario, map(scenario.footprint, fight.names), margin=3)), fight)
    return page.finish(report(fight).title, reasons=_lines(fight))


def _lines(value: object) -> list[str]:
    return [line for block in report(value).blocks if isinstance(block, list) for line in block]
