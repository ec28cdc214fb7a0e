"""The figures of a played script."""

from matplotlib.axes import Axes

from samurai_sim.model import limits
from samurai_sim.rulings.playing import Event, Game
from samurai_sim.rulings.shooting import Shot
from samurai_sim.views.drawing.framing import frame_round
from samurai_sim.views.drawing.items import Bounds
from samurai_sim.views.drawing.moves import draw_event, event_action
from samurai_sim.views.figures.page import Page
from samurai_sim.views.reports.games import event_lines, event_title
from samurai_sim.views.reports.registry import report
from samurai_sim.words.errors import ScenarioError
from samurai_sim.words.reasons import Reason


def storyboard(game: Game, page: Page) -> Axes:
    panels = [(_shot_of(event) or event.scenario, event_title(event), event_lines(event)) for event in game.events]
    for drawing, event in zip(page.panels(panels, frame_of(game)), game.events, strict=True):
        draw_event(drawing, event)
    return page.finish(report(game).title)


def event_picture(event: Event, page: Page) -> Axes:
    frame = page.frame_round(event.scenario, event_action(event), margin=2)
    draw_event(page.map(event.scenario, frame, _shot_of(event)), event)
    return page.finish(event_title(event), reasons=event_lines(event))


def frame_of(game: Game) -> Bounds:
    """One frame for every step, so that the eye can follow from one to the next."""
    if not game.events:
        raise ScenarioError(Reason("game.empty"))
    limits.hold("panels", len(game.events))
    return frame_round(game.start, [shape for event in game.events for shape in event_action(event)])


def _shot_of(event: Event) -> Shot | None:
    return event.ruling if isinstance(event.ruling, Shot) else None
