"""The figures of dead ground, of a map's fairness and of a charge."""

from matplotlib.axes import Axes

from samurai_sim.lab.dead_ground import DeadGround
from samurai_sim.lab.fairness import Fairness
from samurai_sim.model import limits
from samurai_sim.model.scenario import Scenario
from samurai_sim.rulings.charging import Charge
from samurai_sim.rulings.playing import Event
from samurai_sim.rulings.shooting import Shot
from samurai_sim.views.drawing.balance import draw_dead_ground, draw_fairness
from samurai_sim.views.drawing.framing import frame_round
from samurai_sim.views.drawing.moves import draw_event, event_action
from samurai_sim.views.drawing.table import draw_table
from samurai_sim.views.figures.page import Page
from samurai_sim.views.reports.charges import charge_notes, charge_title, outcome_lines
from samurai_sim.views.reports.dead_ground import dead_lines, dead_title
from samurai_sim.views.reports.fairness import fair_title, uneven_lines
from samurai_sim.views.reports.games import event_lines, event_title


def dead_ground_picture(dead: DeadGround, page: Page) -> Axes:
    drawing = page.map(dead.scenario, frame_round(dead.scenario, [dead.scenario.ground.surface]))
    draw_table(drawing, dead.scenario)
    draw_dead_ground(drawing, dead)
    return page.finish(dead_title(dead), dead_lines(dead))


def fairness_picture(fair: Fairness, page: Page) -> Axes:
    drawing = page.map(fair.scenario, frame_round(fair.scenario, [fair.scenario.ground.surface]))
    draw_table(drawing, fair.scenario)
    draw_fairness(drawing, fair)
    return page.finish(fair_title(fair), uneven_lines(fair))


def charge_picture(charge: Charge, page: Page) -> Axes:
    """A panel for each step, all with the enemy in view; or the table as it stands, if nobody moved."""
    start, events = charge.start, charge.events
    limits.hold("panels", len(events))
    ends = [start.footprint(charge.charger), start.footprint(charge.enemy)]
    frame = frame_round(start, [*ends, *(shape for event in events for shape in event_action(event))])
    if events:
        panels = [(_subject(event), event_title(event), event_lines(event)) for event in events]
        for drawing, event in zip(page.panels(panels, frame), events, strict=True):
            draw_event(drawing, event)
    else:
        draw_table(page.map(start, frame), start)
    return page.finish(charge_title(charge), [" ".join(outcome_lines(charge)), *charge_notes(charge)])


def _subject(event: Event) -> Shot | Scenario:
    return event.ruling if isinstance(event.ruling, Shot) else event.scenario
